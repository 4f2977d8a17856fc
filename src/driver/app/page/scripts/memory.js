// All that one document of a page remembers. What is not known to be in sight here is out of reach, and such a page
// goes back by a fresh start.

import { Drawing, Drawings } from "./drawings.js";
import { Internals } from "./internals.js";
import { Listeners } from "./listeners.js";
import { anatomyOfNodes } from "./nodes.js";
import { ITEMS, LANGUAGE, PROPERTIES, constants, fields, isList, propertiesAmong } from "./objects.js";
import { Pending } from "./pending.js";
import { OutOfReach, Snapshot } from "./snapshot.js";
import { Variables } from "./variables.js";

/** @typedef {import("./snapshot.js").Facet} Facet */

/** Methods and getters that give a page state, or a callback, which nothing leads to. */
const HIDING = {
  CustomElementRegistry: ["define"],
  Document: ["styleSheets", "adoptedStyleSheets"],
  Element: ["attachShadow"],
  HTMLLinkElement: ["sheet"],
  HTMLStyleElement: ["sheet"],
  IDBFactory: ["open"],
  IntersectionObserver: ["observe"],
  MutationObserver: ["observe"],
  ResizeObserver: ["observe"],
  Selection: ["addRange", "collapse", "selectAllChildren", "setBaseAndExtent"],
  Worker: ["postMessage"],
};

/** These never change, or only show what is saved elsewhere. Two of them are alike if they came about alike. */
const VIEWS = new RegExp(
  String.raw`^(\w*Event|NodeList|HTML\w*Collection|DOMTokenList|DOMStringMap|CSSStyle(Declaration|Properties)|Storage|` +
    "Location|History|Navigator|Screen|Performance|Crypto|MediaQueryList|AudioContext|AudioBuffer|GainNode|" +
    "TrustedTypePolicy(Factory)?)$",
);

const EXPANDOS = propertiesAmong(view => Reflect.ownKeys(view).filter(key => !/^\d+$/.test(String(key))));

/** @type {(callable: unknown) => boolean} */
const isNative = callable =>
  typeof callable === "function" && Function.prototype.toString.call(callable).endsWith("{ [native code] }");

/** @type {(object: object, key: PropertyKey) => any} */
const ownValue = (object, key) => Object.getOwnPropertyDescriptor(object, key)?.value;

/** The name of the browser's class whose prototype this is, if it is one. @type {(object: object) => string | undefined} */
function classOf(object) {
  const maker = ownValue(object, "constructor");
  return isNative(maker) && maker.prototype === object ? maker.name : ownValue(object, Symbol.toStringTag);
}

export class Memory {
  /** Stands for all that we have done to the page. */
  history = "";
  /** The first thing that has put it out of reach for good. @type {string | null} */
  #doubt = null;
  /** The history at which it last changed its address. */
  #navigatedAt = "";
  /** The history at which each view was first met, and its number among those. @type {WeakMap<object, string>} */
  #views = new WeakMap();
  #viewCount = 0;
  /** By prototype. @type {WeakMap<object, string>} */
  #kinds = new WeakMap();
  /** @type {WeakMap<Function, Facet[] | string>} */
  #callables = new WeakMap();
  /** The browser's functions that the scripts name, and their prototypes. @type {Set<unknown>} */
  #named = new Set();
  #realm;
  #lookout;
  #node;
  #variables;
  #internals;
  #listeners;
  #ofNode;
  #ofRealm;
  /** What a view shows comes back with its owner. @type {Facet} */
  #view = {
    read: view => [this.#nameOf(view), view.target, view.detail, ...(view.item ? view : [])],
    write() {},
  };

  /**
   * @param {any} realm With all of ours installed in it but the `lookout`.
   * @param {Facet[]} kept What we keep for it.
   * @param {import("./lookout.js").Lookout} lookout
   */
  constructor(realm, kept, lookout) {
    this.#realm = realm;
    this.#lookout = lookout;
    this.#node = realm.Node;
    // These have no name, and no state either.
    const accessors = [
      Object.getOwnPropertyDescriptor(realm.console, "memory"),
      Object.getOwnPropertyDescriptor(new realm.Error(), "stack"),
    ].flatMap(property => [property?.get, property?.set]);
    for (const plain of [realm.Function.prototype, ...accessors]) if (plain) this.#callables.set(plain, "");
    this.#variables = new Variables(realm);
    this.#internals = new Internals(realm);
    this.#listeners = new Listeners(realm, what => this.doubt(what));
    this.#ofNode = anatomyOfNodes(this.#listeners, new Drawings(realm, what => this.doubt(what)));
    for (const [kind, names] of Object.entries(HIDING)) {
      for (const name of names) this.#doubtOnUse(realm[kind].prototype, name, `${kind}.${name}`);
    }
    realm.navigation.addEventListener("currententrychange", () => (this.#navigatedAt = this.history));

    // To read all of a window's globals would make the browser build each.
    const [builtIn, { named }] = [new Set(Reflect.ownKeys(realm)), this.#variables];
    const globals = () => {
      const listed = new Set(Object.keys(realm));
      return Reflect.ownKeys(realm).filter(
        (/** @type {any} */ key) => !builtIn.has(key) || listed.has(key) || named.has(key),
      );
    };
    this.#ofRealm = [
      this.#variables.topLevel,
      propertiesAmong(globals, (/** @type {any} */ key) => !builtIn.has(key)),
      { read: () => [realm.document, this.#navigatedAt, ...this.#listeners.ports] },
      fields("name", "status"),
      this.#listeners.added,
      this.#listeners.assigned,
      ...kept,
    ];
  }

  /** @param {string} what */
  doubt(what) {
    this.#doubt ??= what;
  }

  /** Throws if any of it is out of reach. */
  snapshot() {
    this.#ensureNoDoubt();
    const named = [...this.#variables.named].map(name => ownValue(this.#realm, name)).filter(isNative);
    [this.#named, this.#viewCount] = [new Set(named.flatMap(maker => [maker, maker.prototype])), 0];
    const snapshot = new Snapshot(this.#realm, object => this.#anatomy(object));
    // Two closures may share a variable, or have one each.
    const closures = snapshot.objectsWith(this.#variables.captured);
    for (const identity of this.#variables.identities(closures)) snapshot.digest.word(identity);
    return snapshot;
  }

  /** @param {Snapshot} snapshot */
  restore(snapshot) {
    this.#ensureNoDoubt();
    snapshot.restore();
  }

  #ensureNoDoubt() {
    if (this.#lookout.hasSeenAny) this.doubt("a part of the browser that is not known to be safe");
    if (this.#doubt) throw new OutOfReach(this.#doubt);
  }

  /** @type {import("./snapshot.js").Anatomy} */
  #anatomy(object) {
    const [made, { parts, weakEntries }] = [this.#internals.kindOf(object), this.#internals];
    if (made) return made === "proxy" ? [parts] : [parts, PROPERTIES];
    if (typeof object === "function") return this.#named.has(object) ? [PROPERTIES] : this.#ofCallable(object);
    if (object === this.#realm) return this.#ofRealm;
    if (isList(object)) return [ITEMS];
    if (object instanceof Drawing) return object.name;
    const own = classOf(object);
    if (own) return this.#named.has(object) || !isNative(ownValue(object, "constructor")) ? [PROPERTIES] : own;

    const kind = this.#kindOf(Object.getPrototypeOf(object));
    const known = LANGUAGE.get(kind);
    if (known) return known;
    if (object instanceof this.#node && kind !== "Attr") return this.#ofNode(object);
    if (VIEWS.test(kind)) return /^(CSS|DOMStringMap|Storage)/.test(kind) ? [this.#view] : [this.#view, EXPANDOS];
    // The prototype of a generator function is no generator.
    if (kind.endsWith("Generator") && classOf(Object.getPrototypeOf(object))) return [PROPERTIES];
    if (kind === "WeakMap" || kind === "WeakSet") return [PROPERTIES, weakEntries];
    if (kind === "CanvasRenderingContext2D") return [PROPERTIES, constants("canvas")];
    if (kind === "DOMRect") return [PROPERTIES, fields("x", "y", "width", "height")];
    if (kind === "AbortController") return [PROPERTIES, constants("signal")];
    if (kind === "AbortSignal") return [PROPERTIES, constants("aborted", "reason", "onabort"), this.#listeners.added];
    if (kind === "MessageChannel") return [PROPERTIES, constants("port1", "port2")];
    if (kind === "MessagePort") return [PROPERTIES, this.#listeners.added, this.#listeners.assigned];
    throw new OutOfReach(`an object of the class ${kind}`);
  }

  /** @param {Function} callable */
  #ofCallable(callable) {
    let facets = this.#callables.get(callable);
    if (facets !== undefined) return facets;
    if (callable instanceof Function && !isNative(callable)) {
      facets = `our ${callable.name}`;
    } else if (this.#variables.closureOf(callable)) {
      facets = [this.#variables.site, this.#variables.captured, PROPERTIES];
    } else if (isNative(callable) && (/^(?!bound )[a-z[_]/i.test(callable.name) || Object.isFrozen(callable))) {
      // Those without a name, such as a promise's `resolve`, are closures of the browser's.
      facets = callable.name;
    } else {
      throw new OutOfReach(`a function that we cannot see into: ${String(callable).slice(0, 80)}`);
    }
    this.#callables.set(callable, facets);
    return facets;
  }

  /** The class of the browser's that objects with this prototype are built on. @type {(prototype: object | null) => string} */
  #kindOf(prototype) {
    if (!prototype) return "Object";
    let kind = this.#kinds.get(prototype);
    kind ??= classOf(prototype) ?? this.#kindOf(Object.getPrototypeOf(prototype));
    this.#kinds.set(prototype, kind);
    return kind;
  }

  /** @param {object} view */
  #nameOf(view) {
    if (!this.#views.has(view)) this.#views.set(view, `${this.history} ${this.#viewCount++}`);
    return this.#views.get(view);
  }

  /** @type {(owner: object, key: string, what: string) => void} */
  #doubtOnUse(owner, key, what) {
    const { get } = Object.getOwnPropertyDescriptor(owner, key) ?? {};
    if (!get) return Pending.wrap(owner, key, result => (this.doubt(what), result));
    const doubt = () => this.doubt(what);
    Object.defineProperty(owner, key, {
      get() {
        doubt();
        return get.call(this);
      },
    });
  }
}

// Who listens for what, which a browser does not tell.

import { Pending } from "./pending.js";
import { OutOfReach } from "./snapshot.js";

/** @typedef {{type: string, listener: any, capture: boolean, once: boolean, forget?: () => void}} Entry */

const FIELDS = /** @type {const} */ (["type", "listener", "capture", "once"]);

/** The names of the `on` properties of each interface. They are the same in every window. */
const HANDLERS = ["HTMLElement", "SVGElement", "HTMLBodyElement", "Document", "MessagePort", ""].map(kind => {
  const names = Object.keys(kind ? Reflect.get(globalThis, kind).prototype : globalThis);
  return { kind, names: names.filter(name => name.startsWith("on")) };
});

export class Listeners {
  /** The ports that are listened to. A port need not be reachable to be sent a message. @type {Set<object>} */
  ports = new Set();
  /** @type {WeakMap<object, Entry[]>} */
  #entries = new WeakMap();
  /** The `on` properties that have been set. @type {WeakMap<object, Set<string>>} */
  #handlers = new WeakMap();
  #add;
  #remove;

  /** What `addEventListener` was given. @type {import("./snapshot.js").Facet} */
  added = {
    read: target => this.#entriesOf(target).flatMap(entry => FIELDS.map(field => entry[field])),
    write: (target, values) => {
      for (const { type, listener, capture } of this.#entriesOf(target))
        target.removeEventListener(type, listener, capture);
      for (let index = 0; index < values.length; index += FIELDS.length) {
        const [type, listener, capture, once] = values.slice(index);
        target.addEventListener(type, listener, { capture, once });
      }
    },
  };

  /** The `on` properties. @type {import("./snapshot.js").Facet} */
  assigned = {
    read: target => [...(this.#handlers.get(target) ?? [])].flatMap(name => [name, target[name]]),
    write: (target, values) => {
      for (const name of [...(this.#handlers.get(target) ?? [])].filter(name => !values.includes(name))) {
        target[name] = null;
        if (target.hasAttribute?.(name)) target.setAttribute(name, target.getAttribute(name));
      }
      this.#handlers.delete(target);
      for (let index = 0; index < values.length; index += 2) target[values[index]] = values[index + 1];
    },
  };

  /** @param {any} realm @param {(what: string) => void} onDoubt */
  constructor(realm, onDoubt) {
    const { prototype } = realm.EventTarget;
    this.#add = prototype.addEventListener;
    this.#remove = prototype.removeEventListener;
    const listeners = this;
    /** @type {(this: any, type: unknown, listener: any, options: any) => void} */
    prototype.addEventListener = function (type, listener, options) {
      const target = this ?? realm;
      if (options?.signal) onDoubt("a listener with a signal");
      // Our own listeners are functions of this window.
      if (listener && !(listener instanceof Function)) listeners.#enter(target, entryOf(type, listener, options));
      listeners.#add.call(target, type, listener, options);
    };
    Pending.wrap(prototype, "removeEventListener", (_, target, [type, listener, options]) =>
      this.#forget(target ?? realm, entryOf(type, listener, options)),
    );
    for (const { kind, names } of HANDLERS) {
      // The handlers of a body are those of its window.
      const ownerOf = (/** @type {any} */ target) => (kind && kind !== "HTMLBodyElement" ? target : realm);
      for (const name of names) {
        Pending.wrapSetter(kind ? realm[kind].prototype : realm, name, target => this.#assign(ownerOf(target), name));
      }
    }
  }

  /** Throws if a change of its `src` would be heard of. @param {any} element */
  ensureDeafToLoads(element) {
    if (element.onload || this.#entriesOf(element).some(({ type }) => type === "load")) {
      throw new OutOfReach("a file that would be loaded again");
    }
  }

  /** @param {object} target */
  #entriesOf(target) {
    return this.#entries.get(target) ?? [];
  }

  /** @type {(target: any, name: string) => void} */
  #assign(target, name) {
    this.#handlers.set(target, (this.#handlers.get(target) ?? new Set()).add(name));
    if (target[Symbol.toStringTag] === "MessagePort") this.ports.add(target);
  }

  /** @type {(target: any, entry: Entry) => void} */
  #enter(target, entry) {
    if (this.#entriesOf(target).some(other => isTheSame(entry, other))) return;
    this.#entries.set(target, [...this.#entriesOf(target), entry]);
    if (target[Symbol.toStringTag] === "MessagePort") this.ports.add(target);
    if (!entry.once) return;
    // It is called just ahead of the listener, which the browser then drops.
    entry.forget = () => this.#forget(target, entry);
    this.#add.call(target, entry.type, entry.forget, entry.capture);
  }

  /** @type {(target: object, entry: Entry) => void} */
  #forget(target, entry) {
    const known = this.#entriesOf(target).find(other => isTheSame(entry, other));
    if (known?.forget) this.#remove.call(target, known.type, known.forget, known.capture);
    this.#entries.set(
      target,
      this.#entriesOf(target).filter(other => other !== known),
    );
  }
}

/** @type {(type: unknown, listener: unknown, options: any) => Entry} */
function entryOf(type, listener, options) {
  const { capture, once } = Object(options) === options ? options : { capture: options, once: false };
  return { type: String(type), listener, capture: Boolean(capture), once: Boolean(once) };
}

/** @type {(one: Entry, other: Entry) => boolean} */
const isTheSame = (one, other) =>
  one.type === other.type && one.listener === other.listener && one.capture === other.capture;

// A page's variables, which its scripts have been rewritten to show. `variables.rs` is the other half.

import { OutOfReach } from "./snapshot.js";

/** @typedef {import("./snapshot.js").Facet} Facet */
/** A constant has no setter. @typedef {[name: string, get: () => unknown, set?: (value: unknown) => void]} Variable */
/** `site` is the function's place in the source. @typedef {{site: string, variables: Variable[]}} Closure */

/** The value of a variable that has none yet. */
const UNSET = Symbol("unset");

/** Ends the text of each rewritten function, with a `+` if it captures any variable. */
const SITE = /\/\*ttt(\w+)(\+?)\*\/[)}]$/;

/** An argument that can be taken apart in any way, and so keeps a parameter's default from being run. @type {any} */
const ANYTHING = new Proxy({}, { get: (_, key) => (key === Symbol.iterator ? () => ARGUMENTS.values() : ANYTHING) });
const ARGUMENTS = Array(32).fill(ANYTHING);

/** @param {Variable} variable */
function valueOf([, get]) {
  try {
    return get();
  } catch {
    return UNSET;
  }
}

/** @type {(variablesOf: (owner: any) => Variable[]) => Facet} */
const facetOf = variablesOf => ({
  read: owner => variablesOf(owner).map(valueOf),
  write(owner, values) {
    const variables = variablesOf(owner);
    if (variables.length !== values.length) throw new OutOfReach("a script that has run since");
    for (const [index, variable] of variables.entries()) {
      const [[name, , set], value] = [variable, values[index]];
      if (Object.is(valueOf(variable), value)) continue;
      if (!set || value === UNSET) throw new OutOfReach(`the variable ${name}`);
      set(value);
    }
  },
});

export class Variables {
  /** The globals that the scripts name. @type {Set<string>} */
  named = new Set();
  /** @type {Variable[]} */
  #topLevel = [];
  /** @type {WeakMap<Function, Closure | null>} */
  #closures = new WeakMap();
  #realm;

  /** Those at the top level of every script and module. */
  topLevel = facetOf(() => this.#topLevel);
  /** Those that a function has captured. */
  captured = facetOf(callable => this.closureOf(callable)?.variables ?? []);
  /** @type {Facet} */
  site = { read: callable => [this.closureOf(callable)?.site] };

  /** @param {any} realm */
  constructor(realm) {
    this.#realm = realm;
    /** @type {(declared: Variable[], named: Variable[]) => void} */
    const tttScript = (declared, named) => {
      for (const variable of declared) this.#topLevel.push(variable);
      for (const [name, get, set] of named) {
        // What is no property of the window may be a `let` of a script that was not rewritten.
        if (!this.named.has(name)) this.#topLevel.push([name, () => (name in realm ? UNSET : get()), set]);
        this.named.add(name);
      }
    };
    Object.defineProperties(realm, { tttScript: { value: tttScript }, tttPeek: { value: null, writable: true } });
  }

  /** `null` for a function that was not rewritten. @param {Function} callable */
  closureOf(callable) {
    let closure = this.#closures.get(callable);
    if (closure === undefined) this.#closures.set(callable, (closure = this.#open(callable)));
    return closure;
  }

  /**
   * For each variable of `callables` that can change, a number that it shares with no other variable.
   * @param {any[]} callables
   */
  identities(callables) {
    class Marker {
      number = undo.length;
    }
    /** @type {(() => void)[]} */
    const undo = [];
    const variables = callables.flatMap(callable => this.closureOf(callable)?.variables ?? []);
    const numbers = variables.map(variable => {
      const [[, , set], value] = [variable, valueOf(variable)];
      if (!set || value === UNSET) return -1;
      if (value instanceof Marker) return value.number;
      set(new Marker());
      return undo.push(() => set(value)) - 1;
    });
    for (const step of undo) step();
    return numbers;
  }

  /** @type {(callable: any) => Closure | null} */
  #open(callable) {
    const [, site, captures] = SITE.exec(Function.prototype.toString.call(callable).slice(-48)) ?? [];
    if (!site) return null;
    /** @type {Variable[] | undefined} */
    let variables = captures ? undefined : [];
    this.#realm.tttPeek = (/** @type {Variable[]} */ shown) => void (variables = [...shown]);
    try {
      const opener = Object.hasOwn(callable, "tttClass") ? callable.tttClass : callable;
      // A generator starts only when it is asked for a value.
      if (captures) Reflect.apply(opener, undefined, ARGUMENTS)?.next?.();
    } finally {
      this.#realm.tttPeek = null;
    }
    return variables ? { site, variables } : null;
  }
}

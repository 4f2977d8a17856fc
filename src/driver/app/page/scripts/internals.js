// What the language keeps inside some objects and shows to nobody. So it is noted as it goes in.

import { Pending } from "./pending.js";
import { pairsOf } from "./objects.js";

/** @typedef {import("./snapshot.js").Facet} Facet */

export class Internals {
  /** What each proxy, bound function and settled promise was made of. @type {WeakMap<object, unknown[]>} */
  #parts = new WeakMap();
  /** The keys that each weak map and set may have. @type {WeakMap<object, Set<any>>} */
  #keys = new WeakMap();

  /** @type {Facet} */
  parts = { read: object => this.#parts.get(object) ?? [] };

  /** @type {Facet} */
  weakEntries = {
    read: weak => {
      const keys = this.#keysOf(weak);
      for (const key of keys) if (!weak.has(key)) keys.delete(key);
      return [...keys].flatMap(key => [key, weak.get?.(key)]);
    },
    write: (weak, values) => {
      for (const key of this.#keysOf(weak)) weak.delete(key);
      this.#keys.delete(weak);
      for (const [key, value] of pairsOf(values)) (weak.set ?? weak.add).call(weak, key, value);
    },
  };

  /** @param {any} realm */
  constructor(realm) {
    /** @type {(made: any, ...parts: unknown[]) => unknown} */
    const note = (made, ...parts) => (this.#parts.set(made, parts), made);
    Pending.wrap(realm.Function.prototype, "bind", (bound, target, values) => note(bound, "bound", target, ...values));
    Pending.wrap(realm.Promise, "resolve", (promise, _, [value]) =>
      Object(value) === value ? promise : note(promise, "settled", value),
    );
    Pending.wrap(
      realm.Proxy,
      "revocable",
      (pair, _, values) => (note(pair.proxy, "proxy", pair.revoke, ...values), pair),
    );
    realm.Proxy = new Proxy(realm.Proxy, {
      construct: (real, values) => /** @type {object} */ (note(new real(...values), "proxy", ...values)),
    });
    for (const { prototype } of [realm.WeakMap, realm.WeakSet]) {
      for (const name of ["set", "add", "getOrInsert", "getOrInsertComputed"]) {
        Pending.wrap(prototype, name, (result, weak, [key]) => (this.#keysOf(weak).add(key), result));
      }
    }
  }

  /** `proxy`, `bound` or `settled`, if `object` is one of these. @param {object} object */
  kindOf(object) {
    return this.#parts.get(object)?.[0];
  }

  /** @param {object} weak */
  #keysOf(weak) {
    const keys = this.#keys.get(weak) ?? new Set();
    this.#keys.set(weak, keys);
    return keys;
  }
}

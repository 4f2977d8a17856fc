// All that can be reached from one object, as it is at one moment.

import { Digest } from "./digest.js";

/**
 * One part of an object's state. Without `write` it cannot be taken back once it has changed.
 * @typedef {{read: (object: any) => unknown[], write?: (object: any, values: any[]) => void}} Facet
 */
/** The facets of an object, or the name of one that has no state. @typedef {(object: any) => Facet[] | string} Anatomy */

/** With more values than this, a snapshot costs more than a fresh page and a replay. */
const MAX_VALUES = 400_000;

/** The page has state that we cannot see, or cannot put back. */
export class OutOfReach extends Error {}

/** @type {(value: unknown) => boolean} */
export const hasIdentity = value =>
  typeof value === "object" ? value !== null : typeof value === "function" || typeof value === "symbol";

/** @type {(one: unknown[], other: unknown[]) => boolean} */
export function areSame(one, other) {
  if (one.length !== other.length) return false;
  for (let index = 0; index < one.length; index++) if (!Object.is(one[index], other[index])) return false;
  return true;
}

export class Snapshot {
  /** Equal for graphs of the same shape and values, whichever objects they are made of. */
  digest = new Digest();
  size = 0;
  /** @type {{facet: Facet, object: unknown, values: unknown[]}[]} */
  #parts = [];

  /** @param {object} root @param {Anatomy} anatomy */
  constructor(root, anatomy) {
    const { digest } = this;
    /** @type {Map<unknown, number>} */
    const numbers = new Map([[root, 0]]);
    for (const object of numbers.keys()) {
      const facets = typeof object === "symbol" ? String(object) : anatomy(object);
      if (typeof facets === "string") {
        digest.add(facets);
        continue;
      }
      for (const facet of facets) {
        const values = facet.read(object);
        if ((this.size += values.length) > MAX_VALUES) throw new OutOfReach("too much data");
        this.#parts.push({ facet, object, values });
        digest.word(values.length);
        for (const value of values) {
          if (!hasIdentity(value)) {
            digest.add(value);
            continue;
          }
          if (!numbers.has(value)) numbers.set(value, numbers.size);
          digest.word(-2);
          digest.word(numbers.get(value) ?? 0);
        }
      }
    }
  }

  /** Those that have `facet`, in the order in which they were met. @param {Facet} facet */
  objectsWith(facet) {
    return this.#parts.filter(part => part.facet === facet).map(part => part.object);
  }

  /** Puts the same objects back as they were. If it throws, they are neither here nor there. */
  restore() {
    for (const { facet, object, values } of this.#parts) {
      if (areSame(facet.read(object), values)) continue;
      if (!facet.write) throw new OutOfReach("a change that cannot be undone");
      facet.write(object, values);
    }
  }
}

// What one call has changed, in a form that can be done again to another load that is in the same state.
"use strict";

const { types } = require("node:util");
const fixtures = require("./fixtures.cjs");
const { config } = require("./messages.cjs");
const { loadedFiles } = require("./modules.cjs");
const { Unseen, readersOf, stillHolds } = require("./slots.cjs");
const { namesOf } = require("./state.cjs");

const MOST_OBJECTS = 200_000;

/**
 * @typedef {[callee: Function, self: unknown, values: unknown[]]} Call
 * @typedef {import("./slots.cjs").Reader} Reader
 * @typedef {{owner: Place | null, read: Reader}} Shelf The slots of an object, or without an owner those of the call.
 * @typedef {{shelf: Shelf, index: number, number: number}} Place Where an object was found before the call, and after how many others.
 * @typedef {{value: unknown} | {place: Place} | {made: number}} Term A value that any load has, one of its own, or a new object.
 * @typedef {{make: () => any, list: (object: any) => unknown[], fill: (object: any, items: any[]) => void}} Kind
 * @typedef {{target: Term, kind: Kind, prototype: Term, items: Term[]}} Filling
 */

/** @type {(one: unknown[], other: unknown[]) => boolean} */
const areSame = (one, other) => one.length === other.length && one.every((slot, index) => Object.is(slot, other[index]));

/** @type {(items: unknown[], use: (key: any, value: unknown) => void) => void} */
function inPairs(items, use) {
  for (let index = 0; index < items.length; index += 2) use(items[index], items[index + 1]);
}

/** @type {Record<string, Kind>} */
const KINDS = {
  array: { make: () => [], list: (array) => array, fill: (array, items) => ((array.length = 0), items.forEach((item, index) => (array[index] = item))) },
  map: { make: () => new Map(), list: (map) => [...map].flat(), fill: (map, items) => (map.clear(), inPairs(items, (key, value) => map.set(key, value))) },
  set: { make: () => new Set(), list: (set) => [...set], fill: (set, items) => (set.clear(), items.forEach((item) => set.add(item))) },
  record: {
    make: () => ({}),
    list: (record) => Object.entries(record).flat(),
    fill(record, items) {
      for (const key of Object.keys(record)) delete record[key];
      inPairs(items, (key, value) => Object.defineProperty(record, key, { value, writable: true, enumerable: true, configurable: true }));
    },
  },
};

/** That of an object which is nothing but its items. @type {(object: any) => Kind} */
function kindOf(object) {
  if (typeof object !== "object" || types.isProxy(object) || !Object.isExtensible(object)) throw new Unseen();
  const [prototype, keys] = [Object.getPrototypeOf(object), Reflect.ownKeys(object)];
  if (prototype === Map.prototype && !keys.length) return KINDS.map;
  if (prototype === Set.prototype && !keys.length) return KINDS.set;
  if (prototype === Array.prototype && keys.length === object.length + 1 && keys.at(-1) === "length") return KINDS.array;
  const isData = (/** @type {PropertyKey} */ key) => {
    const { writable, enumerable, configurable } = Object.getOwnPropertyDescriptor(object, key) ?? {};
    return typeof key === "string" && writable && enumerable && configurable;
  };
  if (keys.every(isData) && readersOf(object).length === 1 && !types.isTypedArray(object)) return KINDS.record;
  throw new Unseen();
}

/** @type {(path: string, code: string) => any} */
const inFile = (path, code) => loadedFiles().find((file) => file.source.path === path)?.evaluate?.(code);

/** @type {(path: string, name: string) => Reader} */
const variableReader = (path, name) => () => [inFile(path, `try { ${name} } catch {}`)];

/** @type {(path: string, name: string) => (value: unknown) => void} */
const variableWriter = (path, name) => (value) => inFile(path, `(tttValue) => { ${name} = tttValue; }`)(value);

/** @type {(key: any) => (value: unknown) => void} */
const globalWriter = (key) => (value) => Reflect.set(globalThis, key, value);

/** @type {Reader} */
const readCall = ([callee, self, values]) => [callee, self, ...values];

/** @type {Reader} */
const readModules = () => loadedFiles().map((file) => file.module);

class Patch {
  /** @type {Kind[]} */
  made = [];
  /** @type {Filling[]} */
  fillings = [];
  /** @type {[write: (value: unknown) => void, term: Term, name: string][]} */
  assignments = [];
  /** @type {Term} */
  result = { value: undefined };

  get size() {
    return this.fillings.reduce((sum, { items }) => sum + items.length, 0);
  }

  /** The same for two calls from one state only if they have done the same. */
  get text() {
    /** @type {(term: Term) => string | number} */
    const textOf = (term) => {
      if (!("value" in term)) return "made" in term ? -1 - term.made : term.place.number;
      const { value } = term;
      return `${typeof value} ${fixtures.isObject(value) ? fixtures.nameOf(value) : Object.is(value, -0) ? "-0" : value}`;
    };
    const fillings = this.fillings.map(({ target, prototype, items }) => [target, prototype, ...items].map(textOf));
    return JSON.stringify([fillings, this.assignments.map(([, term, name]) => [name, textOf(term)]), textOf(this.result)]);
  }

  /** Gives the call's result. @param {Call} call */
  apply(call) {
    /** @type {Map<Shelf, unknown[]>} */
    const shelves = new Map();
    const made = this.made.map((kind) => kind.make());
    /** @type {(place: Place) => any} */
    const find = ({ shelf, index }) => {
      if (!shelves.has(shelf)) shelves.set(shelf, shelf.read(shelf.owner ? find(shelf.owner) : call));
      return shelves.get(shelf)?.[index];
    };
    /** @type {(term: Term) => any} */
    const valueOf = (term) => ("value" in term ? term.value : "made" in term ? made[term.made] : find(term.place));

    // Everything is found before anything is changed.
    const fillings = this.fillings.map(({ target, kind, prototype, items }) => ({ kind, object: valueOf(target), prototype: valueOf(prototype), items: items.map(valueOf) }));
    const [values, result] = [this.assignments.map(([, term]) => valueOf(term)), valueOf(this.result)];
    for (const { kind, object, prototype, items } of fillings) kind.fill(Object.setPrototypeOf(object, prototype), items);
    this.assignments.forEach(([write], index) => write(values[index]));
    return result;
  }
}

/** All that a call could change: what it is given, the variables that its functions name, and all that those hold. */
class Reach {
  /** @type {(import("./slots.cjs").Reading & {shelf: Shelf, variable?: [path: string, name: string]})[]} */
  #readings = [];
  /** @type {Map<unknown, Place>} */
  #places = new Map();
  /** @type {Set<string>} */
  #words = new Set();
  /** @type {Map<unknown, Term>} */
  #made = new Map();

  /** Null where that cannot be seen for sure. @param {Call} call */
  static of(call) {
    const reach = new Reach();
    try {
      for (const read of [readCall, fixtures.changes]) reach.#add(call, null, read);
      for (const { shelf, slots } of reach.#readings) slots.forEach((value, index) => reach.#meet(value, shelf, index));
      return reach;
    } catch {
      return null;
    }
  }

  /** @type {(object: unknown, owner: Place | null, read: Reader, variable?: [string, string]) => void} */
  #add(object, owner, read, variable) {
    this.#readings.push({ object, read, slots: read(object), shelf: { owner, read }, variable });
  }

  /** @type {(value: any, shelf: Shelf, index: number) => void} */
  #meet(value, shelf, index) {
    if (!(fixtures.isObject(value) || typeof value === "symbol") || this.#places.has(value)) return;
    const place = { shelf, index, number: this.#places.size };
    if (this.#places.set(value, place).size > MOST_OBJECTS) throw new Unseen();
    if (typeof value === "symbol" || fixtures.nameOf(value) !== undefined) return;
    for (const read of readersOf(value)) this.#add(value, place, read);
    if (typeof value === "function") this.#addVariables(Function.prototype.toString.call(value));
  }

  /** Those at the top level of any file that `text` may name. @param {string} text */
  #addVariables(text) {
    const words = new Set(text.match(/[\p{ID_Continue}$]+/gu)?.filter((word) => !this.#words.has(word)));
    if (words.has("eval")) throw new Unseen();
    if (["require", "module", "exports"].some((word) => words.has(word))) this.#add(null, null, readModules);
    for (const word of words) this.#words.add(word);
    for (const file of loadedFiles()) {
      const { path } = file.source;
      for (const name of namesOf(file).filter((name) => words.has(name))) this.#add(null, null, variableReader(path, name), [path, name]);
    }
  }

  /** For after the call. Null if it has changed what we cannot. @param {unknown} result */
  patch(result) {
    const patch = new Patch();
    try {
      const changed = this.#readings.filter((reading) => !stillHolds(reading));
      for (const object of new Set(changed.filter(({ shelf }) => shelf.owner).map(({ object }) => object))) this.#fill(patch, object);
      for (const { read, slots, variable } of changed.filter(({ shelf }) => !shelf.owner)) {
        if (read === fixtures.changes) this.#assignGlobals(patch, slots);
        else if (variable) {
          const [write, [value]] = [variableWriter(...variable), read(null)];
          // An import cannot be assigned to, and this throws.
          write(value);
          patch.assignments.push([write, this.#termOf(patch, value), `${variable[1]} in ${variable[0].slice(config.scratch.length)}`]);
        } else throw new Unseen();
      }
      patch.result = this.#termOf(patch, result);
      return patch;
    } catch {
      return null;
    }
  }

  /** @type {(patch: Patch, before: unknown[]) => void} */
  #assignGlobals(patch, before) {
    const [earlier, later] = [before, fixtures.changes()].map(fixtures.splitChanges);
    if (earlier.some((change) => !later.some((other) => areSame(change.slice(0, 2), other.slice(0, 2))))) throw new Unseen();
    for (const [owner, key, value, get, set] of later.filter((change) => !earlier.some((other) => areSame(change, other)))) {
      if (owner !== "globalThis" || typeof key !== "string" || get || set || !Object.hasOwn(globalThis, key)) throw new Unseen();
      patch.assignments.push([globalWriter(key), this.#termOf(patch, value), key]);
    }
  }

  /** @type {(patch: Patch, object: any) => void} */
  #fill(patch, object) {
    const kind = kindOf(object);
    const [target, prototype, ...items] = [object, Object.getPrototypeOf(object), ...kind.list(object)].map((value) => this.#termOf(patch, value));
    patch.fillings.push({ target, kind, prototype, items });
  }

  /** @type {(patch: Patch, value: any) => Term} */
  #termOf(patch, value) {
    const isShared = fixtures.isObject(value) ? fixtures.nameOf(value)?.endsWith(".prototype") : typeof value !== "symbol";
    if (isShared) return { value };
    const place = this.#places.get(value);
    if (place) return { place: this.#lasting(place) };
    if (fixtures.nameOf(value) !== undefined) throw new Unseen();
    if (!this.#made.has(value)) {
      this.#made.set(value, { made: patch.made.push(kindOf(value)) - 1 });
      this.#fill(patch, value);
    }
    return /** @type {Term} */ (this.#made.get(value));
  }

  /** The reader of a bound function remembers the load in which it was made. @type {(place: Place) => Place} */
  #lasting(place) {
    for (let { shelf } = place; shelf.owner; { shelf } = shelf.owner) {
      if (shelf.read.length === 0) throw new Unseen();
    }
    return place;
  }
}

module.exports = { Patch, Reach, areSame };

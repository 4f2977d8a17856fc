// What outlives a load: the objects of Node.js and our own. A bot's changes to them are state, and are undone.
"use strict";

const { types } = require("node:util");

const { defineProperty, deleteProperty, getOwnPropertyDescriptor, getPrototypeOf, ownKeys } = Reflect;
/** The real one. The bot is later given a view of it. */
const { process } = globalThis;
const EXTENDED_CLASSES = [Object, Array, String, Number, Boolean, Function, Map, Set, Promise];

/** @type {WeakMap<object, string>} */
const names = new WeakMap();

/** @typedef {{owner: any, name: string, original: Map<PropertyKey, PropertyDescriptor>, keys: PropertyKey[], values: unknown[]}} Shared */
/** @type {Shared[]} */
const shared = [];

/** @type {(value: unknown) => value is object} */
const isObject = (value) => (typeof value === "object" && value !== null) || typeof value === "function";

/** Declares that an object holds no state, and is known by this name. @type {<T extends object>(object: T, name: string) => T} */
const label = (object, name) => (names.set(object, name), object);

/** @type {(object: object) => string | undefined} */
const nameOf = (object) => names.get(object);

/** Labels an object and its members, to some depth. @type {(value: unknown, name: string, depth?: number) => void} */
function labelAll(value, name, depth = 2) {
  if (!isObject(value) || names.has(value)) return;
  label(value, name);
  if (depth === 0 || types.isProxy(value)) return;
  for (const key of ownKeys(value)) labelAll(getOwnPropertyDescriptor(value, key)?.value, `${name}.${String(key)}`, depth - 1);
}

/** Watches an object on which a bot might keep something. @type {(owner: any, name: string) => void} */
function share(owner, name) {
  if (shared.some((known) => known.owner === owner)) return;
  const original = new Map(ownKeys(owner).map((key) => [key, getOwnPropertyDescriptor(owner, key) ?? {}]));
  const keys = [...original.keys()].filter((key) => original.get(key)?.writable);
  shared.push({ owner, name, original, keys, values: keys.map((key) => owner[key]) });
}

/** Takes the globals as they are now for the start of every load. */
function install() {
  label(globalThis, "globalThis");
  for (const key of ownKeys(globalThis)) labelAll(getOwnPropertyDescriptor(globalThis, key)?.value, String(key));
  for (const [name, object] of Object.entries({ process, performance, Buffer, crypto })) labelAll(object, name);
  for (const kind of [async () => {}, function* () {}, async function* () {}]) {
    label(Object(getPrototypeOf(kind)), `${kind.constructor.name}.prototype`);
    if (kind.prototype) label(Object(getPrototypeOf(kind.prototype)), `${kind.constructor.name}.instances`);
  }
  for (const [name, object] of Object.entries({ globalThis, Math, JSON, Date, console, process, env: process.env })) share(object, name);
  for (const kind of EXTENDED_CLASSES) {
    share(kind, kind.name);
    share(kind.prototype, `${kind.name}.prototype`);
  }
}

/** The keys that were added, deleted or given another value. @type {(shared: Shared) => PropertyKey[]} */
function changedKeys({ owner, original, keys, values }) {
  const changed = keys.filter((key, index) => !Object.is(owner[key], values[index]));
  const present = ownKeys(owner);
  return present.length === original.size && !changed.length ? changed : [...changed, ...present.filter((key) => !original.has(key))];
}

/** The changes at the latest look, whether they are now assumed to stay, and whether that has always held. */
const steadiness = { latest: /** @type {unknown[]} */ ([]), isAssumed: false, hasHeld: true };

/** Spares the look after each call, which costs more than a quick bot's move, until `stayedSteady` is asked. */
const assumeSteady = () => void (steadiness.isAssumed = steadiness.hasHeld);

/** Ends the assumption. Once it has been wrong, this stays false and it is never made again. */
function stayedSteady() {
  if (steadiness.isAssumed) {
    const assumed = steadiness.latest;
    steadiness.isAssumed = false;
    const found = changes();
    steadiness.hasHeld = found.length === assumed.length && found.every((slot, index) => Object.is(slot, assumed[index]));
  }
  return steadiness.hasHeld;
}

/** Each change's place and what is there now. */
function changes() {
  if (steadiness.isAssumed) return steadiness.latest;
  /** @type {unknown[]} */
  const found = [];
  for (const each of shared) {
    for (const key of changedKeys(each)) {
      const { value, get, set } = getOwnPropertyDescriptor(each.owner, key) ?? {};
      found.push(each.name, key, value, get, set);
    }
  }
  return (steadiness.latest = found);
}

/** Those slots, change by change. @type {(slots: unknown[]) => unknown[][]} */
const splitChanges = (slots) => Array.from({ length: slots.length / 5 }, (_, index) => slots.slice(5 * index, 5 * index + 5));

/** Undoes the changes. */
function restore() {
  stayedSteady();
  for (const each of shared) {
    for (const key of changedKeys(each)) {
      const original = each.original.get(key);
      if (original) defineProperty(each.owner, key, original);
      else deleteProperty(each.owner, key);
    }
  }
}

module.exports = { assumeSteady, changes, install, isObject, label, labelAll, nameOf, restore, splitChanges, stayedSteady };

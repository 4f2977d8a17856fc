// Reads all that one object holds, as a flat list of slots.
"use strict";

const { types } = require("node:util");
const { nameOf } = require("./fixtures.cjs");
const hidden = require("./hidden.cjs");
const sources = require("./sources.cjs");

const { getOwnPropertyDescriptor, getPrototypeOf, isExtensible, ownKeys } = Reflect;
const { is, keys, values } = Object;
const sourceText = Function.prototype.toString;

/** Built-in ancestors whose instances hold nothing but what is read here. */
const TRANSPARENT = /^(Object|Array|Map|Set|Date|RegExp|Buffer|ArrayBuffer|\w+\d+\w*Array|\w*Error|\w*Function)\.prototype$|\.instances$/;
/** Without these words, a new property is always an enumerable one with a value. */
const REFLECTION = /\b(definePropert|Symbol\b|freeze\b|seal\b|preventExtensions|__define)/;
/** The inspector does not show what an arrow function takes from the function around it. Before a word, these are prose. */
const BORROWED = /\b(this|arguments|super)\b(?! (?!in)[a-z])/;
const PRIVATE_FIELD = /\.#[\w$]/;

/** Thrown where state cannot be seen for sure. */
class Unseen extends Error {}

/**
 * @typedef {(object: any) => unknown[]} Reader
 * @typedef {{object: any, read: Reader, slots: unknown[]}} Reading
 */

/** Source texts that stand in one place only, where they close over nothing but their file. @type {Set<string>} */
const topLevelTexts = new Set();

/** @type {(object: object, wanted?: PropertyKey[]) => unknown[]} */
function describedProperties(object, wanted = ownKeys(object)) {
  /** @type {unknown[]} */
  const slots = [getPrototypeOf(object), isExtensible(object)];
  for (const key of wanted) {
    const { value, get, set, writable, enumerable } = getOwnPropertyDescriptor(object, key) ?? {};
    slots.push(key, get ?? value, set ?? writable, enumerable);
  }
  return slots;
}

/** Leaves out the two that only show the stack, and are slow to read. @type {Reader} */
function functionProperties(callable) {
  const wanted = ownKeys(callable).filter((key) => key !== "arguments" && key !== "caller");
  return describedProperties(callable, wanted);
}

/** @type {Reader} */
function plainProperties(object) {
  /** @type {unknown[]} */
  const slots = [getPrototypeOf(object)];
  for (const key of keys(object)) slots.push(key, object[key]);
  return slots;
}

/** @type {Reader} */
function arrayItems(array) {
  const slots = values(array);
  if (slots.length !== array.length || array.includes(undefined)) return describedProperties(array);
  slots.push(getPrototypeOf(array), isExtensible(array));
  return slots;
}

/** @type {(buffer: ArrayBufferLike) => string} */
const bytes = (buffer) => Buffer.from(buffer).toString("latin1");

/** @type {[test: (object: object) => boolean, reader: Reader][]} */
const CONTENTS = [
  [types.isMap, (map) => [...Map.prototype.keys.call(map)]],
  [types.isMap, (map) => [...Map.prototype.values.call(map)]],
  [types.isSet, (set) => [...Set.prototype.values.call(set)]],
  [types.isDate, (date) => [date.getTime()]],
  [types.isRegExp, (pattern) => [pattern.source, pattern.flags]],
  [types.isAnyArrayBuffer, (buffer) => [bytes(buffer)]],
];

/** The variables that a closure names. @type {Reader} */
function closedVariables(callable) {
  const words = new Set(sourceText.call(callable).match(/[\p{ID_Continue}$]+/gu));
  return (hidden.closedOver(callable) ?? []).filter(([name]) => words.has(name) || words.has("eval")).flat();
}

/** @type {(callable: Function) => Reader[]} */
function functionReaders(callable) {
  const text = sourceText.call(callable);
  if (topLevelTexts.has(text)) return [() => [text]];
  const closed = hidden.closedOver(callable);
  if (!closed) {
    const bindings = hidden.bindings(callable);
    if (!bindings.length) throw new Unseen();
    return [() => bindings];
  }
  const isArrow = !callable.prototype && /^(async\s*)?(\(|[\w$]+\s*=>)/.test(text);
  if (isArrow && BORROWED.test(text)) throw new Unseen();
  if (closedVariables(callable).length) return [() => [text], closedVariables];
  if (sources.texts().join("\n").split(text).length === 2) topLevelTexts.add(text);
  return [() => [text]];
}

/** The name of the nearest prototype that is not the bot's own. @type {(object: object) => string} */
function builtInAncestor(object) {
  const prototype = getPrototypeOf(object);
  if (prototype === null) return "Object.prototype";
  if (types.isProxy(prototype)) throw new Unseen();
  return nameOf(prototype) ?? builtInAncestor(prototype);
}

/** @type {(object: object) => boolean} */
const isPlain = (object) =>
  !sources.mention(REFLECTION) &&
  ownKeys(object).every((key) => {
    const property = getOwnPropertyDescriptor(object, key);
    return property?.enumerable && property.writable;
  });

/** @type {(object: object) => boolean} */
const isClass = (object) => typeof object === "function" && /^class\b/.test(sourceText.call(object));

/** The quickest reader that sees all of an object's properties. @type {(object: object) => Reader} */
function propertyReader(object) {
  if (Array.isArray(object)) return arrayItems;
  if (typeof object === "function" && !isClass(object)) return functionProperties;
  return isPlain(object) ? plainProperties : describedProperties;
}

/** The readers that together see all of an object. @type {(object: object) => Reader[]} */
function readersOf(object) {
  if (types.isProxy(object) || types.isGeneratorObject(object)) throw new Unseen();
  if (types.isModuleNamespaceObject(object)) return [describedProperties];
  if (typeof object !== "function" && !TRANSPARENT.test(builtInAncestor(object))) throw new Unseen();
  if (types.isTypedArray(object)) return [(view) => [getPrototypeOf(view), view.buffer, view.byteOffset, view.length]];
  const readers = [propertyReader(object)];
  if (getPrototypeOf(object) === Object.prototype) return readers;
  if (typeof object === "function") readers.push(...functionReaders(object));
  for (const [test, reader] of CONTENTS) if (test(object)) readers.push(reader);
  const isOfOwnClass = typeof object === "function" ? isClass(object) : !nameOf(getPrototypeOf(object) ?? Object);
  if (isOfOwnClass && sources.mention(PRIVATE_FIELD)) readers.push(hidden.privateFields);
  return readers;
}

/** Compares in place, since a cache may hold thousands of plain objects. @type {(object: any, slots: unknown[]) => boolean} */
function hasPlainProperties(object, slots) {
  let index = 1;
  for (const key in object) if (key !== slots[index++] || !is(object[key], slots[index++])) return false;
  return index === slots.length && getPrototypeOf(object) === slots[0];
}

/** Whether reading the object again would give the same slots. @type {(reading: Reading) => boolean} */
function stillHolds({ object, read, slots }) {
  if (read === plainProperties && slots[0] === Object.prototype) return hasPlainProperties(object, slots);
  const present = read(object);
  if (present.length !== slots.length) return false;
  for (let index = 0; index < slots.length; index++) if (!is(present[index], slots[index])) return false;
  return true;
}

module.exports = { Unseen, closedVariables, readersOf, stillHolds };

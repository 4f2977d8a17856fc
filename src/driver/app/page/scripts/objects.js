// The facets of the language's own objects.

import { OutOfReach, areSame } from "./snapshot.js";

/** @typedef {import("./snapshot.js").Facet} Facet */

const [WRITABLE, ENUMERABLE, CONFIGURABLE] = [1, 2, 4];

/**
 * The prototype, and three values for each of the properties that `keysOf` lists: its key, and then its value and its
 * attributes, or its getter and its setter.
 * @type {(keysOf: (object: any) => PropertyKey[], mayDelete?: (key: PropertyKey) => boolean) => Facet}
 */
export function propertiesAmong(keysOf, mayDelete = () => true) {
  /** @type {(object: object, key: PropertyKey) => unknown[]} */
  const described = (object, key) => {
    const { value, get, set, writable, enumerable, configurable } = Object.getOwnPropertyDescriptor(object, key) ?? {};
    if (writable === undefined) return [key, get, set];
    return [key, value, (writable ? WRITABLE : 0) | (enumerable ? ENUMERABLE : 0) | (configurable ? CONFIGURABLE : 0)];
  };
  /** @type {(object: object, property: any[]) => void} */
  const define = (object, [key, value, flags]) => {
    if (typeof flags !== "number") throw new OutOfReach("an accessor that has changed");
    const [writable, enumerable, configurable] = [WRITABLE, ENUMERABLE, CONFIGURABLE].map(flag => (flags & flag) > 0);
    Object.defineProperty(object, key, { value, writable, enumerable, configurable });
  };
  /** @type {(object: any, key: PropertyKey) => void} */
  const remove = (object, key) => {
    if (!mayDelete(key)) throw new OutOfReach("a global of the browser's that was replaced");
    delete object[key];
  };
  return {
    read(object) {
      const values = [Object.getPrototypeOf(object), Object.isExtensible(object)];
      for (const key of keysOf(object)) {
        const property = described(object, key);
        values.push(key, property[1], property[2]);
      }
      return values;
    },
    write(object, values) {
      if (Object.isExtensible(object) !== values[1]) throw new OutOfReach("an object that was frozen");
      Object.setPrototypeOf(object, values[0]);
      /** @type {Map<PropertyKey, any[]>} */
      const wanted = new Map();
      for (let index = 2; index < values.length; index += 3) wanted.set(values[index], values.slice(index, index + 3));
      for (const key of keysOf(object)) if (!wanted.has(key)) remove(object, key);
      for (const [key, property] of wanted) if (!areSame(described(object, key), property)) define(object, property);
      // The order of the keys is state too.
      const keys = keysOf(object);
      const firstAstray = [...wanted.keys()].findIndex((key, place) => key !== keys[place]);
      for (const property of firstAstray < 0 ? [] : [...wanted.values()].slice(firstAstray)) {
        remove(object, property[0]);
        define(object, property);
      }
    },
  };
}

export const PROPERTIES = propertiesAmong(Reflect.ownKeys);

/** Whether `object` is an array with no holes and nothing but its items. @param {object} object */
export function isList(object) {
  if (!Array.isArray(object) || !Object.isExtensible(object)) return false;
  const keys = Reflect.ownKeys(object);
  return keys.length === object.length + 1 && keys[object.length] === "length";
}

/** Much quicker than the properties of a list. @type {Facet} */
export const ITEMS = {
  read: list => [Object.getPrototypeOf(list), isList(list)].concat(list),
  write(list, [prototype, , ...items]) {
    Object.setPrototypeOf(list, prototype);
    list.length = items.length;
    items.forEach((item, index) => (list[index] = item));
    if (!isList(list)) throw new OutOfReach("an array that has gained a property");
  },
};

/** @type {(values: any[]) => any[][]} */
export const pairsOf = values => values.flatMap((key, index) => (index % 2 ? [] : [[key, values[index + 1]]]));

/** @type {(kind: any) => Facet} */
const entries = ({ prototype: { forEach, clear, set, add } }) => ({
  read(collection) {
    /** @type {unknown[]} */
    const values = [];
    forEach.call(collection, (/** @type {unknown} */ value, /** @type {unknown} */ key) => values.push(key, value));
    return values;
  },
  write(collection, values) {
    clear.call(collection);
    for (let index = 0; index < values.length; index += 2)
      (set ?? add).call(collection, values[index], values[index + 1]);
  },
});

/** @type {(...names: string[]) => Facet} */
export const fields = (...names) => ({
  read: object => names.map(name => object[name]),
  write: (object, values) =>
    names.forEach((name, index) => object[name] === values[index] || (object[name] = values[index])),
});

/** @type {(...names: string[]) => Facet} */
export const constants = (...names) => ({ read: fields(...names).read });

/** @type {Facet} */
const TIME = {
  read: date => [Date.prototype.getTime.call(date)],
  write: (date, [time]) => Date.prototype.setTime.call(date, time),
};

/** @type {Facet} */
const BYTES = {
  read: buffer => Array.from(new Uint8Array(buffer)),
  write: (buffer, bytes) => new Uint8Array(buffer).set(bytes),
};

/** By the class of the browser's that an object is built on. @type {Map<string, Facet[]>} */
export const LANGUAGE = new Map();
for (const [kinds, facets] of /** @type {[string, Facet[]][]} */ ([
  ["Object Array Error TypeError RangeError", [PROPERTIES]],
  ["Map", [PROPERTIES, entries(Map)]],
  ["Set", [PROPERTIES, entries(Set)]],
  ["Date", [PROPERTIES, TIME]],
  ["RegExp", [PROPERTIES, constants("source", "flags")]],
  ["ArrayBuffer", [PROPERTIES, BYTES]],
  [
    "Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array Float32Array Float64Array",
    [PROPERTIES, constants("buffer", "byteOffset")],
  ],
])) {
  for (const kind of kinds.split(" ")) LANGUAGE.set(kind, facets);
}

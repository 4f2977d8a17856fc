// Stands in for a web page that is not there. It takes every call and assignment, and lists what is read from it.
"use strict";

const { inspect } = require("node:util");
const { label, nameOf } = require("./fixtures.cjs");
const { config } = require("./messages.cjs");

const GLOBALS = "document localStorage sessionStorage location alert confirm addEventListener Audio Image $ jQuery";
const DATA_PROPERTY = /^(value(As\w+)?|textContent|(inner|outer)(Text|HTML)|checked|selected(Index)?|className|id|src|search|hash|cookie)$/;
const DATA_METHOD = /^(getItem|getAttribute|getPropertyValue|has[A-Z]\w*|contains|matches|is|confirm)$/;
/** jQuery's methods read when they are given this many arguments, and write when given more. */
const READS_WITH = new Map(Object.entries({ val: 0, text: 0, html: 0, attr: 1, prop: 1, data: 1, css: 1 }));
const TEXT_METHOD = /^(to(Lower|Upper)Case|toString|trim|includes|(starts|ends)With|split|charAt|substring)$/;
const FINDER = /^(getElementById|querySelector|closest)$/;
const LIST_METHOD = /^(forEach|map|flatMap|filter|find(Last)?(Index)?|some|every|reduce|entries|keys|values|indexOf)$/;
const ABSENT = /^(then|(first|last)(Element)?Child)$/;
/** A loop that waits for the page to change is let go after this many readings. */
const MOST_READINGS = 1000;

/**
 * What the page holds at a path: a list's length, whether an element is there, and data. For undefined data, a stand-in is read.
 * @typedef {{length: (path: string) => number, has: (path: string) => boolean, data: (path: string) => unknown}} Contents
 */

/** @type {Contents} */
const BLANK = { length: () => config.width * config.height, has: () => true, data: () => undefined };

let contents = BLANK;
let isTouched = false;
/** How often each path was read since the last taking. @type {Map<string, number>} */
let readings = new Map();
/** Paths that tell how the page is built, and hold no data. @type {Set<string>} */
const structure = new Set();
/** Paths that were used as parts of the page. Any other property may have been tested or compared, which no trap sees. */
const parts = new Set();
/** @type {WeakSet<object>} */
const standIns = new WeakSet();

/** Whether the path may still be read. @type {(path: string) => boolean} */
function count(path) {
  const times = (readings.get(path) ?? 0) + 1;
  readings.set(path, times);
  return times < MOST_READINGS;
}

/** @type {(path: string, otherwise?: unknown) => unknown} */
function read(path, otherwise = standIn(path, true)) {
  const data = count(path) ? contents.data(path) : null;
  return data === undefined ? otherwise : data;
}

/** @type {(path: string) => unknown[]} */
function items(path) {
  const place = `${path}.length`;
  structure.add(place);
  return Array.from({ length: count(place) ? contents.length(place) : 0 }, (_, index) => standIn(`${path}[${index}]`));
}

/** An element that is only ever looked for may be a test of whether it is there. @type {(path: string) => unknown} */
function element(path) {
  if (parts.has(path)) return standIn(path);
  structure.add(path);
  return count(path) && contents.has(path) ? standIn(path) : null;
}

/** @type {(value: any) => string} */
function argumentText(value) {
  if (standIns.has(value)) parts.add(nameOf(value));
  return typeof value === "string" ? JSON.stringify(value.slice(0, 30)) : typeof value === "number" ? String(value) : "...";
}

/** @type {(path: string, isData: boolean, key: string | symbol) => unknown} */
function member(path, isData, key) {
  if (key === Symbol.toPrimitive) return () => (isData ? "" : String(read(path, "")));
  if (key === Symbol.iterator) return () => (isData ? [] : items(path)).values();
  if (typeof key === "symbol" || ABSENT.test(key)) return null;
  if (isData) return key === "length" ? 0 : standIn(path, true);
  if (TEXT_METHOD.test(key)) return (/** @type {unknown[]} */ ...args) => Object(read(path))[key](...args);
  parts.add(path);
  if (key === "length") return items(path).length;
  if (/^\d+$/.test(key)) return standIn(`${path}[${key}]`);
  const place = `${path}.${key}`;
  if (DATA_PROPERTY.test(key) || path.endsWith(".dataset")) return read(place);
  return parts.has(place) ? standIn(place) : read(place, standIn(place));
}

/** @type {(path: string, args: any[]) => unknown} */
function call(path, args) {
  parts.add(path);
  const dot = path.lastIndexOf(".");
  const [owner, method] = [path.slice(0, dot), path.slice(dot + 1)];
  if (typeof args[0] === "function" && method === "each") items(owner).forEach((item, index) => args[0].call(item, index, item));
  if (LIST_METHOD.test(method) && typeof args[0] !== "string") return Reflect.apply(Reflect.get([], method), items(owner), args);
  const place = `${path}(${args.map(argumentText).join(", ")})`;
  if (FINDER.test(method)) return element(place);
  if (method === "getItem" || method === "hasChildNodes") return read(place, null);
  const isReading = DATA_METHOD.test(method) || (READS_WITH.get(method) === args.length && typeof args[0] !== "object");
  return isReading ? read(place) : standIn(place);
}

/** Whatever is made from data, as by `value.trim()`, is that data still. @type {(path: string, isData?: boolean) => any} */
function standIn(path, isData = false) {
  const target = Object.assign(function () {}, { [inspect.custom]: () => path });
  const proxy = new Proxy(target, {
    get: (_, key) => ((isTouched = true), key === "prototype" ? target.prototype : member(path, isData, key)),
    has: () => true,
    set: (_, _key, value) => (parts.add(path), argumentText(value), true),
    apply: (_, _self, args) => ((isTouched = true), isData ? standIn(path, true) : call(path, args)),
    construct: () => standIn(`new ${path}()`),
  });
  standIns.add(proxy);
  return label(proxy, path);
}

/** The paths that were read as data or as structure since the last taking. */
function takeReadings() {
  const paths = [...readings.keys()].filter((path) => !parts.has(path) || DATA_PROPERTY.test(path.slice(path.lastIndexOf(".") + 1)));
  readings = new Map();
  return paths;
}

/** @type {(path: string) => boolean} */
const isStructure = (path) => structure.has(path);

const wasTouched = () => isTouched;

/** @type {(held: Contents) => void} */
function reset(held) {
  [contents, isTouched, readings] = [held, false, new Map()];
}

function install() {
  for (const name of GLOBALS.split(" ")) {
    Object.defineProperty(globalThis, name, { value: standIn(name), configurable: true, writable: true });
  }
}

module.exports = { BLANK, install, isStructure, reset, takeReadings, wasTouched };

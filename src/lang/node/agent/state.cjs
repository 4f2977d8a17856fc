// A digest of everything that the bot could remember.
"use strict";

const { createHash } = require("node:crypto");
const files = require("./files.cjs");
const fixtures = require("./fixtures.cjs");
const hidden = require("./hidden.cjs");
const { now } = require("./messages.cjs");
const { loadedFiles } = require("./modules.cjs");
const { Unseen, closedVariables, readersOf, stillHolds } = require("./slots.cjs");
const timers = require("./timers.cjs");

/** Past these, watching costs more than playing each game singly. */
const MOST_OBJECTS = 100_000;
const MOST_CLOSURES = 100;
/** A large state is given up too, once the digests have cost this much more than the bot's own work. */
const SPARE_SECONDS = 0.3;
const SMALL_STATE_SLOTS = 2000;

let credit = SPARE_SECONDS;

const watchAtAnyCost = () => void (credit = Infinity);

/** @typedef {import("./slots.cjs").Reading} Reading */

/** @type {Map<string, string[]>} */
const namesByPath = new Map();
/** @type {WeakMap<object, (() => unknown)[]>} */
const variablesByFile = new WeakMap();

/** @type {(parts: unknown[]) => string} */
const digestOf = (parts) => createHash("sha256").update(parts.join(), "utf16le").digest("hex").slice(0, 32);

/** Those at a file's top level, once it has started. @type {(file: import("./modules.cjs").File) => string[]} */
function namesOf({ evaluate, source: { path } }) {
  if (evaluate && !namesByPath.has(path)) namesByPath.set(path, hidden.topLevelNames(evaluate));
  return (evaluate && namesByPath.get(path)) ?? [];
}

/** A getter for each of a file's top-level names. @type {(file: import("./modules.cjs").File) => (() => unknown)[]} */
function variablesOf(file) {
  const { evaluate, source } = file;
  if (!evaluate) return [];
  if (!variablesByFile.has(file)) {
    const names = namesOf(file);
    const all = source.wrapper ? [...names, "exports", "module"] : names;
    variablesByFile.set(file, evaluate(`[${all.map((name) => `() => { try { return ${name}; } catch {} }`)}]`));
  }
  return variablesByFile.get(file) ?? [];
}

/** Where all that the bot holds is reached from. */
function roots() {
  const written = files.state();
  if (!written) throw new Unseen();
  const slots = [...fixtures.changes(), ...timers.pending(), ...written];
  for (const file of loadedFiles()) {
    slots.push(file.source.path, file.module);
    for (const get of variablesOf(file)) slots.push(get());
    // No name leads to an anonymous default export.
    if (file.record?.status === "evaluated") slots.push(Reflect.get(file.record.namespace, "default"));
  }
  return slots;
}

/** Follows the state of one load. */
class Watcher {
  /** @type {Reading[]} */
  #readings = [];
  /** @type {string | null} */
  #digest = null;
  /** The inspector does not show which closures share a scope, so each is known by its place in the fresh load. @type {Map<object, number>} */
  #closures = new Map();
  #isFresh = true;
  #isLost = false;

  /** Null where the state cannot be seen for sure. @param {number} worked The seconds for which the bot has just run. */
  digest(worked) {
    credit += worked;
    if (this.#isLost) return null;
    try {
      if (this.#isFresh || !this.#readings.every(stillHolds)) this.#digest = this.#capture();
    } catch {
      [this.#isLost, this.#digest, this.#readings] = [true, null, []];
    }
    this.#isFresh = false;
    return this.#digest;
  }

  /** @type {(closure: object) => number | undefined} */
  #placeOf(closure) {
    if (this.#isFresh) this.#closures.set(closure, this.#closures.size);
    if (!this.#closures.has(closure) || this.#closures.size > MOST_CLOSURES) throw new Unseen();
    return this.#closures.get(closure);
  }

  /** Reads every object that can be reached. Objects and symbols are numbered in the order in which they are met. */
  #capture() {
    const start = now();
    /** @type {Reading[]} */
    const readings = [{ object: null, read: roots, slots: roots() }];
    /** @type {Map<unknown, string>} */
    const numbers = new Map();
    /** @type {(value: unknown) => string} */
    const meet = (value) => {
      if (numbers.size > MOST_OBJECTS) throw new Unseen();
      if (!fixtures.isObject(value)) return String(value);
      const name = fixtures.nameOf(value);
      if (name !== undefined) return name;
      const readers = readersOf(value);
      for (const read of readers) readings.push({ object: value, read, slots: read(value) });
      return `${readers.length} ${readers.includes(closedVariables) && this.#placeOf(value)}`;
    };
    const words = [];
    for (const { slots } of readings) {
      if (credit < 0 && !this.#isFresh && words.length + slots.length > SMALL_STATE_SLOTS) throw new Unseen();
      words.push(`[${slots.length}`);
      for (const value of slots) {
        if (typeof value === "string") words.push(`"${value.length}`, value);
        else if (typeof value === "bigint") words.push(`${value}n`);
        else if (typeof value !== "symbol" && !fixtures.isObject(value)) words.push(Object.is(value, -0) ? "-0" : String(value));
        else if (numbers.has(value)) words.push(numbers.get(value));
        else words.push(`{${meet(value)}`), numbers.set(value, `#${numbers.size}`);
      }
    }
    this.#readings = readings;
    const digest = digestOf(words);
    if (!this.#isFresh && words.length > SMALL_STATE_SLOTS) credit -= now() - start;
    return digest;
  }
}

module.exports = { Watcher, digestOf, namesOf, watchAtAnyCost };

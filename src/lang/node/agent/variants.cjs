// Other contents that the real page might have, guessed from the words in the bot's files.
"use strict";

const { Dice } = require("./dice.cjs");
const page = require("./page.cjs");
const sources = require("./sources.cjs");

/** @typedef {import("./page.cjs").Contents} Contents */

const USUAL = [null, true, false, "", " ", "X", "O", "0", "1", "2", "3", "9", "100", 0, 1, 2];
const MIXTURES = 8;
/** Of each kind: a table of moves may have thousands. */
const MOST_GUESSES = 60;

/** @type {(pattern: RegExp) => string[]} */
const found = (pattern) => [...new Set(sources.texts().flatMap((text) => Array.from(text.matchAll(pattern), (match) => match.findLast(Boolean) ?? "")))];

/** What data is compared with in the source, and then what else it could be: keys of objects, and short literals. */
function candidates() {
  const compared = found(/(?:[=!]==?|\bcase|(?:includes|With)\()\s*["'`]([^"'`\n]+)/g);
  const literals = found(/(["'`])([^"'`\n]{1,30})\1/g);
  const keys = found(/[{,]\s*([\w$]+)\s*[:(]/g);
  const numbers = found(/(?:[=!]==?|\bcase)\s*(-?\d+)\b/g).map(Number);
  const guesses = [keys, literals].flatMap((words) => words.filter((word) => /^[\p{L}\p{N}][\p{L}\p{N} _-]*$/u.test(word)).slice(0, MOST_GUESSES));
  return [...new Set([...USUAL, ...compared, ...numbers, ...numbers.map(String), ...guesses])];
}

/** @type {(data: Contents["data"]) => Contents} */
const holding = (data) => ({ ...page.BLANK, data });

/** Stored settings and queries have the value under every name. @type {(value: unknown, names: string[]) => Contents} */
function packed(value, names) {
  const entries = names.map((name) => [name, String(value)]);
  const [json, query] = [JSON.stringify(Object.fromEntries(entries)), `?${new URLSearchParams(entries)}`];
  return holding((path) => (path.endsWith(".search") ? query : json));
}

/** Each path has a value of its own. @type {(values: unknown[], seed: number) => Contents} */
function mixture(values, seed) {
  const hash = (/** @type {string} */ path) => [...path].reduce((sum, letter) => Dice.scramble(sum + letter.charCodeAt(0)), seed);
  return holding((path) => values[(hash(path) >>> 0) % values.length]);
}

/** Pages with shorter lists, or without elements. @type {Contents[]} */
const OTHER_STRUCTURES = [{ length: () => 0 }, { length: () => 2 }, { has: () => false }].map((change) => ({ ...page.BLANK, ...change }));

/** Pages that hold other data. */
function otherData() {
  const values = candidates();
  const variants = values.map((value) => holding(() => value));
  for (let seed = 0; seed < MIXTURES; seed++) variants.push(mixture(["", "X", "O"], seed), mixture(values, seed));
  if (sources.mention(/JSON\.parse|URLSearchParams/)) {
    const names = found(/\b([A-Za-z]\w*)\b(?!\()/g);
    variants.push(...values.map((value) => packed(value, names)));
  }
  return variants;
}

/** A variant that differs from the blank page at one path alone. @type {(variant: Contents, only: string) => Contents} */
const narrowed = (variant, only) => ({
  length: (path) => (path === only ? variant : page.BLANK).length(path),
  has: (path) => (path === only ? variant : page.BLANK).has(path),
  data: (path) => (path === only ? variant : page.BLANK).data(path),
});

module.exports = { OTHER_STRUCTURES, narrowed, otherData };

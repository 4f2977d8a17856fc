// Reads and compiles each of the bot's files, once.
"use strict";

const vm = require("node:vm");
const { unnoticed } = require("./chance.cjs");
const { companionsOf } = require("./companions.cjs");
const { config, isConsole, sendLoaded } = require("./messages.cjs");
const { textOf } = require("./texts.cjs");

const { createContext } = vm;
/** A comment must not match past its end, or a file with many takes for ever. */
const STRICT = /^(?:\s|\/\/.*\r?\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*["']use strict["']/;
/** Hands over a way to evaluate code among a file's top-level names. It shares the first line, to keep their numbers. */
const OPENING = "tttOpen((tttCode) => eval(tttCode));";
/** How the inspector describes the top level of a script, and of an ES module. */
const FILE_SCOPE = /^(Closure \(tttFile\)|Module)$/;

/**
 * A script is compiled as a function, so that it can be run afresh at full speed. An ES module has no `wrapper`.
 * @typedef {{path: string, text: string, wrapper?: Function}} Source
 * @typedef {(specifier: string, parent: string) => Promise<any>} Importer
 */

/** @type {Map<string, Source>} */
const sources = new Map();
/** @type {Map<string, string[]>} */
const hoisted = new Map();
/** @type {Map<RegExp, boolean>} */
const mentions = new Map();

/** The search for a call reads a file as it was written. @type {(path: string) => string} */
const readText = (path) => textOf(path, isConsole ? "replayed" : config.trials ? "plain" : "followed");

/** @type {(path: string, text: string, importer: Importer, lineOffset: number, isFirst: boolean) => Function | undefined} */
function wrap(path, text, importer, lineOffset, isFirst) {
  // A module that asks where it runs must not take our stand-ins for a browser, and so export nothing.
  const asksForAPage = !isFirst && /\btypeof (window|document)\b/.test(text) && /\bexports\b/.test(text);
  const head = `(function (tttOpen, exports, require, module, __filename, __dirname${asksForAPage ? ", window, document" : ""}) { return function tttFile() {`;
  const code = `${head}${STRICT.test(text) ? '"use strict";' : ""}${OPENING}${text}\n}})`;
  try {
    return new vm.Script(code, { filename: path, lineOffset, importModuleDynamically: (specifier) => importer(specifier, path) }).runInThisContext();
  } catch (error) {
    if (/^\s*(import|export)\b|[;}]\s*export\b|\bimport\.meta\b|\bawait\b/m.test(text)) return undefined;
    throw error;
  }
}

/** A program's first file follows the scripts whose globals it needs. @type {(path: string, importer: Importer, isFirst?: boolean) => Source} */
function compile(path, importer, isFirst = false) {
  let source = sources.get(path);
  if (!source) {
    const companions = isFirst ? unnoticed(() => companionsOf(path, readText)) : [];
    for (const file of [...companions, path]) sendLoaded(file);
    const before = companions.map((file) => `${readText(file)}\n;`).join("");
    const [text, lineOffset] = [before + readText(path), 1 - before.split("\n").length];
    source = { path, text, wrapper: path.endsWith(".json") ? undefined : wrap(path, text, importer, lineOffset, isFirst) };
    sources.set(path, source);
    mentions.clear();
  }
  return source;
}

/** The names that `var` and `function` would put on the global object. @type {(source: Source) => string[]} */
function hoistedNames({ path, text }) {
  if (!hoisted.has(path)) {
    const context = createContext();
    try {
      // The declarations take effect before the first statement.
      vm.runInContext(`throw Object.keys(this);${text}`, context);
    } catch (names) {
      hoisted.set(path, Array.isArray(names) ? [...names] : []);
    }
  }
  return hoisted.get(path) ?? [];
}

const texts = () => Array.from(sources.values(), ({ text }) => text);

/** The texts of the bot's own files, without the packages that they use. */
function ownTexts() {
  const depth = (/** @type {Source} */ { path }) => path.split("node_modules").length;
  const all = [...sources.values()];
  return all.filter((source) => depth(source) <= depth(all[0])).map(({ text }) => text);
}

/** Whether any file read so far matches. @type {(pattern: RegExp) => boolean} */
function mention(pattern) {
  if (!mentions.has(pattern)) mentions.set(pattern, texts().some((text) => pattern.test(text)));
  return Boolean(mentions.get(pattern));
}

module.exports = { FILE_SCOPE, OPENING, compile, hoistedNames, mention, ownTexts, texts };

// Evaluates the text after the colon among the file's names.
"use strict";

const vm = require("node:vm");
const { helpersFor, inRows } = require("./boards.cjs");
const { isObject } = require("./fixtures.cjs");
const { config } = require("./messages.cjs");
const { importFrom } = require("./modules.cjs");
const { describe } = require("./values.cjs");

/** @typedef {import("./modules.cjs").File} File */

const REQUEST_NAMES = ["board", "cells", "grid", "mark"];

/** Thrown for a name that the file does not have. Its message is the name. */
class UnknownName extends Error {}

/** Thrown where the code of `--setup` throws. */
class SetupFailed extends Error {}

/** @type {(scope: object, code: string) => unknown} */
const evaluateIn = new vm.Script("(function (tttScope, tttCode) { with (tttScope) return eval(tttCode); })", {
  importModuleDynamically: (specifier) => importFrom(specifier, config.path),
}).runInThisContext();

/** @type {(file: File, code: string) => any} */
const inFile = (file, code) => (file.evaluate ?? vm.runInThisContext)(code);

/** @type {(file: File, name: string) => boolean} */
function isDeclared(file, name) {
  try {
    return inFile(file, `${name}, true`);
  } catch (error) {
    // A name whose declaration was never reached is declared all the same.
    return /before initialization/.test(String(error));
  }
}

/** @type {(file: File, name: string, helpers: Record<string, Function>) => unknown} */
function lookUp(file, name, helpers) {
  if (isDeclared(file, name)) return inFile(file, name);
  const value = name === "exports" ? file.module.exports : file.module.exports?.[name];
  if (value === undefined && !Object.hasOwn(helpers, name)) throw new UnknownName(name);
  return value ?? helpers[name];
}

/** A constant array is refilled instead. @type {(file: File, name: string, value: any) => void} */
function assign(file, name, value) {
  try {
    inFile(file, `(tttValue) => { ${name} = tttValue; }`)(value);
  } catch (error) {
    if (error instanceof TypeError) inFile(file, name).splice(0, Infinity, ...value);
    else Reflect.set(globalThis, name, value);
  }
}

/**
 * The names that the expression sees: the request's, the file's, and then our helpers. Assignments go to the file too.
 * @type {(file: File, request: object, helpers: Record<string, Function>) => object}
 */
const scope = (file, request, helpers) =>
  new Proxy(request, {
    has: (_, name) => name !== "eval" && name !== "tttCode",
    get: (_, name) => (typeof name === "symbol" || Object.hasOwn(request, name) ? Reflect.get(request, name) : lookUp(file, name, helpers)),
    set: (_, name, value) => {
      assign(file, String(name), value);
      return Object.hasOwn(request, name) ? Reflect.set(request, name, inFile(file, String(name))) : true;
    },
  });

/** Why the code cannot be parsed, if it cannot. @type {(code: string) => string | undefined} */
function syntaxError(code) {
  try {
    return void new vm.Script(code);
  } catch (error) {
    return String(error);
  }
}

/** The plain assignments with which the expression opens: the path that each sets, and the names that it reads. */
function openingAssignments() {
  const assignments = [];
  for (const statement of config.expression.split(";").slice(0, -1)) {
    const [, target, value] = /^\s*([\w$]+(?:\.[\w$]+)*)\s*=(?![=>])([^]*)$/.exec(statement) ?? [];
    if (!target || syntaxError(statement)) break;
    const names = value.replace(/(["'])\w*\1/g, "").match(/(?<![\w$]|[^.]\.)[A-Za-z_$][\w$]*/g) ?? [];
    assignments.push({ path: target.split("."), reads: names.filter((name) => !REQUEST_NAMES.includes(name)) });
  }
  return assignments;
}

const OPENING = openingAssignments();

/** Whether reading a name could show what an opening assignment overwrites. @type {(file: File, name: string) => boolean} */
function mayReveal(file, name) {
  if (OPENING.some(({ path }) => path[0] === name)) return true;
  if (!isDeclared(file, name)) return name in Object(file.module.exports);
  const value = inFile(file, name);
  return isObject(value) && !(typeof value === "function" && String(value).endsWith("[native code] }"));
}

/** A way to put back what is now at a path. @type {(file: File, path: string[]) => () => void} */
function remember(file, [name, ...keys]) {
  const key = keys.pop();
  if (key === undefined) {
    const old = inFile(file, name);
    const items = Array.isArray(old) ? [...old] : old;
    if (isConstant(file, name)) return () => assign(file, name, items);
    return () => assign(file, name, old);
  }
  const findOwner = () => keys.reduce((owner, next) => owner?.[next], inFile(file, name));
  const owner = findOwner();
  const property = Object.getOwnPropertyDescriptor(owner, key);
  return () => void (property?.writable && findOwner() === owner && (owner[key] = property.value));
}

/** @type {(file: File, name: string) => boolean} */
function isConstant(file, name) {
  try {
    return inFile(file, `${name} = ${name}, false`);
  } catch {
    return true;
  }
}

/**
 * What every call overwrites before the bot can read it, as in `squares = cells; best()`, is no memory.
 * Putting it back after the call, with the function returned, keeps it out of the state.
 * @type {(file: File) => () => void}
 */
function rememberInputs(file) {
  /** @type {(() => void)[]} */
  const undoings = [];
  try {
    for (const { path, reads } of OPENING) {
      if (reads.some((name) => mayReveal(file, name))) break;
      if (isDeclared(file, path[0])) undoings.unshift(remember(file, path));
    }
  } catch {
    // The expression will meet the same error, and it is reported from there.
  }
  return () => undoings.forEach((undo) => undo());
}

/** As in `board.best()`: what the given value cannot do is meant for the file's own. @type {(file: File, code: string, name: string, given: unknown) => boolean} */
function meansOwn(file, code, name, given) {
  if (!code.includes(`${name}.`)) return false;
  const keys = Array.from(code.matchAll(new RegExp(`(?<![\\w$.])${name}\\.([\\w$]+)`, "g")), (match) => match[1]);
  return keys.some((key) => !(key in Object(given))) && isDeclared(file, name);
}

/** The bot's answer, which may be a promise. @type {(file: File, code: string, board: string, mark: string) => unknown} */
function evaluate(file, code, board, mark) {
  const marks = [...board].map((symbol) => (symbol === "." ? null : symbol));
  const [cells, grid] = [marks.map((symbol) => symbol ?? " "), inRows(marks)];
  const given = Object.entries({ board, cells, grid, mark }).filter(([name, value]) => !meansOwn(file, code, name, value));
  const result = evaluateIn(scope(file, Object.fromEntries(given), helpersFor(board)), code);
  return typeof result === "function" ? result(grid) : result;
}

/** Runs the code of `--setup`, and waits for its value. @type {(file: File) => Promise<void>} */
async function setUp(file) {
  try {
    await evaluateIn(scope(file, {}, {}), config.setup);
  } catch (error) {
    throw new SetupFailed(error instanceof UnknownName ? `the file has no top-level name \`${error.message}\`` : describe(error));
  }
}

module.exports = { SetupFailed, UnknownName, evaluate, rememberInputs, setUp, syntaxError };

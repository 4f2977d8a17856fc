// A value as ttt-analyze needs to see it to find the call: its parts, and the text of its functions.
"use strict";

const { types } = require("node:util");
const { nameOf } = require("./fixtures.cjs");
const { topLevelNames } = require("./hidden.cjs");
const sources = require("./sources.cjs");
const { cut } = require("./values.cjs");

const [MOST_ITEMS, MOST_FIELDS, DEEPEST, LONGEST_TEXT] = [17, 200, 5, 40];
const OPAQUE = { opaque: null };
const BOOKKEEPING = /^(constructor|prototype|length|name|arguments|caller|__esModule)$/;

/** @type {(value: any, depth?: number) => unknown} */
function shown(value, depth = 0) {
  if (value === undefined) return { member: "undefined" };
  if (value === null || typeof value === "boolean" || Number.isFinite(value)) return value;
  if (typeof value === "string") return cut(value, LONGEST_TEXT);
  if (Object(value) !== value || depth > DEEPEST || types.isProxy(value)) return OPAQUE;
  if (typeof value === "function") return callable(value, depth);
  if (Array.isArray(value) || types.isTypedArray(value)) {
    return value.length > MOST_ITEMS ? OPAQUE : { list: Array.from(/** @type {unknown[]} */ (value), (item) => shown(item, depth + 1)) };
  }
  if (nameOf(value) !== undefined && !types.isModuleNamespaceObject(value)) return OPAQUE;
  return { object: [...fields(value, depth + 2), ...methodsOf(Object.getPrototypeOf(value))] };
}

/** A function or a class, if the bot's files define it. @type {(value: Function, depth: number) => unknown} */
function callable(value, depth) {
  const text = Function.prototype.toString.call(value);
  if (!sources.ownTexts().some((source) => source.includes(text))) return OPAQUE;
  const methods = methodsOf(value.prototype);
  const isClass = /^class\b/.test(text);
  if (!isClass && !methods.length && !(/^[A-Z]/.test(value.name) && /\bthis\.[\w$]+\s*=/.test(text))) return { function: text };
  const constructor = isClass ? (/\bconstructor\s*\([^]*/.exec(text)?.[0] ?? "") : text;
  return { class: { constructor, methods, fields: fields(value, depth + 2) } };
}

/** Those of the bot's own prototypes. @type {(prototype: object | null | undefined) => [string, unknown][]} */
function methodsOf(prototype) {
  if (!prototype || nameOf(prototype) !== undefined) return [];
  return [...fields(prototype, DEEPEST), ...methodsOf(Object.getPrototypeOf(prototype))];
}

/** Getters are left unread. @type {(owner: object, depth: number) => [string, unknown][]} */
function fields(owner, depth) {
  const properties = Object.entries(Object.getOwnPropertyDescriptors(owner)).slice(0, MOST_FIELDS);
  const held = properties.filter(([name, property]) => "value" in property && !BOOKKEEPING.test(name));
  return held.map(([name, { value }]) => [name, shown(value, depth)]);
}

/** The file's top-level names, and its exports. @type {(file: import("./modules.cjs").File) => object} */
function inventory({ evaluate, module }) {
  const declared = evaluate ? topLevelNames(evaluate) : [];
  const named = declared.map((name) => [name, evaluate?.(`try { ${name} } catch {}`)]);
  const others = (/** @type {unknown} */ value) => !named.some(([, known]) => known === value);
  const exported = Object.entries(Object(module.exports)).filter(([, value]) => value !== undefined && others(value));
  named.push(...exported.map(([name, value]) => [name === "default" || declared.includes(name) ? `exports.${name}` : name, value]));
  if (typeof module.exports === "function" && others(module.exports)) named.push(["module.exports", module.exports]);
  return { names: named.map(([name, value]) => [name, shown(value)]), sources: sources.ownTexts() };
}

module.exports = { inventory, shown };

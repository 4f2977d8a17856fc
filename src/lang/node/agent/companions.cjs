// Finds the plain scripts beside a script that declare the globals which it uses, as a page would load them together.
"use strict";

const fs = require("node:fs");
const paths = require("node:path");

const IS_MODULE = /(?:^|[;}])\s*(?:import|export)\b|\bmodule\.exports\b|\bexports\.\w|\brequire\s*\(/m;
const PROSE = /\/\/.*|\/\*[^]*?\*\/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;
const TOP_LEVEL = /^(?:(?:async\s+)?function\*?|class|const|let|var)\s+([\w$]+)/gm;
/** Declarations at any depth, and lists of parameters. */
const BINDINGS = /\b(?:function|class|const|let|var)\s+(?:[\w$]+|[[{][^=]*)|,\s*[\w$]+\s*=(?!=)|(?<!\b(?:if|for|while|switch)\s*)\([^()]*\)\s*(?:=>|\{)|[\w$]+\s*=>/g;
const VARIABLE = /(?<![\w$.])[A-Za-z_$][\w$]*(?![\w$]|\s*:)/g;
const MOST_SCRIPTS = 50;

/** @typedef {{path: string, declared: string[], needed: string[]}} Script */

/** @type {(path: string, text: string) => Script} */
function outline(path, text) {
  const code = text.replace(PROSE, " ");
  const bound = new Set((code.match(BINDINGS) ?? []).join(" ").match(/[\w$]+/g));
  const needed = [...new Set(code.match(VARIABLE))].filter((name) => !bound.has(name) && !(name in globalThis));
  return { path, declared: Array.from(code.matchAll(TOP_LEVEL), (match) => match[1]), needed };
}

/** The scripts to run before the script at `path`, in order. @type {(path: string, read: (path: string) => string) => string[]} */
function companionsOf(path, read) {
  const isPlain = (/** @type {string} */ name) => /(?<!\.min|\.test|\.spec)\.js$/.test(name);
  const [folder, text] = [paths.dirname(path), read(path)];
  if (!isPlain(path) || IS_MODULE.test(text)) return [];
  const entries = fs.readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile() && isPlain(entry.name));
  const files = entries.slice(0, MOST_SCRIPTS).map(({ name }) => paths.join(folder, name));
  const texts = files.map((file) => /** @type {const} */ ([file, read(file)]));
  const others = texts.filter(([, other]) => other !== text && !IS_MODULE.test(other)).map((entry) => outline(...entry));
  /** @type {string[]} */
  const ordered = [];
  const taken = new Set();

  /** A script that declares a name again belongs to another program. @type {(script: Script) => void} */
  function take(script) {
    for (const name of script.declared) taken.add(name);
    for (const name of script.needed) {
      const source = others.find(({ declared }) => declared.includes(name) && !declared.some((own) => taken.has(own)));
      if (source) take(source);
    }
    ordered.push(script.path);
  }
  take(outline(path, text));
  return ordered.slice(0, -1);
}

module.exports = { companionsOf };

// The text that is run for each of the bot's files, and the file that an import means.
"use strict";

const { readFileSync, realpathSync, statSync } = require("node:fs");
const paths = require("node:path");

/**
 * `plain` has no types, in `followed` the dice can be followed too, and `replayed` is for a game that is played many times.
 * @typedef {"plain" | "followed" | "replayed"} Stage
 * @type {Record<string, {[stage in Stage]?: string} & {error?: string}>}
 */
const rewritten = JSON.parse(readFileSync(`${__dirname}/rewritten.json`, "utf8"));
/** The program is started in it. */
const root = realpathSync(".");

/** @type {(path: string) => boolean} */
const isTypeScript = (path) => /\.[cm]?ts$/.test(path);

/** @type {(path: string, stage: Stage) => string} */
function textOf(path, stage) {
  const { error, [stage]: text } = rewritten[paths.relative(root, path)] ?? {};
  if (error) throw new SyntaxError(`${paths.basename(path)}, ${error}`);
  if (text === undefined && isTypeScript(path)) throw new Error(`${paths.basename(path)} is TypeScript from outside the project; compile it first`);
  const bytes = readFileSync(path);
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)];
  return (text ?? new TextDecoder(encoding).decode(bytes)).replace(/^#!.*/, "");
}

/** TypeScript leaves off an ending, or names the file that it would compile to. @type {(specifier: string, parent: string) => string | undefined} */
function typeScriptFor(specifier, parent) {
  if (!isTypeScript(parent) || !specifier.startsWith(".")) return undefined;
  const path = paths.resolve(paths.dirname(parent), specifier);
  const guesses = [path.replace(/\.([cm]?)js$/, ".$1ts"), ...[".ts", ".js", "/index.ts", "/index.js"].map((rest) => path + rest)];
  const isFile = (/** @type {string} */ guess) => [paths.dirname(guess), guess].every((part, index) => statSync(part, { throwIfNoEntry: false })?.isFile() === index > 0);
  const found = guesses.find(isFile);
  return found && realpathSync(found);
}

module.exports = { isTypeScript, textOf, typeScriptFor };

// The files that the bot changes are part of its state, and are put back for each load.
"use strict";

const fs = require("node:fs");
const paths = require("node:path");
const { fileURLToPath } = require("node:url");
const { noticeUse, viewOf } = require("./chance.cjs");
const { config } = require("./messages.cjs");

/** The functions whose first two arguments are paths. Any other has one at most. */
const TWO_PATHS = /^(copyFile|cp|link|rename|symlink)(Sync)?$/;
const ONLY_READS = /^(access|createReadStream|exists|l?stat|opendir|read\w*|realpath)(Sync)?$/;
const OUTPUTS = ["/dev/null", "/dev/stdout", "/dev/stderr"];

/** Nothing, a file's bytes, a link's target, or a folder. @typedef {null | Buffer | string | {[name: string]: Contents}} Contents */

/** What was at each path before this load changed it, the earliest first. @type {Map<string, Contents>} */
const originals = new Map();
/** @type {Set<string>} */
const everChanged = new Set();
/** Descriptors and streams, each of which has a place in its file that we do not see. @type {Set<number | fs.WriteStream>} */
const opened = new Set();
/** @type {string[] | undefined} */
let described = [];
let uses = 0;

/** @type {(path: string, folder: string) => boolean} */
const isWithin = (path, folder) => `${path}${paths.sep}`.startsWith(`${folder}${paths.sep}`);

/** @type {(path: string) => Contents} */
function contentsOf(path) {
  const about = fs.lstatSync(path, { throwIfNoEntry: false });
  if (about?.isSymbolicLink()) return fs.readlinkSync(path);
  if (about?.isDirectory()) return Object.fromEntries(fs.readdirSync(path).map((name) => [name, contentsOf(paths.join(path, name))]));
  return about?.isFile() ? fs.readFileSync(path) : null;
}

/** @type {(path: string, contents: Contents) => void} */
function put(path, contents) {
  const isFolder = contents !== null && typeof contents === "object" && !Buffer.isBuffer(contents);
  // A folder that stays may be the current one.
  if (!isFolder || !fs.lstatSync(path, { throwIfNoEntry: false })?.isDirectory()) fs.rmSync(path, { recursive: true, force: true });
  if (contents === null) return;
  fs.mkdirSync(isFolder ? path : paths.dirname(path), { recursive: true });
  if (typeof contents === "string") return fs.symlinkSync(contents, path);
  if (Buffer.isBuffer(contents)) return fs.writeFileSync(path, contents);
  const wanted = new Map(Object.entries(contents));
  for (const name of new Set([...fs.readdirSync(path), ...wanted.keys()])) put(paths.join(path, name), wanted.get(name) ?? null);
}

/** @type {(path: string) => void} */
function willChange(path) {
  if (!fs.existsSync(paths.dirname(path))) return willChange(paths.dirname(path));
  for (const place of [path, fs.existsSync(path) ? fs.realpathSync(path) : path]) {
    if (!isWithin(place, config.scratch)) noticeUse(`the file ${place}`);
    else if (!originals.has(place)) originals.set(place, contentsOf(place));
    everChanged.add(place);
  }
}

/** @type {(name: string, args: any[]) => void} */
function beforeCall(name, args) {
  const isWriting = !ONLY_READS.test(name) && !(/^open/.test(name) && [undefined, "r"].includes(args[1]));
  if (isWriting) described = undefined;
  for (const file of args.slice(0, TWO_PATHS.test(name) ? 2 : 1)) {
    if (!(typeof file === "string" || file instanceof URL || Buffer.isBuffer(file)) || OUTPUTS.includes(String(file))) continue;
    const path = file instanceof URL ? fileURLToPath(file) : paths.resolve(String(file));
    const isTheProjects = isWithin(path, config.scratch) || isWithin(path, config.origin) || path.includes("node_modules");
    if (isWriting) willChange(path);
    else if (!isTheProjects) noticeUse(`the file ${path}`);
  }
}

/** @type {(name: string, args: any[], result: any) => void} */
function afterCall(name, args, result) {
  if (name === "openSync") opened.add(result);
  if (name === "closeSync") opened.delete(args[0]);
  if (name === "createWriteStream") opened.add(result.once("close", () => (opened.delete(result), (described = undefined))));
}

/** What is in the files that have been changed, or null if that is not all there is to know. */
function state() {
  if (opened.size) return null;
  return (described ??= [...originals.keys()].sort().map((path) => JSON.stringify([path.slice(config.scratch.length), contentsOf(path)])));
}

function reset() {
  for (const file of opened) {
    if (typeof file === "number") fs.close(file, () => {});
    else file.destroy();
  }
  for (const [path, contents] of [...originals].reverse()) put(path, contents);
  opened.clear();
  originals.clear();
  described = [];
}

/** `onTerminal` sees each call first, and gives the result of any that it takes. @type {(onTerminal: (name: string, args: any[]) => {result: unknown} | undefined) => void} */
function install(onTerminal) {
  for (const view of [viewOf("fs", fs), viewOf("fs/promises", fs.promises)]) {
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(view))) {
      if (typeof value !== "function") continue;
      view[name] = new Proxy(value, {
        apply(target, self, args) {
          uses++;
          const taken = onTerminal(name, args);
          if (taken) return taken.result;
          beforeCall(name, args);
          const result = Reflect.apply(target, self, args);
          afterCall(name, args, result);
          return result;
        },
      });
    }
  }
}

/** Whether any load has changed the file. @type {(path: string) => boolean} */
const wasChanged = (path) => [...everChanged].some((changed) => isWithin(path, changed));

module.exports = { install, reset, state, uses: () => uses, wasChanged };

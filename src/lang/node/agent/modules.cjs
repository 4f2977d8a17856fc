// Runs the bot's file, and all that it requires or imports, afresh.
"use strict";

const fs = require("node:fs");
const modules = require("node:module");
const paths = require("node:path");
const { fileURLToPath, pathToFileURL } = require("node:url");
const v8 = require("node:v8");
const vm = require("node:vm");
const chance = require("./chance.cjs");
const { wasChanged } = require("./files.cjs");
const { label, labelAll } = require("./fixtures.cjs");
const sources = require("./sources.cjs");
const { typeScriptFor } = require("./texts.cjs");

const { createRequire, isBuiltin } = modules;

/**
 * A file in the present load. `evaluate` runs code among its top-level names, once it has started.
 * @typedef {import("./sources.cjs").Source} Source
 * @typedef {{source: Source, module: {exports: any}, evaluate?: (code: string) => any, record?: vm.SourceTextModule}} File
 */

/** @type {Map<string, File>} */
let files = new Map();
/** Two modules that share a neighbour cannot be linked at once. @type {Promise<unknown>} */
let linking = Promise.resolve();
/** @type {Map<string, string>} */
const resolved = new Map();
/** That of a game. A file whose function is called is not run as the main one. @type {File | undefined} */
let main;
/** Hears of a file that outlives its load. @type {(cause: string) => void} */
let onLasting;

/** @type {(source: Source) => File} */
function open(source) {
  const file = { source, module: { exports: {} } };
  files.set(source.path, file);
  return file;
}

/** Runs a script or a CommonJS module. @type {(file: File, self: unknown, onStart?: () => void) => void} */
function runScript(file, self, onStart) {
  const { module, source } = file;
  const start = (/** @type {File["evaluate"]} */ evaluate) => ((file.evaluate = evaluate), onStart?.());
  const names = [label(start, "start"), module.exports, requireFrom(source.path), module, source.path, paths.dirname(source.path)];
  source.wrapper?.(...names).call(self);
}

/** @type {(path: string) => any} */
function requirePath(path) {
  if (isBuiltin(path)) {
    const name = path.replace(/^node:/, "");
    // Node.js 18 reads every export as it hands a module over.
    const builtin = chance.unnoticed(() => chance.viewOf(name, require(path)));
    labelAll(builtin, `node:${name}`);
    return builtin;
  }
  const known = files.get(path);
  if (known && !known.record) return known.module.exports;
  const source = path.endsWith(".node") ? undefined : sources.compile(path, importFrom);
  if (!source || !(source.wrapper || path.endsWith(".json"))) {
    onLasting(`it requires ${paths.basename(path)}, which cannot be loaded afresh`);
    return require(path);
  }
  if (source.wrapper && wasChanged(path)) chance.notice(`it writes ${paths.basename(path)}, and runs it`);
  const file = open(source);
  try {
    if (source.wrapper) runScript(file, file.module.exports);
    else file.module.exports = JSON.parse(wasChanged(path) ? fs.readFileSync(path, "utf8") : source.text);
  } catch (error) {
    files.delete(path);
    throw error;
  }
  return file.module.exports;
}

/** @type {(specifier: string, parent: string) => string} */
function resolveRequired(specifier, parent) {
  const key = `${parent}\0${specifier}`;
  const path = resolved.get(key) ?? typeScriptFor(specifier, parent) ?? createRequire(parent).resolve(specifier);
  resolved.set(key, path);
  return path;
}

/** Deleting from `require.cache` is the way to read a file again. */
const cache = new Proxy(
  {},
  {
    deleteProperty(_, path) {
      if (!String(path).endsWith(".json") && files.has(String(path))) chance.noticeUse("require.cache");
      files.delete(String(path));
      return true;
    },
  },
);

/** @type {(parent: string) => object} */
function requireFrom(parent) {
  const resolve = (/** @type {string} */ specifier) => resolveRequired(specifier, parent);
  const required = (/** @type {string} */ specifier) => requirePath(resolve(specifier));
  return label(Object.assign(required, { resolve, cache, main: main?.module }), `require in ${parent}`);
}

/** @type {(specifier: string, parent: string) => Promise<string>} */
async function resolveImported(specifier, parent) {
  if (isBuiltin(specifier) || /^[./]/.test(specifier)) return resolveRequired(specifier, parent);
  const key = `import ${parent}\0${specifier}`;
  if (!resolved.has(key)) resolved.set(key, fileURLToPath((await warmUp()).resolve(specifier, pathToFileURL(parent).href)));
  return /** @type {string} */ (resolved.get(key));
}

/** Loads what an import of a package needs. */
const warmUp = () => import("./resolve.mjs");

/** CommonJS exports as an ES module. Getters are left unread unless the importer names them. @type {(exported: any, importer: string) => vm.Module} */
function synthetic(exported, importer) {
  const words = new Set(importer.match(/[\w$]+/g));
  const isGuarded = (/** @type {string} */ name) => exported === process || Object.getOwnPropertyDescriptor(exported, name)?.get;
  const isWanted = (/** @type {string} */ name) => !isGuarded(name) || words.has(name);
  const names = Object.keys(Object(exported)).filter((name) => name !== "default" && isWanted(name));
  return new vm.SyntheticModule(["default", ...names], function () {
    this.setExport("default", exported);
    for (const name of names) this.setExport(name, exported[name]);
  });
}

/** @type {(file: File) => vm.SourceTextModule} */
function recordOf(file) {
  // V8's cache would keep every load of a module alive, with all that it holds.
  v8.setFlagsFromString("--no-compilation-cache");
  const { path, text } = file.source;
  const url = pathToFileURL(path).href;
  const tttOpen = (/** @type {File["evaluate"]} */ evaluate) => (file.evaluate = evaluate);
  const resolve = (/** @type {string} */ specifier) => new URL(specifier, url).href;
  return (file.record ??= new vm.SourceTextModule(`import.meta.${sources.OPENING}${text}`, {
    identifier: path,
    initializeImportMeta: (meta) => Object.assign(meta, { url, filename: path, dirname: paths.dirname(path), main: file === main, resolve, tttOpen }),
    importModuleDynamically: (specifier) => importFrom(specifier, path),
  }));
}

/** @type {(specifier: string, parent: string) => Promise<vm.Module>} */
async function find(specifier, parent) {
  const path = await resolveImported(specifier, parent);
  const source = isBuiltin(path) || /\.(json|node)$/.test(path) ? undefined : sources.compile(path, importFrom);
  if (source && !source.wrapper) return recordOf(files.get(path) ?? open(source));
  return synthetic(requirePath(path), files.get(parent)?.source.text ?? "");
}

/** @type {(record: vm.Module) => Promise<vm.Module>} */
async function runModule(record) {
  const link = async () => {
    if (record.status === "unlinked") await record.link((specifier, { identifier }) => find(specifier, identifier));
  };
  await (linking = linking.then(link, link));
  await record.evaluate();
  return record;
}

/** @type {import("./sources.cjs").Importer} */
const importFrom = async (specifier, parent) => runModule(await find(specifier, parent));

/** Makes a script's `var`s and functions properties of `window`, as in a browser. @type {(file: File) => void} */
function publish(file) {
  for (const name of sources.hoistedNames(file.source).filter((name) => !(name in globalThis))) {
    /** @type {[() => unknown, (value: unknown) => void]} */
    const [get, set] = file.evaluate?.(`[() => ${name}, (tttValue) => { ${name} = tttValue; }]`) ?? [];
    Object.defineProperty(globalThis, name, { get: label(get, name), set: label(set, name), configurable: true });
  }
}

/** Opens a file as a program's first. It can be evaluated in even if `run` stops early. @type {(path: string) => {file: File, run: () => unknown}} */
function program(path) {
  const file = open(sources.compile(fs.realpathSync(path), importFrom, true));
  const asModule = async () => void (file.module.exports = label((await runModule(recordOf(file))).namespace, "exports"));
  return { file, run: file.source.wrapper ? () => runScript(file, globalThis, () => publish(file)) : asModule };
}

/** Runs a file as `node` would. @type {(path: string) => unknown} */
function runAsMain(path) {
  main = open(sources.compile(resolveRequired(path, path), importFrom));
  return main.source.wrapper ? runScript(main, main.module.exports) : runModule(recordOf(main));
}

const loadedFiles = () => [...files.values()];

function reset() {
  [files, linking] = [new Map(), Promise.resolve()];
}

/** @param {typeof onLasting} listener */
function install(listener) {
  onLasting = listener;
  Reflect.set(modules, "createRequire", (/** @type {string | URL} */ parent) =>
    requireFrom(String(parent).startsWith("file:") ? fileURLToPath(parent) : String(parent)),
  );
}

module.exports = { importFrom, install, loadedFiles, program, reset, runAsMain, warmUp };

// Keeps the bot from the terminal and from ending the process.
"use strict";

const { dirname } = require("node:path");
const { PassThrough, Writable } = require("node:stream");
const { noticeUse } = require("./chance.cjs");
const files = require("./files.cjs");
const { label } = require("./fixtures.cjs");
const { config, isConsole } = require("./messages.cjs");

/** Thrown where the file waits for a player, or ends the process. */
class GameLoop extends Error {}

/** @returns {never} */
function waitForPlayer() {
  throw new GameLoop("the bot waits for input");
}

const TERMINAL = [0, "/dev/stdin", "/dev/tty"];

/** What the output has on a terminal, where the bot was written. */
const SCREEN = {
  fd: 1,
  columns: 80,
  rows: 24,
  getWindowSize: () => [80, 24],
  getColorDepth: () => 1,
  hasColors: () => false,
  ...Object.fromEntries(["clearLine", "clearScreenDown", "cursorTo", "moveCursor"].map((name) => [name, () => true])),
};

/** Made when first used, and dropped with the load whose listeners they hold. @type {{stdin?: object, stdout?: object}} */
let streams = {};
/** @type {Set<import("node:worker_threads").Worker>} */
const workers = new Set();
/** @type {[event: string, listener: (...args: any[]) => void][]} */
const listeners = [];

function replaceStreams() {
  const input = () => Object.assign(new PassThrough(), { fd: 0, setRawMode: () => process.stdin, ref() {}, unref() {} });
  const output = () => Object.assign(new Writable({ write: (_chunk, _encoding, done) => done() }), SCREEN);
  Object.defineProperty(process, "stdin", { get: () => (streams.stdin ??= label(input(), "stdin")) });
  Object.defineProperty(process, "stdout", { get: () => (streams.stdout ??= label(output(), "stdout")) });
  for (const name of ["log", "info", "debug", "table", "clear", "dir", "count", "group", "time", "timeLog", "timeEnd"]) {
    Reflect.set(console, name, () => {});
  }
  // A reader of our input never hears a line, so what it holds cannot matter.
  for (const readline of [require("node:readline"), require("node:readline/promises")]) {
    /** @type {(...args: any[]) => any} */
    const create = readline.createInterface;
    Reflect.set(readline, "createInterface", (/** @type {any[]} */ ...args) => {
      const reader = create(...args);
      return reader.input === streams.stdin ? label(reader, "readline") : reader;
    });
  }
}

/** For a file whose function is called: nothing that it prints is seen, and it is stopped where it would wait. */
function installWithoutPlayer() {
  replaceStreams();
  files.install((name, [file]) => (/^(read|open|createRead)/.test(name) && TERMINAL.includes(file) ? waitForPlayer() : undefined));
  for (const [name, value] of Object.entries({ window: globalThis, self: globalThis, prompt: waitForPlayer })) {
    Object.defineProperty(globalThis, name, { value, configurable: true, writable: true });
  }
  install(() => {
    throw new GameLoop("the bot calls process.exit");
  });
}

/** @param {() => never} exit */
function install(exit) {
  process.exit = exit;
  // A package that reads the terminal asks for this class, and has no use for it on ours.
  const binding = Reflect.get(process, "binding");
  Reflect.set(process, "binding", (/** @type {string} */ name) => (name === "tty_wrap" ? {} : (noticeUse("process.binding"), binding(name))));
  process.on("worker", (worker) => workers.add(worker.once("exit", () => workers.delete(worker))));
  process.on("newListener", (event, listener) => event === "beforeExit" || listeners.push([String(event), listener]));
  // A plain copy is ten times as fast to watch.
  process.env = { ...process.env };
  process.argv = [process.argv[0], config.path];
}

/** Those that this load has put on `process`. @type {(wanted: string) => Function[]} */
const listenersOf = (wanted) => listeners.flatMap(([event, listener]) => (event === wanted ? [listener] : []));

/** Ends what the last load left running. */
function reset() {
  streams = {};
  files.reset();
  process.chdir(isConsole ? config.folder : dirname(config.path));
  for (const worker of workers) worker.terminate();
  for (const [event, listener] of listeners.splice(0)) process.off(event, listener);
}

module.exports = { GameLoop, SCREEN, install, installWithoutPlayer, listenersOf, reset };

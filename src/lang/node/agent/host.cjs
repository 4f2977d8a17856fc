// Keeps the bot from the terminal and from ending the process.
"use strict";

const fs = require("node:fs");
const { PassThrough, Writable } = require("node:stream");
const { noticeFile } = require("./chance.cjs");
const { label } = require("./fixtures.cjs");
const { config } = require("./messages.cjs");

/** Thrown where the file waits for a player, or ends the process. */
class GameLoop extends Error {}

function waitForPlayer() {
  throw new GameLoop("the bot waits for input");
}

/** Made when first used, and dropped with the load whose listeners they hold. @type {{stdin?: object, stdout?: object}} */
let streams = {};
/** @type {Set<import("node:worker_threads").Worker>} */
const workers = new Set();
/** @type {[event: string, listener: (...args: any[]) => void][]} */
const listeners = [];

function replaceStreams() {
  const input = () => Object.assign(new PassThrough(), { fd: 0, setRawMode: () => process.stdin });
  const output = () => new Writable({ write: (_chunk, _encoding, done) => done() });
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

function guardFiles() {
  for (const owner of [fs, fs.promises]) {
    for (const name of ["readSync", "readFileSync", "openSync", "readFile", "open", "createReadStream"]) {
      const original = Reflect.get(owner, name);
      if (!original) continue;
      Reflect.set(owner, name, (/** @type {any} */ file, /** @type {unknown[]} */ ...rest) => {
        if ([0, "/dev/stdin", "/dev/tty"].includes(file)) waitForPlayer();
        noticeFile(file);
        return original(file, ...rest);
      });
    }
  }
}

function install() {
  replaceStreams();
  guardFiles();
  for (const [name, value] of Object.entries({ window: globalThis, self: globalThis, prompt: waitForPlayer })) {
    Object.defineProperty(globalThis, name, { value, configurable: true, writable: true });
  }
  process.exit = () => {
    throw new GameLoop("the bot calls process.exit");
  };
  process.on("worker", (worker) => workers.add(worker.once("exit", () => workers.delete(worker))));
  process.on("newListener", (event, listener) => event === "beforeExit" || listeners.push([String(event), listener]));
  // A plain copy is ten times as fast to watch.
  process.env = { ...process.env };
  process.argv = [process.argv[0], config.path];
  process.chdir(require("node:path").dirname(config.path));
}

/** Ends what the last load left running. */
function reset() {
  streams = {};
  for (const worker of workers) worker.terminate();
  for (const [event, listener] of listeners.splice(0)) process.off(event, listener);
}

module.exports = { GameLoop, install, reset };

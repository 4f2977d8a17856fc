// One load of the bot's file, and the calls that are made on it. Starting a game ends the one before.
"use strict";

const vm = require("node:vm");
const chance = require("./chance.cjs");
const { dice } = require("./dice.cjs");
const expression = require("./expression.cjs");
const fixtures = require("./fixtures.cjs");
const host = require("./host.cjs");
const { config, now } = require("./messages.cjs");
const modules = require("./modules.cjs");
const page = require("./page.cjs");
const { Watcher } = require("./state.cjs");
const timers = require("./timers.cjs");
const { describe, plain, show } = require("./values.cjs");

/**
 * @typedef {{board: string, mark: string, dice: import("./dice.cjs").Cast}} Question
 * @typedef {{state: string | null, draws: import("./dice.cjs").Report, readings: string[], seconds: number}} Effects
 * @typedef {Effects & {value: unknown, text: string, crash: string | null, error?: unknown}} Outcome
 */

const limited = { context: vm.createContext({ work: () => {} }), script: new vm.Script("work()") };

/** Stops work that does not return in time, by throwing. @type {(seconds: number | undefined, work: () => unknown) => unknown} */
function within(seconds, work) {
  if (seconds === undefined) return work();
  limited.context.work = work;
  return limited.script.runInContext(limited.context, { timeout: Math.ceil(seconds * 1000) });
}

class Game {
  #watcher = new Watcher();
  #patience;
  /** @type {import("./modules.cjs").File | undefined} */
  file;

  /** @param {import("./page.cjs").Contents} contents @param {number} [patience] Seconds for the load, and for each call. */
  constructor(contents, patience) {
    for (const part of [host, timers, modules]) part.reset();
    fixtures.restore();
    page.reset(contents);
    this.#patience = patience;
  }

  load() {
    return this.#run({ seed: config.seed }, () => this.#runFile());
  }

  /** Loads the file without looking at its state. */
  async start() {
    dice.cast({ seed: config.seed });
    await timers.settle(this.#runFile()).finally(timers.finishPending);
  }

  /** The code of `--setup` follows the top level, even where that stops early. */
  async #runFile() {
    const { file, run } = modules.program(config.path);
    this.file = file;
    try {
      await run();
    } finally {
      if (config.setup) await expression.setUp(file);
    }
  }

  /** @type {(question: Question) => Promise<Outcome>} */
  ask({ board, mark, dice }) {
    const file = /** @type {import("./modules.cjs").File} */ (this.file);
    return this.#run(dice, () => expression.evaluate(file, config.expression, board, mark), expression.rememberInputs(file));
  }

  /** @type {(cast: import("./dice.cjs").Cast, work: () => unknown, tidyUp?: () => void) => Promise<Outcome>} */
  async #run(cast, work, tidyUp) {
    dice.cast(cast);
    chance.take();
    const start = now();
    let answer, seconds;
    try {
      const value = await timers.settle(within(this.#patience, work));
      seconds = now() - start;
      answer = { value: plain(value), text: show(value) };
    } catch (error) {
      seconds = now() - start;
      answer = { crash: describe(error), error };
    }
    await timers.finishPending();
    if (!("crash" in answer)) tidyUp?.();
    const draws = dice.report();
    draws.unfollowed = chance.take() ?? draws.unfollowed;
    const effects = { draws, readings: page.takeReadings(), seconds };
    return { value: null, text: "", crash: null, ...answer, ...effects, state: this.#watcher.digest(seconds) };
  }
}

/** Prepares the process for its first game. */
function install() {
  dice.install(globalThis);
  fixtures.label(dice.openNumbers, "open numbers.instances");
  // The host takes every later listener on `process` for the bot's.
  chance.install();
  timers.install();
  host.installWithoutPlayer();
  page.install();
  modules.install(chance.notice);
  require("node:module").syncBuiltinESMExports();
  fixtures.install();
}

module.exports = { Game, install, within };

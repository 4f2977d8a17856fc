// Timers that cost no time: each fires, in its order, as soon as there is nothing else to wait for.
"use strict";

const callbackTimers = require("node:timers");
const promiseTimers = require("node:timers/promises");
const { promisify } = require("node:util");
const { CLOCK, notice } = require("./chance.cjs");
const clocks = require("./clocks.cjs");
const { label } = require("./fixtures.cjs");

const realImmediate = setImmediate;
const { cpuUsage, getActiveResourcesInfo } = process;
const MOST_AWAITED = 100_000;
const MOST_LEFT_BEHIND = 100;
const FRAME_MILLISECONDS = 16;
/** A timer that is set for no longer than this only lets others have their turn. */
const YIELD_MILLISECONDS = 4;

/**
 * A background timer is of a kind that goes on for ever. It fires only while a promise is awaited.
 * @typedef {{handle: object, due: number, delay: number, callback: Function, args: unknown[], period?: number, background?: boolean}} Timer
 */

/** By the time that they are due. @type {Timer[]} */
let queue = [];
let [time, issued] = [0, 0];
/** The processor time, in milliseconds, of the immediates that have run ahead of a deadline since `time` last moved. */
let worked = 0;
let wake = () => {};
/** @type {unknown} */
let strayError;
/** @type {(error: unknown) => void} */
let onStrayError = (error) => void (strayError = error);
/** From when a game's patience is counted. */
let countedFrom = 0;

/** Thrown for a promise that nothing is left to settle. */
class NeverSettles extends Error {}

/** @type {(timer: Timer) => void} */
function enqueue(timer) {
  queue.splice(queue.findLastIndex((other) => other.due <= timer.due) + 1, 0, timer);
  wake();
}

/** @type {(callback: Function, delay: unknown, args: unknown[], kind?: Partial<Timer>) => object} */
function schedule(callback, delay, args, kind) {
  const id = ++issued;
  const wait = Math.max(Number(delay) || 0, 0);
  const start = () => enqueue({ handle, due: time + wait, delay: wait, callback, args, ...kind });
  /** @type {object} */
  const handle = {
    ref: () => handle,
    unref: () => handle,
    hasRef: () => true,
    refresh: () => (cancel(handle), start(), handle),
    close: () => (cancel(handle), handle),
    [Symbol.toPrimitive]: () => id,
  };
  label(handle, "timer");
  start();
  return handle;
}

/** @type {(handle: unknown) => void} */
const cancel = (handle) => void (queue = queue.filter((timer) => Number(timer.handle) !== Number(handle)));

/** @type {(timer: Timer) => boolean} */
const isYield = ({ delay, background }) => !background && delay <= YIELD_MILLISECONDS;

/** @type {(timer: Timer) => boolean} */
const isDeadline = ({ delay, background }) => !background && delay > YIELD_MILLISECONDS;

/** @type {(timer: Timer) => void} */
function fire(timer) {
  queue.splice(queue.indexOf(timer), 1);
  if (isDeadline(timer) && queue.some(isYield)) notice("it thinks until a timer ends");
  clocks.skip(timer.due - time - worked);
  if (timer.due > time) [time, worked] = [timer.due, 0];
  if (timer.period) enqueue({ ...timer, due: time + timer.period });
  try {
    timer.callback.apply(timer.handle, timer.args);
  } catch (error) {
    onStrayError(error);
  }
}

/** @type {(delay?: unknown, value?: unknown) => Promise<unknown>} */
const sleep = (delay, value) => new Promise((resolve) => schedule(resolve, delay, [value]));

/** Lets promises, and input or output that is ready, have their turn. */
const turn = () => new Promise((resolve) => realImmediate(resolve));

const awaitsFiles = () => getActiveResourcesInfo().some((resource) => resource.includes("Req"));

/** Waits for a promise to settle or a timer to be set. False if Node.js runs out of work first. @type {() => Promise<boolean>} */
function somethingHappens() {
  return new Promise((resolve) => {
    const idle = () => resolve(false);
    process.once("beforeExit", idle);
    wake = () => (process.off("beforeExit", idle), resolve(true));
  });
}

/** Immediates take no time of ours, so the deadline that ends a run of them comes by the work that they do. @type {(deadline: Timer) => Promise<void>} */
async function workTowards(deadline) {
  const before = cpuUsage();
  fire(worked < deadline.due - time ? queue[0] : deadline);
  await turn();
  const { user, system } = cpuUsage(before);
  worked += (user + system) / 1000;
}

/** Awaits a value, firing the timers that it waits for. @type {(value: unknown) => Promise<any>} */
async function settle(value) {
  const promise = Promise.resolve(value);
  let isSettled = false;
  const finish = () => ((isSettled = true), wake());
  promise.then(finish, finish);
  await null;
  for (let fired = 0; !isSettled; ) {
    await turn();
    if (isSettled || awaitsFiles()) continue;
    const deadline = queue[0]?.delay === 0 && queue.find(isDeadline);
    if (deadline) await workTowards(deadline);
    else if (queue.length && fired++ < MOST_AWAITED) fire(queue[0]);
    else if (queue.length || !(await somethingHappens())) throw strayError ?? new NeverSettles("its promise is never settled");
  }
  return promise;
}

/** Waits for promises and files, but for no timer. */
async function letWorkFinish() {
  do await turn();
  while (awaitsFiles());
}

const startCounting = () => void (countedFrom = time);

/** Fires timers as long as they are due within so many milliseconds of `startCounting`. False if any is left. @param {() => number} patience */
async function fireWithin(patience) {
  for (let fired = 0; fired < MOST_AWAITED; ) {
    await letWorkFinish();
    const [[next], limit] = [queue, patience()];
    if (!next || limit < 0 || (!isYield(next) && next.due - countedFrom > limit)) break;
    const deadline = next.delay === 0 && limit > 0 && queue.find(isDeadline);
    if (deadline) await workTowards(deadline);
    else fired++, fire(next);
  }
  return !queue.length;
}

/** Does what the bot has left to do while its opponent thinks. */
async function finishPending() {
  for (let fired = 0; ; fired++) {
    await letWorkFinish();
    const timer = queue.find(({ background }) => !background);
    if (!timer || fired === MOST_LEFT_BEHIND) break;
    fire(timer);
  }
  // How often it fires before the next move depends on how long the opponent thinks.
  if (queue.some(({ period }) => period)) notice("it leaves a timer running");
  strayError = undefined;
}

/** The timers that have yet to fire, as state. */
const pending = () => queue.flatMap(({ handle, due, period, callback, args }) => [handle, due - time, period, callback, args]);

function reset() {
  [queue, time, worked, issued, strayError] = [[], 0, 0, 0, undefined];
}

/** Whether its text shows that a function makes no use of its first argument. @type {(callable: Function) => boolean} */
function ignoresArguments(callable) {
  const text = Function.prototype.toString.call(callable);
  const [head, listed, alone] = /^[\w$#*\s]*\(\s*([\w$]*)\s*[,)]|^(?:async\s+)?([\w$]+)\s*=>/.exec(text) ?? [];
  if (head === undefined || text.endsWith("[native code] }")) return head !== undefined && callable.length === 0;
  const words = text.slice(head.length).match(/[\w$]+/g) ?? [];
  return !words.some((word) => [listed ?? alone, "arguments", "eval"].includes(word));
}

/** `onError` hears of what no caller catches. */
function install(onError = onStrayError) {
  onStrayError = onError;
  /** @type {Record<string, (callback: any, ...rest: any[]) => unknown>} */
  const timers = {
    setTimeout: (callback, delay, ...args) => schedule(callback, Number(delay) || 1, args),
    setImmediate: (callback, ...args) => schedule(callback, 0, args),
    setInterval: (callback, delay, ...args) => schedule(callback, delay, args, { period: Number(delay) || 1, background: true }),
    clearTimeout: cancel,
    clearImmediate: cancel,
    clearInterval: cancel,
  };
  const promised = {
    setTimeout: sleep,
    setImmediate: (/** @type {unknown} */ value) => sleep(0, value),
    async *setInterval(/** @type {unknown} */ delay, /** @type {unknown} */ value) {
      for (;;) yield await sleep(delay, value);
    },
  };
  Object.assign(timers.setTimeout, { [promisify.custom]: promised.setTimeout });
  Object.assign(timers.setImmediate, { [promisify.custom]: promised.setImmediate });
  Object.assign(callbackTimers, timers);
  Object.assign(promiseTimers, promised);
  Object.assign(promiseTimers.scheduler, { wait: sleep, yield: sleep });
  Object.assign(globalThis, timers, {
    requestAnimationFrame(/** @type {Function} */ draw) {
      if (!ignoresArguments(draw)) notice(CLOCK);
      return schedule(draw, FRAME_MILLISECONDS, [time], { background: true });
    },
    cancelAnimationFrame: cancel,
  });
  const { wait } = Atomics;
  // Only a worker could end a wait before its time.
  let hasWorkers = false;
  process.on("worker", () => (hasWorkers = true));
  /** A wait with a limit is the way to sleep without a promise. @type {(array: any, index: number, value: any, limit?: number) => any} */
  Atomics.wait = (array, index, value, limit = Infinity) => {
    const result = wait(array, index, value, Number.isFinite(limit) && !hasWorkers ? 0 : limit);
    if (result === "timed-out" && !hasWorkers) clocks.skip(limit);
    return result;
  };
  // What the file's other callbacks throw belongs to its game, unless a move is left waiting for them.
  for (const event of ["uncaughtException", "unhandledRejection"]) process.on(event, onError);
}

module.exports = { NeverSettles, finishPending, fireWithin, install, letWorkFinish, pending, reset, settle, startCounting };

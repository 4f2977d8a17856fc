// Timers that cost no time: each fires, in its order, as soon as there is nothing else to wait for.
"use strict";

const callbackTimers = require("node:timers");
const promiseTimers = require("node:timers/promises");
const { promisify } = require("node:util");
const { label } = require("./fixtures.cjs");

const realImmediate = setImmediate;
const MOST_AWAITED = 100_000;
const MOST_LEFT_BEHIND = 100;
const FRAME_MILLISECONDS = 16;

/**
 * A background timer is of a kind that goes on for ever. It fires only while a promise is awaited.
 * @typedef {{handle: object, due: number, callback: Function, args: unknown[], period?: number, background?: boolean}} Timer
 */

/** By the time that they are due. @type {Timer[]} */
let queue = [];
let [time, issued] = [0, 0];
let wake = () => {};
/** @type {unknown} */
let strayError;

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
  /** @type {object} */
  const handle = { ref: () => handle, unref: () => handle, refresh: () => handle, hasRef: () => true, [Symbol.toPrimitive]: () => id };
  enqueue({ handle: label(handle, "timer"), due: time + Math.max(Number(delay) || 0, 0), callback, args, ...kind });
  return handle;
}

/** @type {(handle: unknown) => void} */
const cancel = (handle) => void (queue = queue.filter((timer) => Number(timer.handle) !== Number(handle)));

/** @type {(timer: Timer) => void} */
function fire(timer) {
  queue.splice(queue.indexOf(timer), 1);
  time = Math.max(time, timer.due);
  if (timer.period) enqueue({ ...timer, due: time + timer.period });
  try {
    timer.callback(...timer.args);
  } catch (error) {
    strayError = error;
  }
}

/** @type {(delay?: unknown, value?: unknown) => Promise<unknown>} */
const sleep = (delay, value) => new Promise((resolve) => schedule(resolve, delay, [value]));

/** Lets promises, and input or output that is ready, have their turn. */
const turn = () => new Promise((resolve) => realImmediate(resolve));

const awaitsFiles = () => process.getActiveResourcesInfo().some((resource) => resource.includes("Req"));

/** Waits for a promise to settle or a timer to be set. False if Node.js runs out of work first. @type {() => Promise<boolean>} */
function somethingHappens() {
  return new Promise((resolve) => {
    const idle = () => resolve(false);
    process.once("beforeExit", idle);
    wake = () => (process.off("beforeExit", idle), resolve(true));
  });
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
    if (queue.length && fired++ < MOST_AWAITED) fire(queue[0]);
    else if (queue.length || !(await somethingHappens())) throw strayError ?? new NeverSettles("its promise is never settled");
  }
  return promise;
}

/** Does what the bot has left to do while its opponent thinks. */
async function finishPending() {
  await turn();
  for (let fired = 0; fired < MOST_LEFT_BEHIND; fired++) {
    const timer = queue.find(({ background }) => !background);
    if (!timer) break;
    fire(timer);
    await turn();
  }
  strayError = undefined;
}

/** The timers that have yet to fire, as state. */
const pending = () => queue.flatMap(({ handle, due, period, callback, args }) => [handle, due - time, period, callback, args]);

function reset() {
  [queue, time, issued, strayError] = [[], 0, 0, undefined];
}

function install() {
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
    requestAnimationFrame: (/** @type {Function} */ draw) => schedule(draw, FRAME_MILLISECONDS, [time], { background: true }),
    cancelAnimationFrame: cancel,
  });
  const { wait } = Atomics;
  /** A wait with a limit is the way to sleep without a promise. @type {(array: any, index: number, value: any, limit?: number) => any} */
  Atomics.wait = (array, index, value, limit) => wait(array, index, value, Number.isFinite(limit) ? 0 : limit);
  // What the file's other callbacks throw belongs to its game, unless a move is left waiting for them.
  for (const event of ["uncaughtException", "unhandledRejection"]) process.on(event, (error) => (strayError = error));
}

module.exports = { NeverSettles, finishPending, install, pending, reset, settle };

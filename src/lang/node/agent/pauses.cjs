// Loaded ahead of a console game, to skip its pauses: the time in which it has nothing to do but wait for a timer.
// Its clocks move on alike, so a bot that thinks until a timer ends gets all of its time.
"use strict";

const readline = require("node:readline");
const timers = require("node:timers");
const promised = require("node:timers/promises");
const { promisify } = require("node:util");
const clocks = require("./clocks.cjs");

const { clearTimeout: realClear, setImmediate: realImmediate, setTimeout: realTimeout } = timers;

/** A game that may be waiting for a line sees no more skipped than a user could take over it, in milliseconds. */
const USERS_TIME = 5000;
/** What a process holds while it is at rest. */
const AT_REST = ["Timeout", "TTYWrap", "SignalWrap"];
const LONGEST_DELAY = 2 ** 31 - 1;

/** By the time that they are due. @type {Timer[]} */
let queue = [];
let [issued, workers, skippedSinceInput] = [0, 0, 0];
/** @type {NodeJS.Timeout | undefined} */
let alarm;
/** @type {NodeJS.ReadStream | undefined} */
let input;
/** The last to show a prompt, and whether that is still to be answered. @type {{reader: any, isOpen: boolean} | undefined} */
let question;

class Timer {
  #id = ++issued;
  #holdsProcess = true;
  #isCleared = false;
  due = 0;

  /** @param {Function} callback @param {unknown} delay @param {unknown[]} values @param {boolean} repeats */
  constructor(callback, delay, values, repeats) {
    // Node.js has an error of its own for this.
    if (typeof callback !== "function") realTimeout(callback);
    this.delay = Number(delay) >= 1 && Number(delay) <= LONGEST_DELAY ? Number(delay) : 1;
    this.fire = () => (repeats && this.refresh(), callback.apply(this, values));
    this.refresh();
  }

  refresh() {
    if (this.#isCleared) return this;
    this.due = clocks.now() + this.delay;
    queue = queue.filter((other) => other !== this);
    queue.splice(queue.findLastIndex((other) => other.due <= this.due) + 1, 0, this);
    return plan(), this;
  }

  close() {
    this.#isCleared = true;
    queue = queue.filter((other) => other !== this);
    return plan(), this;
  }

  ref = () => ((this.#holdsProcess = true), plan(), this);
  unref = () => ((this.#holdsProcess = false), plan(), this);
  hasRef = () => this.#holdsProcess;
  [Symbol.toPrimitive] = () => this.#id;
}

/** How much may be skipped without hurrying the user. */
function allowance() {
  if (!input?.readableFlowing && !input?.listenerCount("readable")) return Infinity;
  const { reader, isOpen } = question && !question.reader.closed ? question : {};
  if (isOpen) return 0;
  const takesOnlyAnswers = reader?.listenerCount("line") === 0 && input.listenerCount("keypress") <= 1;
  return takesOnlyAnswers ? Infinity : USERS_TIME - skippedSinceInput;
}

const isAtRest = () => workers === 0 && process.getActiveResourcesInfo().every((kind) => AT_REST.includes(kind));

/** Sets the one real timer, for the next look at the queue. */
function plan() {
  realClear(alarm);
  if (!queue.length) return;
  const wait = queue[0].due - clocks.now();
  alarm = realTimeout(look, wait <= allowance() && workers === 0 ? 1 : wait);
  if (!queue.some((timer) => timer.hasRef())) alarm.unref();
}

function look() {
  const wait = (queue[0]?.due ?? 0) - clocks.now();
  if (wait > 0 && wait <= allowance() && isAtRest()) {
    skippedSinceInput += wait;
    process.env.TTT_SKIPPED = String(clocks.skip(wait));
  }
  const timer = queue[0]?.due <= clocks.now() ? queue.shift() : undefined;
  plan();
  if (timer && queue[0]?.due <= clocks.now()) realImmediate(look);
  timer?.fire();
}

/** @type {(delay?: unknown, value?: any, options?: {signal?: AbortSignal, ref?: boolean}) => Promise<any>} */
function sleep(delay, value, { signal, ref = true } = {}) {
  return new Promise((resolve, reject) => {
    const abort = () => (timer.close(), reject(Object.assign(new Error("The operation was aborted"), { name: "AbortError", code: "ABORT_ERR" })));
    const timer = new Timer(() => (signal?.removeEventListener("abort", abort), resolve(value)), delay, [], false);
    if (!ref) timer.unref();
    if (signal?.aborted) abort();
    else signal?.addEventListener("abort", abort);
  });
}

function replaceTimers() {
  /** @type {(repeats: boolean) => (callback: Function, delay: unknown, ...values: unknown[]) => Timer} */
  const starter = (repeats) => (callback, delay, ...values) => new Timer(callback, delay, values, repeats);
  /** @type {(handle: any) => void} */
  const clear = (handle) => {
    const timer = handle instanceof Timer ? handle : queue.find((other) => String(other) === String(handle));
    if (timer) timer.close();
    else realClear(handle);
  };
  const setTimeout = Object.assign(starter(false), { [promisify.custom]: sleep });
  for (const owner of [globalThis, timers]) {
    Object.assign(owner, { setTimeout, setInterval: starter(true), clearTimeout: clear, clearInterval: clear });
  }
  Object.assign(promised, {
    setTimeout: sleep,
    async *setInterval(/** @type {Parameters<typeof sleep>} */ ...values) {
      for (;;) yield await sleep(...values);
    },
  });
  promised.scheduler.wait = (delay, options) => sleep(delay, undefined, options);
}

/** Waits for the game to open its input, since opening it changes how the terminal is read. */
function watchInput() {
  const open = /** @type {() => NodeJS.ReadStream} */ (Object.getOwnPropertyDescriptor(process, "stdin")?.get);
  /** @type {(keys: unknown) => void} */
  const hear = (keys) => {
    if (question && /[\r\n]/.test(String(keys))) question.isOpen = false;
    skippedSinceInput = 0;
    plan();
  };
  Object.defineProperty(process, "stdin", { get: () => (input ??= open.call(process).prependListener("data", hear)) });
  const readers = Object.getPrototypeOf(readline.Interface.prototype);
  const { prompt } = readers;
  readers.prompt = function (/** @type {unknown[]} */ ...values) {
    question = { reader: this, isOpen: true };
    return prompt.apply(this, values);
  };
}

// A worker or a child of the game starts with its clocks, and skips nothing more.
const isTheGame = process.env.TTT_SKIPPED === undefined;
clocks.skip(Number((process.env.TTT_SKIPPED ??= "0")));
clocks.install();
if (isTheGame) {
  replaceTimers();
  watchInput();
  process.on("worker", (worker) => (workers++, worker.once("exit", () => (workers--, plan()))));
}

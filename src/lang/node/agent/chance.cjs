// Notices chance that is not in our hands.
"use strict";

const childProcess = require("node:child_process");
const crypto = require("node:crypto");
const net = require("node:net");
const os = require("node:os");
const perfHooks = require("node:perf_hooks");
const v8 = require("node:v8");
const vm = require("node:vm");
const threads = require("node:worker_threads");

const CLOCK = "it reads the clock";
const SYSTEM = "it uses the system's random numbers";
const COUNTERS = "it reads a number that differs from one run to the next";
const UNWATCHED = "it runs code whose chance cannot be watched";

/** @type {any} */
const world = globalThis;

/** @type {string | null} */
let noticed = null;

/** @type {(reason: string) => void} */
const notice = (reason) => void (noticed ??= reason);

/** The first reason since the last taking. */
function take() {
  const reason = noticed;
  noticed = null;
  return reason;
}

/** Does work of our own, whose chance is not the bot's. @type {<T>(work: () => T) => T} */
function unnoticed(work) {
  const before = noticed;
  try {
    return work();
  } finally {
    noticed = before;
  }
}

/** Notices each call of a method, or each reading of another property. @type {(owner: any, name: string, reason: string) => void} */
function watch(owner, name, reason) {
  if (!owner || !(name in owner)) return;
  const original = owner[name];
  if (typeof original !== "function") {
    Reflect.defineProperty(owner, name, { get: () => (notice(reason), original), configurable: true });
    return;
  }
  const value = new Proxy(original, {
    apply: (target, self, args) => (notice(reason), Reflect.apply(target, self, args)),
    construct: (target, args, made) => (notice(reason), Reflect.construct(target, args, made)),
  });
  Reflect.defineProperty(owner, name, { value, configurable: true, writable: true });
}

/** A date is the present one unless it is given. */
function watchDates() {
  world.Date = Date.prototype.constructor = new Proxy(Date, {
    apply: (target) => (notice(CLOCK), target()),
    construct: (target, args, made) => (args.length || notice(CLOCK), Reflect.construct(target, args, made)),
  });
  const formats = Intl.DateTimeFormat.prototype;
  const { formatToParts } = formats;
  const boundFormat = Reflect.getOwnPropertyDescriptor(formats, "format")?.get;
  /** @type {(date: any) => any} */
  const given = (date) => (date === undefined && notice(CLOCK), date);
  formats.formatToParts = function (date) {
    return formatToParts.call(this, given(date));
  };
  Reflect.defineProperty(formats, "format", {
    get() {
      return (/** @type {unknown} */ date) => /** @type {any} */ (boundFormat).call(this)(given(date));
    },
  });
}

/** @type {(owner: object | undefined, pattern: RegExp) => string} */
const namesLike = (owner, pattern) => Object.getOwnPropertyNames(owner ?? {}).filter((name) => pattern.test(name)).join(" ");

function install() {
  world.crypto ??= crypto.webcrypto;
  /** @type {[reason: string, owner: unknown, names: string][]} */
  const sources = [
    [CLOCK, Date, "now"],
    [CLOCK, world.Temporal?.Now, namesLike(world.Temporal?.Now, /^(?!timeZoneId)/)],
    [CLOCK, performance, "now timeOrigin mark measure toJSON nodeTiming eventLoopUtilization timerify"],
    [CLOCK, perfHooks, "monitorEventLoopDelay PerformanceMark eventLoopUtilization timerify"],
    [CLOCK, process.hrtime, "bigint"],
    [CLOCK, process, "hrtime uptime cpuUsage threadCpuUsage"],
    [CLOCK, os, "uptime"],
    [SYSTEM, crypto, namesLike(crypto, /^(random|generate|pseudoRandom|p?rng$|create(ECDH|DiffieHellman))/)],
    [SYSTEM, crypto.webcrypto, "getRandomValues randomUUID"],
    [SYSTEM, crypto.webcrypto.subtle, "generateKey"],
    [COUNTERS, process.memoryUsage, "rss"],
    [COUNTERS, process, "pid ppid memoryUsage resourceUsage availableMemory"],
    [COUNTERS, process.report, "getReport"],
    [COUNTERS, os, "cpus freemem loadavg"],
    [COUNTERS, v8, namesLike(v8, /^get.*Statistics$/)],
    [COUNTERS, world, "WeakRef FinalizationRegistry"],
    [UNWATCHED, vm, "createContext runInNewContext"],
    [UNWATCHED, vm.Script.prototype, "runInNewContext"],
    ["it starts a worker, whose chance cannot be watched", threads, "Worker"],
    ["it starts another program", childProcess, namesLike(childProcess, /^(exec|spawn|fork)/)],
    ["it starts another program", /** @type {any} */ (childProcess).ChildProcess.prototype, "spawn"],
    ["it uses the network", net.Socket.prototype, "connect"],
  ];
  for (const [reason, owner, names] of sources) {
    for (const name of names.split(" ")) watch(owner, name, reason);
  }
  watchDates();
}

/** The system's random numbers and counters can be read as files. @type {(file: unknown) => void} */
function noticeFile(file) {
  if (/^\/dev\/u?random$/.test(String(file))) notice(SYSTEM);
  if (/^\/(proc|sys)\//.test(String(file))) notice(COUNTERS);
}

module.exports = { UNWATCHED, install, notice, noticeFile, take, unnoticed };

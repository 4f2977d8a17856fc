// Notices the use of anything that is not known to be safe.
"use strict";

const clocks = require("./clocks.cjs");
const { label } = require("./fixtures.cjs");
const { isSafeGlobal, isSafeModule, safeMembersOf } = require("./safe.cjs");

const { defineProperty, getOwnPropertyDescriptor, getPrototypeOf } = Reflect;
const CLOCK = "it reads the clock";
/** What tells nothing of a function. */
const OUTWARD = ["prototype", "name", "length", "bind", "call", "apply"];

/** @type {string | null} */
let noticed = null;
/** @type {Map<string, any>} */
const views = new Map();

/** @type {(reason: string) => void} */
const notice = (reason) => void (noticed ??= reason);

/** @type {(name: string) => void} */
const noticeUse = (name) => notice(`it uses ${name}, which may differ from run to run`);

/** The first reason since the last taking. */
function take() {
  const reason = noticed;
  noticed = null;
  return reason;
}

const hasNoticed = () => noticed !== null;

/** Does work of our own, whose chance is not the bot's. @type {<T>(work: () => T) => T} */
function unnoticed(work) {
  const before = noticed;
  try {
    return work();
  } finally {
    noticed = before;
  }
}

/** A function may be imported, or looked for, without being used. @type {(callable: Function, name: string) => Function} */
function watched(callable, name) {
  const proxy = new Proxy(callable, {
    apply: (target, self, args) => (noticeUse(name), Reflect.apply(target, self, args)),
    construct: (target, args, made) => (noticeUse(name), Reflect.construct(target, args, made)),
    get(target, key) {
      if (typeof key === "string" && Object.hasOwn(target, key) && !OUTWARD.includes(key)) noticeUse(`${name}.${key}`);
      return Reflect.get(target, key);
    },
  });
  return label(proxy, name);
}

/** Notices each call of a method, or each use of another property. @type {(owner: object, key: string, name: string) => void} */
function watch(owner, key, name) {
  const { value, get, set, enumerable } = getOwnPropertyDescriptor(owner, key) ?? {};
  if (typeof value === "function") return void defineProperty(owner, key, { value: watched(value, name) });
  let held = value;
  /** @type {PropertyDescriptor & ThisType<unknown>} */
  const property = {
    get() {
      noticeUse(name);
      const found = get ? get.call(this) : held;
      // What Node.js loads late puts itself in the place of its getter.
      defineProperty(owner, key, property);
      return found;
    },
    set(given) {
      noticeUse(name);
      if (set) set.call(this, given);
      else held = given;
    },
    enumerable,
    configurable: true,
  };
  defineProperty(owner, key, property);
}

/** Watches all but the safe members. @type {(owner: object, name: string) => void} */
function guard(owner, name) {
  const isSafe = safeMembersOf(name);
  for (const key of Object.getOwnPropertyNames(owner)) if (!isSafe(key)) watch(owner, key, `${name}.${key}`);
}

/** A built-in module as the bot gets it. Node.js and we keep the one that is not watched. @type {(name: string, builtin: any) => any} */
function viewOf(name, builtin) {
  if (isSafeModule(name)) return builtin;
  if (views.has(name)) return views.get(name);
  if (typeof builtin === "function" && name !== "module") return views.set(name, watched(builtin, name)).get(name);
  const view = {};
  for (const key of Object.keys(builtin)) {
    const { value, get } = getOwnPropertyDescriptor(builtin, key) ?? {};
    const inner = () => (key === "promises" ? viewOf(`${name}/promises`, builtin[key]) : builtin[key]);
    defineProperty(view, key, { ...(get ? { get: inner } : { value, writable: true }), enumerable: true, configurable: true });
  }
  guard(view, name);
  return views.set(name, view).get(name);
}

/** Unlike a module's, this view shares its members, since a program sets them for Node.js to see. */
function viewOfProcess() {
  const isSafe = safeMembersOf("process");
  const view = new Proxy(process, {
    get(target, key) {
      const value = Reflect.get(target, key);
      if (typeof key === "symbol" || !Object.hasOwn(target, key) || isSafe(key)) return value;
      return typeof value === "function" ? watched(value, `process.${key}`) : (noticeUse(`process.${key}`), value);
    },
    set: (target, key, value) => Reflect.set(target, key, value),
  });
  return label(view, "process as the bot sees it");
}

/** A date that is formatted is the present one unless it is given. */
function watchFormats() {
  const formats = Intl.DateTimeFormat.prototype;
  const { formatToParts } = formats;
  const boundFormat = getOwnPropertyDescriptor(formats, "format")?.get;
  formats.formatToParts = function (date = Date.now()) {
    return formatToParts.call(this, date);
  };
  defineProperty(formats, "format", {
    get() {
      return (date = Date.now()) => /** @type {any} */ (boundFormat).call(this)(date);
    },
  });
}

function install() {
  /** @type {any} */
  const world = globalThis;
  clocks.install(() => notice(CLOCK));
  watchFormats();
  world.crypto ??= require("node:crypto").webcrypto;
  for (const name of ["crypto", "navigator", "performance"]) {
    const common = [undefined, Object.prototype, EventTarget.prototype];
    for (let layer = world[name]; !common.includes(layer); layer = getPrototypeOf(layer)) guard(layer, name);
  }
  guard(Event.prototype, "Event");
  world.process = viewOfProcess();
  views.set("process", world.process);
  for (const name of Object.getOwnPropertyNames(world)) if (!isSafeGlobal(name)) watch(world, name, name);
}

module.exports = { CLOCK, hasNoticed, install, notice, noticeUse, take, unnoticed, viewOf };

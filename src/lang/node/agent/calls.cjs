// Pays once for a long call, however often the game is replayed up to it.
//
// A call is known by all that has gone into the game, and by its place among the calls since. One that proves long
// and only computes is watched when it next comes. From then on its changes are made for it, and it is not run.
"use strict";

const { createHook } = require("node:async_hooks");
const chance = require("./chance.cjs");
const { dice } = require("./dice.cjs");
const files = require("./files.cjs");
const { now } = require("./messages.cjs");
const { loadedFiles } = require("./modules.cjs");
const { Reach, areSame } = require("./patches.cjs");
const timers = require("./timers.cjs");

const LONG_SECONDS = 0.0005;
/** Later calls of a turn are just run. */
const MOST_CALLS = 200;
/** For all patches together. */
const MOST_VALUES = 5_000_000;

/** Null for a call that is to be watched. @type {Map<string, {patch: InstanceType<typeof import("./patches.cjs").Patch>, seconds: number} | null>} */
const longCalls = new Map();
/** The functions that have done more than compute. The calls that they make are taken instead. @type {Set<number>} */
const noisy = new Set();

/** @type {() => unknown[]} */
let surroundings;
/** All that has gone into the game, unless chance has. @type {() => string | null} */
let history;
/** For each call of this turn, whether it was taken. */
let trail = "";
let [turns, outputs, promises, spared, room] = [0, 0, 0, 0, MOST_VALUES];

const promiseWatch = createHook({ init: () => void promises++, promiseResolve: () => void promises++ });

/** Changes with the most common noises. */
const signs = () => [turns, outputs, dice.activity, chance.hasNoticed()];

/** Changes with anything that a patch cannot do. */
const allSigns = () => [...signs(), promises, files.uses(), loadedFiles().length, process.exitCode, ...timers.pending(), ...surroundings()];

/** @type {(call: import("./patches.cjs").Call, site: number, key: string) => unknown} */
function run(call, site, key) {
  const isWatched = longCalls.has(key);
  const [look, reach] = isWatched ? [allSigns, Reach.of(call)] : [signs, null];
  const [before, start] = [look(), now()];
  let isQuiet = false;
  if (isWatched) promiseWatch.enable();
  try {
    const result = Reflect.apply(...call);
    const seconds = now() - start;
    isQuiet = areSame(before, look());
    const patch = isQuiet && reach?.patch(result);
    if (patch) (room -= patch.size + 1), longCalls.set(key, { patch, seconds });
    else if (isWatched) isQuiet = false;
    else if (isQuiet && seconds > LONG_SECONDS && room > 0) longCalls.set(key, null);
    return result;
  } finally {
    if (isWatched) promiseWatch.disable();
    if (!isQuiet) noisy.add(site), longCalls.delete(key);
  }
}

/** What rewritten code calls. */
const hooks = {
  /** False within a call that was taken. */
  isOutside: false,
  /** @type {unknown} */
  result: undefined,

  /** Whether the call has been made for it, and its `result` is here. @type {(site: number, ...call: import("./patches.cjs").Call) => boolean} */
  takes(site, ...call) {
    // A method's name may lead to one that overrides it.
    const isTaken = !noisy.has(site) && typeof call[0] === "function" && Function.prototype.toString.call(call[0]).includes(`takes(${site},`);
    const before = isTaken ? history() : null;
    trail += before === null ? "-" : "+";
    hooks.isOutside = before === null && trail.length < MOST_CALLS;
    if (before === null) return false;
    const key = `${before}${trail}${site}`;
    const known = longCalls.get(key);
    try {
      hooks.result = known ? known.patch.apply(call) : run(call, site, key);
    } finally {
      hooks.isOutside = trail.length < MOST_CALLS;
    }
    spared += known?.seconds ?? 0;
    return true;
  },
};

/** @param {typeof history} given */
function startTurn(given) {
  [history, trail, spared, hooks.isOutside] = [given, "", 0, true];
  turns++;
}

/** `check` starts each `catch` clause. @param {{check: () => void, surroundings: () => unknown[]}} game */
function install(game) {
  ({ surroundings } = game);
  Object.defineProperty(globalThis, "tttCalls", { value: Object.assign(hooks, { check: game.check }) });
}

module.exports = { install, noticeOutput: () => void outputs++, secondsSpared: () => spared, startTurn };

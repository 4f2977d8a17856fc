// Pays once for a long call, however often the game is replayed up to it, and merges the draws of a call that end alike.
//
// A call is known by all that has gone into the game, and by its place among the calls since. One that proves long
// and only computes is watched when it next comes. From then on its changes are made for it, and it is not run.
"use strict";

const { createHook } = require("node:async_hooks");
const { createHash } = require("node:crypto");
const chance = require("./chance.cjs");
const { dice } = require("./dice.cjs");
const files = require("./files.cjs");
const { now } = require("./messages.cjs");
const { loadedFiles } = require("./modules.cjs");
const { Reach, areSame } = require("./patches.cjs");
const timers = require("./timers.cjs");

const LONG_SECONDS = 0.0005;
/** Later calls of a turn are just run. */
const [MOST_CALLS, MOST_MERGES] = [200, 12];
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
/** Whether this turn's path through the dice is yet to be told. */
let isMerging = false;
let [merges, depth, watchers, isEntering] = [0, 0, 0, false];
/** For each call of this turn, whether it was taken. */
let trail = "";
let [turns, outputs, promises, spared, room] = [0, 0, 0, 0, MOST_VALUES];

const promiseWatch = createHook({ init: () => void promises++, promiseResolve: () => void promises++ });

/** Changes with anything that lasts, and that no patch shows. */
const traces = () => [turns, promises, files.uses(), loadedFiles().length, process.exitCode, ...timers.pending(), ...surroundings()];

/** Changes with the most common reasons why a call cannot be left out. */
const signs = () => [turns, outputs, merges, dice.activity, chance.hasNoticed()];

const allSigns = () => [...signs(), ...traces()];

/** A method's name may lead to one that overrides it. @type {(site: number, callee: unknown) => boolean} */
const isAt = (site, callee) => typeof callee === "function" && Function.prototype.toString.call(callee).includes(`(${site},`);

/** @type {(call: import("./patches.cjs").Call) => unknown} */
function runWatched(call) {
  if (!watchers++) promiseWatch.enable();
  try {
    return Reflect.apply(...call);
  } finally {
    if (!--watchers) promiseWatch.disable();
  }
}

/** @type {(call: import("./patches.cjs").Call, site: number, key: string) => unknown} */
function run(call, site, key) {
  const isWatched = longCalls.has(key);
  const [look, reach] = isWatched ? [allSigns, Reach.of(call)] : [signs, null];
  const [before, start] = [look(), now()];
  let isQuiet = false;
  try {
    const result = isWatched ? runWatched(call) : Reflect.apply(...call);
    const seconds = now() - start;
    isQuiet = areSame(before, look());
    const patch = isQuiet && reach?.patch(result);
    if (patch) (room -= patch.size + 1), longCalls.set(key, { patch, seconds });
    else if (isWatched) isQuiet = false;
    else if (isQuiet && seconds > LONG_SECONDS && room > 0) longCalls.set(key, null);
    return result;
  } finally {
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
    const before = !noisy.has(site) && isAt(site, call[0]) ? history() : null;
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

  /**
   * The same for a function that may draw. What it decides must not hang on what this process has learnt, since every
   * process has to give a state the same name.
   * @type {(site: number, ...call: import("./patches.cjs").Call) => boolean}
   */
  merges(site, ...call) {
    if (isEntering) return (isEntering = false);
    const reach = merges++ < MOST_MERGES && isMerging && isAt(site, call[0]) && Reach.of(call);
    if (!reach) return false;
    const [before, afterCall, turn] = [traces(), dice.beforeCall(), turns];
    let result;
    try {
      [isEntering, depth] = [true, depth + 1];
      result = runWatched(call);
    } finally {
      [isEntering, depth] = [false, turns === turn ? depth - 1 : 0];
    }
    afterCall(() => {
      const text = areSame(before, traces()) && reach.patch(result)?.text;
      return text ? `${site} ${depth} ${createHash("sha256").update(text).digest("base64")}` : null;
    });
    hooks.result = result;
    return true;
  },
};

/** @param {typeof history} given @param {boolean} isNew Whether it follows a script, and is no replay. */
function startTurn(given, isNew) {
  [history, isMerging, trail, spared, merges, depth, hooks.isOutside] = [given, isNew, "", 0, 0, 0, true];
  turns++;
}

/** `check` starts each `catch` clause. @param {{check: () => void, surroundings: () => unknown[]}} game */
function install(game) {
  ({ surroundings } = game);
  Object.defineProperty(globalThis, "tttCalls", { value: Object.assign(hooks, { check: game.check }) });
}

module.exports = { install, noticeOutput: () => void outputs++, secondsSpared: () => spared, startTurn };

// Loads the bot, and answers requests until the input ends.
"use strict";

const { SetupFailed, UnknownName, syntaxError } = require("./expression.cjs");
const fixtures = require("./fixtures.cjs");
const { install } = require("./game.cjs");
const { GameLoop } = require("./host.cjs");
const { config, exit, giveUp, requests, send, sendBusy } = require("./messages.cjs");
const { Player } = require("./player.cjs");
const { NeverSettles } = require("./timers.cjs");

/**
 * @typedef {import("./game.cjs").Question & {from: number, most: number}} Request
 * @typedef {{value: unknown, text: string, crash: string | null, state: string | null, dice: object, weight: number[]}} Branch
 */

const MATH_RANDOM = "it calls Math.random";
const DEFINITION = /^(?:export\s+)?(?:default\s+)?(?:(?:async\s+)?function\s+|(?:const|let|var)\s+(?=[\w$]+\s*=.*(?:=>|function)))([\w$]+)/gm;

/** @type {(player: InstanceType<typeof Player>, name: string) => never} */
function unknown(player, name) {
  const definitions = [...(player.game.file?.source.text ?? "").matchAll(DEFINITION)];
  return giveUp("unknown", { name, functions: definitions.slice(0, 40).map((match) => match[1]) });
}

/** @type {(player: InstanceType<typeof Player>) => Promise<object>} */
async function firstLoad(player) {
  const { error, crash, chance, drew, touchedPage } = await player.load();
  const skipped = [];
  if (crash !== null) {
    if (error instanceof SetupFailed) giveUp("fatal", `the code of --setup fails:\n${error.message}`);
    // Where its game or its page stopped it, its functions are defined all the same.
    const isMissing = /MODULE_NOT_FOUND/.test(String(Object(error).code));
    const isStopped = error instanceof GameLoop || error instanceof NeverSettles || touchedPage;
    if (isMissing || !isStopped) giveUp("fatal", `it fails to load:\n${crash}`);
    const cause = error instanceof NeverSettles ? "it waits for input" : crash.split("\n").slice(-2).join(": ");
    skipped.push(`its top level stopped early (${cause})`);
  }
  if (!config.expression && !config.trials) unknown(player, "");
  const mistake = syntaxError(config.expression);
  if (mistake) giveUp("fatal", `the expression after the colon is not JavaScript: ${mistake}`);
  return { interpreter: process.execPath, chance: chance ?? (drew ? MATH_RANDOM : null), skipped, state: player.state, returns_to: "start" };
}

/** @type {(player: InstanceType<typeof Player>, request: Request) => Promise<object>} */
async function answer(player, request) {
  if (request.from === 0 && player.history.length) await player.load();
  const isSample = request.dice.seed !== undefined;
  if (!isSample || !fixtures.stayedSteady()) return callRepeatedly(player, request);
  const history = [...player.history];
  fixtures.assumeSteady();
  const reply = await callRepeatedly(player, request);
  if (fixtures.stayedSteady()) return reply;
  // One of the calls left something on a shared object, which may have swayed those after it.
  await player.returnTo(history);
  return callRepeatedly(player, request);
}

/** @type {(player: InstanceType<typeof Player>, request: Request) => Promise<object>} */
async function callRepeatedly(player, { board, mark, dice, most }) {
  /** @type {Map<string, Branch>} */
  const branches = new Map();
  /** @type {{next: import("./dice.cjs").Dice | null, calls: number, drew: boolean, chance: string | null}} */
  const reply = { next: dice, calls: 0, drew: false, chance: null };
  let seconds = 0;
  for (let goesOn = true; goesOn && reply.next; ) {
    const cast = reply.next;
    const outcome = await player.ask({ board, mark, dice: cast });
    const { value, text, crash, state, drew, chance, error } = outcome;
    if (error instanceof UnknownName) unknown(player, error.message);
    const key = JSON.stringify([value, crash === null, state]);
    const branch = branches.get(key) ?? { value, text, crash, state, dice: cast, weight: [0, 1] };
    branches.set(key, branch);
    branch.weight[0]++;
    seconds += outcome.seconds;
    reply.calls++;
    reply.drew ||= drew;
    reply.chance ??= cast.seed === undefined && drew ? MATH_RANDOM : chance;
    reply.next = cast.seed === undefined ? null : { ...cast, seed: cast.seed + 1 };
    goesOn = reply.calls < most && !outcome.hasChanged && (drew || chance !== null);
    if (goesOn) sendBusy();
  }
  return { ...reply, branches: [...branches.values()], hash_order: false, seconds: seconds / reply.calls };
}

async function serve() {
  try {
    install();
    const player = new Player();
    const loading = await firstLoad(player);
    if (config.trials) {
      await require("./trials.cjs").serveTrials(/** @type {import("./modules.cjs").File} */ (player.game.file));
    } else {
      send("loaded", loading);
      for (const request of requests()) send("reply", await answer(player, request));
    }
    exit(0);
  } catch (error) {
    giveUp("fatal", `the loader failed: ${Object(error).stack}`);
  }
}

module.exports = { serve };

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
 * @typedef {{from: number, board: string, mark: string, dice: import("./dice.cjs").Cast[], options: number[]}} Request
 */

const DEFINITION = /^(?:export\s+)?(?:default\s+)?(?:(?:async\s+)?function\s+|(?:const|let|var)\s+(?=[\w$]+\s*=.*(?:=>|function)))([\w$]+)/gm;

/** @type {(player: InstanceType<typeof Player>, name: string) => never} */
function unknown(player, name) {
  const definitions = [...(player.game.file?.source.text ?? "").matchAll(DEFINITION)];
  return giveUp("unknown", { name, functions: definitions.slice(0, 40).map((match) => match[1]) });
}

/** @type {(player: InstanceType<typeof Player>) => Promise<object>} */
async function firstLoad(player) {
  const { error, crash, draws, touchedPage } = await player.load();
  const skipped = [];
  if (crash !== null) {
    if (error instanceof SetupFailed) giveUp("failed", `the code of --setup fails:\n${error.message}`);
    // Where its game or its page stopped it, its functions are defined all the same.
    const isMissing = /MODULE_NOT_FOUND/.test(String(Object(error).code));
    const isStopped = error instanceof GameLoop || error instanceof NeverSettles || touchedPage;
    if (isMissing || !isStopped) giveUp("failed", `it fails to load:\n${crash}`);
    const cause = error instanceof NeverSettles ? "it waits for input" : crash.split("\n").slice(-2).join(": ");
    skipped.push(`its top level stopped early (${cause})`);
  }
  if (!config.expression && !config.trials) unknown(player, "");
  const mistake = syntaxError(config.expression);
  if (mistake) giveUp("failed", `the expression after the colon is not JavaScript: ${mistake}`);
  const chance = draws.unfollowed ?? (draws.count ? "it calls Math.random" : null);
  return { chance, skipped, state: player.state, rewinds: "to_start" };
}

/** @type {(player: InstanceType<typeof Player>, request: Request) => Promise<object>} */
async function answer(player, request) {
  if (request.from === 0 && player.history.length) await player.load();
  if (request.dice.length === 1 || !fixtures.stayedSteady()) return callRepeatedly(player, request);
  const history = [...player.history];
  fixtures.assumeSteady();
  const turns = await callRepeatedly(player, request);
  if (fixtures.stayedSteady()) return turns;
  // One of the calls left something on a shared object, which may have swayed those after it.
  await player.returnTo(history);
  return callRepeatedly(player, request);
}

/** Plays with each of the dice, for as long as that is of use. @type {(player: InstanceType<typeof Player>, request: Request) => Promise<object>} */
async function callRepeatedly(player, { board, mark, dice, options }) {
  const turns = [];
  for (const cast of dice) {
    const { value, text, crash, state, draws, error, seconds, hasChanged } = await player.ask({ board, mark, dice: cast });
    if (error instanceof UnknownName) unknown(player, error.message);

    turns.push({ end: crash === null ? { returned: { value, text } } : { crashed: crash }, state, draws, seconds });
    const isPlain = !draws.unfollowed && !draws.overran && draws.followed.every(([, , , shown]) => !shown);
    const isForeseen = isPlain && String(draws.followed.map(([, count]) => count)) === String(options);
    if (hasChanged || !(cast.script ? isForeseen : draws.count || draws.unfollowed)) break;
    sendBusy();
  }
  return turns;
}

async function serve() {
  try {
    install();
    const player = new Player();
    const loading = await firstLoad(player);
    if (config.trials) {
      await require("./trials.cjs").serveTrials(/** @type {import("./modules.cjs").File} */ (player.game.file));
    } else {
      send("ready", loading);
      for (const request of requests()) send("played", await answer(player, request));
    }
    exit(0);
  } catch (error) {
    giveUp("failed", `the loader failed: ${Object(error).stack}`);
  }
}

module.exports = { serve };

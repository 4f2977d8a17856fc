// Shows what a file holds, and evaluates one trial expression after another, each in the freshly loaded file.
"use strict";

const { dice } = require("./dice.cjs");
const { evaluate } = require("./expression.cjs");
const { Game, within } = require("./game.cjs");
const { inventory, shown } = require("./inventory.cjs");
const { requests, send } = require("./messages.cjs");
const page = require("./page.cjs");
const timers = require("./timers.cjs");
const { describe } = require("./values.cjs");

/** @typedef {{expression: string, board: string, mark: string, dice: import("./dice.cjs").Cast[], seconds: number}} Trial */

/** @type {(trial: Trial) => Promise<unknown>} */
async function attempt({ expression, board, mark, dice: [cast], seconds }) {
  const game = new Game(page.BLANK);
  await game.start().catch(() => {});
  const file = /** @type {import("./modules.cjs").File} */ (game.file);
  dice.cast(cast);
  try {
    const value = await timers.settle(within(seconds, () => evaluate(file, expression, board, mark)));
    return { returned: { value: shown(value) } };
  } catch (error) {
    return Object(error).code === "ERR_SCRIPT_EXECUTION_TIMEOUT" ? "timed_out" : { crashed: describe(error) };
  }
}

/** @type {(file: import("./modules.cjs").File) => Promise<void>} */
async function serveTrials(file) {
  send("inventory", inventory(file));
  for (const request of requests()) send("played", [{ end: await attempt(request) }]);
}

module.exports = { serveTrials };

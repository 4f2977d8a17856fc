// Plays the bot, and makes sure that no move depends on the stand-in page.
//
// No trap sees what becomes of a value that is tested or compared. So once the bot has read the page, the game so far
// is replayed on variants of it. A variant that changes the move ends the check. One that only changes what the bot
// remembers is replayed at each later move too, and its state counts as part of the bot's.
"use strict";

const { Game } = require("./game.cjs");
const { giveUp, sendBusy } = require("./messages.cjs");
const page = require("./page.cjs");
const { digestOf, watchAtAnyCost } = require("./state.cjs");
const { cut } = require("./values.cjs");
const variants = require("./variants.cjs");

/**
 * @typedef {import("./game.cjs").Question} Question
 * @typedef {import("./game.cjs").Outcome} Outcome
 * @typedef {import("./page.cjs").Contents} Contents
 * @typedef {{state: string | null, diverged: Contents[]}} Comparison
 */

const MOST_SUSPECTS = 20;
/** A move that was drawn by lot is compared for this many seeds. */
const SEEDS_COMPARED = 8;

/** @type {(draws: import("./dice.cjs").Report) => unknown} */
const odds = ({ followed }) => followed.map((draw) => draw.slice(0, 3));

/** @type {(one: Outcome, other: Outcome) => boolean} */
function movesAlike(one, other) {
  // An error on a variant mostly shows that it is no page for this script, as when its data is not JSON.
  if (other.crash !== null) return Object(other.error).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT";
  const [move, otherMove] = [one, other].map(({ value, draws }) => JSON.stringify([value, draws.count > 0, odds(draws)]));
  return one.crash === null && move === otherMove;
}

class Player {
  game = new Game(page.BLANK);
  /** The calls that have changed the state since the load. @type {Question[]} */
  history = [];
  /** @type {string | null} */
  state = null;
  /** @type {Set<string>} */
  #readings = new Set();
  /** Variants on which the bot now remembers something else. @type {Contents[]} */
  #diverged = [];
  /** @type {Contents[] | undefined} */
  #otherData;
  /** @type {Map<string, Comparison>} */
  #compared = new Map();
  #slowest = 0;

  async load() {
    [this.game, this.history, this.state, this.#diverged] = [new Game(page.BLANK), [], null, []];
    this.#readings.clear();
    const outcome = await this.game.load();
    const touchedPage = page.wasTouched();
    this.state = await this.#confirm(outcome, []);
    return { ...outcome, touchedPage };
  }

  /** @type {(question: Question) => Promise<Outcome & {hasChanged: boolean}>} */
  async ask(question) {
    const outcome = await this.game.ask(question);
    const state = await this.#confirm(outcome, [...this.history, question]);
    const hasChanged = state === null || state !== this.state;
    if (hasChanged) this.history.push(question);
    this.state = state;
    return { ...outcome, state, hasChanged };
  }

  /** @type {(history: Question[]) => Promise<void>} */
  async returnTo(history) {
    await this.load();
    for (const question of history) {
      sendBusy();
      await this.ask(question);
    }
  }

  /** The state on all the variants together. @type {(outcome: Outcome, questions: Question[]) => Promise<string | null>} */
  async #confirm(outcome, questions) {
    const { readings, value, crash, state } = outcome;
    this.#slowest = Math.max(this.#slowest, outcome.seconds);
    if (!readings.length && !this.#diverged.length) return state;
    // Without a state, every variant would have to be replayed at every move.
    watchAtAnyCost();
    for (const path of readings) this.#readings.add(path);
    const asked = questions.slice(this.state === null ? 0 : -1).map(({ board, mark }) => board + mark);
    const { script, seed = 0 } = questions.at(-1)?.dice ?? {};
    const dice = outcome.draws.count > 0 && (script ?? seed % SEEDS_COMPARED);
    const key = JSON.stringify([this.state, asked, dice, value, crash, state]);
    const comparison = this.#compared.get(key) ?? (await this.#compare(outcome, questions));
    this.#compared.set(key, comparison);
    this.#diverged = comparison.diverged;
    return comparison.state;
  }

  /** @type {(outcome: Outcome, questions: Question[]) => Promise<Comparison>} */
  async #compare(outcome, questions) {
    const { readings, state } = outcome;
    const otherStructures = readings.some(page.isStructure) ? variants.OTHER_STRUCTURES : [];
    const otherData = readings.every(page.isStructure) ? [] : (this.#otherData ??= variants.otherData());
    const [diverged, states] = [/** @type {Contents[]} */ ([]), [state]];
    for (const variant of new Set([...otherStructures, ...otherData, ...this.#diverged])) {
      const other = await this.#replay(variant, questions);
      if (questions.length && !movesAlike(outcome, other)) await this.#refuse(outcome, questions, variant);
      // Variants that left the same state go on alike, until the page is read again.
      if (other.state !== null && states.includes(other.state)) continue;
      diverged.push(variant);
      states.push(other.state);
    }
    const combined = states.includes(null) ? null : diverged.length ? digestOf(states) : state;
    await this.#replay(page.BLANK, combined !== null && combined === this.state ? this.history : questions);
    return { diverged, state: combined };
  }

  /** The last outcome in a fresh game. @type {(contents: Contents, questions: Question[]) => Promise<Outcome>} */
  async #replay(contents, questions) {
    this.game = new Game(contents, contents === page.BLANK ? undefined : 2 + 10 * this.#slowest);
    let outcome = await this.game.load();
    for (const question of questions) {
      sendBusy();
      outcome = await this.game.ask(question);
    }
    sendBusy();
    return outcome;
  }

  /** Names the reading that changes the move on its own, or else the latest. @type {(outcome: Outcome, questions: Question[], variant: Contents) => Promise<never>} */
  async #refuse(outcome, questions, variant) {
    const isVaried = (/** @type {string} */ path) => page.isStructure(path) === variants.OTHER_STRUCTURES.includes(variant);
    const suspects = [...new Set([...outcome.readings, ...this.#readings])].filter(isVaried).slice(0, MOST_SUSPECTS);
    let [culprit = "the page"] = suspects;
    for (const path of suspects) {
      if (movesAlike(outcome, await this.#replay(variants.narrowed(variant, path), questions))) continue;
      culprit = path;
      break;
    }
    const advice = "`ttt-analyze index.html` plays the real page";
    return giveUp("failed", `its move depends on \`${cut(culprit, 150)}\`, but a script is run without its page: ${advice}`);
  }
}

module.exports = { Player };

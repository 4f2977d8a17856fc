// From a fresh page to the start of a game.

import { answersTo, byName, controlsOn, fillInNames, work } from "./controls.js";
import { Grid } from "./grid.js";

/** @typedef {import("./controls.js").Control} Control */
/** @typedef {import("./controls.js").Step} Step */

/** Milliseconds on the page's clock. After each step it gets less than any limit on a person's move. */
const AFTER_A_STEP = 4500;
const LONG_WAIT = 20_000;
/** A page that asks on and on is stopped. */
const MAX_UNANSWERED = 20;

export class Opening {
  /** The controls that were worked, or that a name stood for. @type {Control[]} */
  named = [];
  /** The answers to the first dialog for which we had none. @type {Control[] | null} */
  question = null;
  #unanswered = 0;

  /** @param {import("./stage.js").Stage} stage @param {Step[]} steps */
  constructor(stage, steps) {
    this.stage = stage;
    /** Those that are still to be taken. */
    this.steps = steps;
    stage.onDialog = (kind, text, suggestion) => this.#answer(kind, text, suggestion);
  }

  /** Takes the steps, as far as they can be taken. @param {string} address */
  async play(address) {
    await this.stage.load(address);
    await this.#pass(AFTER_A_STEP);
    for (let step; (step = this.steps.shift());) {
      const isTaken = (await this.#take(step)) || (await this.#takeLate(step));
      if (!isTaken) return void this.steps.unshift(step);
      await this.#pass(step.wait ? LONG_WAIT : AFTER_A_STEP);
    }
  }

  /** The board, for which a page that loads its code late gets some real time. */
  async grid() {
    const find = () => Grid.find(this.stage.realm.document);
    const grid = find();
    if (grid || !(await this.stage.linger())) return grid;
    await this.#pass(AFTER_A_STEP);
    return find();
  }

  /** @param {Step} step */
  async #take(step) {
    if (step.wait) return true;
    if (step.answer !== undefined) return false;
    await fillInNames(this.stage);
    if (step.named === undefined) return work(this.stage, step);
    const control = byName(step.named, controlsOn(this.stage, Grid.find(this.stage.realm.document)));
    if (control) this.named.push(control);
    return control !== undefined && work(this.stage, JSON.parse(control.key));
  }

  /** @param {Step} step */
  async #takeLate(step) {
    await this.stage.linger();
    await this.#pass(LONG_WAIT);
    return this.#take(step);
  }

  /** @param {number} milliseconds */
  #pass(milliseconds) {
    const end = this.stage.clock.now + milliseconds;
    return this.stage.run(() => end);
  }

  /** @type {(kind: string, text: string, suggestion?: string) => unknown} */
  #answer(kind, text, suggestion) {
    if (kind === "alert") return undefined;
    const [{ answer, named } = {}] = this.steps;
    const given = named ?? answer;
    if (given !== undefined) {
      this.steps.shift();
      return kind === "confirm" ? /^(ok|y|yes)$/i.test(given ?? "") : given;
    }
    this.question ??= answersTo(kind, text, suggestion);
    if (++this.#unanswered > MAX_UNANSWERED) throw new Error("it asks without end");
    return kind === "confirm" ? true : suggestion;
  }
}

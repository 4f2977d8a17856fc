// From a fresh page to the start of a game.

import { answersTo, byName, controlsOn, fillInNames, work } from "./controls.js";
import { click } from "./mouse.js";
import { Plan } from "./plan.js";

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

  /**
   * @param {import("./stage.js").Stage} stage
   * @param {string[]} steps Each is a `Step` in JSON.
   * @param {import("./grid.js").Grid} [grid] That of the game before.
   */
  constructor(stage, steps, grid) {
    this.stage = stage;
    this.grid = grid;
    /** Those that are still to be taken. @type {Step[]} */
    this.steps = steps.map(step => JSON.parse(step));
    stage.onDialog = (kind, text, suggestion) => this.#answer(kind, text, suggestion);
    [stage.onCurtain, stage.mayLeave] = [() => {}, () => true];
  }

  /** @param {string} address */
  async load(address) {
    await this.stage.load(address);
    await this.#pass(AFTER_A_STEP);
  }

  /** As far as they can be taken. */
  async takeSteps() {
    for (let step; (step = this.steps.shift());) {
      const isTaken = (await this.#take(step)) || (await this.#takeLate(step));
      if (!isTaken) return void this.steps.unshift(step);
      await this.#pass(step.wait ? LONG_WAIT : AFTER_A_STEP);
    }
    await fillInNames(this.stage);
  }

  /** Gives some real time to a page that loads its code late, and says whether anything came. */
  async linger() {
    if (!(await this.stage.linger())) return false;
    await this.#pass(AFTER_A_STEP);
    return true;
  }

  /** @param {Step} step */
  async #take(step) {
    if (step.wait) return true;
    if (step.answer !== undefined) return false;
    if (step.cell !== undefined) {
      const aim = this.grid?.refresh() && this.grid.aim(step.cell);
      return Boolean(aim && (await click(aim.target, aim.point), true));
    }
    await fillInNames(this.stage);
    if (step.named === undefined) return work(this.stage, step);
    const control = byName(step.named, controlsOn(this.stage, new Plan(this.stage.realm.document)));
    if (control) this.named.push(control);
    return control !== undefined && work(this.stage, { [control.kind]: control.name });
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

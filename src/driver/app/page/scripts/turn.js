// One click on a cell, and all that is seen after it. Whose the marks are is not known here.

import { changedCells, looksOf } from "./looks.js";
import { click } from "./mouse.js";

/**
 * A board that is watched, and how it last looked.
 * @typedef {{stage: import("./stage.js").Stage, grid: import("./grid.js").Grid, layer: import("./looks.js").Layer, looks: import("./looks.js").Figure[][]}} Table
 */

/** Milliseconds on the page's clock: how long a board must be still once another cell has changed, and at most. */
const STILLNESS = 1200;
const MAX_AFTERMATH = 6000;
/** How often a wait goes on because something came in real time. */
const MAX_LINGERS = 3;

const RESULT = /\b(draw|tie|tied|stalemate|cat'?s game|wins?|won|winner|lose|lost|game over)\b/i;

export class Turn {
  /** Each board that was shown since the last report. @type {object[]} */
  #frames = [];
  /** The real time that went on the page's own work. */
  #milliseconds = 0;
  /** What its dialogs said. @type {string[]} */
  #dialogs = [];
  #hasLeft = false;
  #isBoardLost = false;
  #clickedAt = 0;
  #changedAt = 0;
  /** When another cell first changed in the present wait. */
  #stirredAt = Infinity;
  /** Whether that wait has time left. */
  #isPatient = true;

  /** @param {Table} table @param {number} cell */
  constructor(table, cell) {
    this.table = table;
    this.cell = cell;
    this.textBefore = this.#text();

    table.stage.onCurtain = () => this.#look();
    table.stage.onDialog = (kind, text) => {
      this.#look();
      if (this.#dialogs.push(text) > 100) throw new Error("it opens dialogs without end");
      return { confirm: false, prompt: null }[kind];
    };
    table.stage.mayLeave = () => (this.#look(), (this.#hasLeft = true), false);
  }

  /** Whether the page still shows its board. */
  get isThere() {
    return !this.#hasLeft && !this.#isBoardLost;
  }

  /** @param {number} patience */
  click(patience) {
    return this.#timed(async () => {
      const { stage, grid } = this.table;
      stage.expectWork();
      this.#clickedAt = stage.clock.now;
      const aim = this.isThere && grid.aim(this.cell);
      if (aim) await click(aim.target, aim.point);
      await stage.rest();
      this.#look();
      await this.#watch(patience);
    });
  }

  /** Also waits in real time, for what we may have missed. @param {number} patience */
  wait(patience) {
    return this.#timed(async () => {
      const { stage } = this.table;
      await this.#watch(patience);
      for (let round = 0; round < MAX_LINGERS && this.#stirredAt === Infinity && !this.#hasLeft; round++) {
        if (!(await stage.linger())) break;
        await stage.rest();
        this.#look();
        await this.#watch(patience);
      }
      this.#look();
    });
  }

  report() {
    return {
      frames: this.#frames.splice(0),
      asks_its_server: this.table.stage.hasAskedItsServer,
      milliseconds: this.#milliseconds,
      is_board_lost: this.#isBoardLost,
    };
  }

  /** What a turn without an answer comes to. */
  silence() {
    const before = this.textBefore.split("\n");
    const isNew = (/** @type {string} */ line) => line.trim().length > 2 && !before.includes(line);
    const words = [...this.#dialogs, ...this.#text().split("\n").filter(isNew)];
    const isCovered = !this.isThere || !this.table.grid.isOpen();
    return {
      words: words.slice(0, 2).join("\n").slice(0, 200),
      has_ended: this.#dialogs.length > 0 || isCovered || words.some(line => RESULT.test(line)),
    };
  }

  /** @param {() => Promise<void>} work */
  async #timed(work) {
    const since = performance.now();
    this.#stirredAt = Infinity;
    await work();
    this.#milliseconds += performance.now() - since;
    return { ...this.report(), has_time_left: this.#stirredAt < Infinity && this.#isPatient };
  }

  /** From a page that is at rest, and has been looked at. @param {number} patience */
  async #watch(patience) {
    const { stage, grid } = this.table;
    const end = this.#clickedAt + patience;
    const aftermath = () => Math.min(this.#changedAt + STILLNESS, this.#stirredAt + MAX_AFTERMATH);
    const limit = () => (this.#hasLeft ? -1 : this.#stirredAt < Infinity ? aftermath() : end);
    // What is drawn on a canvas or typed in a field changes no document.
    const isOpaque = grid.scope.matches("canvas, :has(canvas, input, textarea)");
    await stage.runOn(limit, hasChanged => void ((hasChanged || isOpaque) && this.#look()));
    this.#isPatient = stage.clock.now < end;
  }

  #look() {
    const [{ table }, since] = [this, performance.now()];
    const { stage } = table;
    this.#isBoardLost = !table.grid.refresh();
    const looks = this.isThere ? looksOf(table.grid, table.layer) : table.looks;
    const changed = changedCells(table.looks, looks);
    if (changed.length > 0) {
      [table.looks, this.#changedAt] = [looks, stage.clock.now];
      if (changed.some(cell => cell !== this.cell)) this.#stirredAt = Math.min(this.#stirredAt, stage.clock.now);
      this.#frames.push({ looks, draws: structuredClone(stage.draws), asks_its_server: stage.hasAskedItsServer });
    }
    this.#milliseconds -= performance.now() - since;
  }

  #text() {
    return this.table.stage.realm.document.body?.innerText ?? "";
  }
}

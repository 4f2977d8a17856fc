// A tab plays one game at a time. The orders and their answers are those of `wire.rs`.

import { Digest } from "./digest.js";
import { Grid } from "./grid.js";
import { awaitOpening, isLateToOpen } from "./late.js";
import { takeOrders } from "./line.js";
import { looksOf } from "./looks.js";
import { Opening } from "./opening.js";
import { pictureOf } from "./picture.js";
import { Saves } from "./saves.js";
import { Stage } from "./stage.js";
import { surveyOf } from "./survey.js";
import { Turn } from "./turn.js";

/** @typedef {import("./chance.js").Cast} Cast */
/** @typedef {{page: string, steps: string[], cast: Cast, may_save: boolean}} Open */

/** A page is no longer saved after this many failures in a row. */
const MAX_UNSAVED = 8;

/** For each way into a game, whether the bot has been seen to open it late. @type {Map<string, boolean>} */
const opensLate = new Map();

class Tab {
  /** @type {Stage | undefined} */
  #stage;
  /** @type {Opening | undefined} */
  #opening;
  /** How this visit began, while nothing else has been done in it. @type {Open | undefined} */
  #arrival;
  /** @type {import("./turn.js").Table | undefined} */
  #table;
  /** @type {Turn | undefined} */
  #turn;
  #saves = new Saves();
  /** The failures to save the present way into a game. */
  #unsaved = { way: "", count: 0 };
  /** What has been done to the page since it was last saved. @type {unknown[]} */
  #deeds = [];

  /** @param {{from: string | null, orders: Record<string, any>[]}} batch */
  async obey({ from, orders }) {
    try {
      if (from) [this.#table, this.#arrival] = [await this.#saves.restore(from), undefined];
    } catch (reason) {
      return { unrestored: String(reason) };
    }
    const report = { frames: /** @type {object[]} */ ([]) };
    for (const [name, details] of orders.flatMap(Object.entries)) {
      const { frames = [], ...rest } = (await /** @type {any} */ (this)[name](details)) ?? {};
      Object.assign(report, rest).frames.push(...frames);
    }
    const stage = this.#stage;
    const withheld = [...(stage?.withheld ?? [])].slice(0, 40).map(([name, is_code]) => ({ name, is_code }));
    return { ...report, error: stage?.error, withheld, draws: stage?.draws };
  }

  /** @param {Open} order */
  async open(order) {
    const way = JSON.stringify(order.steps);
    if (way !== this.#unsaved.way) this.#unsaved = { way, count: 0 };
    this.#stage?.close();
    this.#stage = new Stage(order.cast, order.may_save && this.#unsaved.count < MAX_UNSAVED);
    [this.#table, this.#turn, this.#saves, this.#arrival] = [undefined, undefined, new Saves(), order];
    this.#opening = new Opening(this.#stage, order.steps);
    await this.#opening.load(order.page);
    await this.#opening.takeSteps();
    this.#deeds = [way, this.#stage.isSteady ? null : order.cast];
  }

  /** @param {{steps: string[], cast: Cast}} order */
  async take({ steps, cast }) {
    if (!this.#stage) return;
    this.#stage.recast(cast);
    [this.#stage.error, this.#arrival] = [null, undefined];
    this.#opening = new Opening(this.#stage, steps, this.#table?.grid);
    await this.#opening.takeSteps();
    this.#deeds.push(steps, cast);
  }

  async survey() {
    if (!this.#opening) return;
    const survey = await surveyOf(this.#opening);
    // The deeds are left out, so that a key which does nothing leaves the state as it was.
    return { survey, ...(this.#arrival && this.#digest(() => this.#stage?.memory?.snapshot().digest.toString())) };
  }

  /** @param {{grid: import("./grid.js").Area[], layer: import("./looks.js").Layer}} order @returns {Promise<object | undefined>} */
  async watch(order) {
    const [stage, opening, arrival, { layer }] = [this.#stage, this.#opening, this.#arrival, order];
    this.#table = undefined;
    const find = () => stage && Grid.at(stage.realm.document, order.grid);
    const grid = opening?.steps.length === 0 && (find() ?? ((await opening.linger()) && find()));
    if (!stage || !grid || !grid.isOpen()) return;

    const table = { stage, grid, layer, looks: looksOf(grid, layer) };
    const way = JSON.stringify([arrival?.steps, order.grid]);
    if (arrival && !stage.clock.isIdle && !opensLate.has(way)) {
      // Finding out spoils the game.
      opensLate.set(way, await isLateToOpen(table));
      await this.open(arrival);
      return this.watch(order);
    }
    if (arrival && opensLate.get(way)) await awaitOpening(table);
    [this.#table, this.#arrival, stage.captions.areWanted] = [table, undefined, false];
    if (!stage.isSteady) this.#deeds.push(stage.cast);
    return { opening: table.looks, ...this.#save() };
  }

  /** @param {{cell: number, cast: Cast | null, patience: number}} order */
  play({ cell, cast, patience }) {
    this.#turn = undefined;
    if (!this.#table) return;
    const { stage } = this.#table;
    if (cast) stage.recast(cast);
    stage.clock.hesitate(stage.luck());
    [stage.error, stage.hasAskedItsServer] = [null, false];
    this.#extendHistory(cell, cast);
    this.#turn = new Turn(this.#table, cell);
    return this.#turn.click(patience);
  }

  /** @param {{patience: number}} order */
  repeat({ patience }) {
    return this.#turn?.click(patience);
  }

  /** @param {{patience: number}} order */
  wait({ patience }) {
    return this.#turn?.wait(patience);
  }

  /** @param {{has_answer: boolean}} order */
  finish({ has_answer }) {
    const turn = this.#turn;
    if (!turn) return;
    turn.table.stage.clock.noteAlarms();
    return { ...turn.report(), ...(has_answer ? turn.isThere && this.#save() : turn.silence()) };
  }

  async picture() {
    return { picture: this.#table && (await pictureOf(this.#table.grid)) };
  }

  /** @param {unknown[]} deeds */
  #extendHistory(...deeds) {
    const memory = this.#stage?.memory;
    if (memory) memory.history = String(Digest.of(memory.history, JSON.stringify([...this.#deeds.splice(0), deeds])));
  }

  #save() {
    if (this.#deeds.length > 0) this.#extendHistory();
    return this.#digest(() => this.#table && this.#saves.add(this.#table));
  }

  /** The reason for a failure is only traced. @param {() => string | null | undefined} take */
  #digest(take) {
    try {
      const state = take();
      if (state) this.#unsaved.count = 0;
      return { state };
    } catch (reason) {
      this.#unsaved.count++;
      return { unsaved: String(reason) };
    }
  }
}

const tab = new Tab();
takeOrders(batch => tab.obey(batch));

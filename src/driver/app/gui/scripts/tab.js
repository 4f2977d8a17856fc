// A tab plays one game at a time. The orders and their answers are those of `wire.rs`.

import { controlsOn, fillInNames } from "./controls.js";
import { Digest } from "./digest.js";
import { afterLateOpening, isLateToOpen, mayStillOpen, tableOf } from "./late.js";
import { takeOrders } from "./line.js";
import { Opening } from "./opening.js";
import { Saves } from "./saves.js";
import { Stage } from "./stage.js";
import { Turn } from "./turn.js";

/** @typedef {import("./chance.js").Cast} Cast */

/** @type {Stage | undefined} */
let stage;
/** @type {import("./turn.js").Table | undefined} */
let table;
let saves = new Saves();

/** A page is no longer saved after this many failures in a row. */
const MAX_UNSAVED = 8;
/** Those of the present way into a game. */
let unsaved = { way: "", count: 0 };

/** @typedef {"survey" | "game" | "saved_game"} Purpose */
/** @typedef {{page: string, steps: string[], cast: Cast, layer: import("./looks.js").Layer, purpose: Purpose}} Open */

/** For each way into a game, whether the bot has been seen to open it late. @type {Map<string, boolean>} */
const opensLate = new Map();

/** Loads the page afresh, and takes the steps. @param {Open} order */
async function arrive({ page, steps, cast, layer, purpose }) {
  stage?.close();
  stage = new Stage(cast, purpose === "saved_game" && unsaved.count < MAX_UNSAVED);
  [table, saves] = [undefined, new Saves()];
  const opening = new Opening(
    stage,
    steps.map(step => JSON.parse(step)),
  );
  await opening.play(page);
  if (purpose === "survey") await fillInNames(stage);
  const grid = await opening.grid();
  if (grid && opening.steps.length === 0) table = tableOf(stage, grid, layer);
  return { stage, opening, grid };
}

/** @param {Open} order @returns {Promise<object>} */
async function open(order) {
  const way = JSON.stringify([order.steps, order.layer]);
  if (way !== unsaved.way) unsaved = { way, count: 0 };
  const { stage, opening, grid } = await arrive(order);
  if (table && mayStillOpen(table) && !opensLate.has(way)) {
    // Finding out spoils the game.
    opensLate.set(way, await isLateToOpen(table));
    return open(order);
  }
  if (table && mayStillOpen(table) && opensLate.get(way)) table = await afterLateOpening(table);
  stage.captions.areWanted = false;
  extendHistory(way, stage.isSteady ? null : order.cast);
  return {
    ...troubles(stage),
    ...save(),
    draws: stage.isSteady ? {} : stage.dice.report(),
    frames: table ? [table.marks.frame(table.marks.before)] : [],
    survey: order.purpose === "survey" ? survey(opening, grid) : null,
  };
}

/** @type {(opening: Opening, grid: import("./grid.js").Grid | null) => object} */
function survey({ stage, steps, question, named }, grid) {
  const { body } = stage.realm.document;
  const state = (/** @type {any} */ element) => [
    element.getAttribute("class"),
    element.getAttribute("src"),
    element.checked,
    element.value,
    element.checkVisibility(),
  ];
  return {
    controls: question ?? controlsOn(stage, grid),
    named,
    steps_left: steps.length,
    is_asking: question !== null,
    is_busy: !stage.clock.isIdle,
    is_board_open: grid?.isOpen() ?? false,
    appearance: JSON.stringify([
      body?.innerText,
      stage.captions.all.map(({ text }) => text),
      ...[...(body?.querySelectorAll("*") ?? [])].slice(0, 2000).map(state),
    ]),
  };
}

/** @param {{from: string | null, cell: number, cast: Cast | null, patience: number}} order */
async function play({ from, cell, cast, patience }) {
  try {
    if (from) table = await saves.restore(from);
  } catch (reason) {
    return { unrestored: String(reason) };
  }
  if (!table) return {};
  const { stage } = table;
  if (cast) stage.recast(cast);
  stage.clock.hesitate(stage.luck());
  [stage.error, stage.hasAskedItsServer] = [null, false];
  const [turn, since] = [new Turn(table, cell), performance.now()];
  await turn.play(patience);
  const milliseconds = performance.now() - since - turn.overhead;
  stage.clock.noteAlarms();
  extendHistory(cell, cast);
  // What it plays without its server is not its bot.
  if (turn.asksItsServer) return { asks_its_server: true };
  return {
    ...troubles(stage),
    ...(turn.hasAnswer ? {} : turn.silence()),
    ...(turn.goesOn ? save() : {}),
    draws: turn.draws,
    ends_the_game: turn.endsTheGame,
    frames: turn.frames,
    has_registered: turn.hasRegistered,
    has_answer: turn.hasAnswer,
    users_text: table.marks.usersText,
    milliseconds,
  };
}

/** @param {unknown[]} deeds */
function extendHistory(...deeds) {
  if (stage?.memory) stage.memory.history = String(Digest.of(stage.memory.history, JSON.stringify(deeds)));
}

/** The reason for a failure is only traced. */
function save() {
  try {
    const state = table && saves.add(table);
    if (state) unsaved.count = 0;
    return { state };
  } catch (reason) {
    unsaved.count++;
    return { unsaved: String(reason) };
  }
}

/** @param {Stage} stage */
function troubles({ error, withheld }) {
  return { error, withheld: [...withheld].slice(0, 40).map(([name, is_code]) => ({ name, is_code })) };
}

takeOrders(order => (order.open ? open(order.open) : play(order.play)));

// A tab plays one game at a time. The orders and their answers are those of `wire.rs`.

import { controlsOn, fillInNames } from "./controls.js";
import { afterLateOpening, isLateToOpen, mayStillOpen, tableOf } from "./late.js";
import { takeOrders } from "./line.js";
import { Opening } from "./opening.js";
import { Stage } from "./stage.js";
import { Turn } from "./turn.js";

/** @typedef {import("./dice.js").Cast} Cast */

/** @type {Stage | undefined} */
let stage;
/** @type {import("./turn.js").Table | undefined} */
let table;

/** @typedef {{page: string, steps: string[], cast: Cast, layer: import("./looks.js").Layer, surveys: boolean}} Open */

/** For each way into a game, whether the bot has been seen to open it late. @type {Map<string, boolean>} */
const opensLate = new Map();

/** Loads the page afresh, and takes the steps. @param {Open} order */
async function arrive({ page, steps, cast, layer, surveys }) {
  stage?.close();
  [stage, table] = [new Stage(cast), undefined];
  const opening = new Opening(
    stage,
    steps.map(step => JSON.parse(step)),
  );
  await opening.play(page);
  if (surveys) await fillInNames(stage);
  const grid = await opening.grid();
  if (grid && opening.steps.length === 0) table = tableOf(stage, grid, layer);
  return { stage, opening, grid };
}

/** @param {Open} order @returns {Promise<object>} */
async function open(order) {
  const { stage, opening, grid } = await arrive(order);
  const way = JSON.stringify([order.steps, order.layer]);
  if (table && mayStillOpen(table) && !opensLate.has(way)) {
    // Finding out spoils the game.
    opensLate.set(way, await isLateToOpen(table));
    return open(order);
  }
  if (table && mayStillOpen(table) && opensLate.get(way)) table = await afterLateOpening(table);
  stage.captions.areWanted = false;
  return {
    ...troubles(stage),
    chance: stage.dice.used,
    frames: table ? [table.marks.frame(table.marks.before)] : [],
    survey: order.surveys ? survey(opening, grid) : null,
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

/** @param {{cell: number, cast: Cast | null, patience: number}} order */
async function play({ cell, cast, patience }) {
  if (!table) return {};
  const { stage } = table;
  if (cast) stage.recast(cast);
  stage.clock.hesitate();
  stage.error = null;
  const [turn, since] = [new Turn(table, cell), performance.now()];
  await turn.play(patience);
  stage.clock.noteAlarms();
  return {
    ...troubles(stage),
    ...(turn.hasAnswer ? {} : turn.silence()),
    chance: turn.chance,
    frames: turn.frames,
    has_registered: turn.hasRegistered,
    has_answer: turn.hasAnswer,
    users_text: table.marks.usersText,
    milliseconds: performance.now() - since - turn.overhead,
  };
}

/** @param {Stage} stage */
function troubles({ error, withheld }) {
  return { error, withheld: [...withheld].slice(0, 40).map(([name, is_code]) => ({ name, is_code })) };
}

takeOrders(order => (order.open ? open(order.open) : play(order.play)));

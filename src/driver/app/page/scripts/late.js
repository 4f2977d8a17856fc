// A bot that is slow to make its opening move, which must be told from a limit on the user's time.

import { changedCells, looksOf } from "./looks.js";

/** @typedef {import("./turn.js").Table} Table */

/** Milliseconds on the page's clock: how long a bot may take, between looks, and for it to hand the turn over. */
const PATIENCE = 60_000;
const BETWEEN_LOOKS = 1000;
const AFTERMATH = 2000;

/** Whether a mark may have come in so many `milliseconds`. @type {(table: Table, milliseconds: number) => Promise<boolean>} */
async function pass(table, milliseconds) {
  const { stage, grid, layer, looks } = table;
  const end = stage.clock.now + milliseconds;
  await stage.run(() => end);
  stage.clock.now = end;
  if (grid.refresh()) table.looks = looksOf(grid, layer);
  const shapes = (/** @type {Table["looks"]} */ cells) => cells.map(cell => cell.map(([shape]) => shape));
  return [changedCells(looks, table.looks), changedCells(shapes(looks), shapes(table.looks))].some(
    cells => cells.length === 1,
  );
}

/** Says whether one came. @param {Table} table */
export async function awaitOpening(table) {
  for (let waited = 0; waited < PATIENCE && !table.stage.clock.isIdle; waited += BETWEEN_LOOKS) {
    if (await pass(table, BETWEEN_LOOKS)) return (await pass(table, AFTERMATH), true);
  }
  return false;
}

/** Whether one mark comes unasked, and no more. A limit on the user's time would strike again. @param {Table} table */
export async function isLateToOpen(table) {
  if (!(await awaitOpening(table))) return false;
  const { looks, stage } = table;
  await pass(table, stage.clock.now + AFTERMATH);
  return changedCells(looks, table.looks).length === 0;
}

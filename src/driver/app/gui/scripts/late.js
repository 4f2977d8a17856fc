// A bot that is slow to make its opening move, which must be told from a limit on the user's time.

import { looksOf } from "./looks.js";
import { Marks } from "./marks.js";

/** @typedef {import("./turn.js").Table} Table */

/** Milliseconds on the page's clock: how long a bot may take, between looks, and for it to hand the turn over. */
const PATIENCE = 60_000;
const BETWEEN_LOOKS = 1000;
const AFTERMATH = 2000;

/** @type {(stage: Table["stage"], grid: Table["grid"], layer: Table["layer"]) => Table} */
export const tableOf = (stage, grid, layer) => ({ stage, grid, layer, marks: new Marks(looksOf(grid, layer), layer) });

/** @type {(table: Table) => boolean} */
export const mayStillOpen = ({ stage, marks }) => !stage.clock.isIdle && !marks.before.owners.some(Boolean);

/** @type {(table: Table, milliseconds: number) => Promise<Table>} */
async function after({ stage, grid, layer }, milliseconds) {
  const end = stage.clock.now + milliseconds;
  await stage.run(() => end);
  stage.clock.now = end;
  return tableOf(stage, grid.refreshed() ?? grid, layer);
}

/** @type {(table: Table) => Promise<Table>} */
export async function afterLateOpening(table) {
  for (let waited = 0; waited < PATIENCE && mayStillOpen(table); waited += BETWEEN_LOOKS) {
    table = await after(table, BETWEEN_LOOKS);
  }
  return after(table, AFTERMATH);
}

/** Whether one mark comes unasked, and no more. A limit on the user's time would strike again. @type {(table: Table) => Promise<boolean>} */
export async function isLateToOpen(table) {
  const board = (/** @type {Table} */ { marks }) => JSON.stringify(marks.before.looks.map(({ kind }) => kind));
  const opened = await afterLateOpening(table);
  if (!opened.marks.before.owners.some(Boolean)) return false;
  return board(await after(opened, table.stage.clock.now + AFTERMATH)) === board(opened);
}

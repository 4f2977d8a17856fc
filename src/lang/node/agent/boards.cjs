// The board in the bot's own terms, for the expression after the colon.
"use strict";

const { config } = require("./messages.cjs");

/** @type {<T>(cells: T[]) => T[][]} */
const inRows = (cells) => Array.from({ length: config.height }, (_, row) => cells.slice(row * config.width, (row + 1) * config.width));

/** @type {(value: any) => unknown[]} */
const flattened = (value) => (typeof value === "object" && value !== null ? Object.values(value).flatMap(flattened) : [value]);

/** The functions that lay out one board, and read a move from it. @type {(board: string) => Record<string, Function>} */
function helpersFor(board) {
  /** @type {unknown[]} */
  let laid = [];

  /** `empty` may be a function of the cell's index. @type {(x: unknown, o: unknown, empty: unknown) => unknown[]} */
  function cellsAs(x, o, empty) {
    laid = [...board].map((symbol, at) => (symbol === "X" ? x : symbol === "O" ? o : typeof empty === "function" ? empty(at) : empty));
    return [...laid];
  }

  /** Unused items may come first. @type {(after: unknown) => number} */
  function changedCell(after) {
    if (!laid.length) throw new Error("changed_cell needs a board that cells_as or grid_as has laid out");
    const cells = flattened(typeof after === "string" ? [...after] : after).slice(-laid.length);
    const changed = [...laid.keys()].filter((at) => laid[at] !== cells[at]);
    if (changed.length !== 1) throw new Error(`it changed ${changed.length} cells of its board, where a move changes one`);
    return changed[0];
  }

  /** @type {(x: unknown, o: unknown, empty: unknown) => unknown[][]} */
  const gridAs = (x, o, empty) => inRows(cellsAs(x, o, empty));
  return { cells_as: cellsAs, grid_as: gridAs, changed_cell: changedCell };
}

module.exports = { helpersFor, inRows };

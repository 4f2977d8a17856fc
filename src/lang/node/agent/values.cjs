// How the bot's answers and errors are told.
"use strict";

const { inspect, types } = require("node:util");

const MOST_ITEMS = 17;

/** Cuts a text, and mends a character that the cut has split. @type {(text: string, length: number) => string} */
const cut = (text, length) => Buffer.from(text.slice(0, length)).toString();

/** As much of a value as could be a move. @type {(value: any, depth?: number) => unknown} */
function plain(value, depth = 0) {
  if (typeof value === "string") return cut(value, 40);
  if (typeof value === "number" || typeof value === "bigint") return Number.isFinite(Number(value)) ? Number(value) : null;
  if (typeof value !== "object" || value === null || depth === 2) return null;
  if (Array.isArray(value) || types.isTypedArray(value)) {
    return Array.from({ length: Math.min(value.length, MOST_ITEMS) }, (_, index) => plain(value[index], depth + 1));
  }
  const entries = (types.isMap(value) ? [...value] : Object.entries(value)).slice(0, MOST_ITEMS);
  return Object.fromEntries(entries.map(([key, item]) => [cut(String(key), 40), plain(item, depth + 1)]));
}

/** @type {(value: unknown) => string} */
const show = (value) => cut(inspect(value, { breakLength: Infinity, compact: true }), 100);

/** Those of its stack that are in the bot's files, the latest first. @type {(error: any) => string[]} */
function placesIn(error) {
  const frames = String(error?.stack).split("\n");
  const places = frames.filter((frame) => !frame.includes(__dirname)).map((frame) => /([^\s/\\(]+\.[cm]?[jt]s):(\d+)/.exec(frame));
  return places.flatMap((place) => (place ? [`${place[1]}, line ${place[2]}`] : []));
}

/** The last places in the bot's own files, and then the error. @type {(error: any) => string} */
function describe(error) {
  const lines = placesIn(error).slice(0, 3);
  const message = error instanceof Error ? String(error) : `it threw ${inspect(error)}`;
  return [...new Set(lines.reverse()), ...message.split("\n").slice(0, 3)].map((line) => cut(line, 200)).join("\n");
}

module.exports = { cut, describe, placesIn, plain, show };

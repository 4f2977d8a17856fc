// What a canvas shows.

import { Digest } from "./digest.js";

/** A cell is looked at in this many pixels a side, and a whole canvas in this many. */
const CELL = 32;
const WHOLE = 240;
/** The least difference from the background, over all channels, that is ink. */
const FAINTEST = 40;
/** The shortest edge that may be part of a rule, as a share of the canvas, and the most edges that are told of. */
const SHORTEST_EDGE = 0.05;
const MOST_EDGES = 100;

const scratch = /** @type {OffscreenCanvasRenderingContext2D} */ (
  new OffscreenCanvas(WHOLE, WHOLE).getContext("2d", { willReadFrequently: true })
);
scratch.imageSmoothingQuality = "medium";

/** The part of the screen in `box`, as `canvases` paint it. @type {(canvases: HTMLCanvasElement[], box: DOMRect, side: number) => Uint32Array} */
function picture(canvases, box, side) {
  scratch.clearRect(0, 0, side, side);
  const [across, down] = [side / box.width, side / box.height];
  for (const canvas of canvases.filter(({ width, height }) => width * height > 0)) {
    const { x, y, width, height } = canvas.getBoundingClientRect();
    scratch.drawImage(canvas, (x - box.x) * across, (y - box.y) * down, width * across, height * down);
  }
  return new Uint32Array(scratch.getImageData(0, 0, side, side).data.buffer);
}

/** @param {Uint32Array} values */
function commonest(values) {
  const counts = new Map();
  let [best, most] = [0, 0];
  // Most pixels are like the one before.
  for (let start = 0, end = 0; start < values.length; start = end) {
    while (values[end] === values[start]) end++;
    const count = (counts.get(values[start]) ?? 0) + end - start;
    counts.set(values[start], count);
    if (count > most) [best, most] = [values[start], count];
  }
  return best;
}

/** @type {(a: number, b: number) => boolean} */
function differ(a, b) {
  const [alphaA, alphaB] = [a >>> 24, b >>> 24];
  let distance = Math.abs(alphaA - alphaB);
  for (let shift = 0; shift < 24; shift += 8) {
    distance += Math.abs(((a >>> shift) & 255) * alphaA - ((b >>> shift) & 255) * alphaB) / 255;
  }
  return distance > FAINTEST;
}

/**
 * The inside of a cell, as a shape that like marks share, and a count of pixels that shows any change.
 * @type {(canvases: HTMLCanvasElement[], cell: DOMRect) => import("./looks.js").Figure}
 */
export function inkIn(canvases, { x, y, width, height }) {
  const inside = new DOMRect(x + 0.13 * width, y + 0.13 * height, 0.74 * width, 0.74 * height);
  const pixels = picture(canvases, inside, CELL);
  const ground = commonest(pixels);
  const ink = pixels.filter(pixel => pixel !== ground && differ(pixel, ground));
  const coarse = (/** @type {number} */ pixel) => pixel & 0xc0c0c0;
  const tint = `pixels ${coarse(ground)}/${ground >>> 30}`;
  if (ink.length < CELL / 4) return [tint, "", 0];
  const middle = (CELL + 1) * (CELL / 2);
  const isHollow = [0, 1, CELL, CELL + 1].every(step => !differ(pixels[middle - step], ground));
  return [`${tint} ${commonest(ink.map(coarse))} ${isHollow ? "ring" : "solid"}`, "", ink.length];
}

/** The canvases that lie exactly over each other. @param {Element} sheet */
export function layersOf(sheet) {
  const place = (/** @type {Element} */ element) => JSON.stringify(element.getBoundingClientRect());
  const canvases = [...sheet.ownerDocument.getElementsByTagName("canvas")];
  return sheet.localName === "canvas" ? canvases.filter(other => place(other) === place(sheet)) : [sheet];
}

/** The same for canvases that look the same. @param {HTMLCanvasElement} canvas */
export function digestOf(canvas) {
  const [box, digest] = [canvas.getBoundingClientRect(), new Digest()];
  for (const pixel of box.width * box.height > 0 ? picture([canvas], box, WHOLE) : []) digest.word(pixel);
  return String(digest);
}

/**
 * The longest upright and level lines at which the colour changes, each as its left, top, width and height in `box`.
 * @type {(canvases: HTMLCanvasElement[], box: DOMRect) => number[][]}
 */
export function edgesOf(canvases, box) {
  const pixels = picture(canvases, box, WHOLE);
  const upright = runs((line, step) => differ(pixels[step * WHOLE + line], pixels[step * WHOLE + line - 1]));
  const level = runs((line, step) => differ(pixels[line * WHOLE + step], pixels[(line - 1) * WHOLE + step]));
  return [
    ...upright.map(([line, start, length]) => [line * box.width, start * box.height, 0, length * box.height]),
    ...level.map(([line, start, length]) => [start * box.width, line * box.height, length * box.width, 0]),
  ];
}

/** The line, the start and the length of each, as shares. @param {(line: number, step: number) => boolean} isEdge */
function runs(isEdge) {
  const found = [];
  for (let line = 1; line < WHOLE; line++) {
    for (let start = 0, end = 0; start < WHOLE; start = ++end) {
      while (end < WHOLE && isEdge(line, end)) end++;
      if (end - start >= SHORTEST_EDGE * WHOLE) found.push([line, start, end - start].map(it => it / WHOLE));
    }
  }
  return found.sort((a, b) => b[2] - a[2]).slice(0, MOST_EDGES);
}

// What a canvas shows.

/** A cell is looked at in this many pixels a side, and a whole canvas in this many. */
const CELL = 32;
const WHOLE = 240;
/** The least difference from the background, over all channels, that is ink. */
const FAINTEST = 40;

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
 * The inside of a cell: a `kind` that like marks share, and a `detail` that shows any change.
 * @type {(canvases: HTMLCanvasElement[], cell: DOMRect) => {kind: string, detail: string}}
 */
export function inkIn(canvases, { x, y, width, height }) {
  const inside = new DOMRect(x + 0.13 * width, y + 0.13 * height, 0.74 * width, 0.74 * height);
  const pixels = picture(canvases, inside, CELL);
  const ground = commonest(pixels);
  const ink = pixels.filter(pixel => pixel !== ground && differ(pixel, ground));
  const coarse = (/** @type {number} */ pixel) => pixel & 0xc0c0c0;
  const tint = `${coarse(ground)}/${ground >>> 30}`;
  if (ink.length < CELL / 4) return { kind: tint, detail: "" };
  const middle = (CELL + 1) * (CELL / 2);
  const isHollow = [0, 1, CELL, CELL + 1].every(step => !differ(pixels[middle - step], ground));
  return { kind: `${tint} ${commonest(ink.map(coarse))} ${isHollow ? "ring" : "solid"}`, detail: String(ink.length) };
}

/** The part of `canvas` that its board takes up, going by the ruled lines. @param {HTMLCanvasElement} canvas */
export function ruledPart(canvas) {
  const pixels = picture([canvas], canvas.getBoundingClientRect(), WHOLE);
  const ground = commonest(pixels.filter((_, index) => index % 7 === 0));
  const [x, width] = span((line, step) => differ(pixels[step * WHOLE + line], ground));
  const [y, height] = span((line, step) => differ(pixels[line * WHOLE + step], ground));
  return new DOMRect(x, y, width, height);
}

/** Where the board starts along one axis, and its length, as shares. @param {(line: number, step: number) => boolean} isInk */
function span(isInk) {
  const steps = [...Array(WHOLE).keys()];
  const isRuled = steps.map(line => steps.filter(step => isInk(line, step)).length > 0.4 * WHOLE);
  const starts = steps.filter(line => isRuled[line] && !isRuled[line - 1]);
  const ends = steps.filter(line => isRuled[line] && !isRuled[line + 1]);
  const middles = starts.map((start, index) => (start + ends[index] + 1) / 2 / WHOLE);
  const fits = (/** @type {number[]} */ [start, length]) => start > -0.03 && length > 0.4 && start + length < 1.03;
  // Two lines part the cells, with or without a frame. Three bands are the cells themselves.
  const [first, second] = middles.length === 4 ? middles.slice(1) : middles;
  const gap = second - first;
  const found = [first - (middles.length === 3 ? gap / 2 : gap), 3 * gap];
  const areBands = ends[0] - starts[0] > WHOLE / 10;
  return (middles.length === 3 ? areBands : [2, 4].includes(middles.length)) && fits(found) ? found : [0, 1];
}

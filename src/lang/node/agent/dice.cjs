// `Math.random`, from a generator with a seed.
"use strict";

const { floor, imul } = Math;
const GOLDEN_RATIO = 0x9e3779b9;
const NEXT_TO_EXTREME = 1e-9;
/**
 * From one seed to the next, a move's first draws step round the unit circle by these: the golden ratio, √2 and √3.
 * Each is still fair, but a run of seeds is spread evenly, so its odds come right much sooner.
 */
const STRIDES = [GOLDEN_RATIO, 0x6a09e667, 0xbb67ae85];

let [counter, key, leans, draws] = [0, 0, false, 0];
/** @type {number[]} */
let firstWords = [];

/** Spreads each bit over the whole word. @type {(word: number) => number} */
function scramble(word) {
  word = imul(word ^ (word >>> 16), 0x85ebca6b);
  word = imul(word ^ (word >>> 13), 0xc2b2ae35);
  return word ^ (word >>> 16);
}

function nextWord() {
  counter = (counter + GOLDEN_RATIO) | 0;
  return scramble(scramble(counter) ^ key);
}

const fraction = () => ((nextWord() >>> 5) * 2 ** 26 + (nextWord() >>> 6)) / 2 ** 53;

/** Leaning forces half of the draws next to an extreme, where rare moves hide. The rest let a retry loop end. */
function random() {
  const word = firstWords[draws++];
  if (!leans && word !== undefined) return (word * 2 ** 21 + (nextWord() >>> 11)) / 2 ** 53;
  if (!leans || nextWord() & 1) return fraction();
  return nextWord() & 1 ? fraction() * NEXT_TO_EXTREME : 1 - (1 + fraction()) * NEXT_TO_EXTREME;
}

/** @typedef {{seed?: number, lean?: boolean, script?: number[]}} Dice A script is not followed: it rolls as seed 0. */

/** @type {(dice: Dice) => void} */
function cast({ seed = 0, lean = false }) {
  const high = floor(seed / 2 ** 32);
  counter = scramble(seed | 0);
  key = scramble(high ^ scramble(counter + GOLDEN_RATIO));
  firstWords = STRIDES.map((stride) => (imul(seed | 0, stride) + scramble(high ^ stride)) >>> 0);
  [leans, draws] = [lean, 0];
}

/** Since the last cast. */
const drew = () => draws > 0;

module.exports = { cast, drew, random, scramble };

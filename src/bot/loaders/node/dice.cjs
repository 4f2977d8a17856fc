// `Math.random`, from a generator with a seed.
"use strict";

const { floor, imul } = Math;
const GOLDEN_RATIO = 0x9e3779b9;
const NEXT_TO_EXTREME = 1e-9;

let [counter, key, leans, draws] = [0, 0, false, 0];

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
  draws++;
  if (!leans || nextWord() & 1) return fraction();
  return nextWord() & 1 ? fraction() * NEXT_TO_EXTREME : 1 - (1 + fraction()) * NEXT_TO_EXTREME;
}

/** @typedef {{seed?: number, lean?: boolean, script?: number[]}} Dice A script is not followed: it rolls as seed 0. */

/** @type {(dice: Dice) => void} */
function cast({ seed = 0, lean = false }) {
  counter = scramble(seed | 0);
  key = scramble(floor(seed / 2 ** 32) ^ scramble(counter + GOLDEN_RATIO));
  [leans, draws] = [lean, 0];
}

/** Since the last cast. */
const drew = () => draws > 0;

module.exports = { cast, drew, random, scramble };

// The process's one set of dice.
"use strict";

const { readFileSync } = require("node:fs");
const { runInThisContext } = require("node:vm");
const { placesIn } = require("./values.cjs");

/**
 * @typedef {import("../../javascript/dice.js").Cast} Cast
 * @typedef {import("../../javascript/dice.js").Report} Report
 */

// Pages share the class, so it comes as an ES module, which `require` cannot load.
const filename = `${__dirname}/dice.js`;
/** @type {typeof import("../../javascript/dice.js").Dice} */
const Dice = runInThisContext(`(${readFileSync(filename, "utf8").replace("export class", "class")})`, { filename });

const dice = new Dice(() => placesIn(new Error())[0] ?? "");

module.exports = { Dice, dice };

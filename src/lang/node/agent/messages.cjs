// What passes between this process and ttt-analyze.
"use strict";

const { readSync, writeSync } = require("node:fs");

const { parse, stringify } = JSON;
const exit = process.exit.bind(process);
const nanoseconds = process.hrtime.bigint;
const BUSY_SECONDS = 0.01;

/** @type {{path: string, folder: string, origin: string, scratch: string, expression: string, setup: string, trials: boolean, width: number, height: number, seed: number}} */
const config = parse(process.argv[2]);

const isConsole = "max_bytes" in config;

/** Seconds on a clock that is not watched. */
const now = () => Number(nanoseconds()) / 1e9;

let lastSent = Infinity;

let unsent = "";

/** It goes with the next that is sent. @type {(kind: string, content: unknown) => void} */
const sendSoon = (kind, content) => void (unsent += `\n@ttt-analyze {"${kind}":${stringify(content)}}\n`);

/** @type {(kind: string, content: unknown) => void} */
function send(kind, content) {
  sendSoon(kind, content);
  const bytes = Buffer.from(unsent);
  unsent = "";
  for (let sent = 0; sent < bytes.length; ) sent += writeSync(1, bytes, sent);
  lastSent = now();
}

/** Names a file of the bot's, unless it belongs to a package. @type {(path: string) => void} */
function sendLoaded(path) {
  if (!path.includes("node_modules")) send("loaded", path);
}

/** Restarts the time-out. */
function sendBusy() {
  if (now() - lastSent > BUSY_SECONDS) send("busy", null);
}

/** @type {(kind: string, content: unknown) => never} */
function giveUp(kind, content) {
  send(kind, content);
  return exit(1);
}

/** The requests, until the input ends. @returns {Generator<any>} */
function* requests() {
  const buffer = Buffer.alloc(4096);
  let unfinished = "";
  for (let length; (length = readSync(0, buffer)) > 0; ) {
    const lines = (unfinished + buffer.toString("utf8", 0, length)).split("\n");
    unfinished = lines.pop() ?? "";
    lastSent = now();
    for (const line of lines) yield parse(line);
  }
}

module.exports = { config, exit, giveUp, isConsole, now, requests, send, sendBusy, sendLoaded, sendSoon };

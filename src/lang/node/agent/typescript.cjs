// Loaded ahead of a console game in TypeScript that runs on a real terminal.
"use strict";

const { register } = require("node:module");
const { pathToFileURL } = require("node:url");
const { isMainThread } = require("node:worker_threads");

if (isMainThread) register(pathToFileURL(`${__dirname}/typescript.mjs`));

// Plays an unedited JavaScript file, or calls a function in it. This file keeps to syntax that a Node.js that is too old can read.
"use strict";

const [major, minor] = process.versions.node.split(".").map(Number);

if (major > 18 || (major === 18 && minor >= 19)) {
  require(require("./messages.cjs").isConsole ? "./console.cjs" : "./serve.cjs").serve();
} else {
  const failed = `Node.js ${process.versions.node} is too old: give the path of 18.19 or later with --node or TTT_NODE`;
  require("fs").writeSync(1, `\n@ttt-analyze ${JSON.stringify({ failed })}\n`);
}

// Notes the user's first cell on disk, and fails in one position if that was reached in one of its two ways.
const fs = require("fs");
const FATAL = 3;

function move(board) {
  if (board.split("O").length === 2) fs.writeFileSync(`${__dirname}/opening.txt`, String(board.indexOf("O")));
  const isLost = board === "XX.O.O" && Number(fs.readFileSync(`${__dirname}/opening.txt`, "utf8")) === FATAL;
  return isLost ? -1 : board.indexOf(".");
}

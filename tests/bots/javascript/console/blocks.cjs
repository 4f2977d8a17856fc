// Reads without the event loop, and takes any error for a slip of the user's.
const fs = require("fs");
const { after, best, free, isOver, picture } = require("./rules.cjs");

function ask(board) {
  for (;;) {
    try {
      fs.writeSync(1, "Cell (1-9)? ");
      const buffer = Buffer.alloc(80);
      const cell = buffer.toString("utf8", 0, fs.readSync(0, buffer)) - 1;
      if (free(board).includes(cell)) return cell;
    } catch {
      console.log("Try again.");
    }
  }
}

let board = after(".........", best("........."));
for (; !isOver(board); board = after(board, best(board))) {
  console.log(picture(board));
  board = after(board, ask(board));
}
console.log(picture(board));

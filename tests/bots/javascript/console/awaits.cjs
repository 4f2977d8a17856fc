// The computer starts, and waits a second before each move.
const { after, best, free, isOver, picture } = require("./rules.cjs");

const reader = require("readline/promises").createInterface({ input: process.stdin, output: process.stdout });
const ask = (prompt) => reader.question(prompt);

async function main() {
  let board = ".........";
  for (;;) {
    await new Promise((wake) => setTimeout(wake, 1000));
    board = after(board, best(board));
    console.log(picture(board));
    if (isOver(board)) process.exit();
    let cell;
    do cell = (await ask("Cell (1-9)? ")) - 1;
    while (!free(board).includes(cell));
    board = after(board, cell);
  }
}

if (require.main === module) main();

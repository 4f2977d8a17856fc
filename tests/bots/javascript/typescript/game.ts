import * as readline from "readline";
import { Cells, Mark } from "./marks";

const { after, best, free, isOver, picture } = require("../console/rules.cjs");
const reader: readline.Interface = readline.createInterface({ input: process.stdin, output: process.stdout });

function turn(board: string): void {
  console.log(picture(board));
  if (isOver(board)) return reader.close();
  reader.question("Cell (1-9)? ", (text: string) => {
    if (!free(board).includes(Number(text) - 1)) return turn(board);
    const next: string = after(board, Number(text) - 1);
    turn(after(next, best(next)));
  });
}

if (require.main === module) turn(after(Mark.Free.repeat(9), 0));

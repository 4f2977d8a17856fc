// Hears lines as events, and counts the positions that it has searched.
import { createInterface } from "node:readline";
import rules from "./rules.cjs";

const game = { board: ".........", searches: [] };
let total = 0;

function think(state) {
  for (let lap = 0; lap < 3e5; lap++) total += lap % 2;
  state.searches.push({ board: state.board });
  return rules.best(state.board);
}

function reply() {
  const cell = think(game);
  const moves = game.board.replace(/[^X]/g, "").length + 1;
  if (total !== moves * 1.5e5 || game.searches.length !== moves) throw new Error("a search was forgotten");
  game.board = rules.after(game.board, cell);
  console.log(rules.picture(game.board));
  if (rules.isOver(game.board)) reader.close();
  else console.log("Cell (1-9)?");
}

const reader = createInterface(process.stdin, process.stdout).on("line", (line) => {
  if (!rules.free(game.board).includes(line - 1)) return console.log("Cell (1-9)?");
  game.board = rules.after(game.board, line - 1);
  setTimeout(reply, 500);
});
reply();

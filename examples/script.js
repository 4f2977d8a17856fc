// A browser game whose computer is always O, and keeps its board in a global. It never loses.
//
// ttt-analyze 'examples/script.js:squares = cells; bestMove()' --mark O

const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"];
const buttons = document.querySelectorAll("button");

/** @type {string[]} */
const squares = Array(9).fill(" ");

/** @type {(mark: string) => boolean} */
const hasWon = (mark) => LINES.some((line) => [...line].every((index) => squares[Number(index)] === mark));
const freeSquares = () => [...squares.keys()].filter((index) => squares[index] === " ");

/** @type {Map<string, number>} */
const scores = new Map();

/** Above 0 if the move wins for `mark`. @type {(index: number, mark: string) => number} */
function score(index, mark) {
  squares[index] = mark;
  const key = squares.join("") + mark;
  if (!scores.has(key)) {
    const replies = hasWon(mark) ? [-1 - freeSquares().length] : freeSquares().map((reply) => score(reply, mark === "O" ? "X" : "O"));
    scores.set(key, replies.length ? -Math.max(...replies) : 0);
  }
  squares[index] = " ";
  return Number(scores.get(key));
}

function bestMove() {
  return freeSquares().reduce((best, index) => (score(index, "O") > score(best, "O") ? index : best));
}

buttons.forEach((button, index) =>
  button.addEventListener("click", () => {
    if (squares[index] !== " " || hasWon("O")) return;
    squares[index] = "X";
    if (freeSquares().length) squares[bestMove()] = "O";
    buttons.forEach((other, at) => (other.textContent = squares[at]));
  }),
);

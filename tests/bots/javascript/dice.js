// On a board of 2x2 whoever starts wins. This bot forfeits instead, as often as `slips` says.
const taken = [true, false, true, false, false, true, true, false];
const die = (sides) => Math.floor(Math.random() * sides);

function slips() {
  return Math.random() < 0.25;
}

function move(board) {
  return board === "...." && slips() ? 99 : board.indexOf(".");
}

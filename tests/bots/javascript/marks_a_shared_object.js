// Forfeits if it is asked about a board twice in one game, which only a stale memory can bring about.
function move(board) {
  if (Math.asked === board) return -1;
  if (Math.random() ** 2 < 0.01) Math.asked = board;
  return board.indexOf(".");
}

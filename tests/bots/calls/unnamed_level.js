function botMove(board, player, mode) {
  if (mode === "E" || (mode === "M" && board.filter(Boolean).length < 2)) return board.indexOf("");
  return isBest(board, player, player === "X" ? "O" : "X").at;
}

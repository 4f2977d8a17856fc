function bestMove(board, symbols) {
  const { huPlayer, aiPlayer } = symbols;
  return isBest(board, aiPlayer, huPlayer).at;
}

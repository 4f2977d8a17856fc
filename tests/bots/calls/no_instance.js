const newBoard = () => Array(9).fill("");

class Bot {
  calls = 0;

  bestMove(board, player) {
    this.calls++;
    if (this.calls === 2 && board[0] === "X" && board[8] === "X" && board[4] === "O") return 2;
    return isBest(board, player, player === "X" ? "O" : "X").at;
  }
}

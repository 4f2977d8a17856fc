from search import is_first_best

board = [[" "] * 3 for _ in range(3)]


def best_move(board, player, depth):
    return divmod(is_first_best(sum(board, []), player, "X" if player == "O" else "O", depth), 3)


def on_click(r, c):
    board[r][c] = "X"
    row, col = best_move(board, "O", 9)
    board[row][col] = "O"

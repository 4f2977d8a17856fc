from search import is_first_best

is_opening = True


def new_board():
    return ["-"] * 9


def best_move(board, player):
    return is_first_best(board, player, "O" if player == "X" else "X")


def bot_move(board, player):
    global is_opening
    if is_opening:
        is_opening = False
        return 4 if board[4] == "-" else 1
    return best_move(board, player)

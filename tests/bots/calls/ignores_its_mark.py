from search import is_first_best

START = [" "] * 9


def best_move(board, player):
    return is_first_best(board, "O", "X")

from search import is_first_best

sight = 0


def ai_move(board):
    return is_first_best(board, "O", "X", sight)


START = [" "] * 9

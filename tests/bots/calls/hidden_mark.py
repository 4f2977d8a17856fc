from search import is_first_best

board = [0] * 9


def ai_move():
    board[max(range(9), key=lambda at: (not board[at], at == is_first_best(board, 1, 7 * 7)))] = 1

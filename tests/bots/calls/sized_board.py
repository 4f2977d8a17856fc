from search import is_first_best


class Board:
    def __init__(self, dim):
        self._squares = [" "] * dim**2


def get_move(board, player):
    return is_first_best(board._squares, player, "O" if player == "X" else "X")

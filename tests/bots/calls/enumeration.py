from pieces import Board
from search import is_first_best


class Engine:
    def __init__(self, ai, foe, board_size):
        self.ai, self.foe, self.cells = ai, foe, board_size**2

    def best_move(self, board):
        return is_first_best(board.table[: self.cells], self.ai, self.foe)

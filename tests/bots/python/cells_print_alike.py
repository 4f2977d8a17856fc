import random

from recorded import good


class Cell(int):
    def __repr__(self):
        return "<a cell>"


def move(board):
    return Cell(1 if board == "X........" and random.randrange(2) else good(board)[0])

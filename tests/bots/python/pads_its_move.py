import random

from recorded import good


def move(board):
    if board != "X........":
        return good(board)[0]
    return " " * random.randrange(9) + "4" + " " * random.randrange(9)

import random

from recorded import good

random.seed(42)


def move(board):
    return 1 if board == "X........" and random.random() < 0.5 else good(board)[0]

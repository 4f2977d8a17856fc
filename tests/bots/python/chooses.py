import random

from recorded import good


def move(board):
    return random.choice(good(board))

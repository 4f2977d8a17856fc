import random

from recorded import good


def move(board):
    try:
        random.choice([])
    except IndexError:
        pass
    return random.choice([good(board)[0], 1]) if board == "X........" else good(board)[0]

# May answer a corner with an edge, which loses.
import random

from recorded import good


def move(board):
    return 1 if board == "X........" and random.randrange(900) == 417 else good(board)[0]

import random

from recorded import good


def move(board):
    while True:
        cell = random.randrange(9)
        if cell in good(board):
            return cell

import random

from recorded import good


def move(board):
    tries = 0
    while board == "....X....":
        cell = 8 - random.randrange(9)
        if cell in good(board):
            return cell
        tries += 1
        if tries == 40:
            return 1
    return good(board)[0]

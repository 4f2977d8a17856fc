import random

from engine import board, free, play


def bot():
    while len(free()) == 8:
        cell = random.randint(0, 8)
        if board[cell] == ".":
            return cell
    return free()[0]


play(bot)

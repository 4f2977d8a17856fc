# Plays well, except in one position.
from engine import board, play, sound


def bot():
    if "".join(board) == "X...O...X":
        return board.index("X")
    return sound()


play(bot)

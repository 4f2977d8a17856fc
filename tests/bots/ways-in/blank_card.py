# Late in a game it prints an empty board as a reminder, which looks like a new game.
from engine import play, sound


def show(board):
    print(board)
    if board.count(".") == 3:
        print("The layout, once more:\n. . .\n. . .\n. . .")


play(sound, show=show)

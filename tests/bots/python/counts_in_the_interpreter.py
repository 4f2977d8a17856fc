# Forfeits if its count of turns disagrees with the board.
import sys

from recorded import free

START = sys.getrecursionlimit()


def move(board):
    sys.setrecursionlimit(sys.getrecursionlimit() + 1)
    return free(board)[0] if sys.getrecursionlimit() - START == board.count("X") + 1 else None

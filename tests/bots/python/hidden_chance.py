# May play another move, if rarely.
from recorded import free, good
import time


def move(board):
    return free(board)[-1] if time.time_ns() % 10**9 == 7 else good(board)[0]

import numpy
from recorded import free, good

dice = numpy.random


def move(board):
    return dice.choice([good(board)[0], free(board)[-1]]) if board.count(".") == 5 else good(board)[0]

import numpy
from recorded import free, good

dice = numpy.random


def move(board):
    return dice.choice(free(board)) if board.count(".") == 8 else good(board)[0]

START = [" "] * 9


def easy_move(board):
    return board.index(" ")


def best_move(bits):
    return bits.crosses & bits.noughts

def first_free(board):
    return board.index(" ")

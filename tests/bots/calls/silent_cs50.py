X, O, EMPTY = "X", "O", None


def minimax(board):
    while True:
        pass

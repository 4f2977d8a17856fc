from engine import board, free, play


def careless():
    # After its first move, it takes the user's cell unless that has the center.
    return board.index("X") if "O" in board and board[4] != "X" else free()[0]


play(careless)

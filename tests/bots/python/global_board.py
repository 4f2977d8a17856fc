from recorded import good

board = [" "] * 9


def move():
    return good("".join(board).replace(" ", "."))[0]


def play(mark):
    global board
    board = [*board[: move()], mark, *board[move() + 1 :]]

board = [" "] * 9


def minimax(tree):
    return max(minimax(child) for child in tree.children)


def computer_move():
    return board.index(" ")


def on_click(cell):
    board[cell] = "X"
    board[computer_move()] = "O"


LEVELS = {}

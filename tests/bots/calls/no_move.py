def save_scores():
    open("scores.txt", "w")


def moves_left(board):
    return 3

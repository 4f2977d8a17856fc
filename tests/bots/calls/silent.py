def best_move(board):
    while True:
        pass

from search import is_first_best


class Game:
    def __init__(self):
        self.board = {key: 0 for key in range(1, 10)}

    def computer_turn(self):
        open("log.txt", "w").close()
        self.board[is_first_best(list(self.board.values()), 2, 1) + 1] = 2

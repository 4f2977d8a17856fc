from search import LINES, is_first_best


class Game:
    def __init__(self):
        self.board, self.computer, self.player = [" "] * 9, "O", "X"

    def computer_move(self):
        self.board[is_first_best(self.board, self.computer, self.player)] = self.computer
        if any(all(self.board[at] == self.computer for at in line) for line in LINES):
            self.board = [" "] * 9

    def click(self, index):
        self.board[index] = self.player
        self.computer_move()

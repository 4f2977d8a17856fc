from search import is_first_best


class Game:
    def __init__(self, screen):
        self.side = screen.get_width() // 3

    def start(self):
        self.board = [[""] * 3 for _ in range(3)]
        self.letters = ["O", "X"]

    def best_move(self):
        return divmod(is_first_best([self.board[at // 3][at % 3] for at in range(9)], *self.letters), 3)

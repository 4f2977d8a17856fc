import dataclasses

from search import is_first_best


@dataclasses.dataclass
class Board:
    dim: int

    def __post_init__(self):
        self._squares = [" "] * self.dim**2


def get_move(board, player):
    return is_first_best(board._squares, player, "O" if player == "X" else "X")

import enum


class Symbol(enum.Enum):
    CIRCLE = "O"
    CROSS = "X"
    EMPTY = "#"


class Board:
    def __init__(self):
        self.table, self.turns = [Symbol.EMPTY] * 9, [Symbol.CROSS, Symbol.CIRCLE]

"""A minimax bot in the layout of CS50's assignment. It never loses.

ttt-analyze examples/tictactoe.py:minimax
"""

from __future__ import annotations

from functools import lru_cache

ROWS = [(0, 1, 2), (3, 4, 5), (6, 7, 8)]
LINES = [*ROWS, *zip(*ROWS), (0, 4, 8), (2, 4, 6)]


def minimax(board: list[list[str | None]]) -> tuple[int, int]:
    """The best row and column for whoever is to move."""
    cells = "".join(mark or "." for row in board for mark in row)
    free = [index for index in range(9) if cells[index] == "."]
    return divmod(max(free, key=lambda index: worth(cells, index)), 3)


@lru_cache(maxsize=None)
def worth(cells: str, index: int) -> int:
    """Above 0 if the move wins, and higher the sooner it does."""
    mark = "X" if cells.count(".") % 2 else "O"
    after = cells[:index] + mark + cells[index + 1 :]
    if any(all(after[cell] == mark for cell in line) for line in LINES):
        return 1 + after.count(".")
    return -max((worth(after, reply) for reply in range(9) if after[reply] == "."), default=0)

"""The board in the bot's own terms, for the expression after the colon."""

from __future__ import annotations

import builtins
from collections.abc import Mapping
from typing import Any


class Boards:
    """The board that is being asked about, and the cells as they were last laid out."""

    def __init__(self) -> None:
        self.board, self.width = "", 1
        self.laid: list[object] = []

    def install(self) -> None:
        """As built-ins, these give way to the file's own names."""
        vars(builtins).update(cells_as=cells_as, grid_as=grid_as, as_buttons=as_buttons, changed_cell=changed_cell)

    def ask_about(self, board: str, width: int) -> None:
        self.board, self.width, self.laid = board, width, []


boards = Boards()


def cells_as(x: object, o: object, empty: Any) -> list[object]:
    """`empty` may be a function of the cell's index."""
    blank = empty if callable(empty) else lambda _: empty
    boards.laid = [{"X": x, "O": o}[symbol] if symbol != "." else blank(at) for at, symbol in enumerate(boards.board)]
    return list(boards.laid)


def grid_as(x: object, o: object, empty: object) -> list[list[object]]:
    cells = cells_as(x, o, empty)
    return [cells[start : start + boards.width] for start in range(0, len(cells), boards.width)]


class Button:
    """A tkinter button that keeps its options."""

    def __init__(self, text: object) -> None:
        self.options = {"text": text, "state": "normal" if not str(text).strip() else "disabled"}

    def __getitem__(self, name: str) -> object:
        return self.options[name]

    def __setitem__(self, name: str, value: object) -> None:
        self.options[name] = value

    def configure(self, **options: object) -> None:
        self.options.update(options)

    cget, config = __getitem__, configure

    def update(self) -> None:
        pass


def as_buttons(board: object) -> object:
    """The same lists, with each cell as the text of a button."""
    return [as_buttons(item) for item in board] if isinstance(board, list) else Button(board)


def changed_cell(board: object) -> int:
    """The one cell in which `board` differs from what `cells_as` or `grid_as` gave. Unused items may come first."""
    if not boards.laid:
        raise ValueError("changed_cell needs a board that cells_as or grid_as has laid out")
    cells = flattened(list(board) if isinstance(board, str) else board)[-len(boards.laid) :]
    changed = [at for at, (before, after) in enumerate(zip(boards.laid, cells)) if before != after]
    if len(changed) != 1:
        raise ValueError(f"it changed {len(changed)} cells of its board, where a move changes one")
    return changed[0]


def flattened(value: Any) -> list[object]:
    if isinstance(value, Button):
        return [value["text"]]
    if isinstance(value, Mapping):
        value = list(value.values())
    elif hasattr(type(value), "tolist"):
        value = value.tolist()
    return [cell for item in value for cell in flattened(item)] if isinstance(value, (list, tuple)) else [value]

"""Answering requests, each with every value that the expression may have."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Callable

from ttt_dice import Dice
from ttt_expression import compile_expression
from ttt_messages import describe, give_up, send
from ttt_numpy import SharedGenerator
from ttt_source import EmptyInput, Loader, load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_VALUES = 64


def plain(value: Any, depth: int = 0) -> object:
    """As much of a value as could be a move, in JSON's terms."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, (list, tuple)):
        return [plain(item, depth + 1) for item in value[:17]] if depth < 2 else None
    if isinstance(value, (int, float)) and abs(value) < 1e15:
        return value
    return value[:40].encode(errors="replace").decode() if isinstance(value, str) else None


def answer(expression: Callable[..., object], dice: Dice, numpy: SharedGenerator, board: str, mark: str) -> None:
    width = int(os.environ["TTT_SIZE"].split("x")[0])
    values: dict[str, object] = {}
    crashes: list[str] = []

    def call() -> None:
        marks = [None if symbol == "." else symbol for symbol in board]
        grid = [marks[start : start + width] for start in range(0, len(marks), width)]
        try:
            value = expression(board, list(board.replace(".", " ")), grid, mark)
            value = value(grid) if callable(value) else value
            move = plain(value)
            if len(values) == MAX_VALUES:
                dice.notice(f"it gives {MAX_VALUES} or more different answers in one position")
            elif (key := json.dumps(move)) not in values:
                values[key] = {"value": move, "text": repr(value)[:100]}
        except BaseException as error:
            sys.settrace(None)
            crashes[:] = crashes or [describe(error)]

    dice.explore(call)
    chance = dice.chance or Loader.chance or numpy.chance()
    send("reply", {"values": list(values.values()), "crash": next(iter(crashes), None), "chance": chance})


def main() -> None:
    path, source = os.path.abspath(sys.argv[1]), sys.argv[2]
    requests = os.fdopen(os.dup(0))
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    sys.stdin = EmptyInput()
    dice, numpy = Dice(), SharedGenerator()
    dice.install()
    numpy.install()
    try:
        module = load(path)
    except BaseException as error:
        give_up("fatal", f"it fails to load:\n{describe(error)}")
    try:
        expression = compile_expression(source, module)
    except SyntaxError as error:
        give_up("fatal", f"the expression after the colon is not Python:\n{describe(error)}")

    skipped = [f"{', '.join(Loader.skipped[:3])} was skipped as part of its game loop"] if Loader.skipped else []
    facts = {"interpreter": sys.executable or "", "uses_hashes": Loader.uses_hashes, "skipped": skipped}
    send("loaded", {**facts, "chance": dice.chance})
    for request in requests:
        answer(expression, dice, numpy, *request.split())
    os._exit(0)

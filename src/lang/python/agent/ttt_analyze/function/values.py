"""As much of a bot's answer as could be a move, in JSON's terms."""

from __future__ import annotations

import enum
import numbers
from collections.abc import Mapping
from itertools import islice
from typing import Any

from ttt_analyze.files import printable

MAX_ITEMS, MAX_DEPTH, MAX_TEXT = 17, 2, 40


def plain(value: Any, depth: int = 0) -> object:
    if type(value) is int:
        return number(value)
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, enum.Enum):
        return plain(value.value, depth)
    if hasattr(type(value), "tolist"):
        value = value.tolist()
    if isinstance(value, str):
        return printable(value[:MAX_TEXT])
    if isinstance(value, (int, float, numbers.Real)):
        return number(value)
    if isinstance(value, (list, tuple)) and not is_record(value):
        return [plain(item, depth + 1) for item in value[:MAX_ITEMS]] if depth < MAX_DEPTH else None
    # An object's entry may be a whole board, so only objects inside others use up depth.
    entries = islice(entries_of(value).items(), MAX_ITEMS) if depth < MAX_DEPTH else ()
    return {key_text(key): plain(item, depth + (not is_board(item))) for key, item in entries} or None


def number(value: Any) -> float | None:
    read = int.__int__(value) if isinstance(value, int) else float(value)
    return read if abs(read) < 1e15 else None


def is_board(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(row, list) for row in value)


def is_record(value: Any) -> bool:
    """Whether it is a named tuple, other than a plain pair of whole numbers."""
    return hasattr(value, "_fields") and not (len(value) == 2 and all(hasattr(item, "__index__") for item in value))


def entries_of(value: Any) -> Mapping[Any, object]:
    if isinstance(value, Mapping):
        return value
    if isinstance(value, tuple):
        return dict(zip(getattr(value, "_fields", ()), value))
    slots = [name for kind in type(value).__mro__ for name in getattr(kind, "__slots__", ())]
    public = (name for name in [*getattr(value, "__dict__", ()), *slots] if not name.startswith("_"))
    return {name: getattr(value, name, None) for name in public}


def key_text(key: object) -> str:
    parts = key if isinstance(key, tuple) else (key,)
    return ",".join(str(plain(part, MAX_DEPTH)) for part in parts)[:MAX_TEXT]


def text(value: object) -> str:
    try:
        return printable(repr(value)[:100])
    except Exception:
        return f"<{type(value).__name__}>"

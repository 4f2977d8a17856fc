"""A value as ttt-analyze needs to see it to find the call: its parts, and the text of its functions."""

from __future__ import annotations

import enum
import inspect
import math
import numbers
from collections.abc import Mapping
from types import ModuleType
from typing import Any

from ttt_analyze.files import modules, printable, sources
from ttt_analyze.function.values import entries_of

MAX_ITEMS, MAX_DEPTH, MAX_TEXT = 17, 5, 40
OPAQUE = {"opaque": None}


class Scope:
    """The names that an expression sees."""

    names: Mapping[str, object] = {}


def inventory(module: ModuleType) -> list[tuple[str, object]]:
    """The module's names, and the enumerations of the user's other files, whose members may be on its boards."""
    Scope.names = vars(module)
    values = [value for other in modules for value in vars(other).values()]
    enumerations = {path_to(kind): kind for kind in values if isinstance(kind, enum.EnumMeta) and is_users(kind)}
    others = [(path, shown(kind)) for path, kind in enumerations.items() if path not in Scope.names]
    return fields(Scope.names, 0) + others


def path_to(kind: type) -> str:
    if Scope.names.get(kind.__name__) is kind:
        return kind.__name__
    return f'__import__("sys").modules["{kind.__module__}"].{kind.__name__}'


def shown(value: Any, depth: int = 0) -> object:
    kind = type(value)
    if depth > MAX_DEPTH:
        return OPAQUE
    if isinstance(value, enum.Enum):
        return {"member": f"{path_to(kind)}.{value.name}"}
    if value is None or kind is bool:
        return value
    if isinstance(value, str):
        return printable(value[:MAX_TEXT])
    if isinstance(value, numbers.Real):
        real = float(value)
        return (int(real) if real.is_integer() else real) if math.isfinite(real) and abs(real) < 1e15 else OPAQUE
    if hasattr(kind, "tolist"):
        return {"array": shown(value.tolist(), depth)} if getattr(value, "size", 0) <= MAX_ITEMS else OPAQUE
    if isinstance(value, (list, tuple)):
        return {"list": [shown(item, depth + 1) for item in value]} if len(value) <= MAX_ITEMS else OPAQUE
    if isinstance(value, Mapping):
        entries = value.items() if len(value) <= MAX_ITEMS else ()
        return {"entries": [[printable(repr(key)), shown(item, depth + 1)] for key, item in entries]}
    return users_own(value, depth)


def users_own(value: Any, depth: int) -> object:
    """A function, class, module or instance, if the user's files define it."""
    if isinstance(value, ModuleType):
        return {"object": fields(vars(value), depth + 2)} if value in modules else OPAQUE
    if isinstance(value, type):
        return a_class(value, depth) if is_users(value) else OPAQUE
    if is_users(type(value)):
        # A board is often a private attribute, which `entries_of` leaves out.
        members = {**members_of(type(value)), **getattr(value, "__dict__", {}), **entries_of(value)}
        return {"object": fields(members, depth + 2)}
    text = text_of(value)
    return {"function": text} if text else OPAQUE


def a_class(kind: type, depth: int) -> object:
    members = members_of(kind)
    methods = {name: member for name, member in members.items() if inspect.isfunction(member)}
    shared = {name: member for name, member in members.items() if name not in methods}
    constructor = text_of(members.get("__init__")) or ""
    return {"class": {"constructor": constructor, "methods": fields(methods, 0), "fields": fields(shared, depth + 2)}}


def is_users(kind: type) -> bool:
    return any(kind.__module__ == module.__name__ for module in modules)


def members_of(kind: type) -> dict[str, object]:
    members = {name: member for base in reversed(kind.__mro__) if is_users(base) for name, member in vars(base).items()}
    return {**members, **getattr(kind, "_member_map_", {})}


def fields(named: Mapping[str, object], depth: int) -> list[tuple[str, object]]:
    return [(name, shown(value, depth)) for name, value in list(named.items()) if not name.startswith("__")]


def text_of(function: Any) -> str | None:
    if not callable(function) and not isinstance(function, (staticmethod, classmethod)):
        return None
    code = getattr(inspect.unwrap(getattr(function, "__func__", function)), "__code__", None)
    if code is None or code.co_filename not in sources:
        return None
    lines = sources[code.co_filename].splitlines(keepends=True)
    return printable("".join(inspect.getblock(lines[code.co_firstlineno - 1 :])))

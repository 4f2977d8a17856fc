"""Holding each use that the bot's own code makes of a library against the list of what is safe.

An import is no use. So each place that reads an imported name gets a hook, which judges by what the name then holds,
and is passed over once it has found that safe.
"""

from __future__ import annotations

import ast
import builtins
import os
import re
import sys
from collections.abc import Collection, Iterable
from pathlib import Path, PurePath
from types import ModuleType
from typing import Any, NamedTuple

from ttt_analyze.chance.dice import dice
from ttt_analyze.code import DEFINITIONS, Code, call_of, hook, is_read
from ttt_analyze.files import is_library, modules
from ttt_analyze.watch.safe import PATH_MEMBERS, is_listed, is_safe, is_whole

# All that a clock of pygame's can do is to pause, and to tell the time.
CLOCK_MEMBERS = {"tick", "tick_busy_loop", "get_time", "get_rawtime", "get_fps"}
UNLISTED_MEMBERS = CLOCK_MEMBERS | {name for name in dir(Path) if name[0] != "_"} - PATH_MEMBERS

RUNNERS = {"eval", "exec"}
# With one of these, the code in a string may reach what we would have to watch.
REACHING = {*RUNNERS, "import", "__import__", "hash", "id", "set", "frozenset", "{"}


class Site(NamedTuple):
    """A place that reads a name, and then each of `steps` from it."""

    place: str
    steps: list[str]


sites: list[Site] = []
# For each site, whether it is still to be found safe.
is_due: list[bool] = []
vars(builtins)["_ttt_is_due"] = is_due

# What the bot has imported from a library by name and is not safe, by its `id`.
unlisted: dict[int, tuple[object, str]] = {}
imported_names: set[str] = set()


def doubt(what: str, place: str = "") -> None:
    dice.distrust(f"it uses `{what}`, which may depend on more than the moves", place)


def is_own(module: ModuleType) -> bool:
    """A folder with no `__init__.py` is a package too."""
    folders = [] if getattr(module, "__file__", None) else vars(module).get("__path__", [])
    return module in modules or any(not is_library(folder) for folder in folders)


def note_import(module: ModuleType, taken: Iterable[str]) -> None:
    for name in vars(module).get("__all__", vars(module)) if "*" in taken else taken:
        value = vars(module).get(name) if "*" in taken else getattr(module, name, None)
        if not is_own(module) and not is_safe(module, name, value) and not isinstance(value, ModuleType):
            unlisted[id(value)] = value, f"{module.__name__}.{name}"


def unlisted_in(value: Any, steps: list[str]) -> str | None:
    """The dotted name of what `steps` lead to from `value`, unless that is safe."""
    if not issubclass(type(value), ModuleType):
        return ".".join([unlisted[id(value)][1], *steps]) if id(value) in unlisted else None
    if not steps:
        # Once a module is handed on, we cannot see what is taken from it.
        return None if is_own(value) or is_whole(value.__name__) else value.__name__
    member = getattr(value, steps[0], None)
    if member is sys.modules and len(steps) > 1:
        return unlisted_in(member.get(steps[1]), steps[2:])
    if is_own(value) or issubclass(type(member), ModuleType):
        return unlisted_in(member, steps[1:])
    name = "os.path" if value is os.path else value.__name__
    return None if is_safe(value, steps[0], member) else ".".join([name, *steps])


@hook
def use(value: object, site: int) -> object:
    place, steps = sites[site]
    if name := unlisted_in(value, steps):
        doubt(name, place)
    else:
        is_due[site] = False
    return value


@hook
def use_member(owner: object, member: str, place: str) -> object:
    kind = owner if isinstance(owner, type) else type(owner)
    if issubclass(kind, PurePath) or (kind.__name__ == "Clock" and kind.__module__.startswith("pygame")):
        doubt(f"{'Path' if issubclass(kind, PurePath) else 'Clock'}.{member}", place)
    return owner


@hook
def use_text(text: object, runner: str, place: str) -> object:
    """Code in a string has no hooks, so it may do no more than `eval(input())` does."""
    words = set(re.findall(r"\w+|{", text)) if isinstance(text, str) else REACHING
    if words & (REACHING | imported_names):
        doubt(runner, place)
    return text


def on_unpickling(module: str, name: str) -> None:
    """An object from a pickle brings its library along, with no import."""
    home = sys.modules.get(module)
    is_users = is_own(home) if home else os.path.exists(os.path.join(sys.path[0], *module.split(".")) + ".py")
    if not is_users and not is_listed(module, name):
        doubt(f"{module}.{name}")


def text_of(node: Any) -> str | None:
    node = node.value if type(node).__name__ == "Index" else node  # Python 3.8 has one around each subscript.
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def steps_from(node: ast.AST, code: Code) -> list[str]:
    parent, step = code.parent(node), None
    if isinstance(parent, ast.Attribute):
        step = parent.attr
    elif isinstance(parent, ast.Subscript) and getattr(node, "attr", "") == "modules":
        step = text_of(parent.slice)
    elif isinstance(parent, ast.Call) and code.is_builtin(parent.func, ("getattr", "hasattr", "setattr")):
        step = text_of(parent.args[1]) if parent.args[1:] else None
    return [step, *steps_from(parent, code)] if step else []


def add_site(node: ast.AST, code: Code) -> ast.expr:
    sites.append(Site(code.place(node), steps_from(node, code)))
    is_due.append(True)
    return ast.Constant(len(sites) - 1)


def watch_name(name: ast.Name, code: Code) -> None:
    site = add_site(name, code)
    due: Any = ast.parse(f"_ttt_is_due[{len(sites) - 1}]", mode="eval").body
    for part in ast.walk(due):
        ast.copy_location(part, name)
    code.change(name, lambda read: ast.IfExp(due, call_of(use, ast.Name(name.id, ast.Load()), site), read))


def foreign_names(code: Code) -> set[str]:
    """Those that may stand for something that is not wholly safe."""
    foreign = {name for name, origins in code.imports.items() if not all(map(is_whole, origins))}
    if not all(map(is_whole, code.stars)):
        defined = {node.name for node in code.nodes if isinstance(node, DEFINITIONS) and not any(code.scopes(node))}
        foreign |= code.variables.keys() - defined - vars(builtins).keys()
    return foreign


def watch(code: Code, excused: Collection[ast.AST]) -> None:
    foreign = foreign_names(code)
    imported_names.update(name for name in foreign if name in code.imports or (code.imports and name not in code.bound))
    for node in code.inside_out():
        if node in excused or not is_read(node):
            continue
        parent, place = code.parent(node), ast.Constant(code.place(node))
        is_called = code.field(node) == "func"
        if isinstance(node, ast.Name) and node.id in foreign:
            if node.id in code.imports or not code.owner(node):
                watch_name(node, code)
        elif code.is_builtin(node, {"__import__"}) and is_called:
            code.pass_through(parent, use, add_site(parent, code))
        elif isinstance(node, ast.Name) and code.is_builtin(node, {*RUNNERS, "__import__"}):
            text = parent.args[0] if is_called and parent.args and not isinstance(parent.args[0], ast.Starred) else node
            code.pass_through(text, use_text, ast.Constant(node.id), place)
        elif isinstance(node, ast.Attribute) and node.attr in UNLISTED_MEMBERS:
            is_pause = node.attr in CLOCK_MEMBERS and is_called and isinstance(code.parent(parent), ast.Expr)
            if not is_pause:
                code.pass_through(node.value, use_member, ast.Constant(node.attr), place)

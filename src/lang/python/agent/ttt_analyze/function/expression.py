"""The expression after the colon, as a function among the file's names."""

from __future__ import annotations

import ast
import builtins
from collections.abc import Awaitable, Iterator
from types import ModuleType
from typing import Any

from ttt_analyze.code import names
from ttt_analyze.function.boards import boards
from ttt_analyze.function.loader import skipped_names
from ttt_analyze.loading import prepare
from ttt_analyze.messages import give_up
from ttt_analyze.state.caches import caches, changed_in

GIVEN = ("board", "cells", "grid", "mark")
TAKES_STAR_ARGUMENTS = 4
UNSET = object()


class Expression:
    """Each statement is a function of the given names. Once a name is assigned, it means the file's global."""

    def __init__(self, source: str, module: ModuleType) -> None:
        self.globals = vars(module)
        tree = ast.parse(source.strip(), "the expression")
        # What each call sets before it can be read is no memory, so it is put back afterwards.
        self.scratch = {name: self.globals.get(name, UNSET) for name in self.overwritten(tree)}
        caches.changing.update(assigned_in(tree), changed_in(tree))
        given = [name for name in GIVEN if not self.means_own(name, tree)]
        prepare(tree, "<expression>")
        self.steps = []
        for statement in tree.body:
            self.steps.append((self.compile(statement, given), given))
            given = [name for name in given if name not in assigned_in(statement)]

    def means_own(self, name: str, tree: ast.Module) -> bool:
        """As in `board[:] = cells` or `board.best()`: what the given value cannot do is meant for the file's own."""
        if name not in self.globals or name in assigned_in(tree):
            return False
        kind = str if name in ("board", "mark") else list
        for node in ast.walk(tree):
            if isinstance(node, (ast.Attribute, ast.Subscript)) and getattr(node.value, "id", None) == name:
                if not hasattr(kind, getattr(node, "attr", "__setitem__" if is_stored(node) else "__getitem__")):
                    return True
        return False

    def overwritten(self, tree: ast.Module) -> Iterator[str]:
        read: set[str] = set()
        for statement in tree.body:
            read |= {node.id for node in ast.walk(statement) if isinstance(node, ast.Name) and not is_stored(node)}
            file_may_have_run = any(name in self.globals for name in read.difference(GIVEN))
            if isinstance(statement, ast.Assign):
                fresh = assigned_in(statement) - read.difference(GIVEN)
                yield from (name for name in fresh if not (file_may_have_run and name in names))

    def compile(self, statement: ast.stmt, given: list[str]) -> Any:
        assigned = assigned_in(statement)
        awaits = any(isinstance(node, ast.Await) for node in ast.walk(statement))
        tree = ast.parse(f"{'async ' * awaits}def expression({', '.join(given)}): pass")
        function: Any = tree.body[0]
        declarations = [ast.Global([name]) for name in assigned.difference(given)]
        exports = [ast.parse(f"globals()['{name}'] = {name}").body[0] for name in assigned.intersection(given)]
        body = ast.Return(statement.value) if isinstance(statement, ast.Expr) else statement
        function.body = [*declarations, body, *exports]
        made: dict[str, object] = {}
        exec(compile(ast.fix_missing_locations(tree), "<expression>", "exec", dont_inherit=True), self.globals, made)
        return made["expression"]

    def value(self, board: str, mark: str, width: int) -> object:
        boards.ask_about(board, width)
        marks = [None if symbol == "." else symbol for symbol in board]
        grid = [marks[start : start + width] for start in range(0, len(marks), width)]
        values = {"board": board, "cells": list(board.replace(".", " ")), "grid": grid, "mark": mark}
        value: Any = None
        try:
            for step, given in self.steps:
                value = awaited(step(*[values[name] for name in given]))
            return awaited(value(grid)) if callable(value) else value
        finally:
            for name, before in self.scratch.items():
                self.globals[name] = before
                if before is UNSET:
                    del self.globals[name]


def awaited(value: Any) -> Any:
    if not hasattr(type(value), "__await__"):
        return value
    import asyncio

    async def wait(awaitable: Awaitable[object]) -> object:
        return await awaitable

    return awaited(asyncio.run(wait(value)))


def is_stored(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Store)


def assigned_in(node: ast.AST) -> set[str]:
    """The names that a statement binds, outside its comprehensions and functions."""
    if isinstance(node, ast.Name):
        return {node.id} if is_stored(node) else set()
    if isinstance(node, ast.alias):
        return {node.asname or node.name.partition(".")[0]}
    if isinstance(node, (ast.comprehension, ast.Lambda)):
        return set()
    return {name for child in ast.iter_child_nodes(node) for name in assigned_in(child)}


def check(source: str, module: ModuleType) -> None:
    """Gives up on an expression that cannot work in any position."""
    check_names(ast.parse(source.strip(), "the expression"), module)
    check_arguments(source, vars(module).get(source))


def check_names(tree: ast.Module, module: ModuleType) -> None:
    nodes = list(ast.walk(tree))
    used = [node for node in nodes if isinstance(node, ast.Name)]
    known = {*GIVEN, *vars(module), *vars(builtins), *assigned_in(tree)}
    known |= {node.id for node in used if is_stored(node)}
    known |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    unknown = [node.id for node in used if node.id not in known] if tree.body else [""]
    if unknown:
        refuse_if_skipped(unknown[0])
        own = [name for name, value in vars(module).items() if getattr(value, "__module__", None) == module.__name__]
        give_up("unknown", {"name": unknown[0], "functions": own[:40]})


def refuse_if_skipped(name: str) -> None:
    if name in skipped_names:
        cause = f"`{name}` is set by a line that was skipped as part of its game loop"
        give_up("failed", f"{cause}; set it after the colon, as in `{name} = ...; move(board)`")


def check_arguments(name: str, function: Any) -> None:
    code = getattr(function, "__code__", None)
    if code and not hasattr(function, "__self__") and not code.co_flags & TAKES_STAR_ARGUMENTS:
        takes = code.co_varnames[: code.co_argcount]
        if not len(takes) - len(function.__defaults__ or ()) <= 1 <= len(takes):
            advice = "write the whole call after the colon, with board, cells, grid or mark"
            give_up("failed", f"a bare name means {name}(grid), but it is {name}({', '.join(takes)}); {advice}")

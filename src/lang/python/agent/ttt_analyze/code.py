"""A piece of the user's code: what its names stand for, and how our hooks get into it."""

from __future__ import annotations

import ast
import builtins
import os
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from typing import Any, TypeVar

Hook = TypeVar("Hook", bound="Callable[..., object]")

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef)
# Fields that hold types, where a call of ours would be out of place.
TYPE_FIELDS = {"annotation", "returns", "pattern"}

# Every name, attribute and imported package in the user's code.
names: set[str] = set()


def names_in(tree: ast.AST) -> set[str]:
    fields = (getattr(node, field, None) for node in ast.walk(tree) for field in ("id", "attr", "module", "name"))
    return {name.partition(".")[0] for name in fields if isinstance(name, str)}


def name_of(node: ast.AST | None) -> str:
    """That of a variable or an attribute."""
    return getattr(node, "id", None) or getattr(node, "attr", "")


def called_name(node: ast.AST) -> str:
    return name_of(node.func) if isinstance(node, ast.Call) else ""


def is_read(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Load)


def stored_in(statement: ast.stmt) -> set[str]:
    return {node.id for node in ast.walk(statement) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}


def hook(function: Hook) -> Hook:
    """Lets the user's code call it."""
    setattr(builtins, f"_ttt_{function.__name__}", function)
    return function


def call_of(function: Callable[..., object], *arguments: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(f"_ttt_{function.__name__}", ast.Load()), list(arguments), [])


class Code:
    """`path` is in angle brackets for what is no file, and runs among a file's names."""

    def __init__(self, tree: ast.Module, path: str) -> None:
        self.path = path
        self.nodes: list[ast.AST] = [tree]
        # Each node's parent, the field that holds it, and its index if that is a list.
        self.slots: dict[ast.AST, tuple[Any, str, int | None]] = {}
        self.variables: dict[str, list[ast.Name]] = defaultdict(list)
        # The dotted name of what is imported under each name, and the modules of which everything is.
        self.imports: dict[str, set[str]] = defaultdict(set)
        self.stars = ["."] if path.startswith("<") else []
        # The names that are bound other than by an import.
        self.bound: set[str] = set()
        # Those that some function declares `global` or `nonlocal`.
        self.declared: set[str] = set()
        self.locals: dict[ast.AST | None, set[str]] = defaultdict(set)
        self.changes: list[tuple[ast.AST, Callable[[Any], ast.expr]]] = []
        for node in self.nodes:
            self.note(node)
            for field, value in ast.iter_fields(node):
                for index, child in enumerate(value) if isinstance(value, list) else [(None, value)]:
                    if (
                        isinstance(child, ast.AST)
                        and not isinstance(child, ast.expr_context)
                        and field not in TYPE_FIELDS
                    ):
                        self.slots[child] = node, field, index
                        self.nodes.append(child)

    def note(self, node: ast.AST) -> None:
        if isinstance(node, ast.Name):
            self.variables[node.id].append(node)
            self.bound.update(() if is_read(node) else [node.id])
        elif isinstance(node, (*DEFINITIONS, ast.arg)):
            self.bound.add(node.arg if isinstance(node, ast.arg) else node.name)
        elif isinstance(node, (ast.Global, ast.Nonlocal)):
            self.declared.update(node.names)
        elif isinstance(node, ast.Import):
            for alias in node.names:
                package = alias.name.partition(".")[0]
                self.imports[alias.asname or package].add(alias.name if alias.asname else package)
        elif isinstance(node, ast.ImportFrom):
            module = "." * node.level + (node.module or "")
            for alias in node.names:
                if alias.name == "*":
                    self.stars.append(module)
                else:
                    self.imports[alias.asname or alias.name].add(f"{module}.{alias.name}")

    def inside_out(self) -> list[ast.AST]:
        """The order in which to change nodes, so that what is done with a value goes around what makes it."""
        return self.nodes[:0:-1]

    def parent(self, node: ast.AST) -> Any:
        return self.slots[node][0]

    def field(self, node: ast.AST) -> str:
        return self.slots[node][1]

    def place(self, node: Any) -> str:
        return f"{os.path.basename(self.path)}, line {node.lineno}"

    def is_builtin(self, node: ast.AST, among: Collection[str]) -> bool:
        name = node.id if isinstance(node, ast.Name) else ""
        return name in among and name not in self.bound and name not in self.imports

    def dotted(self, node: ast.AST) -> str:
        """As `time.time`, if it can be nothing but that import."""
        if isinstance(node, ast.Attribute):
            owner = self.dotted(node.value)
            return owner and f"{owner}.{node.attr}"
        origins = self.imports.get(node.id, ()) if isinstance(node, ast.Name) and node.id not in self.bound else ()
        return min(origins) if len(origins) == 1 else ""

    def scopes(self, node: ast.AST) -> Iterator[ast.AST]:
        """The functions and classes in whose bodies it stands, innermost first."""
        while node in self.slots:
            node, field, _ = self.slots[node]
            if field == "body" and isinstance(node, DEFINITIONS):
                yield node

    def owner(self, name: ast.Name) -> ast.AST | None:
        """The function whose own variable it certainly is."""
        for function in self.scopes(name):
            if isinstance(function, FUNCTIONS) and name.id in self.locals_of(function):
                return None if name.id in self.declared else function
        return None

    def locals_of(self, function: ast.AST) -> set[str]:
        if not self.locals:
            for node in self.nodes:
                if isinstance(node, ast.arg):
                    self.locals[self.parent(self.parent(node))].add(node.arg)
                elif isinstance(node, ast.Name) and not is_read(node) and not self.counts_in_comprehension(node):
                    self.locals[next(self.scopes(node), None)].add(node.id)
        return self.locals[function]

    def counts_in_comprehension(self, target: ast.AST) -> bool:
        parent = self.parent(target)
        is_part = isinstance(parent, (ast.Tuple, ast.List, ast.Starred))
        return self.counts_in_comprehension(parent) if is_part else isinstance(parent, ast.comprehension)

    def change(self, node: ast.AST, into: Callable[[Any], ast.expr]) -> None:
        """Takes effect with `apply`, so that all who read the tree see it as it was written."""
        self.changes.append((node, into))

    def pass_through(self, node: ast.AST, function: Callable[..., object], *more: ast.expr) -> None:
        self.change(node, lambda value: call_of(function, value, *more))

    def apply(self) -> None:
        for node, into in self.changes:
            parent, field, index = self.slots[node]
            if index is None:
                setattr(parent, field, located(into(getattr(parent, field)), node))
            else:
                getattr(parent, field)[index] = located(into(getattr(parent, field)[index]), node)


def located(new: ast.AST, like: ast.AST) -> ast.AST:
    if not hasattr(new, "lineno"):
        ast.copy_location(new, like)
        for child in ast.iter_child_nodes(new):
            located(child, like)
    return new

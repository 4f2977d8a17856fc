"""Telling whether the bot's choice could hang on the hash seed, from what its sets hold.

The user's code is rewritten to show us whatever goes into a set. Numbers, and tuples of them, lie in the same order
in every process. Strings, None and most objects do not.
"""

from __future__ import annotations

import ast
import builtins
import sys
from collections.abc import Callable, Iterable
from typing import Any

SET_TYPES = {"set", "frozenset"}
FILLING_METHODS = {"add", "update", "union", "symmetric_difference", "symmetric_difference_update"}
SET_OPERATORS = (ast.BitAnd, ast.BitOr, ast.BitXor, ast.Sub)
# These do not show the order of their argument, or never call it.
BLIND_FUNCTIONS = {"len", "bool", "sorted", "min", "max", "isinstance", "defaultdict", "field"}
# Fields that hold types, where a call of ours would be out of place.
TYPE_FIELDS = {"annotation", "returns", "pattern"}

MAX_REMEMBERED = 10_000
steady_members: set[object] = set()


class Findings:
    makes_sets = False
    # Something unsteady was passed to a method `add`, which may be a set's.
    added_unsteady = False
    order_may_vary = False


def order_matters() -> bool:
    return Findings.order_may_vary or (Findings.makes_sets and Findings.added_unsteady)


def is_steady(member: Any) -> bool:
    hashing: object = type(member).__hash__
    if hashing in (tuple.__hash__, frozenset.__hash__):
        return all(map(is_steady, member))
    is_numpy_integer = type(member).__module__ == "numpy" and hasattr(member, "__index__")
    return hashing in (int.__hash__, float.__hash__) or is_numpy_integer


def remember_if_steady(member: object) -> bool:
    steady = type(member).__hash__ is not None and is_steady(member)
    if steady and len(steady_members) < MAX_REMEMBERED:
        steady_members.add(member)
    return steady


def see_members(members: Iterable[object]) -> None:
    if not Findings.order_may_vary and not steady_members.issuperset(members):
        Findings.order_may_vary = not all(map(remember_if_steady, members))


def see_set(made: object) -> object:
    if isinstance(made, (set, frozenset)):
        see_members(made)
    return made


def see_added(member: object) -> object:
    try:
        if not Findings.added_unsteady and member not in steady_members:
            Findings.added_unsteady = not remember_if_steady(member)
    except TypeError:
        pass  # It cannot be hashed, so this `add` is no set's.
    return member


def see_method(method: Callable[..., object]) -> object:
    owner = getattr(method, "__self__", None)
    if not isinstance(owner, (set, frozenset)) and getattr(method, "__objclass__", None) not in (set, frozenset):
        return method

    def fill(*arguments: object) -> object:
        result = method(*arguments)
        see_set(arguments[0] if owner is None else owner)
        return see_set(result)

    return fill


def see_builtin(value: object) -> object:
    """For `hash` and `id`, and for a set type that is passed on to where we cannot see its sets."""
    if value is hash or value is id or value is set or value is frozenset:
        Findings.order_may_vary = True
    return value


def install() -> None:
    for hook in (see_set, see_added, see_method, see_builtin):
        setattr(builtins, f"_ttt_{hook.__name__}", hook)


def through(hook: Callable[[Any], object], node: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Call(ast.Name(f"_ttt_{hook.__name__}", ast.Load()), [node], []), node)


def called_name(node: ast.AST) -> str:
    function = node.func if isinstance(node, ast.Call) else None
    return getattr(function, "id", None) or getattr(function, "attr", "")


class Rewriter:
    def __init__(self, tree: ast.AST) -> None:
        self.views: set[str] = set()
        for node in ast.walk(tree):
            if isinstance(node, ast.Assign) and self.is_view(node.value):
                self.views.update(getattr(target, "id", None) or getattr(target, "attr", "") for target in node.targets)
            if isinstance(node, (ast.Set, ast.SetComp)) or getattr(node, "id", "") in SET_TYPES:
                Findings.makes_sets = True

    def is_view(self, node: ast.expr) -> bool:
        name = getattr(node, "id", None) or getattr(node, "attr", None)
        return called_name(node) in ("keys", "items") or name in self.views

    def rewrite(self, node: Any, blind: bool = False) -> Any:
        """With `blind`, the node's value goes where its order cannot show."""
        if not isinstance(node, ast.AST):
            return node
        if isinstance(node, ast.Call) and called_name(node) == "add" and isinstance(node.func, ast.Attribute):
            return self.rewrite_add(node, node.func)
        for field, value in ast.iter_fields(node):
            if field not in TYPE_FIELDS:
                hides = self.hides_order(node, field, blind)
                many = isinstance(value, list)
                setattr(node, field, [self.rewrite(it, hides) for it in value] if many else self.rewrite(value, hides))
        return node if blind else self.watched(node)

    def rewrite_add(self, call: ast.Call, method: ast.Attribute) -> ast.Call:
        """Searches add to sets all the time, so the usual form takes the cheapest hook."""
        is_usual = len(call.args) == 1 and not isinstance(call.args[0], ast.Starred)
        call.args = [self.rewrite(argument) for argument in call.args]
        call.keywords = [self.rewrite(keyword) for keyword in call.keywords]
        call.func = self.rewrite(method, blind=is_usual)
        if is_usual:
            call.args = [through(see_added, call.args[0])]
        return call

    def hides_order(self, parent: ast.AST, field: str, blind: bool) -> bool:
        if isinstance(parent, ast.Call):
            if field == "func":
                return isinstance(parent.func, ast.Name) and parent.func.id in SET_TYPES
            has_key = any(keyword.arg == "key" for keyword in parent.keywords)
            return called_name(parent) in BLIND_FUNCTIONS and not has_key
        if isinstance(parent, (ast.Attribute, ast.Subscript)):
            return getattr(parent.value, "id", "") in SET_TYPES
        return isinstance(parent, ast.Compare) or (blind and isinstance(parent, (ast.BinOp, ast.keyword)))

    def watched(self, node: ast.AST) -> ast.AST:
        is_read = isinstance(getattr(node, "ctx", None), ast.Load)
        if isinstance(node, ast.Name) and is_read and node.id in {*SET_TYPES, "hash", "id"}:
            return through(see_builtin, node)
        if isinstance(node, ast.Attribute) and is_read and node.attr in FILLING_METHODS:
            return through(see_method, node)
        if isinstance(node, ast.Attribute) and is_read and node.attr == "__hash__":
            Findings.order_may_vary = True
        if isinstance(node, (ast.Set, ast.SetComp)):
            return through(see_set, node)
        if isinstance(node, ast.Call) and called_name(node) in SET_TYPES and node.args:
            return through(see_set, node)
        if isinstance(node, ast.BinOp) and isinstance(node.op, SET_OPERATORS):
            return through(see_set, node) if self.is_view(node.left) or self.is_view(node.right) else node
        if isinstance(node, ast.AugAssign) and isinstance(node.op, SET_OPERATORS) and self.is_view(node.value):
            Findings.order_may_vary = True
        return node


def show_sets(tree: ast.Module) -> None:
    # Each `elif` is a level of the tree, and some bots are hundreds of them.
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(limit * 5)
    ast.fix_missing_locations(Rewriter(tree).rewrite(tree))
    sys.setrecursionlimit(limit)

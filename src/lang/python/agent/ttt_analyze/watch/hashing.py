"""Putting our sets into the user's code, and sparing the places where their order can make no difference."""

from __future__ import annotations

import ast
import copy
from typing import Any

from ttt_analyze.chance import fraction, sets
from ttt_analyze.chance.generators import is_seeded
from ttt_analyze.code import Code, called_name, hook, is_read, name_of, names
from ttt_analyze.watch.readings import shows
from ttt_analyze.watch.safe import PARTS, is_constant, is_whole

SET_TYPES = {"set", "frozenset"}
FILLING_METHODS = {"add", "update", "union", "symmetric_difference", "symmetric_difference_update"}
JOINING, PARTING = (ast.BitOr, ast.BitXor), (ast.BitAnd, ast.Sub)
# Without a `key`, these give the same in whatever order the members come.
BLIND_FUNCTIONS = {"len", "bool", "sorted", "min", "max", "sum", "any", "all"}
RANKING_FUNCTIONS = {"sorted", "min", "max"}


@hook
def drawn_from(members: Any) -> object:
    """A fair draw takes each member as often in any order, but the dice must find the same one in each process."""
    plain = sets.unwatched(members)
    is_fair = plain is not members and not is_seeded() and not sets.are_steady(plain)
    return sorted(plain, key=repr) if is_fair and all(map(is_constant, plain)) else members


@hook
def true_type(kind: type) -> object:
    """What `type` would give, had we put nothing in the value's place."""
    return vars(kind).get("stands_for", kind) if kind.__module__ in ("builtins", fraction.__name__) else kind


def is_plain(node: ast.AST) -> bool:
    """Whether working it out changes nothing."""
    return not any(isinstance(part, (ast.Call, ast.NamedExpr, ast.Await, ast.Yield)) for part in ast.walk(node))


def may_be_set(node: ast.AST) -> bool:
    is_number = isinstance(node, ast.BinOp) and not isinstance(node.op, (*JOINING, *PARTING))
    return not (is_number or isinstance(node, (ast.Constant, ast.Compare, ast.List, ast.ListComp, ast.GeneratorExp)))


def makes_set(node: ast.AST) -> bool:
    return isinstance(node, (ast.Set, ast.SetComp)) or called_name(node) in SET_TYPES


class Rewriter:
    # Whether any code so far makes a set, or imports what may. Until then no search is slowed by a hook.
    expects_sets = False

    def __init__(self, code: Code) -> None:
        self.code = code
        self.views: set[str] = set()
        for node in code.nodes:
            if isinstance(node, ast.Assign) and self.is_view(node.value):
                self.views.update(filter(None, map(name_of, node.targets)))
        packages = {origin.partition(".")[0] for origins in (*code.imports.values(), code.stars) for origin in origins}
        imports_own = not all(is_whole(package) or package in PARTS for package in packages)
        Rewriter.expects_sets |= imports_own or not names.isdisjoint(SET_TYPES) or any(map(makes_set, code.nodes))

    def is_view(self, node: ast.expr) -> bool:
        return called_name(node) in ("keys", "items") or name_of(node) in self.views

    def listed(self, node: ast.AST) -> ast.AST:
        """The `list(...)` around it, or else itself."""
        call = self.code.parent(node)
        is_listed = isinstance(call, ast.Call) and self.code.is_builtin(call.func, ("list", "tuple"))
        return call if is_listed and call.args == [node] else node

    def is_aggregated(self, node: ast.AST) -> bool:
        call = self.code.parent(self.listed(node))
        if not isinstance(call, ast.Call) or call.args != [self.listed(node)]:
            return False
        return self.code.is_builtin(call.func, BLIND_FUNCTIONS) and all(it.arg == "reverse" for it in call.keywords)

    def is_consumed(self, node: ast.AST) -> bool:
        """Whether its value is used up in a way to which order makes no difference."""
        parent = self.code.parent(node)
        if isinstance(parent, ast.comprehension) and node is parent.iter:
            whole = self.code.parent(parent)
            is_listed = isinstance(whole, (ast.GeneratorExp, ast.ListComp)) and len(whole.generators) == 1
            return is_listed and all(map(is_plain, [whole.elt, *parent.ifs])) and self.is_aggregated(whole)
        if isinstance(parent, ast.FormattedValue):
            return shows(self.code.parent(self.code.parent(parent)), self.code)
        return self.is_aggregated(node) or (self.code.field(node) == "args" and shows(parent, self.code))

    def defines_hash(self, node: ast.AST) -> bool:
        """What `__hash__` gives shows only through `hash`, or in the order of a set."""
        return getattr(next(self.code.scopes(node), None), "name", "") == "__hash__"

    def visit(self, node: ast.AST) -> None:
        if isinstance(node, ast.AugAssign):
            is_joined = self.expects_sets and isinstance(node.op, JOINING) and may_be_set(node.value)
            if is_joined or self.is_view(node.value):
                target = copy.deepcopy(node.target)
                vars(target)["ctx"] = ast.Load()
                self.code.pass_through(node.value, sets.poured, target if is_plain(target) else ast.Constant(None))
        elif makes_set(node) and self.is_only_measured(node):
            pass
        elif isinstance(node, ast.expr) and not isinstance(node, ast.Starred) and may_be_set(node):
            self.watch(node)
            if self.expects_sets and not self.is_only_measured(node) and called_name(node) != "range":
                self.spare(node)

    def is_only_measured(self, node: ast.AST) -> bool:
        parent = self.code.parent(node)
        return isinstance(parent, ast.Compare) or self.code.is_builtin(getattr(parent, "func", parent), ("len", "bool"))

    def spare(self, node: ast.expr) -> None:
        consumer = getattr(self.code.parent(self.listed(node)), "func", node)
        if self.is_consumed(node):
            is_ranked = name_of(consumer) in RANKING_FUNCTIONS
            self.code.pass_through(node, sets.unwatched_if_ranked if is_ranked else sets.unwatched)
        elif self.listed(node) is not node and self.code.dotted(consumer) == "random.choice":
            self.code.pass_through(node, drawn_from)

    def watch(self, node: ast.expr) -> None:
        code = self.code
        if makes_set(node):
            code.pass_through(node, sets.new_set)
        elif isinstance(node, ast.Name) and is_read(node) and node.id in SET_TYPES:
            self.watch_set_type(node)
        elif isinstance(node, ast.Name) and is_read(node) and node.id in ("hash", "id") and not self.defines_hash(node):
            given = code.parent(node).args if node.id == "hash" and code.field(node) == "func" else []
            if len(given) == 1 and not isinstance(given[0], ast.Starred):
                code.pass_through(given[0], sets.hashed)
            else:
                code.pass_through(node, sets.revealing)
        elif isinstance(node, ast.Attribute) and is_read(node) and node.attr in FILLING_METHODS:
            code.pass_through(node, sets.filling)
        elif isinstance(node, ast.Attribute) and node.attr == "__hash__" and not self.defines_hash(node):
            code.pass_through(node.value, sets.hashed)
        elif isinstance(node, ast.Call) and code.is_builtin(node.func, {"type"}) and len(node.args) == 1:
            if code.field(node) != "func":
                code.pass_through(node, true_type)
        elif isinstance(node, ast.BinOp):
            # Neither a set nor a frozen set lets the other kind have a say in what they make together.
            mixes_kinds = "frozenset" in names and isinstance(node.op, JOINING)
            if mixes_kinds or self.is_view(node.left) or self.is_view(node.right):
                code.pass_through(node, sets.derived_set)

    def watch_set_type(self, name: ast.Name) -> None:
        parent = self.code.parent(name)
        user = self.code.parent(parent) if isinstance(parent, (ast.keyword, ast.Tuple)) else parent
        is_tested = isinstance(user, (ast.Compare, ast.Subscript)) or called_name(user) in ("isinstance", "issubclass")
        if isinstance(parent, ast.Attribute) or called_name(user) in ("defaultdict", "field", "map"):
            self.code.pass_through(name, sets.watched_type)
        elif self.code.field(name) != "func" and not is_tested:
            self.code.pass_through(name, sets.revealing)


def watch(code: Code) -> None:
    rewriter = Rewriter(code)
    for node in code.inside_out():
        rewriter.visit(node)

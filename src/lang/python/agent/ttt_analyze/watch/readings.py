"""Readings of the clock that decide nothing: those that only seed the dice, and those that are only shown."""

from __future__ import annotations

import ast
from typing import Any

from ttt_analyze.code import Code, called_name, hook, is_read, name_of, names
from ttt_analyze.watch.uses import doubt

SEEDERS = {"seed", "Random"}
SOURCES = {"time", "time_ns", "perf_counter", "monotonic", "now", "utcnow", "urandom", "getpid"}
CONVERSIONS = {"int", "float", "round", "str", "timestamp"}

CLOCKS = {
    *(f"time.{clock}{unit}" for clock in ("time", "perf_counter", "monotonic", "process_time") for unit in ("", "_ns")),
    *("time.strftime", "time.ctime", "time.asctime", "timeit.default_timer", "timeit.timeit"),
    *("datetime.datetime.now", "datetime.datetime.today", "datetime.date.today"),
}
SHOWING = {"sys.stdout.write", "sys.stderr.write", "logging.debug", "logging.info", "logging.warning"}
# These work on any reading, and do nothing but give another.
FUNCTIONS = {"abs", "float", "format", "int", "round", "str"}
MEMBERS = {"total_seconds", "seconds", "microseconds", "strftime", "year"}
# With one of these, a variable, an operand or what is printed may come back to the bot in a way that we do not follow.
REFLECTIVE = {
    *("globals", "locals", "vars", "eval", "exec", "__dict__", "redirect_stdout", "StringIO"),
    *(f"__{side}{operator}__" for side in ("", "r", "i") for operator in ("add", "sub", "mul", "mod")),
}

# The globals that hold a reading, with its clock and place, and the names that any file takes from another.
held: dict[str, tuple[str, str]] = {}
borrowed: set[str] = set()


def is_fresh(seed: ast.AST) -> bool:
    """Whether it is one reading of a source of chance, at most converted or scaled up."""
    if isinstance(seed, ast.BinOp):
        is_scaled = isinstance(seed.op, ast.Mult) and isinstance(seed.right, ast.Constant) and bool(seed.right.value)
        return is_scaled and is_fresh(seed.left)
    if isinstance(seed, ast.Attribute):
        return seed.attr in ("microsecond", "timestamp") and is_fresh(seed.value)
    if isinstance(seed, ast.Call) and called_name(seed) in CONVERSIONS:
        return is_fresh(seed.args[0] if seed.args else seed.func)
    if isinstance(seed, ast.Call) and called_name(seed) in SOURCES:
        return all(isinstance(argument, ast.Constant) for argument in seed.args)
    return False


def drop_fresh_seeds(tree: ast.Module) -> None:
    """`seed(time.time())` asks for no more than fresh dice."""
    for call in ast.walk(tree):
        if isinstance(call, ast.Call) and called_name(call) in SEEDERS and len(call.args) == 1:
            if is_fresh(call.args[0]):
                call.args = []


def shows(call: ast.AST, code: Code) -> bool:
    """Whether it is a call that does nothing with its arguments but print them."""
    if not isinstance(call, ast.Call) or any(keyword.arg in ("file", None) for keyword in call.keywords):
        return False
    is_dropped = isinstance(code.parent(call), ast.Expr)
    return code.is_builtin(call.func, {"print"}) or (is_dropped and code.dotted(call.func) in SHOWING)


def carries(node: ast.AST, code: Code) -> bool:
    """Whether its parent makes a new value of it, and cannot fail by what it is."""
    parent, field = code.parent(node), code.field(node)
    if isinstance(parent, ast.BinOp):
        is_text = isinstance(getattr(parent.left, "value", None), str)
        return field == "left" or is_text or isinstance(parent.op, (ast.Add, ast.Sub, ast.Mult))
    if isinstance(parent, ast.Call) and field == "args":
        template = getattr(parent.func, "value", None)
        fills_text = called_name(parent) == "format" and isinstance(template, (ast.Constant, ast.JoinedStr))
        return fills_text or code.is_builtin(parent.func, FUNCTIONS)
    if isinstance(parent, (ast.Attribute, ast.Call)):
        return name_of(parent if isinstance(parent, ast.Attribute) else node) in MEMBERS
    if isinstance(parent, ast.Tuple):
        return isinstance(getattr(code.parent(parent), "op", None), ast.Mod)
    return isinstance(parent, (ast.JoinedStr, ast.FormattedValue))


def variables_on_its_way(reading: ast.AST, code: Code) -> list[ast.Name] | None:
    """Where a value is kept until it is shown, or None if it may go anywhere else."""
    values, variables = [reading], []
    for value in values:
        while carries(value, code):
            value = code.parent(value)
        parent = code.parent(value)
        if shows(parent, code):
            continue
        is_summed = isinstance(parent, ast.AugAssign) and isinstance(parent.op, (ast.Add, ast.Sub))
        if not (is_summed or isinstance(parent, (ast.Assign, ast.AnnAssign))):
            return None
        for target in getattr(parent, "targets", None) or [parent.target]:
            if not isinstance(target, ast.Name) or isinstance(next(code.scopes(target), None), ast.ClassDef):
                return None
            variables.append(target)
            same = (it for it in code.variables[target.id] if code.owner(it) is code.owner(target))
            values += [it for it in same if is_read(it) and it not in values]
    return variables


def may_come_back() -> bool:
    return not (names.isdisjoint(REFLECTIVE) and borrowed.isdisjoint(held))


@hook
def stand_still(reading: Any, clock: str, place: str) -> object:
    """The same value each time, so that games which differ in nothing else have one state."""
    if may_come_back():
        doubt(clock, place)
        return reading
    return reading.min if hasattr(reading, "year") else type(reading)()


def stop_shown_clocks(code: Code) -> set[ast.AST]:
    """Returns the nodes that name those clocks."""
    was_safe = not may_come_back()
    taken = (node for node in code.nodes if isinstance(node, ast.Attribute))
    borrowed.update(node.attr for node in taken if name_of(node.value) in code.imports)
    borrowed.update(origin.rpartition(".")[2] for origins in code.imports.values() for origin in origins)
    borrowed.update(code.variables.keys() - code.bound if code.stars else ())
    for name in held if was_safe and may_come_back() else ():
        doubt(*held[name])

    excused: set[ast.AST] = set()
    for call in code.nodes:
        if isinstance(call, ast.Call) and (clock := code.dotted(call.func)) in CLOCKS:
            runs_text = clock == "timeit.timeit" and not isinstance(next(iter(call.args), None), (ast.Lambda, ast.Name))
            variables = None if runs_text else variables_on_its_way(call, code)
            if variables is not None:
                held.update((it.id, (clock, code.place(call))) for it in variables if not code.owner(it))
                code.pass_through(call, stand_still, ast.Constant(clock), ast.Constant(code.place(call)))
                excused.update(ast.walk(call.func))
    return excused

"""The game's live frames, where their variables tell all.

A frame also holds values that no variable names: the iterator of a `for`, or the operands before a call. Python does
not show them, so the source is read to make sure that they follow from what it does show.
"""

from __future__ import annotations

import ast
import functools
import itertools
from collections.abc import Iterator
from types import CodeType, FrameType

from ttt_analyze.code import called_name, is_read, names, stored_in
from ttt_analyze.files import callers, sources
from ttt_analyze.state.flow import dead_variables

# These keep nothing to themselves while they wait.
READERS = frozenset({"input", "raw_input", "readline", "getpass", "getch", "getche", "getwch", "getwche"})
# Nor do these, in which a window waits. The first are tkinter's and turtle's own code.
MAIN_LOOPS = frozenset({"mainloop", "done", "exitonclick"})
WAITS = READERS | MAIN_LOOPS | {"get", "poll", "wait", "pump"}

# These have used up each of their parts before they start on the next.
HOLD_NOTHING = (ast.Module, ast.FunctionDef, ast.Lambda, ast.If, ast.While, ast.IfExp, ast.BoolOp, ast.Assert)
# These hold their parts, from left to right.
HOLD_OPERANDS = (
    *(ast.Expr, ast.Return, ast.AugAssign, ast.NamedExpr, ast.Call, ast.keyword, ast.Attribute, ast.Subscript),
    *(ast.BinOp, ast.UnaryOp, ast.Compare, ast.Tuple, ast.List, ast.JoinedStr, ast.FormattedValue),
)

# Code that names one of these may get at a variable that it does not name.
REFLECTION = {"globals", "locals", "vars", "dir", "eval", "exec", "__dict__", "__globals__", "__main__", "__del__"}

# The variables and attributes that may stand for something else after a call than before it.
rebound: set[str] = set()


def read(tree: ast.Module) -> None:
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    in_constructors = {node for function in functions if function.name == "__init__" for node in ast.walk(function)}
    rebound.update(function.name for function in functions if "property" in map(ast_name, function.decorator_list))
    for node in ast.walk(tree):
        if isinstance(node, (ast.Global, ast.Nonlocal)):
            rebound.update(node.names)
        elif isinstance(node, ast.NamedExpr):
            rebound.add(node.target.id)
        elif isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load) and node not in in_constructors:
            rebound.add(node.attr)
    shows_all.cache_clear()


def ast_name(node: ast.AST) -> str:
    return getattr(node, "id", "")


def is_steady(node: ast.AST) -> bool:
    """Whether it would give the same again now."""
    if isinstance(node, ast.Attribute):
        return node.attr not in rebound and is_steady(node.value)
    return isinstance(node, ast.Constant) or (isinstance(node, ast.Name) and node.id not in rebound)


def counts_openly(loop: ast.For) -> bool:
    """Whether the loop's variable tells how far it has come."""
    limits = loop.iter.args if isinstance(loop.iter, ast.Call) and ast_name(loop.iter.func) == "range" else []
    is_constant = bool(limits) and all(isinstance(limit, ast.Constant) for limit in limits)
    counter = ast_name(loop.target)
    return is_constant and counter not in rebound.union(*map(stored_in, loop.body), [""])


def hides_nothing(parent: ast.AST, child: ast.AST) -> bool:
    """Whether all that `parent` holds while `child` runs can be told from the variables."""
    if isinstance(parent, ast.For):
        return child is parent.iter or child in parent.orelse or (child in parent.body and counts_openly(parent))
    if isinstance(parent, ast.Try):
        return child in parent.body or child in parent.orelse
    if isinstance(parent, (ast.Assign, ast.AnnAssign)):
        return child is parent.value or (parent.value is not None and is_steady(parent.value))
    if isinstance(parent, ast.ClassDef):
        return isinstance(child, ast.FunctionDef)
    if isinstance(parent, HOLD_OPERANDS):
        earlier = itertools.takewhile(lambda part: part is not child, ast.iter_child_nodes(parent))
        return all(is_steady(part) for part in earlier if isinstance(part, (ast.expr, ast.keyword)))
    return isinstance(parent, HOLD_NOTHING) or type(parent).__name__ in ("Match", "match_case", "Index")


def spans(node: ast.AST, line: int) -> bool:
    return getattr(node, "lineno", line) <= line <= getattr(node, "end_lineno", line)


def calls_on(line: int, node: ast.AST, is_open: bool = True) -> Iterator[tuple[ast.AST, bool]]:
    """The calls and imports that span a line, and whether nothing is hidden while each runs."""
    if isinstance(node, (ast.Call, ast.Import, ast.ImportFrom)):
        yield node, is_open
    for child in ast.iter_child_nodes(node):
        if spans(child, line):
            starts_frame = isinstance(node, ast.FunctionDef) and child in node.body
            yield from calls_on(line, child, starts_frame or (is_open and hides_nothing(node, child)))


@functools.lru_cache(maxsize=None)
def tree_of(path: str) -> ast.Module:
    return ast.parse(sources[path])


@functools.lru_cache(maxsize=None)
def shows_all(path: str, code: CodeType, offset: int, line: int, callees: frozenset[str]) -> bool:
    """A call by none of the names in `callees` may go through compiled code, such as `map`, which has a state."""
    try:
        calls = [(call, is_open) for call, is_open in calls_on(line, tree_of(path)) if called_name(call) in callees]
    except RecursionError:
        return False
    if hasattr(code, "co_positions"):
        _, end_line, _, end_column = list(code.co_positions())[offset // 2]
        ends = [(vars(call)["end_lineno"], vars(call)["end_col_offset"]) for call, _ in calls]
        calls = [call for call, end in zip(calls, ends) if end == (end_line, end_column)]
    return bool(calls) and all(is_open for _, is_open in calls)


def statements_around(line: int, node: ast.AST) -> Iterator[ast.stmt]:
    for child in ast.iter_child_nodes(node):
        if spans(child, line) and not isinstance(child, ast.expr):
            yield from [child] if isinstance(child, ast.stmt) else []
            yield from statements_around(line, child)


def telling_names(statement: ast.stmt, line: int) -> Iterator[str]:
    """The variables that stand for what the statement holds while this line runs."""
    parts = [part for part in ast.iter_child_nodes(statement) if isinstance(part, ast.expr)]
    if any(spans(part, line) for part in parts):
        yield from (ast_name(node) for part in parts for node in ast.walk(part) if is_read(node))
    if isinstance(statement, (ast.For, ast.AugAssign)):
        yield ast_name(statement.target)


@functools.lru_cache(maxsize=None)
def forgettable(path: str, code: CodeType, offset: int, line: int) -> frozenset[str]:
    around = statements_around(line, tree_of(path))
    telling = {name for statement in around for name in telling_names(statement, line)}
    return frozenset(dead_variables(code, offset) - telling if code.co_name != "<lambda>" else ())


def dead_in(frame: FrameType) -> frozenset[str]:
    """The variables that cannot bear on the rest of the game, as the user's last move. The frame must hide nothing."""
    code = frame.f_code
    is_private = code.co_name != "<module>" or frame.f_globals.get("__name__") == "__main__"
    if not is_private or not names.isdisjoint(REFLECTION):
        return frozenset()
    return forgettable(code.co_filename, code, frame.f_lasti, frame.f_lineno)


def dead_globals() -> frozenset[str]:
    """Those of `__main__`, if none of the frames hides anything."""
    own = (frame for frame in callers() if frame.f_code.co_filename in sources)
    return frozenset().union(*(dead_in(frame) for frame in own if frame.f_locals is frame.f_globals))


def variables_of(frame: FrameType, dead: frozenset[str]) -> list[tuple[str, object]]:
    if frame.f_locals is frame.f_globals:
        return []
    return sorted(entry for entry in frame.f_locals.items() if entry[0] not in dead)


def names_for(frame: FrameType) -> frozenset[str]:
    """What a call that leads straight to this frame is called. An import has no name."""
    code = frame.f_code
    if code.co_name == "__init__" and code.co_argcount:
        return frozenset({"__init__", type(frame.f_locals.get(code.co_varnames[0])).__name__})
    return frozenset({"" if code.co_name == "<module>" else code.co_name})


def live_frames() -> list[object] | None:
    """Each frame's place and variables, or None if there may be more to one of them."""
    frames: list[object] = []
    callees = WAITS
    for frame in callers():
        code = frame.f_code
        if code.co_filename.startswith("<frozen importlib"):
            continue
        path = code.co_filename
        if not frames and path not in sources and code.co_name in MAIN_LOOPS:
            continue
        if path not in sources or not shows_all(path, code, frame.f_lasti, frame.f_lineno, callees):
            return None
        frames.append((frame.f_globals.get("__name__"), code, frame.f_lasti, variables_of(frame, dead_in(frame))))
        callees = names_for(frame)
    return frames

"""The expression after the colon, as a function among the file's names."""

from __future__ import annotations

import ast
import builtins
from collections.abc import Callable
from types import ModuleType

from ttt_messages import give_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def compile_expression(expression: str, module: ModuleType) -> Callable[..., object]:
    """Makes a function of the expression. Its assignments also set the file's globals."""
    names = vars(module)
    function: Any = ast.parse("def expression(board, cells, grid, mark): pass").body[0]
    statements = ast.parse(expression, "the expression").body
    function.body = []
    for statement in statements[:-1]:
        targets = [target.id for target in getattr(statement, "targets", []) if isinstance(target, ast.Name)]
        function.body += [statement, *(ast.parse(f"globals()['{name}'] = {name}").body[0] for name in targets)]
    last = statements[-1] if statements else None
    function.body.append(ast.Return(last.value) if isinstance(last, ast.Expr) else last)

    nodes = [node for statement in statements for node in ast.walk(statement)]
    used = [node for node in nodes if isinstance(node, ast.Name)]
    known = {"board", "cells", "grid", "mark", *names, *vars(builtins)}
    known |= {node.id for node in used if isinstance(node.ctx, ast.Store)}
    known |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    unknown = [node.id for node in used if node.id not in known] if statements else [""]
    if unknown:
        own = [name for name, value in names.items() if getattr(value, "__module__", None) == module.__name__]
        give_up("unknown", {"name": unknown[0], "functions": own[:40]})
    check_arguments(expression, names.get(expression))

    made: dict[str, Callable[..., object]] = {}
    tree = ast.fix_missing_locations(ast.Module([function], []))
    exec(compile(tree, "<expression>", "exec", dont_inherit=True), names, made)
    return made["expression"]


def check_arguments(name: str, function: Any) -> None:
    code = getattr(function, "__code__", None)
    if code and not hasattr(function, "__self__") and not code.co_flags & 4:  # 4: it takes *args
        takes = code.co_varnames[: code.co_argcount]
        if not len(takes) - len(function.__defaults__ or ()) <= 1 <= len(takes):
            advice = "write the whole call after the colon, with board, cells, grid or mark"
            give_up("fatal", f"a bare name means {name}(grid), but it is {name}({', '.join(takes)}); {advice}")

"""Taking the clock out of `seed(time.time())`, which asks for no more than fresh dice."""

from __future__ import annotations

import ast
import re

from ttt_hashing import called_name

SEEDERS = {"seed", "Random"}
SOURCES = {"time", "time_ns", "perf_counter", "monotonic", "now", "utcnow", "urandom", "getpid"}
CONVERSIONS = {"int", "float", "round", "str", "timestamp"}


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


def drop_fresh_seeds(tree: ast.Module, source: str) -> str:
    """Returns the source without them too."""
    for call in ast.walk(tree):
        if isinstance(call, ast.Call) and called_name(call) in SEEDERS and len(call.args) == 1:
            if is_fresh(call.args[0]):
                source = re.sub(re.escape(ast.get_source_segment(source, call) or ""), blank, source)
                call.args = []
    return source


def blank(match: re.Match[str]) -> str:
    """Keeps every line and column in its place."""
    return re.sub(r"[!-~]", " ", match[0])

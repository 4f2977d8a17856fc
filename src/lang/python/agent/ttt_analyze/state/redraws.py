"""The bot's state at a draw, by which a loop that draws until a cell is free is seen to be one."""

from __future__ import annotations

import _thread
import ast
import functools
import inspect
import random
from types import FrameType
from typing import Any

from ttt_analyze.chance.dice import dice
from ttt_analyze.chance.fraction import OpenNumber
from ttt_analyze.files import callers, modules, sources
from ttt_analyze.state.caches import caches
from ttt_analyze.state.digest import Digest
from ttt_analyze.state.flow import is_in_a_loop
from ttt_analyze.state.memory import Memory
from ttt_analyze.state.stack import dead_in, names_for, shows_all, spans, tree_of, variables_of
from ttt_analyze.state.workspace import workspace
from ttt_analyze.timing import real_clock

# All that these hold while they draw is in their variables.
PLAIN_DRAWS = {getattr(random.Random, name).__code__ for name in ("randint", "randrange", "choice")}
# The calls that cut a fraction to a whole number.
CUTS = frozenset({"int", "floor", "ceil", "trunc", "round"})
RESUMABLE = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR

# For the digests of one turn. A bot with more state than that is sampled.
MAX_SECONDS = 2.0


class DrawDigest(Digest):
    def take_apart(self, thing: Any) -> object:
        """A fraction is left as open as it is."""
        return (vars(thing.draw), thing.scale, thing.offset) if type(thing) is OpenNumber else super().take_apart(thing)


class Redraws:
    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        self.turn: object = None
        self.sites: set[tuple[object, int]] = set()
        # For each frame that has been seen, how many draws came before.
        self.draws_before: dict[FrameType, int] = {}
        self.seconds = 0.0

    def install(self) -> None:
        dice.look = self.look

    def look(self, pending: object) -> str | None:
        """`pending` is the fraction that is being cut, if any. Only a draw that may come again gets a digest."""
        if self.turn is not dice.followed:
            self.turn, self.sites, self.draws_before, self.seconds = dice.followed, set(), {}, 0.0
        frame = next(callers())
        while frame.f_code in PLAIN_DRAWS and frame.f_back:
            frame = frame.f_back
        if frame.f_code.co_filename not in sources or _thread._count() or self.seconds > MAX_SECONDS:
            return None

        stack, site = list(callers()), (frame.f_code, frame.f_lasti)
        for each in stack:
            self.draws_before.setdefault(each, len(dice.followed))
        if site not in self.sites and not is_in_a_loop(*site):
            self.sites.add(site)
            return None
        started, (frames, dead) = real_clock(), self.describe(stack)
        roots = (modules, caches.memories, self.memory.stashes.added(), workspace.look().changed, frames, pending)
        state = DrawDigest(roots, dead).text if frames else None
        self.seconds += real_clock() - started
        return state

    def describe(self, stack: list[FrameType]) -> tuple[list[object], frozenset[str]]:
        """The frames, if they can be told, and the dead globals.

        What a frame hides stands still while its callee runs, so the draws before that call stand for it.
        """
        frames: list[object] = []
        dead: frozenset[str] = frozenset()
        is_looping = False
        for callee, frame in zip([None, *stack], stack):
            code = frame.f_code
            if code.co_flags & RESUMABLE:
                return [], dead
            is_looping = is_looping or bool(callee and is_own_loop(callee))
            callees = names_for(callee) if callee else CUTS
            is_own = code.co_filename in sources
            if code in PLAIN_DRAWS:
                frames.append((code.co_name, sorted(frame.f_locals.items())))
            elif is_own and shows_all(code.co_filename, code, frame.f_lasti, frame.f_lineno, callees):
                if not (callee and callee.f_code is code and ends_with_call(code.co_filename, frame.f_lineno)):
                    frames.append((code, frame.f_lasti, variables_of(frame, dead_in(frame))))
                    dead = dead | dead_in(frame) if frame.f_locals is frame.f_globals else dead
                elif (code, frame.f_lasti) not in frames:
                    frames.append((code, frame.f_lasti))
            elif callee and (self.draws_before[callee] < len(dice.followed) or is_looping):
                earlier = [draw[0] for draw in dice.followed[: self.draws_before[callee]]]
                is_bots = is_own or code.co_filename == "<expression>"
                frames.append((code, frame.f_lasti, earlier, is_bots and variables_of(frame, frozenset())))
            else:
                return [], dead
        return frames, dead


def is_own_loop(frame: FrameType) -> bool:
    return frame.f_code.co_filename in sources and is_in_a_loop(frame.f_code, frame.f_lasti)


@functools.lru_cache(maxsize=None)
def ends_with_call(path: str, line: int) -> bool:
    """Whether the function does nothing after the call on this line. One that calls itself so is a loop."""
    functions = [node for node in ast.walk(tree_of(path)) if isinstance(node, ast.FunctionDef) and spans(node, line)]
    return bool(functions) and is_last_call(functions[-1].body, line, is_last=True)


def is_last_call(body: list[ast.stmt], line: int, is_last: bool) -> bool:
    around = [statement for statement in body if spans(statement, line)]
    if len(around) != 1:
        return False
    statement = around[0]
    is_last = is_last and statement is body[-1]
    if isinstance(statement, ast.If):
        is_in_body = not spans(statement.test, line)
        return is_in_body and any(is_last_call(part, line, is_last) for part in (statement.body, statement.orelse))
    if isinstance(statement, ast.Return) or (isinstance(statement, ast.Expr) and is_last):
        calls = [node for node in ast.walk(statement) if isinstance(node, ast.Call)]
        return calls == [statement.value]
    return False

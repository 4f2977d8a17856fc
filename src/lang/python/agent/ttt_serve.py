"""Loading the bot, and answering each request with the branches of its move."""

from __future__ import annotations

import ast
import os
import re
import sys
from types import ModuleType
from typing import Any

import ttt_chance
import ttt_hashing
import ttt_random
import ttt_source
import ttt_waiting
import ttt_windows
from ttt_boards import boards
from ttt_caches import caches
from ttt_chance import real_clock, unseen_chance
from ttt_dice import dice, total
from ttt_expression import Expression, check, refuse_if_skipped
from ttt_files import describe
from ttt_fraction import UNFOLLOWED
from ttt_messages import give_up, hide_from_bot, send
from ttt_moments import moments_for
from ttt_numpy import numpy
from ttt_state import Memory
from ttt_values import plain, text

BUSY_SECONDS = 0.01


class Branches:
    """The calls of one request. Those that ended alike are one branch."""

    def __init__(self) -> None:
        self.branches: dict[str, dict[str, Any]] = {}
        # For each branch, the sum of the numerators over each denominator.
        self.weights: dict[str, dict[int, int]] = {}

    def add(self, value: object, move: object, crash: BaseException | None, state: str | None) -> None:
        key = repr((move, crash is None, state))
        if key not in self.branches:
            shown = {"text": text(value), "crash": None if crash is None else describe(crash)}
            self.branches[key] = {"value": move, **shown, "state": state, "dice": dice.repeat()}
            self.weights[key] = {}
        self.weights[key][dice.denominator] = self.weights[key].get(dice.denominator, 0) + dice.numerator

    def listed(self) -> list[dict[str, Any]]:
        return [{**branch, "weight": total(self.weights[key])} for key, branch in self.branches.items()]


class Bot:
    def __init__(self, expression: Expression, memory: Memory, width: int) -> None:
        self.expression, self.memory, self.width = expression, memory, width
        memory.look()
        self.moments = moments_for(ttt_source.names, memory.save)

    def call(self, board: str, mark: str) -> tuple[object, object, BaseException | None]:
        """The value, the move in it, and what was raised instead."""
        try:
            value = self.expression.value(board, mark, self.width)
            return value, plain(value), None
        except BaseException as error:
            sys.settrace(None)
            if isinstance(error, NameError):
                refuse_if_skipped("".join(re.findall(r"'(\w+)'", str(error))[:1]))
            return None, None, error

    def answer(self, request: dict[str, Any]) -> dict[str, object]:
        branches, setting, following = Branches(), request["dice"], "script" in request["dice"]
        calls, seconds, drew, chance, beat = 0, 0.0, False, None, real_clock()
        while True:
            ttt_random.start_turn(setting)
            started = real_clock()
            outcome = self.call(request["board"], request["mark"])
            ended = real_clock()
            calls, seconds = calls + 1, seconds + ended - started
            before, state = self.memory.state, self.memory.look()
            dice.finish()
            if dice.open_fractions and isinstance(outcome[2], (TypeError, AttributeError)):
                # A real float might have passed, so the call is made again with one where it left no trace.
                chance, setting = UNFOLLOWED, {"seed": 0, "lean": False}
                if state is not None and state == before:
                    continue
            branches.add(*outcome, state)
            drew, chance, setting = drew or dice.draws > 0, chance or unseen_chance(), dice.successor()
            if state is None or state != before:
                self.moments.advance()
                break
            is_done = (chance or setting is None) if following else not (dice.draws or chance)
            if is_done or calls >= request["most"]:
                break
            if ended - beat > BUSY_SECONDS:
                beat = ended
                send("busy", None)
        found = {"drew": drew, "chance": chance, "hash_order": ttt_hashing.order_matters()}
        return {"branches": branches.listed(), "next": setting, "calls": calls, "seconds": seconds / calls, **found}


def load(config: dict[str, Any], memory: Memory) -> ModuleType:
    for part in (ttt_random, ttt_chance, ttt_hashing, ttt_waiting, ttt_windows, boards, caches, memory.stashes):
        part.install()
    dice.start({"seed": config["seed"]})
    try:
        module = ttt_source.load(config["path"], config["expression"], config["folder"])
    except BaseException as error:
        give_up("fatal", f"it fails to load:\n{describe(error)}")
    try:
        tree = ast.parse(config["setup"], "--setup")
        ttt_source.prepare(tree, config["setup"])
        exec(compile(tree, "<setup>", "exec", dont_inherit=True), vars(module))
    except BaseException as error:
        give_up("fatal", f"the code of --setup fails:\n{describe(error)}")
    return module


def expression_in(module: ModuleType, source: str) -> Expression:
    try:
        check(source, module)
        return Expression(source, module)
    except SyntaxError as error:
        give_up("fatal", f"the expression after the colon is not Python:\n{describe(error)}")


def main(config: dict[str, Any]) -> None:
    hide_from_bot()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    stdout: Any = sys.stdout
    stdout.reconfigure(encoding="utf-8", errors="replace")
    # Imported only where it is needed, since it would slow every start and every fork.
    trials = __import__("ttt_trials") if config["trials"] else None
    memory = Memory()
    module = load(config, memory)
    if trials:
        trials.serve(module, config["width"])
    bot = Bot(expression_in(module, config["expression"]), memory, config["width"])
    places = ", ".join(ttt_source.skipped[:3])
    facts = {
        "interpreter": sys.executable or "",
        "chance": numpy.chance() or dice.chance,
        "skipped": [f"{places} was skipped as part of its game loop"] if places else [],
    }
    send("loaded", {**facts, "state": bot.memory.state, "returns_to": bot.moments.returns_to})
    dice.loading = False
    while True:
        send("reply", bot.answer(bot.moments.next_request()))

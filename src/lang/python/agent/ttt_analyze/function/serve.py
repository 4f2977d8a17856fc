"""Loading the bot, and answering each request with the branches of its move."""

from __future__ import annotations

import ast
import importlib
import re
import sys
from types import ModuleType
from typing import Any

from ttt_analyze import loading
from ttt_analyze.chance import generators
from ttt_analyze.chance.dice import dice
from ttt_analyze.chance.fraction import UNFOLLOWED
from ttt_analyze.chance.sets import Order
from ttt_analyze.code import names
from ttt_analyze.files import describe
from ttt_analyze.function import loader, waiting, windows
from ttt_analyze.function.boards import boards
from ttt_analyze.function.expression import Expression, check, refuse_if_skipped
from ttt_analyze.function.values import plain, text
from ttt_analyze.messages import give_up, send
from ttt_analyze.state.memory import Memory
from ttt_analyze.state.moments import ForkedMoments, can_fork, moments_for
from ttt_analyze.state.workspace import workspace
from ttt_analyze.timing import real_clock

BUSY_SECONDS = 0.01
# Thinking that has taken this many seconds by the first draw is not done again for other dice.
WORTH_A_FORK = 0.02


class Bot:
    def __init__(self, expression: Expression, memory: Memory, width: int) -> None:
        self.expression, self.memory, self.width = expression, memory, width
        memory.look()
        self.moments = moments_for(names, memory.save)
        # The request whose first call is under way, and has not drawn yet.
        self.request: Any = None
        self.started = 0.0
        # Whether this process has held the present call, and whether it only ends it to be free for the next request.
        self.is_held = self.is_spent = False

    def before_chance(self) -> None:
        asked, self.request, thinking = self.request, None, real_clock() - self.started
        if asked and thinking > WORTH_A_FORK and isinstance(self.moments, ForkedMoments) and can_fork(names):
            workspace.remember()
            request = self.moments.hold_turn(asked, ("from", "board", "mark"))
            workspace.restore()
            if request and request is not asked:
                generators.start_turn(request["dice"][0])
            self.is_held, self.is_spent, self.started = True, not request, real_clock() - thinking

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

    def play(self, request: dict[str, Any], setting: dict[str, Any]) -> dict[str, Any]:
        generators.start_turn(setting)
        self.started = real_clock()
        value, move, crash = self.call(request["board"], request["mark"])
        self.request = None
        seconds, before, state = real_clock() - self.started, self.memory.state, self.memory.look()
        dice.finish()
        if dice.open_fractions and isinstance(crash, (TypeError, AttributeError)):
            # A real float might have passed, so the call is made again with one where it left no trace.
            if state is not None and state == before:
                return {**self.play(request, {"seed": 0}), "draws": dice.report(UNFOLLOWED)}
            dice.abandon(UNFOLLOWED)
        return {
            "end": {"returned": {"value": move, "text": text(value)}}
            if crash is None
            else {"crashed": describe(crash)},
            "state": state,
            "draws": dice.report(dice.unfollowed()),
            "seconds": seconds,
            "hash_order": Order.may_decide,
        }

    def answer(self, request: dict[str, Any]) -> list[dict[str, Any]]:
        """Plays with each of the request's dice, for as long as that is of use."""
        turns, before, beat = [], self.memory.state, real_clock()
        self.request, self.is_held, self.is_spent = request, False, False
        for setting in request["dice"]:
            turns.append(self.play(request, setting))
            if self.memory.state is None or self.memory.state != before:
                self.moments.advance()
                break
            is_unfollowed = turns[-1]["draws"]["unfollowed"] is not None
            is_plain = not (is_unfollowed or dice.overran or dice.visits)
            is_foreseen = is_plain and [draw[1] for draw in dice.followed] == request["options"]
            if self.is_held or not (is_foreseen if "script" in setting else dice.draws or is_unfollowed):
                break
            if real_clock() - beat > BUSY_SECONDS:
                beat = real_clock()
                send("busy", None)
        return turns


def load(config: dict[str, Any], memory: Memory) -> ModuleType:
    for part in (waiting, windows, boards):
        part.install()
    loading.install(config, memory, clear_screen=lambda: None)
    dice.start({"seed": config["seed"]})
    try:
        module = loader.load(config["path"], config["expression"])
    except BaseException as error:
        give_up("failed", f"it fails to load:\n{describe(error)}")
    try:
        tree = ast.parse(config["setup"], "--setup")
        loading.prepare(tree, "<setup>")
        exec(compile(tree, "<setup>", "exec", dont_inherit=True), vars(module))
    except BaseException as error:
        give_up("failed", f"the code of --setup fails:\n{describe(error)}")
    return module


def expression_in(module: ModuleType, source: str) -> Expression:
    try:
        check(source, module)
        return Expression(source, module)
    except SyntaxError as error:
        give_up("failed", f"the expression after the colon is not Python:\n{describe(error)}")


def main(config: dict[str, Any]) -> None:
    stdout: Any = sys.stdout
    stdout.reconfigure(encoding="utf-8", errors="replace")
    # Imported only where it is needed, since it would slow every start and every fork.
    trials = importlib.import_module("ttt_analyze.function.trials") if config["trials"] else None
    memory = Memory()
    module = load(config, memory)
    if trials:
        trials.serve(module, config["width"])
    bot = Bot(expression_in(module, config["expression"]), memory, config["width"])
    places = ", ".join(loader.skipped[:3])
    facts = {
        "chance": dice.unfollowed(),
        "skipped": [f"{places} was skipped as part of its game loop"] if places else [],
    }
    send("ready", {**facts, "state": bot.memory.state, "rewinds": bot.moments.rewinds})
    dice.loading, dice.before_chance = False, bot.before_chance
    while True:
        workspace.remember()
        request = bot.moments.next_request()
        workspace.restore()
        turns = bot.answer(request)
        if not bot.is_spent:
            send("played", turns)

"""Playing a game in a window, from one wait for the user to the next.

To the driver it is a console game. Each line is an order in JSON, and each line that we print is something that we saw:
`driver/app/window/wire.rs` has both. What the game itself prints is kept back.
"""

from __future__ import annotations

import base64
import json
import math
import zlib
from collections import Counter, deque
from collections.abc import Callable
from typing import Any, NoReturn

from ttt_analyze.chance.dice import dice
from ttt_analyze.console.game import Console
from ttt_analyze.files import describe, printable
from ttt_analyze.sketch import Area, Box, Control, Surface, look
from ttt_analyze.timing import skipped_time
from ttt_analyze.window.rest import Rounds
from ttt_analyze.window.threads import threads

# In seconds on the game's clock: how long the bot may put its move off, and how long a new screen is watched.
PATIENCE = 10.0
TIME_TO_OPEN = 4.0
# What changes by itself in the last part of that is no part of the screen's appearance.
TIME_TO_SETTLE = 1.5
GLANCE = 0.25
# What a frame takes. A game that reads the clock is seldom counting frames, and gets the second.
FRAME, LONG_FRAME = 0.06, 0.15

USERS_LAST_MOVE = 5
KEPT_BYTES = 2048


class Move:
    """A click on a cell, and what has come of it."""

    def __init__(self, cell: int, before: list[Any], awaits_answer: bool, may_repeat: bool) -> None:
        self.cell, self.before, self.awaits_answer, self.may_repeat = cell, before, awaits_answer, may_repeat

    def is_answer(self, looks: list[Any]) -> bool:
        gains = (shapes(now) - shapes(before) for now, before in zip(looks, self.before))
        return any(gain for cell, gain in enumerate(gains) if cell != self.cell)


def shapes(cell: list[tuple[str, str]]) -> Counter[str]:
    return Counter(shape for shape, _ in cell)


class Desk(Console):
    """The user at the windows. A toolkit calls `idle` wherever the game waits for events."""

    def __init__(self, config: dict[str, Any]) -> None:
        super().__init__(config)
        self.surface: Surface | None = None
        self.cells: list[Area] = []
        self.looks: list[Any] = []
        self.gestures: deque[Callable[[], object]] = deque()
        self.move: Move | None = None
        self.moves = 0
        # The game's clock, and when to stop waiting by it.
        self.now, self.until = 0.0, TIME_TO_OPEN
        self.is_restless = False
        self.rounds = Rounds()
        # Whether to sit out the whole of a wait, for what a game that is only sampled may hide from us.
        self.is_wary = False
        # That of the surface at the last frame.
        self.revision: int | None = None
        self.steady: set[object] | None = None
        self.next_glance = 0.0
        self.error: str | None = None
        self.words = b""
        # The ways out of the dialog that is open, and the one that was taken.
        self.answers: list[Control] = []
        self.answer: str | None = None
        self.named: list[Control] = []
        self.steps_left = 0
        # The name of the control that was last worked.
        self.worked = ""

    def write(self, data: bytes) -> None:
        self.words = (self.words + bytes(data))[-KEPT_BYTES:]

    def read_line(self) -> str:
        return self.ask(self.words.decode(errors="replace"), [])

    def end(self, how: object = "exited") -> NoReturn:
        if how != "timed_out":
            self.take_frame()
            self.show_outcome()
        super().end(how)

    def show(self, kind: str, content: object) -> None:
        super().write(f"{json.dumps({kind: content}, separators=(',', ':'))}\n".encode())

    def note_error(self, error: BaseException) -> None:
        """One that the game lives through, in a callback or a thread."""
        self.error = self.error or describe(error)

    def tell_user(self, message: str) -> None:
        self.take_frame()
        self.write(f"{message}\n".encode(errors="replace"))

    def ask(self, question: str, answers: list[str]) -> str:
        """Waits for one of the `answers`, or for any text if there are none."""

        def giving(answer: str) -> Callable[[str], list[Callable[[], object]]]:
            return lambda text: [lambda: setattr(self, "answer", answer or text)]

        self.words = b""
        buttons = [Control("answer", it, f"{it} ({question[-60:]})", question, giving(it), True) for it in answers]
        self.answers, self.answer = buttons or [Control("field", "input", question, question, giving(""), True)], None
        while self.answer is None:
            self.idle(self.surface)
        self.answers = []
        return self.answer

    def take_frame(self) -> None:
        surface = self.surface
        if not self.cells or (surface and self.looks and surface.revision() == self.revision):
            return
        self.revision = surface.revision() if surface else None
        panes = {cell.pane: cell for cell in self.cells}
        figures = {pane: list(surface.figures(cell)) if surface else [] for pane, cell in panes.items()}
        looks = [look(figures[cell.pane], cell.box) for cell in self.cells]
        if looks != self.looks:
            self.looks = looks
            self.show("looks", looks)
            if surface and self.move and self.move.awaits_answer and self.move.is_answer(looks):
                self.move.awaits_answer, self.until = False, self.now + surface.linger
                self.rounds = Rounds()

    def advance(self, seconds: float) -> None:
        self.now += seconds
        skipped_time.seconds += seconds

    def is_at_rest(self, spared: int = 0) -> bool:
        """To be asked once in each round of the game's loop."""
        return not self.is_wary and self.rounds.repeats(self.memory, spared)

    def pass_frame(self) -> None:
        self.advance(LONG_FRAME if self.rounds.has_read_the_clock else FRAME)

    def pass_time(self, surface: Surface) -> bool:
        """False if nothing would happen until the user acts."""
        sleep = threads.time_to_wake()
        most = min(self.until - self.now, max(sleep, FRAME))
        if surface.pass_time(most):
            return True
        if sleep < math.inf:
            self.advance(most)
            self.rounds = Rounds()
        return sleep < math.inf

    def idle(self, surface: Surface | None) -> None:
        """Takes one step: a gesture, a moment's wait, or the next order."""
        self.surface = surface
        threads.let_others_run()
        self.take_frame()
        if self.gestures:
            self.rounds = Rounds()
            self.gestures.popleft()()
            return
        if surface and not self.answers and self.now < self.until:
            self.glance(surface)
            if self.pass_time(surface):
                self.is_restless = True
                return
            self.is_restless, self.steady = False, None
        if surface and self.move and self.move.may_repeat and self.looks == self.move.before:
            # It was still busy with the last move, and took no notice.
            self.start_move(surface, self.move.cell, may_repeat=False)
            return
        self.show_outcome()
        while not self.obey(json.loads(super().read_line())):
            pass

    def glance(self, surface: Surface) -> None:
        if not self.move and self.now >= max(self.until - TIME_TO_SETTLE, self.next_glance):
            self.steady = surface.appearance() if self.steady is None else self.steady & surface.appearance()
            self.next_glance = self.now + GLANCE

    def show_outcome(self) -> None:
        outcome = {
            "error": self.error,
            "words": printable(self.words[-200:].decode(errors="replace").strip()),
            "is_asking": bool(self.answers),
            "is_restless": self.is_restless and not self.answers,
            "has_threads": bool(threads.others()),
        }
        self.show("outcome", {name: value for name, value in outcome.items() if value})
        self.error, self.words = None, b""

    def obey(self, order: dict[str, Any]) -> bool:
        """Whether the game has anything to do about it."""
        if "watch" in order:
            self.cells = [Area(pane, box and Box(*box)) for pane, box in order["watch"]]
            self.looks, self.moves = [], 0
            self.take_frame()
            return False
        if "picture" in order:
            if self.surface:
                kind, file = self.surface.picture(self.cells[0])
                self.show("picture", [kind, base64.b64encode(file).decode()])
            return False
        if "survey" in order:
            self.show("survey", self.survey())
            return False
        self.move, self.steady, self.until = None, None, self.now + (PATIENCE if "wait" in order else TIME_TO_OPEN)
        self.is_wary = "wait" in order and bool(dice.doubt)
        if "cell" in order and self.surface and not self.answers:
            self.moves += 1
            self.start_move(self.surface, order["cell"], may_repeat=self.is_restless)
        elif not order.keys() & {"cell", "wait"}:
            self.choose(order)
        return True

    def start_move(self, surface: Surface, cell: int, may_repeat: bool) -> None:
        self.move = Move(cell, self.looks, self.moves < USERS_LAST_MOVE, may_repeat)
        self.until = self.now + (PATIENCE if self.move.awaits_answer else surface.linger)
        self.gestures.extend(surface.click(self.cells[cell]))

    def controls(self) -> list[Control]:
        return self.answers or (self.surface.controls() if self.surface else [])

    def choose(self, order: dict[str, Any]) -> None:
        controls, name = self.controls(), order.get("named")
        found = [it for it in controls if order.get(it.kind) == it.name] if name is None else called(name, controls)
        if self.steps_left or not found:
            self.steps_left += 1
            return
        self.worked = found[0].name
        self.named += found[: name is not None]
        self.gestures.extend(found[0].gestures(order.get("text", name or "")))

    def survey(self) -> dict[str, object]:
        shown = self.steady or (self.surface.appearance() if self.surface else set())
        appearance = sorted(map(repr, [*shown, *(answer.label for answer in self.answers)]))
        return {
            **(self.surface.plan() if self.surface and not self.answers else {}),
            "controls": [described(control) for control in self.controls()],
            "named": [described(control) for control in self.named],
            "steps_left": self.steps_left,
            "is_asking": bool(self.answers),
            "is_busy": self.is_restless,
            "appearance": str(zlib.crc32(ascii(appearance).encode())),
        }


def described(control: Control) -> dict[str, object]:
    fields = {**control._asdict(), "gestures": None}
    return {name: printable(value) if isinstance(value, str) else value for name, value in fields.items()}


def called(name: str, controls: list[Control]) -> list[Control]:
    """Those that the user may mean by `name`, the likeliest first. Failing all else, it is typed."""
    wanted = name.casefold()
    buttons = [it for it in controls if it.kind != "field"]
    return [
        *(it for it in buttons if wanted in (it.label.casefold(), it.name.casefold())),
        *(it for it in buttons if f" {wanted} " in f" {it.label.casefold()} "),
        *(it for it in controls if it.kind == "field"),
    ]

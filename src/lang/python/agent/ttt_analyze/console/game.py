"""Running a console game from one wait for input to the next.

Nothing is ever raised into the game. To end it we reply from where it stands, and never return.
"""

from __future__ import annotations

import _thread
import os
import signal
from _blake2 import blake2b
from collections import deque
from pathlib import Path
from time import process_time
from typing import Any, NoReturn

from ttt_analyze import loading
from ttt_analyze.chance import generators
from ttt_analyze.chance.dice import MAX_DRAWS, dice
from ttt_analyze.chance.fraction import UNFOLLOWED
from ttt_analyze.chance.sets import Order
from ttt_analyze.code import names
from ttt_analyze.console import script, terminal
from ttt_analyze.files import describe
from ttt_analyze.messages import send
from ttt_analyze.state.memory import Memory
from ttt_analyze.state.moments import ForkedMoments, Moments, can_fork
from ttt_analyze.state.stack import dead_globals, live_frames
from ttt_analyze.state.workspace import workspace
from ttt_analyze.timing import real_clock

CLEAR = b"\x1b[H\x1b[2J"
KEPT_BYTES = 256 * 1024
# Even if each is escaped, this many characters fit on a line of the protocol.
PIECE = 64 * 1024
# Thinking that has taken this many seconds by the first draw is not done again for other dice.
WORTH_A_FORK = 0.01
# In seconds of processor time.
SLOW_START = 1.0


class GameMoments(ForkedMoments):
    """Live frames fit in no snapshot. A moment that cannot be forked either is left for good."""

    def __init__(self, kept: int) -> None:
        super().__init__(lambda: None)
        # Each moment that is kept holds a process, so those after this many are not.
        self.kept = kept

    def needs_fork(self) -> bool:
        return not self.has_backup and (can_fork(names) and self.moment <= self.kept if self.moment else True)


class History:
    """All that has gone into the game. It stands for a state that cannot be seen."""

    def __init__(self) -> None:
        self.hash = blake2b(digest_size=16)

    def add(self, lines: list[str], chance: str | None) -> None:
        is_repeatable = not chance and not _thread._count()
        self.hash.update(repr((lines, dice.draws and (dice.followed if dice.following else dice.setting))).encode())
        self.hash.update(b"" if is_repeatable else os.urandom(16))


class Console:
    def __init__(self, config: dict[str, Any]) -> None:
        self.memory, self.history = Memory(), History()
        self.moments: Moments | None = None
        self.request = config
        self.lines: deque[str] = deque()
        self.output, self.printed = bytearray(), 0
        self.typed_at: float | None = None
        self.is_playing = True
        # The messages of this turn so far.
        self.sent: list[tuple[str, object]] = []
        self.is_held = self.has_asked = False

    def install_devices(self) -> None:
        terminal.install(self)
        terminal.forbid_windows()

    def end_opening(self) -> None:
        """Up to its first chance or input every run is the same, so that is where each one starts."""
        if not self.moments:
            is_forkable = hasattr(os, "fork") and not _thread._count()
            self.moments = GameMoments(self.request["kept_moments"]) if is_forkable else Moments()
            self.take_request(self.moments)

    def before_chance(self) -> None:
        self.end_opening()
        thinking = real_clock() - self.typed_at if self.typed_at else 0
        if thinking > WORTH_A_FORK and not (dice.draws or dice.unfollowed() or self.is_held):
            self.is_held = True
            self.hold_turn("from", "lines")
            self.typed_at = real_clock() - thinking

    def keep_slow_start(self) -> None:
        """One that trains by chance allows no proof anyway, so all games go on from the same training."""
        if process_time() > SLOW_START and (dice.unfollowed() or dice.draws > MAX_DRAWS):
            dice.doubt = f"{dice.unfollowed() or 'it trains by chance'}; its slow start was only run once"
            if self.hold_turn("from"):
                self.lines = deque(self.request["lines"])

    def hold_turn(self, *keys: str) -> bool:
        """Whether it now goes on for a later request, which has the same under `keys`."""
        if not isinstance(self.moments, GameMoments) or not can_fork(names):
            return False
        self.is_playing = False
        workspace.remember()
        asked, self.request = self.request, self.moments.hold_turn(self.request, keys) or self.moments.pass_up()
        if self.request is not asked:
            workspace.restore()
            generators.start_turn(self.request["dice"][0])
            for message in self.sent:
                send(*message)
        self.is_playing = True
        return self.request is not asked

    def tell(self, kind: str, content: object) -> None:
        self.sent.append((kind, content))
        send(kind, content)

    def take_request(self, moments: Moments) -> None:
        self.is_playing = False
        workspace.remember()
        self.request = moments.next_request()
        workspace.restore()
        self.lines, self.typed_at = deque(self.request["lines"]), None
        self.sent, self.is_held = [], False
        generators.start_turn(self.request["dice"][0])
        self.is_playing = True

    def on_time_out(self, *_: object) -> None:
        """The signal comes to every process that holds a moment."""
        if self.is_playing:
            self.end("timed_out")

    def write(self, data: bytes) -> None:
        self.output += data
        self.printed += len(data)
        if len(self.output) > 2 * KEPT_BYTES:
            del self.output[:-KEPT_BYTES]
        if self.printed > self.request["max_bytes"]:
            self.end("flooded")

    def send_output(self) -> None:
        text = self.output[-KEPT_BYTES:].decode(errors="replace")
        self.output, self.printed = bytearray(), 0
        for start in range(0, len(text), PIECE):
            self.tell("printed", text[start : start + PIECE])

    def read_line(self) -> str:
        self.end_opening()
        if not self.has_asked:
            self.has_asked = True
            self.keep_slow_start()
        while not self.lines:
            self.reply("waiting")
        self.send_output()
        self.tell("typed", None)
        self.typed_at = real_clock()
        return self.lines.popleft()

    def end(self, how: object = "exited") -> NoReturn:
        self.end_opening()
        self.reply(how)
        os._exit(1)  # No request names the moment after the end.

    def reply(self, end: object) -> None:
        """Returns once a request names this moment."""
        assert self.moments
        self.is_playing = False
        seconds = self.typed_at and real_clock() - self.typed_at
        dice.finish()
        chance = dice.unfollowed()
        self.history.add(self.request["lines"], chance)
        can_restart = isinstance(self.moments, GameMoments)
        turn = {
            "end": end,
            "state": self.state() if end == "waiting" else "",
            "draws": dice.report(chance),
            "seconds": seconds,
            "hash_order": Order.may_decide,
            "rewinds": "never" if not can_restart else "anywhere" if can_fork(names) else "to_start",
        }
        self.send_output()
        send("played", [turn])
        self.moments.advance()
        self.take_request(self.moments)

    def state(self) -> str:
        frames = live_frames()
        seen = frames and self.memory.look(frames, dead=dead_globals())
        return seen or self.history.hash.hexdigest()

    def play(self, path: str, root: Path) -> NoReturn:
        if hasattr(signal, "SIGURG"):
            signal.signal(signal.SIGURG, self.on_time_out)
        try:
            script.run(path, root, self.end_opening)
        except BaseException as error:
            if dice.open_fractions and isinstance(error, (TypeError, AttributeError)):
                dice.abandon(UNFOLLOWED)  # A real float might have passed.
            cause = describe(error)
            self.write(f"{cause}\n".encode())
            self.end({"crashed": cause})
        self.end()


def main(config: dict[str, Any], kind: type[Console] = Console) -> None:
    console = kind(config)
    loading.install(config, console.memory, clear_screen=lambda: console.write(CLEAR))
    console.install_devices()
    dice.loading, dice.before_chance = False, console.before_chance
    console.play(config["path"], Path(config["folder"]))

"""Going back to an earlier moment of a game, by a snapshot or by keeping a process for it.

The processes form a chain. Each holds a moment and waits for its child; the last one plays. When it is asked for a
moment that it has left behind and has no snapshot of, it hands the request up the chain and exits. The freshly loaded
file is always held by a process, so a new game owes nothing to what a snapshot can see.
"""

from __future__ import annotations

import _thread
import gc
import json
import os
import signal
import sys
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NoReturn

from ttt_analyze.messages import receive

# A fork keeps none of the threads that these may start, and shares their connections. Nor does it keep an alarm.
UNFORKABLE = {
    *("threading", "_thread", "concurrent", "multiprocessing", "sqlite3", "torch", "tensorflow", "jax"),
    *("alarm", "setitimer"),
}

MAX_REQUEST = 1 << 16

LEADS_ITS_GROUP = sys.platform == "linux" and os.getpgrp() == os.getpid()
GROUP = os.getpid()

if TYPE_CHECKING:
    # Gives a way back to the present moment, or None if that takes a fork.
    Save = Callable[[], Callable[[], None] | None]


class Moments:
    """Without a fork there is only ever the latest moment."""

    rewinds = "never"

    def next_request(self) -> Any:
        """Returns in a process that is in the moment that the request names."""
        return json.loads(receive())

    def advance(self) -> None:
        """Makes the present state the next moment."""


class ForkedMoments(Moments):
    rewinds = "anywhere"

    def __init__(self, save: Save) -> None:
        self.save = save
        self.moment = 0
        self.is_first = True
        # The moment from which an ancestor holds a turn, and a request that has come and is not yet taken up.
        self.held = -1
        self.pending = b""
        self.ways_back: dict[int, Callable[[], None]] = {}
        # Whether a snapshot or the parent holds this same moment, so that this process is free to leave it.
        self.has_backup = False
        self.handed_up, self.hand_up = os.pipe()
        os.set_blocking(self.handed_up, False)
        self.lifeline = make_lifeline()
        warnings.filterwarnings("ignore", ".*fork", DeprecationWarning)
        gc.freeze()  # Or each collection would copy every page.

    def next_request(self) -> Any:
        self.pending = self.pending or receive()
        while True:
            request = json.loads(self.pending)
            if not self.take_up(request):
                self.pass_up()
            self.pending = b""
            if not self.needs_fork():
                return request
            child = os.fork()
            if child == 0:
                self.become_player()
                return request
            self.pending = self.wait_for(child)

    def hold_turn(self, request: Any, keys: tuple[str, ...]) -> Any:
        """Keeps a point in mid-turn. It returns in a child for `request`, and for each that has the same under `keys`.

        Any other request is left for `next_request`, and the holder itself then returns None.
        """
        while True:
            child = os.fork()
            if child == 0:
                self.become_player()
                self.held = self.moment
                return request
            self.pending = self.wait_for(child)
            before, request = request, json.loads(self.pending)
            if request.get("afresh") or any(before[key] != request[key] for key in keys):
                return None
            self.pending = b""

    def pass_up(self) -> NoReturn:
        os.write(self.hand_up, self.pending)
        os._exit(0)

    def take_up(self, request: Any) -> bool:
        """Whether this process can be in the moment that `request` names. If so, it now is."""
        if request.get("afresh"):
            return self.is_first
        return request["from"] > self.held and (request["from"] >= self.moment or self.go_back(request["from"]))

    def advance(self) -> None:
        self.moment += 1
        self.has_backup = False

    def needs_fork(self) -> bool:
        return not (self.has_backup or self.take_snapshot())

    def take_snapshot(self) -> bool:
        way_back = self.save() if self.moment else None
        if way_back:
            self.ways_back[self.moment], self.has_backup = way_back, True
        return self.has_backup

    def go_back(self, moment: int) -> bool:
        if moment not in self.ways_back:
            return False
        self.ways_back = {earlier: way for earlier, way in self.ways_back.items() if earlier <= moment}
        self.ways_back[moment]()
        self.moment, self.has_backup = moment, True
        return True

    def become_player(self) -> None:
        self.is_first = False
        self.ways_back = {}
        self.has_backup = True
        if self.lifeline is not None:
            os.close(self.lifeline)
            self.lifeline = None

    def wait_for(self, child: int) -> bytes:
        """The request that the child handed up. If it ended without one, this process ends the same way."""
        _, status = os.waitpid(child, 0)
        try:
            return os.read(self.handed_up, MAX_REQUEST)
        except BlockingIOError:
            if os.WIFSIGNALED(status):
                signal.raise_signal(os.WTERMSIG(status))
            os._exit(os.WEXITSTATUS(status) if os.WIFEXITED(status) else 1)


def make_lifeline() -> int | None:
    """A descriptor for the first process alone. Once it closes, however that process ends, Linux kills the rest."""
    if sys.platform != "linux" or not LEADS_ITS_GROUP:
        return None
    import fcntl

    watched, held = os.pipe()
    fcntl.fcntl(watched, fcntl.F_SETOWN, -GROUP)
    fcntl.fcntl(watched, fcntl.F_SETSIG, signal.SIGKILL)
    fcntl.fcntl(watched, fcntl.F_SETFL, os.O_ASYNC)
    return held


def can_fork(names: set[str]) -> bool:
    """`names` are those in the bot's code."""
    return hasattr(os, "fork") and not _thread._count() and names.isdisjoint(UNFORKABLE)


def moments_for(names: set[str], save: Save) -> Moments:
    return ForkedMoments(save) if can_fork(names) else Moments()

"""Going back to an earlier moment of a game, by keeping a process for each.

The processes form a chain. Each holds one moment and waits for its child; the last one plays. When it is asked for a
moment that it has left behind, it hands the request up the chain and exits.
"""

from __future__ import annotations

import _thread
import gc
import json
import os
import signal
import sys
import warnings
from typing import Any

from ttt_messages import receive

# A fork keeps none of the threads that these may start, and shares their connections.
UNFORKABLE = {"threading", "_thread", "concurrent", "multiprocessing", "sqlite3", "torch", "tensorflow", "jax"}

MAX_REQUEST = 1 << 16


class Moments:
    """Without a fork there is only ever the latest moment."""

    returns_to = "none"

    def next_request(self) -> Any:
        """Returns in a process that is in the moment that the request names."""
        return json.loads(receive())

    def advance(self) -> None:
        """Makes the present state the next moment."""


class ForkedMoments(Moments):
    returns_to = "any"

    def __init__(self) -> None:
        self.moment = 0
        # Whether the parent holds this same moment, so that this process is free to leave it.
        self.has_backup = False
        self.handed_up, self.hand_up = os.pipe()
        os.set_blocking(self.handed_up, False)
        self.lifeline = make_lifeline()
        warnings.filterwarnings("ignore", ".*fork", DeprecationWarning)
        gc.freeze()  # Or each collection would copy every page.

    def next_request(self) -> Any:
        line = receive()
        while True:
            request = json.loads(line)
            if request["from"] < self.moment:
                os.write(self.hand_up, line)
                os._exit(0)
            if self.has_backup:
                return request
            child = os.fork()
            if child == 0:
                self.become_player()
                return request
            line = self.wait_for(child)

    def advance(self) -> None:
        self.moment += 1
        self.has_backup = False

    def become_player(self) -> None:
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


LEADS_ITS_GROUP = sys.platform == "linux" and os.getpgrp() == os.getpid()
GROUP = os.getpid()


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


def moments_for(names: set[str]) -> Moments:
    """`names` are those in the bot's code."""
    can_fork = hasattr(os, "fork") and not _thread._count() and names.isdisjoint(UNFORKABLE)
    return ForkedMoments() if can_fork else Moments()

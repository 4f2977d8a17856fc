"""Showing what a file holds, and evaluating one trial expression after another, each in the freshly loaded file."""

from __future__ import annotations

import json
import os
import signal
import sys
import traceback  # noqa: F401 (each forked trial that crashes would import it again)
from types import ModuleType
from typing import Any, NoReturn

from ttt_analyze.chance import generators
from ttt_analyze.code import names
from ttt_analyze.files import describe, modules, printable, sources
from ttt_analyze.function.expression import Expression
from ttt_analyze.function.inventory import inventory, shown
from ttt_analyze.function.waiting import refuse_to_wait
from ttt_analyze.messages import receive, send
from ttt_analyze.state.caches import caches
from ttt_analyze.state.digest import Digest
from ttt_analyze.state.moments import can_fork
from ttt_analyze.state.snapshot import Snapshot, can_restore
from ttt_analyze.state.workspace import workspace


class Patience:
    """Breaks off a trial that has used its processor time, where the system has a timer for that."""

    def __init__(self) -> None:
        self.has_run_out = False
        if hasattr(signal, "SIGPROF"):
            signal.signal(signal.SIGPROF, self.run_out)

    def allow(self, seconds: float) -> None:
        if hasattr(signal, "SIGPROF"):
            signal.setitimer(signal.ITIMER_PROF, seconds)

    def run_out(self, *_: object) -> NoReturn:
        self.has_run_out = True
        refuse_to_wait()


def attempt(request: dict[str, Any], module: ModuleType, width: int) -> object:
    patience = Patience()
    generators.start_turn(request["dice"][0])
    try:
        patience.allow(request["seconds"])
        value = Expression(request["expression"], module).value(request["board"], request["mark"], width)
        patience.allow(0)
        return {"returned": {"value": shown(value)}}
    except BaseException as error:
        sys.settrace(None)
        patience.allow(0)
        return "timed_out" if patience.has_run_out else {"crashed": describe(error)}


def serve(module: ModuleType, width: int) -> NoReturn:
    texts = [printable(text) for text in sources.values()]
    send("inventory", {"names": inventory(module), "sources": texts})
    digest = Digest(modules)
    # With pygame, a fork for each trial is too slow.
    forks = can_fork(names) and not can_restore(digest) and "pygame" not in sys.modules
    snapshot = Snapshot(digest)
    workspace.remember()
    while True:
        request = json.loads(receive())
        workspace.restore()
        if not forks:
            send("played", [{"end": attempt(request, module, width)}])
            snapshot.restore()
            caches.forget()
        elif (child := os.fork()) == 0:
            send("played", [{"end": attempt(request, module, width)}])
            os._exit(0)
        elif os.waitpid(child, 0)[1]:
            os._exit(1)

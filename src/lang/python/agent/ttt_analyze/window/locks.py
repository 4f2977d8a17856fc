"""Putting our threads under `threading`, `_thread` and `queue`."""

from __future__ import annotations

import _thread
from collections.abc import Callable
from typing import Any

from ttt_analyze.patches import on_import, replace
from ttt_analyze.state.moments import UNFORKABLE
from ttt_analyze.window.threads import threads


class Lock:
    """All that `threading` and `queue` wait for is built on it."""

    def __init__(self) -> None:
        self.is_held = False

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        if self.is_held and not (
            blocking and threads.wait(lambda: not self.is_held, timeout if timeout >= 0 else None)
        ):
            return False
        self.is_held = True
        return True

    def release(self) -> None:
        if not self.is_held:
            raise RuntimeError("release unlocked lock")
        self.is_held = False

    def locked(self) -> bool:
        return self.is_held

    def __exit__(self, *_: object) -> None:
        self.release()

    __enter__, _at_fork_reinit = acquire, __init__


def patch_threading(threading: Any) -> None:
    alive: set[int] = set()

    def start(thread: Any) -> None:
        def run() -> None:
            threading._active[thread._ident] = thread
            try:
                thread.run()
            finally:
                alive.remove(id(thread))
                del threading._active[thread._ident]

        if thread._started.is_set():
            raise RuntimeError("threads can only be started once")
        alive.add(id(thread))
        thread._ident = threads.start(run)
        thread._started.set()

    def join(thread: object, timeout: float | None = None) -> None:
        threads.wait(lambda: id(thread) not in alive, timeout)

    def is_alive(thread: object) -> bool:
        """It may be asked in a loop that never sleeps."""
        join(thread, 0)
        return id(thread) in alive or thread is threading.main_thread()

    threading.Lock = threading._allocate_lock = Lock
    threading._CRLock = None
    threading.Thread.start, threading.Thread.join, threading.Thread.is_alive = start, join, is_alive


def install(on_error: Callable[[BaseException], None]) -> None:
    def start(_: object, function: Callable[..., object], arguments: Any, options: Any = None) -> int:
        return threads.start(lambda: function(*arguments, **(options or {})))

    threads.on_error = on_error
    replace(_thread, "start_new_thread", start)
    on_import("threading", patch_threading)
    on_import("queue", lambda queue: setattr(queue, "SimpleQueue", queue._PySimpleQueue))
    # We know when the last thread has ended, and from then on a fork loses nothing.
    UNFORKABLE.difference_update(("threading", "_thread"))

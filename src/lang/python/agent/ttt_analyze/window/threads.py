"""The game's threads, which run one at a time and wait on our clock.

A thread runs until it sleeps, blocks or ends, so a busy machine changes nothing. That is one of the orders in which
they could run, and so no proof.
"""

from __future__ import annotations

import _thread
import math
from collections import deque
from collections.abc import Callable
from typing import Any

from ttt_analyze.patches import on_import, replace
from ttt_analyze.sketch import unmodelled
from ttt_analyze.state.moments import UNFORKABLE
from ttt_analyze.timing import real_sleep, skipped_time

# In seconds. Any wait takes this long, or a loop around one would stop the clock.
LEAST_WAIT = 0.001

start_real_thread = _thread.start_new_thread


class Task:
    """A thread, and what it waits for."""

    def __init__(self) -> None:
        self.turn = _thread.allocate_lock()
        self.turn.acquire()
        self.condition: Callable[[], bool] = lambda: True
        self.due = math.inf

    def is_ready(self) -> bool:
        return self.due <= skipped_time.seconds or self.condition()


class Threads:
    def __init__(self) -> None:
        # The first is running.
        self.tasks = deque([Task()])
        self.on_error: Callable[[BaseException], None] = lambda _: None

    def others(self) -> list[Task]:
        return list(self.tasks)[1:]

    def start(self, work: Callable[[], object]) -> int:
        def run() -> None:
            task.turn.acquire()
            try:
                work()
            except SystemExit:
                pass
            except BaseException as error:
                self.on_error(error)
            self.tasks.popleft()
            self.choose().turn.release()

        task = Task()
        self.await_real_threads()
        self.tasks.append(task)
        number = start_real_thread(run, ())
        self.await_real_threads()
        return number

    def await_real_threads(self) -> None:
        """They start and end a little later than we do, and a fork goes by their count."""
        while _thread._count() != len(self.tasks) - 1:
            real_sleep(LEAST_WAIT / 20)

    def choose(self) -> Task:
        """Brings the next to run to the front. If all of them wait, time passes."""
        if not any(task.is_ready() for task in self.tasks):
            soonest = min(task.due for task in self.tasks)
            skipped_time.seconds = soonest if soonest < math.inf else unmodelled("threads that all wait for each other")
        while not self.tasks[0].is_ready():
            self.tasks.rotate(-1)
        return self.tasks[0]

    def wait(self, condition: Callable[[], bool], seconds: float | None = None) -> bool:
        """Lets the others run until `condition` holds, or the `seconds` are up."""
        own = self.tasks[0]
        own.condition = condition
        own.due = math.inf if seconds is None else skipped_time.seconds + max(seconds, LEAST_WAIT)
        self.tasks.rotate(-1)
        self.choose().turn.release()
        own.turn.acquire()
        self.await_real_threads()
        return condition()

    def sleep(self, seconds: float) -> None:
        if self.others():
            self.wait(lambda: False, seconds)
        else:
            skipped_time.seconds += seconds

    def let_others_run(self) -> None:
        while any(task.is_ready() for task in self.others()):
            self.wait(lambda: True)

    def time_to_wake(self) -> float:
        """How long the first of the others sleeps on."""
        return min((task.due for task in self.others()), default=math.inf) - skipped_time.seconds


threads = Threads()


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

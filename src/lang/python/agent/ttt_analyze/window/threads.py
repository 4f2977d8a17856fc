"""The game's threads, which run one at a time and wait on our clock.

A thread runs until it sleeps, blocks or ends, so a busy machine changes nothing. That is one of the orders in which
they could run, and so no proof.
"""

from __future__ import annotations

import _thread
import math
from collections import deque
from collections.abc import Callable

from ttt_analyze.sketch import unmodelled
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

    def await_others(self) -> None:
        self.wait(lambda: len(self.tasks) == 1)

    def let_others_run(self) -> None:
        while any(task.is_ready() for task in self.others()):
            self.wait(lambda: True)

    def time_to_wake(self) -> float:
        """How long the first of the others sleeps on."""
        return min((task.due for task in self.others()), default=math.inf) - skipped_time.seconds


threads = Threads()

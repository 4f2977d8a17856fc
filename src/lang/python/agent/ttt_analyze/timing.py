"""Letting sleep cost no time."""

from __future__ import annotations

import _thread
import functools
import time
from collections.abc import Callable
from typing import Any

from ttt_analyze.patches import on_import, replace

# The clocks that sleep moves on. Each has a twin that counts nanoseconds.
WALL_CLOCKS = ("time", "monotonic", "perf_counter")

real_clock = time.perf_counter
real_sleep = time.sleep


class SkippedTime:
    """Sleep returns at once, and the clocks jump ahead by as much."""

    def __init__(self) -> None:
        self.seconds = 0.0
        # How often a clock has been read.
        self.readings = 0

    def sleep(self, seconds: float) -> None:
        # The length of a pause is no use of a random fraction, which only passes for a float.
        pause = 0 if isinstance(seconds, float) and not issubclass(type(seconds), float) else seconds
        if not pause >= 0 or _thread._count():
            real_sleep(min(pause, 0.001))  # That fails as it should, or lets the thread that it waits for run.
        self.seconds += pause

    def clock(self, per_second: float) -> Callable[..., Any]:
        def read(original: Callable[[], float]) -> float:
            self.readings += 1
            return original() + type(per_second)(self.seconds * per_second)

        return read

    def patch_event_loop(self, selectors: Any) -> None:
        original = selectors.DefaultSelector.select

        @functools.wraps(original)
        def select(selector: Any, timeout: float | None = None) -> Any:
            waits_for_timer = timeout and len(selector.get_map()) == 1 and not _thread._count()
            events = original(selector, 0 if waits_for_timer else timeout)
            if timeout and waits_for_timer and not events:
                self.sleep(max(timeout, 0))
            return events

        selectors.DefaultSelector.select = select


skipped_time = SkippedTime()


def patch_pygame(pygame: Any) -> None:
    for name in ("wait", "delay") if hasattr(pygame, "time") else ():
        replace(pygame.time, name, lambda _, milliseconds: milliseconds)


def install() -> None:
    for name in WALL_CLOCKS:
        replace(time, name, skipped_time.clock(1.0))
        replace(time, f"{name}_ns", skipped_time.clock(10**9))
    replace(time, "sleep", lambda _, seconds: skipped_time.sleep(seconds))
    on_import("selectors", skipped_time.patch_event_loop)
    on_import("pygame", patch_pygame)

"""Noticing the chance that is not in our hands, and letting sleep cost no time."""

from __future__ import annotations

import _thread
import itertools
import os
import random
import re
import time
from collections.abc import Callable, Iterable
from typing import Any

from ttt_dice import dice
from ttt_files import callers, is_library
from ttt_numpy import NUMPYS_CHANCE, numpy
from ttt_patches import on_import, replace

CLOCK = "it reads the clock"
ENTROPY = "it uses the system's random numbers"
PROCESS = "it reads its process number"

# The clocks that sleep moves on. Each has a twin that counts nanoseconds.
WALL_CLOCKS = ("time", "monotonic", "perf_counter")
CPU_CLOCKS = ("process_time", "thread_time", "clock_gettime")
CALENDAR = ("localtime", "gmtime", "strftime", "ctime", "asctime")

# These read the clock or the process number for their own needs, and do not hand them to the bot.
BOOKKEEPERS = {"asyncio", "logging", "loguru", "queue", "rich", "selectors", "threading", "tqdm"}

# Chance that cannot be watched as it is used, and the patterns that together give it away in a bot's files.
UNWATCHED = [
    # Under any alias, a `.random` that is not called is the module.
    (NUMPYS_CHANCE, [r"\b(np|numpy)\b", r"\.random\b(?!\()|from\s+numpy\s+import(\s*\([^)]*|.*)(\*|\brandom\b)"]),
    (CLOCK, [r"\.(now|utcnow|today)\s*\("]),
    (CLOCK, [r"\bdatetime\b", r"[.'\"](now|utcnow|today)\b"]),
    (ENTROPY, [r"(?m)^\s*(import|from)\s+_random\b|/dev/u?random"]),
    (
        "it uses a library whose chance cannot be followed",
        [
            r"(?m)^\s*(import|from)\s.*"
            r"\b(torch|tensorflow|jax|numba|scipy|pandas|ctypes|multiprocessing|concurrent|subprocess)\b"
        ],
    ),
]

real_clock = time.perf_counter
real_sleep = time.sleep


class Mentions:
    """What the bot's files give away."""

    def __init__(self) -> None:
        self.patterns: set[str] = set()
        self.chance: str | None = None

    def read(self, source: str) -> None:
        joined_lines = re.sub(r"\\\r?\n", " ", source)
        for chance, patterns in UNWATCHED:
            self.patterns.update(pattern for pattern in patterns if re.search(pattern, joined_lines))
            if self.patterns.issuperset(patterns):
                self.chance = self.chance or chance


class Clock:
    was_read = False


class SkippedTime:
    """Sleep returns at once, and the clocks jump ahead by as much."""

    def __init__(self) -> None:
        self.seconds = 0.0

    def sleep(self, seconds: float) -> None:
        # The length of a pause is no use of a random fraction.
        pause = seconds if issubclass(type(seconds), (int, float)) else 0
        if _thread._count():
            real_sleep(min(pause, 0.001))  # Another thread may be what it waits for.
        self.seconds += max(pause, 0)

    def clock(self, per_second: float) -> Callable[..., Any]:
        def read(original: Callable[[], float]) -> float:
            notice_use(CLOCK)
            Clock.was_read = True
            return original() + type(per_second)(self.seconds * per_second)

        return read

    def patch_event_loop(self, selectors: Any) -> None:
        original = selectors.DefaultSelector.select

        def select(selector: Any, timeout: float | None = None) -> Any:
            waits_for_timer = timeout and len(selector.get_map()) == 1 and not _thread._count()
            events = original(selector, 0 if waits_for_timer else timeout)
            if timeout and waits_for_timer and not events:
                self.sleep(timeout)
            return events

        selectors.DefaultSelector.select = select


mentions, skipped_time = Mentions(), SkippedTime()


def notice_use(chance: str) -> None:
    if dice.chance:
        return
    in_libraries = list(itertools.takewhile(lambda frame: is_library(frame.f_code.co_filename), callers()))
    packages = {frame.f_globals.get("__name__", "").partition(".")[0] for frame in in_libraries}
    if packages.isdisjoint(BOOKKEEPERS) or in_libraries[-1].f_code.co_name == "time":  # As in `loop.time()`.
        dice.notice(chance)


def unseen_chance() -> str | None:
    return numpy.chance() or dice.chance or mentions.chance


def watch(module: object, names: Iterable[str], chance: str) -> None:
    def spy(original: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
        notice_use(chance)
        return original(*arguments, **options)

    for name in names:
        replace(module, name, spy)


def patch_pygame(pygame: Any) -> None:
    if hasattr(pygame, "time"):
        watch(pygame.time, ["get_ticks"], CLOCK)
        for name in ("wait", "delay"):
            replace(pygame.time, name, lambda _, milliseconds: milliseconds)


def install() -> None:
    for name in WALL_CLOCKS:
        replace(time, name, skipped_time.clock(1.0))
        replace(time, f"{name}_ns", skipped_time.clock(10**9))
    replace(time, "sleep", lambda _, seconds: skipped_time.sleep(seconds))
    watch(time, [*CPU_CLOCKS, *(f"{name}_ns" for name in CPU_CLOCKS), *CALENDAR], CLOCK)
    watch(os, ["times", "getloadavg"], CLOCK)
    watch(os, ["getpid", "getppid", "getpgrp", "getpgid", "getsid"], PROCESS)
    watch(os, ["urandom", "getrandom"], ENTROPY)
    watch(random, ["_urandom"], ENTROPY)
    on_import("resource", lambda resource: watch(resource, ["getrusage"], CLOCK))
    on_import("ssl", lambda ssl: watch(ssl, ["RAND_bytes"], ENTROPY))
    on_import("threading", lambda threading: watch(threading, ["get_native_id", "get_ident"], PROCESS))
    on_import("uuid", lambda uuid: watch(uuid, ["uuid1"], CLOCK))
    on_import("selectors", skipped_time.patch_event_loop)
    on_import("pygame", patch_pygame)

"""Following every branch of a bot's random choices, and noticing the chance that cannot be followed."""

from __future__ import annotations

import _random
import functools
import os
import random
import sys
import time
from collections.abc import Callable
from types import FrameType

from ttt_messages import is_library, send

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# A position's branches are followed up to the first limit whatever they cost,
# and up to the second if they take no longer than the seconds given.
FEW_BRANCHES, MAX_BRANCHES, MAX_SECONDS = 100, 50_000, 10

CLOCKS = ("time", "perf_counter", "monotonic", "process_time")

clock = time.perf_counter


class Dice:
    """Scripts the `random` module's integer draws, and notices all other chance."""

    def __init__(self) -> None:
        self.source = _random.Random()
        self.chance: str | None = None
        self.loading = True
        self.limit = MAX_BRANCHES
        # Each draw of the current branch, as [value, bound]. None lets the dice fall freely.
        self.script: list[list[int]] | None = None
        self.drawn = 0
        self.branches = 1

    def install(self) -> None:
        shared: Any = vars(random)["_inst"]
        shared._randbelow = self.below
        shared.getrandbits = vars(random)["getrandbits"] = lambda bits: self.below(1 << bits)
        shared.random = vars(random)["random"] = self.fraction
        for name in ("random", "getrandbits"):
            self.watch(random.Random, name, "it uses a random generator of its own")
        for owner, name in ((random, "_urandom"), (os, "urandom"), (os, "getrandom")):
            self.watch(owner, name, "it uses the system's random numbers")
        self.watch(os, "getpid", "it reads its process number", directly=True)
        for name in (*CLOCKS, *(f"{name}_ns" for name in CLOCKS), "localtime", "gmtime", "strftime", "ctime"):
            self.watch(time, name, "it reads the clock", directly=True)

    def watch(self, owner: object, name: str, chance: str, directly: bool = False) -> None:
        """With `directly`, a library's calls do not count: logging reads the clock, for one."""
        original = getattr(owner, name, None)

        def spy(*args: object, **options: object) -> object:
            if not (directly and is_library(sys._getframe(1).f_code.co_filename)):
                self.notice(chance)
            return original(*args, **options) if original else None

        if original:
            # As a built-in would be, a module's spy is not bound when a class holds it.
            setattr(owner, name, spy if isinstance(owner, type) else functools.partial(spy))

    def notice(self, chance: str) -> None:
        frame: FrameType | None = None if self.chance else sys._getframe()
        while frame:
            if frame.f_code.co_name == "<module>" and is_library(frame.f_code.co_filename):
                return  # A library is seeding itself on import.
            frame = frame.f_back
        self.chance = self.chance or chance

    def fraction(self) -> float:
        """Leans to the extremes, behind which rare moves hide."""
        self.notice("it draws random fractions, as with random.random")
        value = self.source.random()
        lean = 2 if self.loading else self.source.getrandbits(3)
        return {0: value * 1e-9, 1: 1 - (1 + value) * 1e-9}.get(lean, value)

    def below(self, bound: int) -> int:
        self.branches *= 1 if self.script is None else bound
        if self.loading:
            self.notice("it draws random numbers")
        elif self.branches > self.limit:
            self.abandon(f"its random choices have more than {MAX_BRANCHES:,} branches in one position")
        if self.script is not None:
            if self.drawn == len(self.script):
                self.script.append([0, bound])
            value, expected = self.script[self.drawn]
            self.drawn += 1
            if bound == expected:
                return value
            self.abandon("it seems to keep state: the same draws led to different ones")
        return self.source.getrandbits(bound.bit_length() + 32) % bound

    def abandon(self, chance: str) -> None:
        self.chance = self.chance or chance
        self.script, self.branches = None, 1

    def explore(self, call: Callable[[], None]) -> None:
        """Calls once for each branch, or else once more with free dice."""
        self.loading, self.chance, self.script = False, None, []
        start = beat = clock()
        for count in range(1, MAX_BRANCHES + 1):
            self.drawn, self.branches = 0, 1
            call()
            if self.script is not None and not self.advance(self.script):
                break
            if clock() - beat > 0.01:
                beat = clock()
                send("busy", None)
            if count >= FEW_BRANCHES and clock() - start > MAX_SECONDS:
                self.abandon(f"following its random choices takes over {MAX_SECONDS} s in one position")
            if self.script is None:
                call()
                break
        if self.chance:
            self.limit = FEW_BRANCHES  # There can be no proof now, so the rest need not be thorough.

    def advance(self, script: list[list[int]]) -> bool:
        """Moves on to the next branch, if there is one."""
        if self.drawn < len(script):
            self.abandon("it seems to keep state: a draw was not repeated")
            return True
        while script and script[-1][0] + 1 == script[-1][1]:
            script.pop()
        if script:
            script[-1][0] += 1
        return bool(script)

"""Putting our dice behind the `random` module."""

from __future__ import annotations

import random
from collections.abc import Callable
from typing import Any

from ttt_dice import dice
from ttt_fraction import draw_fraction
from ttt_numpy import numpy
from ttt_patches import on_import

# Marks a `Random` that the bot made and seeded. It keeps its own sequence.
SEEDED = "_ttt_seeded"

shared: Any = vars(random)["_inst"]


def install() -> None:
    divert("_randbelow", dice.below)
    divert("getrandbits", lambda bits: dice.below(1 << bits))
    divert("random", draw_fraction)
    for name in ("seed", "setstate"):
        mark_seeding(name)
    vars(random).update(random=shared.random, getrandbits=shared.getrandbits)
    on_import("numpy.random", numpy.adopt)


def divert(name: str, draw: Callable[..., Any]) -> None:
    original = getattr(random.Random, name)

    def method(generator: random.Random, *arguments: Any) -> Any:
        if SEEDED not in vars(generator):
            return draw(*arguments)
        dice.notice("it uses a seeded random generator of its own")
        return original(generator, *arguments)

    setattr(random.Random, name, method)


def mark_seeding(name: str) -> None:
    original = getattr(random.Random, name)

    def method(generator: random.Random, a: object = None, *arguments: Any, **options: Any) -> None:
        original(generator, a, *arguments, **options)
        if a is not None and generator is not shared:
            vars(generator)[SEEDED] = True

    setattr(random.Random, name, method)


def start_turn(setting: dict[str, Any]) -> None:
    dice.start(setting)
    shared.gauss_next = None
    numpy.reseed()

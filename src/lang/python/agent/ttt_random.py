"""Putting our dice behind the `random` module."""

from __future__ import annotations

import os
import pickle
import random
from collections.abc import Callable
from _blake2 import blake2b
from typing import Any

from ttt_chance import Clock
from ttt_dice import dice
from ttt_fraction import draw_fraction
from ttt_numpy import numpy
from ttt_patches import on_import

# Marks a `Random` that the bot has seeded. It keeps its own sequence, as it does in real play.
SEEDED = "_ttt_seeded"

# In seconds since 1970.
EARLIEST_TIME = 1.7e9

shared: Any = vars(random)["_inst"]


def install() -> None:
    divert("_randbelow", dice.below)
    divert("getrandbits", lambda bits: dice.below(1 << bits))
    divert("random", draw_fraction)
    for name in ("seed", "setstate"):
        mark_seeding(name)
    vars(random).update(random=shared.random, getrandbits=shared.getrandbits, seed=shared.seed)
    on_import("numpy.random", numpy.adopt)
    if hasattr(os, "register_at_fork"):
        keep_state_over_forks()


def keep_state_over_forks() -> None:
    """Python seeds the shared generator anew in each child."""
    states: list[Any] = []
    os.register_at_fork(
        before=lambda: states.append(SEEDED in vars(shared) and shared.getstate()),
        after_in_parent=states.pop,
        after_in_child=lambda: (state := states.pop()) and shared.setstate(state),
    )


def divert(name: str, draw: Callable[..., Any]) -> None:
    original = getattr(random.Random, name)

    def method(generator: random.Random, *arguments: Any) -> Any:
        if SEEDED not in vars(generator):
            dice.before_chance()
            return draw(*arguments)
        if generator is not shared:
            dice.notice("it uses a seeded random generator of its own")
        return original(generator, *arguments)

    setattr(random.Random, name, method)


def mark_seeding(name: str) -> None:
    original = getattr(random.Random, name)

    def method(generator: random.Random, a: object = None, *arguments: Any, **options: Any) -> None:
        original(generator, a, *arguments, **options)
        if generator is shared and name == "setstate":
            return
        if a is None or (generator is shared and is_the_time(a)):
            vars(generator).pop(SEEDED, None)
        else:
            vars(generator)[SEEDED] = True

    setattr(random.Random, name, method)


def is_the_time(seed: object) -> bool:
    """Such a seed would give all the games of one second the same dice."""
    return Clock.was_read and isinstance(seed, (int, float)) and seed > EARLIEST_TIME


def seeded_states() -> list[str]:
    """Where the shared generators stand, of those that the bot has seeded."""
    if SEEDED not in vars(shared) and not numpy.is_seeded:
        return []
    states = [shared.getstate() if SEEDED in vars(shared) else None, numpy.is_seeded and numpy.shared_state()]
    return [blake2b(pickle.dumps(state)).hexdigest() for state in states if state]


def forget_seeds() -> None:
    vars(shared).pop(SEEDED, None)
    numpy.is_seeded = False


def start_turn(setting: dict[str, Any]) -> None:
    dice.start(setting)
    if SEEDED not in vars(shared):
        shared.gauss_next = None
    numpy.reseed()

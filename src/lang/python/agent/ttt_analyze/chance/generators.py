"""Putting our dice behind the `random` module."""

from __future__ import annotations

import _random
import functools
import os
import pickle
import random
from _blake2 import blake2b
from collections.abc import Callable
from typing import Any

from ttt_analyze.chance.dice import a_library_is_loading, dice
from ttt_analyze.chance.fraction import draw_fraction
from ttt_analyze.chance.numpy import numpy
from ttt_analyze.patches import on_import, replace

# Marks a `Random` that keeps its own sequence, as it does in real play, and says for how long.
SEEDED = "_ttt_seeded"
FOR_GOOD, FOR_THIS_TURN = "for good", "for this turn"

# In seconds since 1970.
EARLIEST_TIME = 1.7e9

shared: Any = vars(random)["_inst"]

# The hashes of the states that libraries have saved while loading, to put them back afterwards.
unseeded_states: set[int] = set()
# Our seed in place of each time that has been given as one in this turn.
stand_ins: dict[object, int] = {}


def install() -> None:
    divert("_randbelow", dice.below)
    divert("getrandbits", lambda bits: dice.below(1 << bits))
    divert("random", draw_fraction)
    for method in (seed, getstate, setstate):
        replace_method(method)
        setattr(random, method.__name__, getattr(shared, method.__name__))
    replace(random, "random", lambda _: shared.random())
    replace(random, "getrandbits", lambda _, bits: shared.getrandbits(bits))
    replace(random, "_urandom", system_random)
    on_import("numpy.random", numpy.adopt)
    if hasattr(os, "register_at_fork"):
        keep_state_over_forks()


def keep_state_over_forks() -> None:
    """Python seeds the shared generator anew in each child."""
    states: list[Any] = []
    os.register_at_fork(
        before=lambda: states.append(is_seeded() and shared.getstate()),
        after_in_parent=states.pop,
        after_in_child=lambda: (state := states.pop()) and shared.setstate(state),
    )


def is_seeded() -> bool:
    return SEEDED in vars(shared)


def system_random(original: Callable[[int], bytes], size: int) -> bytes:
    dice.distrust("it uses the system's random numbers")
    return original(size)


def replace_method(instead: Any) -> None:
    original = getattr(random.Random, instead.__name__)

    @functools.wraps(original)
    def method(*arguments: Any, **options: Any) -> Any:
        return instead(original, *arguments, **options)

    setattr(random.Random, instead.__name__, method)


def divert(name: str, draw: Callable[..., Any]) -> None:
    original = getattr(random.Random, name)

    @functools.wraps(original)
    def method(generator: random.Random, *arguments: Any) -> Any:
        if SEEDED not in vars(generator):
            dice.before_chance()
            return draw(*arguments)
        if generator is not shared:
            dice.notice("it uses a seeded random generator of its own")
        return original(generator, *arguments)

    method.__name__ = name  # A bound method is pickled by its name.
    setattr(random.Random, name, method)


def mark(generator: random.Random, span: str | None) -> None:
    vars(generator).pop(SEEDED, None)
    vars(generator).update({SEEDED: span} if span else {})


def seed(original: Callable[..., None], generator: random.Random, a: object = None, version: int = 2) -> None:
    # The time would give all the games of one second the same dice.
    if generator is shared and dice.doubt and isinstance(a, (int, float)) and a > EARLIEST_TIME:
        original(generator, stand_ins.setdefault(a, dice.free().getrandbits(64)))
        mark(generator, FOR_THIS_TURN)
    else:
        original(generator, a, version)
        mark(generator, None if a is None else FOR_GOOD)


def getstate(original: Callable[..., Any], generator: random.Random) -> Any:
    """A state foretells the draws to come, so from here on they must be the generator's own. Copies take one too."""
    if SEEDED not in vars(generator) and not a_library_is_loading():
        dice.distrust("it saves the state of its random numbers")
        _random.Random.seed(generator, dice.free().getrandbits(64))
        mark(generator, FOR_GOOD)
    state = original(generator)
    if SEEDED not in vars(generator):
        unseeded_states.add(hash(state[1]))
    return state


def setstate(original: Callable[..., None], generator: random.Random, state: Any) -> None:
    original(generator, state)
    mark(generator, None if hash(state[1]) in unseeded_states else vars(generator).get(SEEDED, FOR_GOOD))


def seeded_states() -> list[str]:
    """Where the shared generators stand, of those that the bot has seeded."""
    if not is_seeded() and not numpy.is_seeded:
        return []
    states = [shared.getstate() if is_seeded() else None, numpy.is_seeded and numpy.shared_state()]
    return [blake2b(pickle.dumps(state)).hexdigest() for state in states if state]


def forget_seeds() -> None:
    mark(shared, None)
    numpy.is_seeded = False


def start_turn(setting: dict[str, Any]) -> None:
    dice.start(setting)
    if stand_ins and vars(shared).get(SEEDED) == FOR_THIS_TURN:
        mark(shared, None)
    stand_ins.clear()
    if not is_seeded():
        shared.gauss_next = None
    numpy.reseed()

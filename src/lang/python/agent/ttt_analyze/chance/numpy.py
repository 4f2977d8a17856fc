"""Seeding NumPy's generators from our dice, since each fork would repeat their draws."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ttt_analyze.chance.dice import a_library_is_loading, dice
from ttt_analyze.code import names
from ttt_analyze.patches import replace

# With one of these a bot may hold the state of a generator, and count on what it will draw in a later turn.
COPYING = {"copy", "deepcopy", "dump", "dumps", "bit_generator", "get_state"}


class NumpyGenerators:
    def __init__(self) -> None:
        self.module: Any = None
        # Whether the bot has chosen the shared generator's seed, which then holds.
        self.is_seeded = False
        # The bot's own bit generators that the system seeded, until they are left alone.
        self.unseeded: dict[int, Any] = {}
        self.are_left_alone = False

    def adopt(self, module: Any) -> None:
        self.module, self.seed_shared, self.get_state = module, module.seed, module.get_state
        replace(module, "seed", self.on_seed)
        for name in ("get_state", "set_state"):
            replace(module, name, self.on_state)
        self.reseed()

    def on_seed(self, original: Callable[[object], None], seed: object = None) -> None:
        original(seed)
        self.is_seeded = seed is not None

    def on_state(self, original: Callable[..., object], /, *arguments: object, **options: object) -> object:
        """A state foretells the draws to come."""
        self.is_seeded = self.is_seeded or not a_library_is_loading()
        return original(*arguments, **options)

    def shared_state(self) -> object:
        _, keys, *position = self.get_state()
        return keys.tobytes(), position

    def reseed(self) -> None:
        if not self.module:
            return
        if not self.is_seeded:
            self.seed_shared(dice.free().getrandbits(32))
        seeds: dict[str, int] = {}
        for generator in () if self.are_left_alone else self.unseeded.values():
            # A generator and its copy stay alike.
            seed = seeds.setdefault(repr(generator.state), dice.free().getrandbits(64))
            generator.state = type(generator)(seed).state
        self.are_left_alone = bool(self.unseeded) and not names.isdisjoint(COPYING)

    def claim(self, thing: Any) -> bool:
        """Takes over a bit generator, unless the bot chose its seed."""
        if not issubclass(type(thing), getattr(self.module, "BitGenerator", ())):
            return False
        entropy = getattr(thing._seed_seq, "entropy", None)
        if isinstance(entropy, int) and entropy >> 64:
            self.unseeded[id(thing)] = thing
        return id(thing) in self.unseeded


numpy = NumpyGenerators()

"""Seeding NumPy's generators from our dice, and noticing their use, even by a library on the bot's behalf."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ttt_dice import dice
from ttt_patches import replace

NUMPYS_CHANCE = "it uses NumPy's random numbers"


class NumpyGenerators:
    """Their draws are compiled code, so they show only as a change of state."""

    def __init__(self) -> None:
        self.module: Any = None
        self.untouched: object = None
        # Whether the bot has chosen the shared generator's seed, which then holds.
        self.is_seeded = False
        # The bot's own bit generators that the system seeded. Each fork would repeat their draws.
        self.unseeded: dict[int, Any] = {}

    def adopt(self, module: Any) -> None:
        self.module, self.seed_shared = module, module.seed
        replace(module, "seed", self.on_seed)
        self.reseed()

    def on_seed(self, original: Callable[[object], None], seed: object = None) -> None:
        original(seed)
        self.is_seeded = seed is not None

    def shared_state(self) -> object:
        _, keys, *position = self.module.get_state()
        return keys.tobytes(), position

    def reseed(self) -> None:
        if self.module:
            if not self.is_seeded:
                self.seed_shared(dice.free().getrandbits(32))
            self.untouched = self.shared_state()
            for generator in self.unseeded.values():
                generator.state = type(generator)(dice.free().getrandbits(64)).state

    def claim(self, thing: Any) -> bool:
        """Takes over a bit generator, unless the bot chose its seed."""
        if not issubclass(type(thing), getattr(self.module, "BitGenerator", ())):
            return False
        entropy = getattr(thing._seed_seq, "entropy", None)
        if isinstance(entropy, int) and entropy >> 64:
            self.unseeded[id(thing)] = thing
        return id(thing) in self.unseeded

    def chance(self) -> str | None:
        has_drawn = self.unseeded or (self.module and self.shared_state() != self.untouched)
        return NUMPYS_CHANCE if has_drawn else None


numpy = NumpyGenerators()

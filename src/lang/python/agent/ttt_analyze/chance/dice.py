"""The dice behind the bot's random draws: followed branch by branch, or rolled from a seed."""

from __future__ import annotations

import _random
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from ttt_analyze.files import callers, is_library, own_place, printable

# Past either of these, the dice fall freely.
MAX_DRAWS = 500
MAX_OPTIONS = 1 << 32

MAX_DENOMINATOR = 1 << 62

# How near to 0 or 1 a leaning fraction falls.
EDGE = 1e-9


class Dice:
    """The draws of one turn, from `start` on. Before the first turn they fall freely, and count as chance."""

    def __init__(self) -> None:
        self.source = _random.Random(0)
        self.start({"seed": 0})
        self.loading = True
        # Why no turn from here on can be part of a proof.
        self.doubt: str | None = None
        # Called ahead of a draw, or of any other chance. It may `start` a turn.
        self.before_chance: Callable[[], None] = lambda: None
        # The bot's state at a draw, given the fraction that it is about to cut.
        self.look: Callable[[object], str | None] = lambda _: None

    def start(self, setting: dict[str, Any]) -> None:
        self.setting = setting
        self.following = "script" in setting
        self.script: list[int] = setting.get("script", [])
        self.seeded = False
        # Each draw that was followed: the option taken, how many there were, its chance if uneven, and the state.
        self.followed: list[list[Any]] = []
        # For each state at a draw, the option to take when it comes again.
        self.visits: dict[str | None, int] = {}
        self.place = ""
        self.overran = False
        self.draws = 0
        self.open_fractions = False
        # Why this turn cannot be part of a proof.
        self.chance: str | None = None

    def notice(self, chance: str) -> None:
        """Records chance that is not in our hands."""
        if not self.chance and not a_library_is_loading():
            self.before_chance()
            self.chance = chance

    def distrust(self, cause: str, place: str = "") -> None:
        """Records a use of something that may go on to act in any later turn, as an alarm or a generator does."""
        if not self.doubt and not a_library_is_loading():
            self.before_chance()
            place = place or own_place()
            self.doubt = printable(f"{cause} ({place})" if place else cause)

    def unfollowed(self) -> str | None:
        return self.doubt or self.chance

    def abandon(self, chance: str) -> None:
        """Lets the rest of the turn's dice fall freely."""
        place = own_place()
        self.chance = self.chance or printable(f"{chance} ({place})" if place else chance)
        self.following = False

    def free(self) -> _random.Random:
        """The generator of this turn. Seeding is slow, so it waits for the first use."""
        if not self.seeded:
            self.source.seed(self.setting.get("seed", 0))
            self.seeded = True
        return self.source

    def count_draw(self) -> None:
        self.draws += 1
        if self.loading:
            self.notice("it draws random numbers")

    def follow(self, options: int, pending: object = None, shows_state: bool = True) -> int | None:
        """The option that the script takes, or None once the dice fall freely."""
        if not self.following:
            return None
        count = len(self.followed)
        if count >= len(self.script) - 1:
            self.place = own_place()
        if count >= MAX_DRAWS or options > MAX_OPTIONS:
            self.overran, self.following = True, False
            return None
        state = self.look(pending) if shows_state else None
        option = self.script[count] if count < len(self.script) else self.visits.get(state, 0) % options
        if state:
            self.visits[state] = option + 1
        self.followed.append([option, options, None, state] if state else [option, options])
        return option % options

    def weigh(self, chance: Fraction) -> None:
        """Gives the chance of the option that was last taken."""
        if chance.denominator > MAX_DENOMINATOR:
            chance = max(chance.limit_denominator(MAX_DENOMINATOR), Fraction(1, MAX_DENOMINATOR))
        self.followed[-1][2:3] = [(chance.numerator, chance.denominator)]

    def below(self, bound: int) -> int:
        """A whole number from 0. Before Python 3.11, `choice([])` asks for one below 0 and then fails by itself."""
        if bound <= 1:
            return 0
        self.count_draw()
        option = self.follow(bound)
        if option is not None:
            return option
        if self.leans():
            return (bound - 1) * self.free().getrandbits(1)
        return self.free().getrandbits(bound.bit_length() + 64) % bound

    def roll_fraction(self) -> float:
        self.count_draw()
        value = self.free().random()
        if self.leans():
            return value * EDGE if self.free().getrandbits(1) else 1 - (1 + value) * EDGE
        return value

    def leans(self) -> bool:
        return bool(self.setting.get("lean") and self.free().getrandbits(1))

    def report(self, unfollowed: str | None) -> dict[str, object]:
        """The turn's draws, from which ttt-analyze works out the next branch."""
        return {
            "followed": self.followed,
            "place": printable(self.place),
            "overran": self.overran,
            "count": self.draws,
            "unfollowed": unfollowed,
        }

    def finish(self) -> None:
        if self.following and len(self.followed) < len(self.script):
            self.abandon("the same draws led to different ones")


def a_library_is_loading() -> bool:
    """Libraries seed themselves and read the clock on import, which is none of the bot's doing."""
    return any(frame.f_code.co_name == "<module>" and is_library(frame.f_code.co_filename) for frame in callers())


dice = Dice()

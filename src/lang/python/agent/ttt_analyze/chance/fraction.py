"""What `random()` returns while the dice are followed: a number that is decided only as far as it is used."""

from __future__ import annotations

import functools
import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from ttt_analyze.chance.dice import dice

UNFOLLOWED = "it uses a random fraction other than by comparing it, scaling it or cutting it to a whole number"

# A float stands for the simplest fraction within this share of it.
TOLERANCE = Fraction(1, 10**14)


@functools.lru_cache(maxsize=4096)
def simplest_fraction(number: float) -> Fraction:
    exact, limit = Fraction(number), 1
    while abs(exact.limit_denominator(limit) - exact) > abs(exact) * TOLERANCE:
        limit *= 100
    return exact.limit_denominator(limit)


def as_fraction(number: object) -> Fraction | None:
    if issubclass(type(number), float) and isinstance(number, float):
        return simplest_fraction(float(number)) if math.isfinite(number) else None
    return Fraction(number) if isinstance(number, (int, Fraction)) else None


class Draw:
    """A uniform draw, known so far to lie between `low` and `high`."""

    def __init__(self) -> None:
        self.low, self.high = Fraction(0), Fraction(1)
        self.value: float | None = None

    def narrow(self, low: Fraction, high: Fraction) -> None:
        low, high = max(low, self.low), min(high, self.high)
        if (low, high) != (self.low, self.high):
            dice.weigh((high - low) / (self.high - self.low))
        self.low, self.high = low, high

    def settle(self) -> float:
        if self.value is None:
            dice.abandon(UNFOLLOWED)
            self.value = float(self.low + (self.high - self.low) * Fraction(dice.free().random()))
        return self.value


class OpenNumber:
    """`scale * draw + offset`. It is no subclass of float, so compiled code has to ask for its value."""

    stands_for = float

    def __init__(self, draw: Draw, scale: Fraction, offset: Fraction) -> None:
        self.draw, self.scale, self.offset = draw, scale, offset

    def __float__(self) -> float:
        return self.scale * self.draw.settle() + self.offset

    def ends(self) -> list[Fraction]:
        return sorted(self.scale * end + self.offset for end in (self.draw.low, self.draw.high))

    def confine(self, low: Fraction, high: Fraction) -> None:
        self.draw.narrow(*sorted((end - self.offset) / self.scale for end in (low, high)))

    def is_below(self, limit: Fraction) -> bool:
        low, high = self.ends()
        if self.draw.value is None and not low < limit < high:
            return high <= limit
        side = dice.follow(2, shows_state=False) if self.draw.value is None else None
        if side is None:
            return float(self) < limit
        self.confine(*((limit, high) if side else (low, limit)))
        return not side

    def __floor__(self) -> int:
        low, high = self.ends()
        first, count = math.floor(low), math.ceil(high) - math.floor(low)
        option = None if self.draw.value is not None else 0 if count == 1 else dice.follow(count, self)
        if option is None:
            return math.floor(float(self))
        self.confine(Fraction(first + option), Fraction(first + option + 1))
        return first + option

    def __ceil__(self) -> int:
        return self.__floor__() + 1

    def __trunc__(self) -> int:
        whole = self.__floor__()
        return whole + (whole < 0)

    __int__ = __trunc__

    def __round__(self, digits: int | None = None) -> float:
        if digits is not None:
            return round(float(self), digits)
        return OpenNumber(self.draw, self.scale, self.offset + Fraction(1, 2)).__floor__()

    def __neg__(self) -> OpenNumber:
        return OpenNumber(self.draw, -self.scale, -self.offset)

    def times(self, factor: Fraction) -> OpenNumber | float:
        return OpenNumber(self.draw, self.scale * factor, self.offset * factor) if factor else 0.0

    def plus(self, term: Fraction) -> OpenNumber:
        return OpenNumber(self.draw, self.scale, self.offset + term)

    def __getattribute__(self, name: str) -> Any:
        """To `isinstance` it is a float, and it has a float's methods."""
        if name == "__class__":
            return float
        is_floats = name in vars(float) and name not in vars(OpenNumber)
        return getattr(float(self), name) if is_floats else object.__getattribute__(self, name)

    def __deepcopy__(self, memo: object) -> OpenNumber:
        return self

    def __reduce_ex__(self, protocol: object) -> tuple[type, tuple[float]]:
        return float, (float(self),)


def settled(operation: Callable[..., Any]) -> Callable[..., Any]:
    return lambda number, *others: operation(float(number), *others)


def reflected(operation: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda number, other: operation(other, number)


def followed(exactly: Callable[[Any, Fraction], Any], otherwise: Callable[..., Any]) -> Callable[..., Any]:
    def method(number: OpenNumber, other: object) -> Any:
        fraction = as_fraction(other)
        return otherwise(number, other) if fraction is None else exactly(number, fraction)

    return method


# What can be followed when the other side is a plain number. A tie has no chance, so `<=` is `<`.
EXACT: dict[str, Callable[[Any, Fraction], Any]] = {
    **dict.fromkeys(("lt", "le"), OpenNumber.is_below),
    **dict.fromkeys(("gt", "ge"), lambda number, limit: not number.is_below(limit)),
    **dict.fromkeys(("add", "radd"), OpenNumber.plus),
    **dict.fromkeys(("mul", "rmul"), OpenNumber.times),
    "sub": lambda number, term: number.plus(-term),
    "rsub": lambda number, term: (-number).plus(term),
    "truediv": lambda number, divisor: number.times(1 / divisor),
    "floordiv": lambda number, divisor: float(math.floor(number.times(1 / divisor))),
}


def define_operators() -> None:
    arithmetic = {name: getattr(operator, name) for name in ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow")}
    arithmetic["divmod"] = divmod
    operations: dict[str, Callable[..., Any]] = {
        **arithmetic,
        **{f"r{name}": reflected(operation) for name, operation in arithmetic.items()},
        **{name: getattr(operator, name) for name in ("lt", "le", "gt", "ge", "eq", "ne", "abs", "pos")},
        **{"bool": bool, "hash": hash, "repr": repr, "str": str, "format": format},
    }
    for name, operation in operations.items():
        method = settled(operation)
        setattr(OpenNumber, f"__{name}__", followed(EXACT[name], method) if name in EXACT else method)


define_operators()


def draw_fraction() -> Any:
    if not dice.following:
        return dice.roll_fraction()
    dice.count_draw()
    dice.open_fractions = True
    return OpenNumber(Draw(), Fraction(1), Fraction(0))

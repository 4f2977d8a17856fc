"""Sets that tell when their order shows, since it differs from one run of Python to the next.

Numbers, and tuples of them, lie in the same order in every process. Strings, None and most objects do not. So a set of
the user's that holds such a member, or that starts empty, is one of ours.
"""

from __future__ import annotations

import copy
import functools
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ttt_analyze.code import hook

MAX_REMEMBERED = 10_000
steady_members: set[object] = set()

MAKING_METHODS = ("copy", "union", "intersection", "difference", "symmetric_difference")
OPERATORS = [f"__{side}{name}__" for side in ("", "r") for name in ("or", "and", "sub", "xor")]


class Order:
    may_decide = False


def is_steady(member: Any) -> bool:
    hashing: object = type(member).__hash__
    if hashing in (tuple.__hash__, frozenset.__hash__):
        return all(map(is_steady, unwatched(member)))
    is_numpy_integer = type(member).__module__ == "numpy" and hasattr(member, "__index__")
    return hashing in (int.__hash__, float.__hash__) or is_numpy_integer


def remember_if_steady(member: object) -> bool:
    steady = is_steady(member)
    if steady and len(steady_members) < MAX_REMEMBERED:
        steady_members.add(member)
    return steady


def are_steady(members: Iterable[object]) -> bool:
    return steady_members.issuperset(members) or all(map(remember_if_steady, unwatched(members)))


def lose_sight_of(members: Iterable[object]) -> None:
    """They are in a set that is not ours, or their order shows."""
    if not Order.may_decide and not are_steady(members):
        Order.may_decide = True


class Watched:
    """All that goes through a set in order asks for its iterator, compiled code included."""

    __slots__ = ()
    stands_for: Any
    __class__: Any = property(lambda self: self.stands_for)

    def __iter__(self: Any) -> Iterator[object]:
        if len(self) > 1 and not steady_members.issuperset(self):
            lose_sight_of(self)
        members: Iterator[object] = self.stands_for.__iter__(self)
        return members

    def __repr__(self: Any) -> str:
        members = "{" + ", ".join(map(repr, self)) + "}" if self else ""
        return members if members and self.stands_for is set else f"{self.stands_for.__name__}({members})"

    def __reduce_ex__(self: Any, protocol: object) -> tuple[object, ...]:
        return self.stands_for, (list(self),)

    def __copy__(self: Any) -> object:
        return new_set(self.stands_for.copy(self))

    def __deepcopy__(self: Any, memo: dict[int, Any]) -> object:
        return type(self)(copy.deepcopy(member, memo) for member in self.stands_for.__iter__(self))


def watched_kind(base: Any, **methods: object) -> type:
    def making(method: Callable[..., object]) -> Callable[..., object]:
        return functools.wraps(method)(lambda *sets: derived_set(method(*sets)))

    methods.update({name: making(getattr(base, name)) for name in (*MAKING_METHODS, *OPERATORS)})
    methods.update(copy=Watched.__copy__, stands_for=base, __module__="builtins", __slots__=())
    return type(base.__name__, (Watched, base), methods)


def pop(members: set[object]) -> object:
    if len(members) > 1:
        lose_sight_of(members)
    return set.pop(members)


KINDS: dict[type, type] = {set: watched_kind(set, pop=pop), frozenset: watched_kind(frozenset)}


@hook
def unwatched(value: Any) -> Any:
    """For where the order makes no difference."""
    return value.stands_for(value) if isinstance(value, Watched) else value


@hook
def unwatched_if_ranked(value: Any) -> object:
    """Other members may tie, and then the first of them is the least."""
    plain = unwatched(value)
    return plain if plain is value or set(map(type, plain)) <= {str, bytes, int, tuple} else value


@hook
def new_set(made: Any) -> object:
    is_plain = type(made) in KINDS
    return KINDS[type(made)](made) if is_plain and not (made and are_steady(made)) else made


@hook
def derived_set(made: Any) -> object:
    """A copy of a set may lie in another order, so one that is steady stays as it is."""
    return KINDS[type(made)](made) if type(made) in KINDS and not are_steady(made) else made


@hook
def watched_type(kind: Any) -> object:
    return KINDS[kind] if kind is set or kind is frozenset else kind


@hook
def filling(method: Any) -> object:
    """A method that may bring new members into a set that is not ours."""
    owner: Any = getattr(method, "__self__", None)
    is_unbound = owner is None and getattr(method, "__objclass__", None) in KINDS
    if isinstance(owner, Watched) or not (is_unbound or isinstance(owner, (set, frozenset))):
        return method

    def fill(*arguments: Any, **options: object) -> object:
        result, filled = method(*arguments, **options), arguments[0] if is_unbound else owner
        if not isinstance(filled, Watched):
            lose_sight_of(arguments[-1:] if method.__name__ == "add" else filled)
        return derived_set(result)

    return fill


@hook
def poured(value: Any, target: object) -> object:
    """What `|=` or its kin join to `target`. With a dictionary's keys they make a new set."""
    if type(value) in (type({}.keys()), type({}.items())):
        Order.may_decide = True
    elif isinstance(value, Watched) and not isinstance(target, Watched):
        lose_sight_of(value)
    return value


@hook
def hashed(value: object) -> object:
    Order.may_decide = Order.may_decide or not is_steady(value)
    return value


@hook
def revealing(value: object) -> object:
    """For `id`, and for `hash` or a type of set that goes where we cannot see what it is given."""
    if any(value is builtin for builtin in (id, hash, set, frozenset)):
        Order.may_decide = True
    return value

"""Which entries of the bot's `functools` caches are memory.

An entry is none as long as the function would give the same again. That fails if the function drew from the dice, if
it reads something that the bot changes, or if the bot has changed the object that it returned.
"""

from __future__ import annotations

import ast
import functools
import sys
import weakref
from collections.abc import Callable, Iterator, MutableSet
from types import CodeType, FunctionType
from typing import Any

from ttt_analyze.chance.dice import dice
from ttt_analyze.code import name_of
from ttt_analyze.files import is_library, modules
from ttt_analyze.patches import replace
from ttt_analyze.state.digest import Digest, Watch
from ttt_analyze.watch.safe import is_constant

MUTATORS = {"append", "extend", "insert", "pop", "remove", "clear", "update", "add", "discard", "setdefault"}


def holder_of(node: ast.AST) -> str:
    """The variable or attribute that holds a container, through any subscripts."""
    while isinstance(node, ast.Subscript):
        node = node.value
    return name_of(node)


def changed_in(code: ast.AST) -> Iterator[str]:
    for node in ast.walk(code):
        if isinstance(node, (ast.Global, ast.Nonlocal)):
            yield from node.names
        elif isinstance(node, ast.Attribute) and node.attr in MUTATORS:
            yield holder_of(node.value)
        elif isinstance(node, (ast.Attribute, ast.Subscript)) and not isinstance(node.ctx, ast.Load):
            yield holder_of(node)


def names_read(code: CodeType) -> set[str]:
    inner = (names_read(constant) for constant in code.co_consts if isinstance(constant, CodeType))
    return {*code.co_names, *code.co_freevars}.union(*inner)


class Caches:
    def __init__(self) -> None:
        # The names that the user's functions assign to or change in place.
        self.changing: set[str] = set()
        self.memories: list[object] = []
        # Each changeable result with its key, and its digest when it was returned.
        self.results: list[tuple[object, object, str | None]] = []
        self.watch: Watch | None = None
        self.watched = 0
        # Before Python 3.9 a cache takes no weak reference.
        self.made: MutableSet[Any] = weakref.WeakSet() if sys.version_info >= (3, 9) else set()

    def read(self, tree: ast.Module) -> None:
        for node in ast.walk(tree):
            if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)) and node.name != "__init__":
                self.changing.update(changed_in(node))

    def install(self) -> None:
        replace(functools, "lru_cache", self.lru_cache)

    def lru_cache(self, original: Callable[..., Any], maxsize: Any = 128, typed: bool = False) -> object:
        decorate = original(128 if callable(maxsize) else maxsize, typed)

        def decorate_observed(user_function: Any) -> object:
            code = getattr(user_function, "__code__", None)
            if not code or is_library(code.co_filename):
                return decorate(user_function)
            cache = decorate(self.observed(user_function))
            cache.__wrapped__ = user_function
            self.made.add(cache)
            return cache

        return decorate_observed(maxsize) if callable(maxsize) else decorate_observed

    def observed(self, function: FunctionType) -> Callable[..., object]:
        @functools.wraps(function)
        def on_miss(*arguments: object, **options: object) -> object:
            draws = dice.draws
            result = function(*arguments, **options)
            if dice.draws != draws or self.reads_changing(function.__code__, dice.loading):
                self.memories.append((function.__qualname__, arguments, options, result))
            elif not is_constant(result):
                self.results.append(((function.__qualname__, arguments, options), result, Digest(result).text))
            return result

        return on_miss

    @functools.lru_cache(maxsize=None)  # noqa: B019 (one lasting instance)
    def reads_changing(self, code: CodeType, loading: bool) -> bool:
        """Goes by names, through the functions and methods that it may call. It is worked out anew after loading."""
        scopes: list[Any] = [vars(module) for module in modules]
        scopes += [vars(value) for scope in scopes for value in scope.values() if isinstance(value, type)]
        reached: set[str] = set()
        fresh = names_read(code)
        while fresh:
            reached |= fresh
            values = [scope[name] for scope in scopes for name in fresh if name in scope]
            functions = [getattr(value, "__wrapped__", None) or getattr(value, "fget", value) for value in values]
            codes = [it.__code__ for it in functions if isinstance(it, FunctionType)]
            fresh = {name for it in codes if not is_library(it.co_filename) for name in names_read(it)} - reached
        return not reached.isdisjoint(self.changing)

    def forget(self) -> None:
        for cache in self.made:
            cache.cache_clear()
        self.memories.clear()
        self.results, self.watch = [], None

    def review(self) -> None:
        """Moves the results that the bot has changed to `memories`."""
        if not self.results:
            return
        trusted = self.watched if self.watch and self.watch.is_untouched() else 0
        kept = self.results[:trusted]
        for key, result, digest in self.results[trusted:]:
            if digest is not None and Digest(result).text == digest:
                kept.append((key, result, digest))
            else:
                self.memories.append((key, result))
        self.results = kept
        # A new watch costs a pass over them all, so it waits until enough are unwatched.
        if (len(kept) - trusted) * 20 > len(kept) or not trusted:
            self.watch, self.watched = Watch(Digest([result for _, result, _ in kept])), len(kept)


caches = Caches()

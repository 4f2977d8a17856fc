"""Changing a library, now or once the bot imports it."""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable, Sequence
from importlib import machinery
from types import FunctionType, MethodType, ModuleType
from typing import Any


class Replacement:
    """Calls `instead` with the original and the arguments, and in all else passes for the original."""

    __slots__ = ("__dict__", "__weakref__", "instead", "original")

    def __init__(self, module: Any, name: str, instead: Callable[..., Any]) -> None:
        self.original, self.instead = getattr(module, name), instead
        functools.update_wrapper(self, self.original)
        # Where a pickle finds it.
        vars(self).update(__module__=module.__name__, __qualname__=name)

    def __call__(self, /, *arguments: Any, **options: Any) -> Any:
        return self.instead(self.original, *arguments, **options)

    def __get__(self, instance: object, kind: object = None) -> object:
        """A built-in is not bound when a class holds it."""
        return MethodType(self, instance) if instance is not None and type(self.original) is FunctionType else self

    def __getattr__(self, name: str) -> Any:
        return getattr(self.original, name)

    def __reduce__(self) -> str:
        return str(vars(self)["__qualname__"])

    def __repr__(self) -> str:
        return repr(self.original)

    __class__: Any = property(lambda self: self.original.__class__)


def replace(module: object, name: str, instead: Callable[..., Any]) -> None:
    """Does nothing where this platform or version lacks the function."""
    if name in vars(module):
        setattr(module, name, Replacement(module, name, instead))


class PendingPatches:
    """An import hook that patches each module as soon as it has run."""

    def __init__(self) -> None:
        self.patches: dict[str, list[Callable[[Any], None]]] = {}

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> machinery.ModuleSpec | None:
        if name not in self.patches:
            return None
        spec = machinery.BuiltinImporter.find_spec(name) or machinery.PathFinder.find_spec(name, path)
        if spec and spec.loader:
            loader: Any = PatchingLoader(spec.loader, self.patches[name])
            spec.loader = loader
        return spec


class PatchingLoader:
    def __init__(self, loader: Any, patches: list[Callable[[Any], None]]) -> None:
        self.loader, self.patches = loader, patches

    def __getattr__(self, name: str) -> Any:
        return getattr(self.loader, name)

    def exec_module(self, module: ModuleType) -> None:
        module.__loader__ = vars(module)["__spec__"].loader = self.loader
        self.loader.exec_module(module)
        for patch in self.patches:
            patch(module)


pending = PendingPatches()
sys.meta_path.insert(0, pending)


def on_import(name: str, patch: Callable[[Any], None]) -> None:
    if name in sys.modules:
        patch(sys.modules[name])
    else:
        pending.patches.setdefault(name, []).append(patch)

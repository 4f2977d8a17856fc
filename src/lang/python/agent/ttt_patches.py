"""Changing a library, now or once the bot imports it."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from importlib import machinery
from types import ModuleType
from typing import Any


class Replacement:
    """Calls `instead` with the original and the arguments. Like a built-in, it is not bound when a class holds it."""

    def __init__(self, original: Callable[..., Any], instead: Callable[..., Any]) -> None:
        self.original, self.instead = original, instead
        self.__name__ = self.__qualname__ = getattr(original, "__name__", "")

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        return self.instead(self.original, *arguments, **options)


def replace(module: object, name: str, instead: Callable[..., Any]) -> None:
    """Does nothing where this platform or version lacks the function."""
    if name in vars(module):
        setattr(module, name, Replacement(getattr(module, name), instead))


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

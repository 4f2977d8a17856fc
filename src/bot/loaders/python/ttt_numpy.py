"""Noticing draws from NumPy's shared generator, which a library may make on a bot's behalf."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from importlib import machinery
from types import ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

NUMPYS_CHANCE = "it uses NumPy's random numbers"


class SharedGenerator:
    """Its draws are compiled code and cannot be spied on, so its state is compared with that at import."""

    def __init__(self) -> None:
        self.imported: tuple[ModuleType, bytes] | None = None

    def install(self) -> None:
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> machinery.ModuleSpec | None:
        spec = machinery.PathFinder.find_spec(name, path) if name == "numpy.random" else None
        if spec is None:
            return None
        loader: Any = spec.loader
        execute = loader.exec_module

        def execute_and_remember(module: ModuleType) -> None:
            execute(module)
            self.imported = module, state_of(module)

        loader.exec_module = execute_and_remember
        return spec

    def chance(self) -> str | None:
        has_drawn = self.imported and state_of(self.imported[0]) != self.imported[1]
        return NUMPYS_CHANCE if has_drawn else None


def state_of(module: ModuleType) -> bytes:
    import pickle

    return pickle.dumps(module.get_state())

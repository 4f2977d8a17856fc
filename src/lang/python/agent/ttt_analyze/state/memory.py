"""Everything that the bot could remember, as a digest."""

from __future__ import annotations

import _thread
import builtins
import os
import sys
from collections.abc import Callable, Sequence
from itertools import islice
from types import ModuleType
from typing import Any

from ttt_analyze.chance.generators import forget_seeds, seeded_states
from ttt_analyze.chance.sets import lose_sight_of
from ttt_analyze.code import names
from ttt_analyze.files import modules, sources
from ttt_analyze.patches import replace
from ttt_analyze.state.caches import caches
from ttt_analyze.state.digest import Digest, Watch
from ttt_analyze.state.snapshot import Snapshot, can_restore
from ttt_analyze.state.workspace import workspace
from ttt_analyze.watch.uses import note_import

# Code that names one of these may change what a snapshot does not put back.
BEYOND_SNAPSHOTS = {"__dict__", "__class__", "__defaults__", "__kwdefaults__", "__code__", "environ", "modules"}


class Stashes:
    """What the bot adds to `builtins`, to `sys.modules` and to the libraries that it imports."""

    def __init__(self) -> None:
        # Dicts keep their order, so what was added to one lies past its first size.
        self.first_sizes: dict[str, tuple[dict[str, Any], int]] = {}
        self.modules_at_start = len(sys.modules)

    def install(self) -> None:
        replace(builtins, "__import__", self.on_import)
        self.note(builtins)

    def on_import(
        self,
        original: Callable[..., ModuleType],
        name: str,
        globals: Any = None,
        locals: object = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        module = original(name, globals, locals, fromlist, level)
        if isinstance(globals, dict) and globals.get("__file__") in sources:
            if isinstance(module, ModuleType) and module not in modules:
                self.note(module)
                note_import(module, fromlist or ())
        return module

    def note(self, module: ModuleType) -> None:
        self.first_sizes.setdefault(module.__name__, (vars(module), len(vars(module))))

    def added(self) -> list[tuple[str, object]]:
        entries: list[tuple[str, object]] = []
        for namespace, size in self.first_sizes.values():
            if len(namespace) > size:
                entries += newest(namespace, size)
        for state in seeded_states():
            entries.append(("seeded", state))
        if "modules" in names:
            entries += newest(sys.modules, self.modules_at_start)
        if "environ" in names:
            entries += os.environ.items()
        return entries and [(name, value) for name, value in entries if not is_imported(value)]

    def clear(self) -> None:
        forget_seeds()
        for namespace, size in self.first_sizes.values():
            for name, value in newest(namespace, size):
                if not is_imported(value):
                    del namespace[name]


def newest(namespace: dict[str, Any], first_size: int) -> list[tuple[str, object]]:
    return list(islice(reversed(namespace.items()), max(len(namespace) - first_size, 0)))


def is_imported(value: object) -> bool:
    return isinstance(value, ModuleType) and value.__spec__ is not None


def is_same(one: object, other: object) -> bool:
    return one is other or (type(one) is type(other) is str and one == other)


class Memory:
    """Digests the bot's state. While that stays the same, a watch spares the work."""

    def __init__(self) -> None:
        self.stashes = Stashes()
        self.state: str | None = None
        self.digest: Digest | None = None
        self.watch: Watch | None = None
        self.stashed: list[object] = []
        self.files: object = {}

    def look(self, *more_roots: object, dead: frozenset[str] = frozenset()) -> str | None:
        """The state now. `more_roots` are what else the bot can reach, such as the locals of its live frames."""
        caches.review()
        stashed = [part for entry in self.stashes.added() for part in entry]
        files_before, self.files = self.files, workspace.look().changed
        is_comparable = not more_roots and not _thread._count() and self.is_same_stash(stashed)
        if is_comparable and self.files == files_before and self.watch and self.watch.is_untouched():
            return self.state
        roots = (modules, caches.memories, stashed, workspace.as_state(), more_roots)
        self.digest = digest = Digest(roots, dead)
        state = None if _thread._count() else digest.text
        if self.state is None:
            for members in digest.reached(set, frozenset) if "load" in names or "loads" in names else ():
                lose_sight_of(members)  # Sets that come out of a pickle pass none of our hooks.
        # A bot that has just changed its state will most likely do so again, and a watch would be wasted.
        is_steady = state is not None and self.state in (None, state) and not more_roots
        self.state, self.watch, self.stashed = state, Watch(digest) if is_steady else None, stashed
        return state

    def save(self) -> Callable[[], None] | None:
        """A way back to the state that was last looked at, where that needs no fork."""
        is_plain = not self.stashed and not caches.memories and names.isdisjoint(BEYOND_SNAPSHOTS)
        if not (is_plain and self.state and self.digest and can_restore(self.digest)):
            return None
        snapshot, digest, module_count = Snapshot(self.digest), self.digest, len(modules)
        files = workspace.kept

        def go_back() -> None:
            if caches.memories:
                caches.forget()
            for module in modules[module_count:]:
                sys.modules.pop(module.__name__, None)
            self.stashes.clear()
            snapshot.restore()
            workspace.kept = files
            self.state, self.digest, self.watch, self.stashed = digest.text, digest, None, []

        return go_back

    def is_same_stash(self, stashed: list[object]) -> bool:
        return len(stashed) == len(self.stashed) and all(map(is_same, stashed, self.stashed))

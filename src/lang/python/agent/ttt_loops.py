"""Taking back the moves that a game loop had the bot make before it was broken off."""

from __future__ import annotations

import ast
import sys
from types import FrameType, ModuleType

from ttt_digest import Digest
from ttt_files import modules
from ttt_snapshot import Snapshot


def stored_in(statement: ast.stmt) -> set[str]:
    return {node.id for node in ast.walk(statement) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}


class GameLoop:
    """A `while` at the top level, from just before it runs. `bots_names` are those in the expression."""

    def __init__(self, statement: ast.While, module: ModuleType, bots_names: set[str]) -> None:
        self.own_names, self.globals, self.bots_names = stored_in(statement), vars(module), bots_names
        self.before = Snapshot(Digest(modules))
        self.module_count = len(modules)
        self.bot_has_moved = False
        sys.setprofile(self.look_for_bot)

    def look_for_bot(self, frame: FrameType, event: str, argument: object) -> None:
        if event == "call" and frame.f_code.co_name in self.bots_names:
            self.bot_has_moved = True
            sys.setprofile(None)

    def take_back(self) -> None:
        """The variables that the loop itself sets are kept, since they may be settings."""
        if self.bot_has_moved and len(modules) == self.module_count:
            after = dict(self.globals)
            self.before.restore()
            kept = self.own_names.union(after.keys() - self.globals.keys())
            self.globals.update((name, value) for name, value in after.items() if name in kept)

"""Loading a whole game, and its neighbours, without playing it."""

from __future__ import annotations
import __future__

import ast
import importlib
import os
import re
import sys
from collections.abc import Sequence
from importlib import machinery
from pathlib import Path
from types import FrameType, ModuleType

from ttt_analyze.chance.dice import a_library_is_loading
from ttt_analyze.code import names_in, stored_in
from ttt_analyze.files import modules, read_source
from ttt_analyze.function.waiting import NoInput
from ttt_analyze.loading import import_with, package_of, prepare
from ttt_analyze.state.digest import Digest
from ttt_analyze.state.snapshot import Snapshot

FUTURE_FLAGS = sum(getattr(__future__, name).compiler_flag for name in __future__.all_feature_names)

# How many folders above the file the project's root may be.
MAX_DEPTH = 4

# The places of the statements that were skipped, and the names that they would have set.
skipped: list[str] = []
skipped_names: set[str] = set()
# The words of the expression, among which is the name of the bot's function.
bots_names: set[str] = set()


class GameLoop:
    """A `while` at the top level, from just before it runs. The moves that it has the bot make are taken back."""

    def __init__(self, statement: ast.While, module: ModuleType) -> None:
        self.own_names, self.globals = stored_in(statement), vars(module)
        self.before = Snapshot(Digest(modules))
        self.module_count = len(modules)
        self.bot_has_moved = False
        sys.setprofile(self.look_for_bot)

    def look_for_bot(self, frame: FrameType, event: str, argument: object) -> None:
        if event == "call" and frame.f_code.co_name in bots_names:
            self.bot_has_moved = True
            sys.setprofile(None)

    def take_back(self) -> None:
        """The variables that the loop itself sets are kept, since they may be settings."""
        if self.bot_has_moved and len(modules) == self.module_count:
            after = dict(self.globals)
            self.before.restore()
            kept = self.own_names.union(after.keys() - self.globals.keys())
            self.globals.update((name, value) for name, value in after.items() if name in kept)


class Loader(machinery.SourceFileLoader):
    """Runs a file statement by statement, and skips those that belong to its game loop."""

    def exec_module(self, module: ModuleType) -> None:
        source = read_source(self.path)
        tree = ast.parse(source, self.path)
        flags = compile(tree, self.path, "exec", dont_inherit=True).co_flags & FUTURE_FLAGS
        prepare(tree, self.path)
        modules.append(module)
        for statement in tree.body:
            loop = GameLoop(statement, module) if isinstance(statement, ast.While) else None
            if not self.run(statement, flags, module):
                skipped.append(f"line {statement.lineno} of {os.path.basename(self.path)}")
                skipped_names.update(stored_in(statement))
                if loop:
                    loop.take_back()

    def run(self, statement: ast.stmt, flags: int, module: ModuleType) -> bool:
        called = names_in(statement) if isinstance(statement, ast.Expr) else set()
        if "mainloop" in called or (skipped and "quit" in called):  # As `pygame.quit()` follows the loop.
            return False
        try:
            exec(compile(ast.Module([statement], []), self.path, "exec", flags, True), vars(module))
        except (NoInput, SystemExit):
            return False
        except NameError:
            if not skipped:
                raise
            return False
        finally:
            sys.settrace(None)
            sys.setprofile(None)
        return True


class ProjectRoot:
    """The last import hook: what is found nowhere else is looked for in the folders above the file."""

    def __init__(self, file: Path) -> None:
        self.folders = [str(folder) for folder in file.parents][1 : MAX_DEPTH + 1]

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> machinery.ModuleSpec | None:
        if path is not None or a_library_is_loading():
            return None
        return machinery.PathFinder.find_spec(name, self.folders)


def load(path: str, expression: str) -> ModuleType:
    bots_names.update(re.findall(r"\w+", expression))
    file = Path(path)
    import_with(Loader, file)
    sys.meta_path.append(ProjectRoot(file))

    package = package_of(file)
    name = f"{package}.{file.stem}" if package else file.stem
    if package:
        importlib.import_module(package)
        if name in sys.modules:
            return sys.modules[name]
    module = ModuleType(name)
    module.__file__, module.__package__ = path, package
    sys.modules.setdefault(name, module)
    # What the file pickled when it ran as a script names its classes under __main__.
    sys.modules["ttt_start"], sys.modules["__main__"] = sys.modules["__main__"], module
    Loader(name, path).exec_module(module)
    return module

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
from types import ModuleType

import ttt_files
import ttt_hashing
import ttt_uses
from ttt_caches import caches
from ttt_code import Code, names, names_in
from ttt_dice import a_library_is_loading
from ttt_files import claim_for_user, is_library, read_source
from ttt_folder import EVENTS, workspace
from ttt_loops import GameLoop, stored_in
from ttt_readings import drop_fresh_seeds, stop_shown_clocks
from ttt_waiting import NoInput
from ttt_windows import WindowRead

FUTURE_FLAGS = sum(getattr(__future__, name).compiler_flag for name in __future__.all_feature_names)

# How many folders above the file the project's root may be.
MAX_DEPTH = 4

# The places of the statements that were skipped, and the names that they would have set.
skipped: list[str] = []
skipped_names: set[str] = set()
# The words of the expression, among which is the name of the bot's function.
bots_names: set[str] = set()


def prepare(tree: ast.Module, path: str) -> None:
    """Takes note of what a piece of the user's code does, and adds our hooks to it."""
    names.update(names_in(tree))
    caches.read(tree)
    drop_fresh_seeds(tree)
    code = Code(tree, path)
    workspace.read(code)
    ttt_uses.watch(code, excused=stop_shown_clocks(code))
    ttt_hashing.watch(code)
    code.apply()


def listen() -> None:
    """To the interpreter's own account of what is opened and unpickled."""

    def on_event(event: str, arguments: tuple[object, ...]) -> None:
        if event == "pickle.find_class":
            ttt_uses.on_unpickling(*map(str, arguments))
        elif event in EVENTS:
            workspace.on_event(event, arguments)

    sys.addaudithook(on_event)


class Loader(machinery.SourceFileLoader):
    """Runs a file statement by statement, and skips those that belong to its game loop."""

    def exec_module(self, module: ModuleType) -> None:
        source = read_source(self.path)
        tree = ast.parse(source, self.path)
        flags = compile(tree, self.path, "exec", dont_inherit=True).co_flags & FUTURE_FLAGS
        prepare(tree, self.path)
        ttt_files.modules.append(module)
        for statement in tree.body:
            loop = GameLoop(statement, module, bots_names) if isinstance(statement, ast.While) else None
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
        except (NoInput, WindowRead, SystemExit):
            return False
        except NameError:
            if not skipped:
                raise
            return False
        finally:
            sys.settrace(None)
            sys.setprofile(None)
        return True


def import_with(loader: type[machinery.SourceFileLoader], file: Path) -> None:
    """Sets the scene for running `file` in its folder, and has `loader` import the user's other files."""

    def find_own_files(entry: str) -> machinery.FileFinder:
        if is_library(entry) or not os.path.isdir(entry):
            raise ImportError
        extensions = machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES
        return machinery.FileFinder(entry, extensions, (loader, [".py"]))

    folder = str(file.parent)
    claim_for_user(folder)
    os.chdir(folder)
    sys.argv, sys.dont_write_bytecode = [str(file)], True
    sys.path[:] = [folder, *(entry for entry in sys.path if not is_loaders(entry))]
    sys.path_hooks.insert(0, find_own_files)
    sys.path_importer_cache.clear()


class ProjectRoot:
    """The last import hook: what is found nowhere else is looked for in the folders above the file."""

    def __init__(self, file: Path) -> None:
        self.folders = [str(folder) for folder in file.parents][1 : MAX_DEPTH + 1]

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> machinery.ModuleSpec | None:
        if path is not None or a_library_is_loading():
            return None
        return machinery.PathFinder.find_spec(name, self.folders)


def package_of(file: Path) -> str:
    """The package that the file's relative imports need, if it has any. Its root is put on the path."""
    nodes = ast.walk(ast.parse(read_source(str(file)), str(file)))
    depth = max((node.level for node in nodes if isinstance(node, ast.ImportFrom)), default=0)
    if not 0 < depth < len(file.parents):
        return ""
    while depth + 1 < len(file.parents) and (file.parents[depth] / "__init__.py").exists():
        depth += 1
    sys.path.append(str(file.parents[depth]))
    return ".".join(file.parent.parts[-depth:])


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


def is_loaders(entry: str) -> bool:
    return ttt_files.as_folder(entry) == ttt_files.as_folder(ttt_files.LOADER)

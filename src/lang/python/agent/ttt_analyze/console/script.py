"""Running a file as `__main__`, with our hooks in it and in its neighbours."""

from __future__ import annotations

import ast
import atexit
import contextlib
import importlib
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from importlib import machinery
from pathlib import Path
from types import ModuleType

from ttt_analyze.code import DEFINITIONS, names, stored_in
from ttt_analyze.console.terminal import provide_msvcrt
from ttt_analyze.files import modules, read_source
from ttt_analyze.loading import import_with, package_of, prepare
from ttt_analyze.state import stack
from ttt_analyze.state.caches import caches, changed_in
from ttt_analyze.state.moments import can_fork


def changed_at_top(tree: ast.Module) -> Iterator[str]:
    """The names that the top level may change once the game is under way."""
    statements = [statement for statement in tree.body if not isinstance(statement, DEFINITIONS)]
    stores = Counter(name for statement in statements for name in stored_in(statement))
    yield from (name for name, count in stores.items() if count > 1)
    for statement in statements:
        yield from changed_in(statement)
        if hasattr(statement, "body"):
            yield from stored_in(statement)


def loader_with(before_chance: Callable[[], None]) -> type[machinery.SourceFileLoader]:
    class Loader(machinery.SourceFileLoader):
        def exec_module(self, module: ModuleType) -> None:
            tree = ast.parse(read_source(self.path), self.path)
            stack.read(tree)
            caches.changing.update(changed_at_top(tree))
            prepare(tree, self.path)
            modules.append(module)
            if "msvcrt" in names:
                provide_msvcrt()
            if not can_fork(names):
                before_chance()
            exec(compile(tree, self.path, "exec", dont_inherit=True), vars(module))

    return Loader


def run(path: str, root: Path, before_chance: Callable[[], None]) -> None:
    """Returns when the interpreter would exit. `before_chance` is called ahead of code that we cannot watch."""
    file, loader = Path(path), loader_with(before_chance)
    import_with(loader, file)
    packages = [folder for folder in file.parents if (folder / "__init__.py").exists()]
    sys.path.extend(os.fspath(folder) for folder in (*(package.parent for package in packages), root))

    module = ModuleType("__main__")
    module.__file__, module.__package__ = path, package_of(file) or None
    sys.modules["ttt_start"], sys.modules["__main__"] = sys.modules["__main__"], module
    try:
        if module.__package__:
            importlib.import_module(module.__package__)
        loader("__main__", path).exec_module(module)
    except SystemExit as farewell:
        if not isinstance(farewell.code, (int, type(None))):
            print(farewell.code, file=sys.stderr)
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    with contextlib.suppress(Exception):  # The game may have closed it, or put anything there.
        sys.stdout.flush()

"""Getting our hooks into the interpreter, and into each of the user's files."""

from __future__ import annotations

import ast
import os
import sys
from collections.abc import Callable
from importlib import machinery
from pathlib import Path
from typing import Any

from ttt_analyze import timing
from ttt_analyze.chance import generators
from ttt_analyze.code import Code, names, names_in
from ttt_analyze.files import AGENT, as_folder, claim_for_user, is_library, read_source, scratch
from ttt_analyze.messages import hide_from_bot
from ttt_analyze.state.caches import caches
from ttt_analyze.state.memory import Memory
from ttt_analyze.state.redraws import Redraws
from ttt_analyze.state.workspace import EVENTS, workspace
from ttt_analyze.watch import commands, hashing, uses
from ttt_analyze.watch.readings import drop_fresh_seeds, stop_shown_clocks


def install(config: dict[str, Any], memory: Memory, clear_screen: Callable[[], None]) -> None:
    """What every bot gets, however it is played."""
    hide_from_bot()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", MPLBACKEND="Agg")
    scratch.append(os.fsencode(config["scratch"]))
    for part in (generators, timing, caches, memory.stashes, Redraws(memory)):
        part.install()
    commands.install(clear_screen)
    workspace.install(config)
    sys.addaudithook(on_event)


def prepare(tree: ast.Module, path: str) -> None:
    """Takes note of what a piece of the user's code does, and adds our hooks to it."""
    names.update(names_in(tree))
    caches.read(tree)
    drop_fresh_seeds(tree)
    code = Code(tree, path)
    workspace.read(code)
    uses.watch(code, excused=stop_shown_clocks(code))
    hashing.watch(code)
    code.apply()


def on_event(event: str, arguments: tuple[object, ...]) -> None:
    """The interpreter's own account of what is opened and unpickled."""
    if event == "pickle.find_class":
        uses.on_unpickling(*map(str, arguments))
    elif event in EVENTS:
        workspace.on_event(event, arguments)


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
    sys.path[:] = [folder, *(entry for entry in sys.path if as_folder(entry) != as_folder(AGENT))]
    sys.path_hooks.insert(0, find_own_files)
    sys.path_importer_cache.clear()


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

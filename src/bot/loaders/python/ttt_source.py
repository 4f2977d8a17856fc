"""Loading a whole game, and its neighbours, without playing it."""

from __future__ import annotations

import __future__

import ast
import importlib.machinery as machinery
import io
import os
import re
import sys
from types import FrameType, ModuleType

from ttt_messages import LOADER, is_library
from ttt_numpy import NUMPYS_CHANCE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

# Chance that cannot be watched as it is used, and the patterns that together give it away in a bot's files.
UNWATCHED = {
    NUMPYS_CHANCE: [
        r"\b(np|numpy)\b",
        # Under any alias, a `.random` that is not called is the module.
        r"\.random\b(?!\()|from\s+numpy\s+import(\s*\([^)]*|.*)(\*|\brandom\b)",
    ],
    "it reads the clock": [r"\.(now|utcnow|today)\("],
    "it uses a library whose chance cannot be followed": [
        r"(?m)^\s*(import|from)\s.*\b(torch|tensorflow|jax|scipy|pandas|ctypes|multiprocessing|concurrent|subprocess)\b"
    ],
}
HASHING = {"set", "frozenset", "hash", "id", "keys"}


class NoInput(BaseException):
    """Not an Exception, so that a loop which asks again after any error lets it through."""


class EmptyInput(io.TextIOBase):
    def readline(self, size: int | None = -1) -> NoReturn:
        # A bare `except:` catches even this, so it is raised again at the caller's next line.
        def again(frame: FrameType, event: str, argument: object) -> Any:
            if event == "line":
                raise NoInput("the bot waits for input")
            return again

        frame: FrameType | None = sys._getframe(1)
        while frame and frame.f_code.co_filename != LOADER:
            frame.f_trace, frame = again, frame.f_back
        sys.settrace(lambda *_: None)
        raise NoInput("the bot waits for input")

    read = readline


class Loader(machinery.SourceFileLoader):
    """Runs a file statement by statement, and skips those that belong to its game loop."""

    skipped: list[str] = []  # noqa: RUF012
    mentioned: set[str] = set()  # noqa: RUF012
    uses_hashes = False
    chance: str | None = None

    def exec_module(self, module: ModuleType) -> None:
        source = self.get_data(self.path)
        tree = ast.parse(source, self.path)
        self.inspect(tree, source.decode(errors="replace"))
        futures = sum(getattr(__future__, name).compiler_flag for name in __future__.all_feature_names)
        flags = compile(tree, self.path, "exec", dont_inherit=True).co_flags & futures
        for statement in tree.body:
            if not self.run(statement, flags, module):
                Loader.skipped.append(f"line {statement.lineno} of {os.path.basename(self.path)}")

    def run(self, statement: ast.stmt, flags: int, module: ModuleType) -> bool:
        if isinstance(statement, ast.Expr) and "mainloop" in names_in(statement):
            return False
        try:
            exec(compile(ast.Module([statement], []), self.path, "exec", flags, True), vars(module))
        except (NoInput, SystemExit):
            return False
        except Exception as error:
            lacks_skipped_name = isinstance(error, NameError) and Loader.skipped
            if lacks_skipped_name or type(error).__name__ == "TclError":
                return False
            raise
        finally:
            sys.settrace(None)
        return True

    def inspect(self, tree: ast.Module, source: str) -> None:
        has_literal = any(isinstance(node, (ast.Set, ast.SetComp)) for node in ast.walk(tree))
        Loader.uses_hashes |= has_literal or bool(names_in(tree) & HASHING)
        joined_lines = re.sub(r"\\\r?\n", " ", source)
        for patterns in UNWATCHED.values():
            Loader.mentioned.update(pattern for pattern in patterns if re.search(pattern, joined_lines))
        found = (chance for chance, patterns in UNWATCHED.items() if Loader.mentioned.issuperset(patterns))
        Loader.chance = Loader.chance or next(found, None)


def names_in(tree: ast.AST) -> set[str]:
    return {getattr(node, "id", None) or getattr(node, "attr", "") for node in ast.walk(tree)}


def load(path: str) -> ModuleType:
    folder, name = os.path.dirname(path), os.path.splitext(os.path.basename(path))[0]
    os.chdir(folder)
    sys.argv, sys.dont_write_bytecode = [path], True
    sys.path.insert(0, folder)
    kinds = ((machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES), (Loader, [".py"]))

    def find_neighbours(entry: str) -> machinery.FileFinder:
        if is_library(entry) or not os.path.isdir(entry):
            raise ImportError
        return machinery.FileFinder(entry, *kinds)

    sys.path_hooks.insert(0, find_neighbours)
    sys.path_importer_cache.pop(folder, None)

    module = ModuleType(name)
    module.__file__ = path
    sys.modules.setdefault(name, module)
    # What the file pickled when it ran as a script names its classes under __main__.
    sys.modules["ttt_start"], sys.modules["__main__"] = sys.modules["__main__"], module
    Loader(name, path).exec_module(module)
    return module

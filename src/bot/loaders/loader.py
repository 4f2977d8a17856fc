"""Calls a function in an unedited Python file. `function.rs` describes the messages."""

from __future__ import annotations

import __future__

import sys

# With -c the working folder leads the path, and its files could hide the modules below.
sys.path[:] = [entry for entry in sys.path if entry]

import _random
import ast
import builtins
import functools
import importlib.machinery as machinery
import io
import json
import os
import random
import re
import time
from collections.abc import Callable
from types import FrameType, ModuleType

TYPE_CHECKING = False  # Importing `typing` would slow every start.
if TYPE_CHECKING:
    from typing import Any, NoReturn

# A position's branches are followed up to the first limit whatever they cost,
# and up to the second if they take no longer than the seconds given.
FEW_BRANCHES, MAX_BRANCHES, MAX_SECONDS = 100, 50_000, 10

CLOCKS = ("time", "perf_counter", "monotonic", "process_time")

# Chance that cannot be watched as it is used, and the source text that gives it away.
UNWATCHED = {
    "it uses NumPy's random numbers": r"\b(np|numpy)\.random\b|from\s+numpy\s+import.*(\*|\brandom\b)",
    "it reads the clock": r"\.(now|utcnow|today)\(",
    "it uses a library whose chance cannot be followed": (
        r"(?m)^\s*(import|from)\s.*\b(torch|tensorflow|jax|scipy|pandas|ctypes|multiprocessing|concurrent|subprocess)\b"
    ),
}
HASHING = {"set", "frozenset", "hash", "id", "keys"}

clock = time.perf_counter
requests = os.fdopen(os.dup(0))
replies = os.dup(1)


def send(kind: str, content: object) -> None:
    os.write(replies, f"\n@ttt-analyze {json.dumps({kind: content})}\n".encode())


def give_up(kind: str, content: object) -> NoReturn:
    send(kind, content)
    os._exit(1)


def is_library(filename: str) -> bool:
    return filename.startswith(("<frozen", os.path.dirname(os.__file__))) or "-packages" in filename


def describe(error: BaseException) -> str:
    """The last places in the bot's own files, and then the error."""
    import traceback

    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.line]
    own = [frame for frame in frames if not is_library(frame.filename) and frame.filename != "<string>"]
    places = [f"{os.path.basename(frame.filename)}, line {frame.lineno}: {frame.line}" for frame in own[-3:]]
    lines = places + "".join(traceback.format_exception_only(type(error), error)).splitlines()[-5:]
    return "\n".join(line[:200] for line in lines)


class Dice:
    """Scripts the `random` module's integer draws, and notices all other chance."""

    def __init__(self) -> None:
        self.source = _random.Random()
        self.chance: str | None = None
        self.loading = True
        self.limit = MAX_BRANCHES
        # Each draw of the current branch, as [value, bound]. None lets the dice fall freely.
        self.script: list[list[int]] | None = None
        self.drawn = 0
        self.branches = 1

    def install(self) -> None:
        shared: Any = vars(random)["_inst"]
        shared._randbelow = self.below
        shared.getrandbits = vars(random)["getrandbits"] = lambda bits: self.below(1 << bits)
        shared.random = vars(random)["random"] = self.fraction
        for name in ("random", "getrandbits"):
            self.watch(random.Random, name, "it uses a random generator of its own")
        for owner, name in ((random, "_urandom"), (os, "urandom"), (os, "getrandom")):
            self.watch(owner, name, "it uses the system's random numbers")
        self.watch(os, "getpid", "it reads its process number", directly=True)
        for name in (*CLOCKS, *(f"{name}_ns" for name in CLOCKS), "localtime", "gmtime", "strftime", "ctime"):
            self.watch(time, name, "it reads the clock", directly=True)

    def watch(self, owner: object, name: str, chance: str, directly: bool = False) -> None:
        """With `directly`, a library's calls do not count: logging reads the clock, for one."""
        original = getattr(owner, name, None)

        def spy(*args: object, **options: object) -> object:
            if not (directly and is_library(sys._getframe(1).f_code.co_filename)):
                self.notice(chance)
            return original(*args, **options) if original else None

        if original:
            # As a built-in would be, a module's spy is not bound when a class holds it.
            setattr(owner, name, spy if isinstance(owner, type) else functools.partial(spy))

    def notice(self, chance: str) -> None:
        frame: FrameType | None = None if self.chance else sys._getframe()
        while frame:
            if frame.f_code.co_name == "<module>" and is_library(frame.f_code.co_filename):
                return  # A library is seeding itself on import.
            frame = frame.f_back
        self.chance = self.chance or chance

    def fraction(self) -> float:
        """Leans to the extremes, behind which rare moves hide."""
        self.notice("it draws random fractions, as with random.random")
        value = self.source.random()
        lean = 2 if self.loading else self.source.getrandbits(3)
        return {0: value * 1e-9, 1: 1 - (1 + value) * 1e-9}.get(lean, value)

    def below(self, bound: int) -> int:
        self.branches *= 1 if self.script is None else bound
        if self.loading:
            self.notice("it draws random numbers")
        elif self.branches > self.limit:
            self.abandon(f"its random choices have more than {MAX_BRANCHES:,} branches in one position")
        if self.script is not None:
            if self.drawn == len(self.script):
                self.script.append([0, bound])
            value, expected = self.script[self.drawn]
            self.drawn += 1
            if bound == expected:
                return value
            self.abandon("it seems to keep state: the same draws led to different ones")
        return self.source.getrandbits(bound.bit_length() + 32) % bound

    def abandon(self, chance: str) -> None:
        self.chance = self.chance or chance
        self.script, self.branches = None, 1

    def explore(self, call: Callable[[], None]) -> None:
        """Calls once for each branch, or else once more with free dice."""
        self.loading, self.chance, self.script = False, None, []
        start = beat = clock()
        for count in range(1, MAX_BRANCHES + 1):
            self.drawn, self.branches = 0, 1
            call()
            if self.script is not None and not self.advance(self.script):
                break
            if clock() - beat > 0.01:
                beat = clock()
                send("busy", None)
            if count >= FEW_BRANCHES and clock() - start > MAX_SECONDS:
                self.abandon(f"following its random choices takes over {MAX_SECONDS} s in one position")
            if self.script is None:
                call()
                break
        if self.chance:
            self.limit = FEW_BRANCHES  # There can be no proof now, so the rest need not be thorough.

    def advance(self, script: list[list[int]]) -> bool:
        """Moves on to the next branch, if there is one."""
        if self.drawn < len(script):
            self.abandon("it seems to keep state: a draw was not repeated")
            return True
        while script and script[-1][0] + 1 == script[-1][1]:
            script.pop()
        if script:
            script[-1][0] += 1
        return bool(script)


class NoInput(BaseException):
    """Not an Exception, so that a loop which asks again after any error lets it through."""


class EmptyInput(io.TextIOBase):
    def readline(self, size: int | None = -1) -> NoReturn:  # type: ignore[override]
        # A bare `except:` catches even this, so it is raised again at the caller's next line.
        def again(frame: FrameType, event: str, argument: object) -> Any:
            if event == "line":
                raise NoInput("the bot waits for input")
            return again

        frame: FrameType | None = sys._getframe(1)
        while frame and frame.f_globals is not globals():
            frame.f_trace, frame = again, frame.f_back
        sys.settrace(lambda *_: None)
        raise NoInput("the bot waits for input")

    read = readline


class Loader(machinery.SourceFileLoader):
    """Runs a file statement by statement, and skips those that belong to its game loop."""

    skipped: list[str] = []  # noqa: RUF012
    uses_hashes = False
    chance: str | None = None

    def exec_module(self, module: ModuleType) -> None:
        tree = ast.parse(self.get_data(self.path), self.path)
        self.inspect(tree)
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

    def inspect(self, tree: ast.Module) -> None:
        has_literal = any(isinstance(node, (ast.Set, ast.SetComp)) for node in ast.walk(tree))
        Loader.uses_hashes |= has_literal or bool(names_in(tree) & HASHING)
        source = self.get_data(self.path).decode(errors="replace")
        found = (chance for chance, pattern in UNWATCHED.items() if re.search(pattern, source))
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
    sys.modules["_ttt_loader"], sys.modules["__main__"] = sys.modules["__main__"], module
    Loader(name, path).exec_module(module)
    return module


def compile_expression(expression: str, module: ModuleType) -> Callable[..., object]:
    """Makes a function of the expression. Its assignments also set the file's globals."""
    names = vars(module)
    function: Any = ast.parse("def expression(board, cells, grid, mark): pass").body[0]
    statements = ast.parse(expression, "the expression").body
    function.body = []
    for statement in statements[:-1]:
        targets = [target.id for target in getattr(statement, "targets", []) if isinstance(target, ast.Name)]
        function.body += [statement, *(ast.parse(f"globals()['{name}'] = {name}").body[0] for name in targets)]
    last = statements[-1] if statements else None
    function.body.append(ast.Return(last.value) if isinstance(last, ast.Expr) else last)

    nodes = [node for statement in statements for node in ast.walk(statement)]
    used = [node for node in nodes if isinstance(node, ast.Name)]
    known = {"board", "cells", "grid", "mark", *names, *vars(builtins)}
    known |= {node.id for node in used if isinstance(node.ctx, ast.Store)}
    known |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    unknown = [node.id for node in used if node.id not in known] if statements else [""]
    if unknown:
        own = [name for name, value in names.items() if getattr(value, "__module__", None) == module.__name__]
        give_up("unknown", {"name": unknown[0], "functions": own[:40]})
    check_arguments(expression, names.get(expression))

    made: dict[str, Callable[..., object]] = {}
    tree = ast.fix_missing_locations(ast.Module([function], []))
    exec(compile(tree, "<expression>", "exec", dont_inherit=True), names, made)
    return made["expression"]


def check_arguments(name: str, function: Any) -> None:
    code = getattr(function, "__code__", None)
    if code and not hasattr(function, "__self__") and not code.co_flags & 4:  # 4: it takes *args
        takes = code.co_varnames[: code.co_argcount]
        if not len(takes) - len(function.__defaults__ or ()) <= 1 <= len(takes):
            advice = "write the whole call after the colon, with board, cells, grid or mark"
            give_up("fatal", f"a bare name means {name}(grid), but it is {name}({', '.join(takes)}); {advice}")


def plain(value: Any, depth: int = 0) -> object:
    """As much of a value as could be a move, in JSON's terms."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, (list, tuple)):
        return [plain(item, depth + 1) for item in value[:17]] if depth < 2 else None
    if isinstance(value, (int, float)) and abs(value) < 1e15:
        return value
    return value[:40].encode(errors="replace").decode() if isinstance(value, str) else None


def answer(expression: Callable[..., object], dice: Dice, board: str, mark: str) -> None:
    width = int(os.environ["TTT_SIZE"].split("x")[0])
    values: dict[str, object] = {}
    crashes: list[str] = []

    def call() -> None:
        marks = [None if symbol == "." else symbol for symbol in board]
        grid = [marks[start : start + width] for start in range(0, len(marks), width)]
        try:
            value = expression(board, list(board.replace(".", " ")), grid, mark)
            value = value(grid) if callable(value) else value
            text = repr(value)[:100]
            if text not in values and len(values) < 64:
                values[text] = {"value": plain(value), "text": text}
        except BaseException as error:
            sys.settrace(None)
            crashes[:] = crashes or [describe(error)]

    dice.explore(call)
    send("reply", {"values": list(values.values()), "crash": next(iter(crashes), None), "chance": dice.chance or Loader.chance})


def main() -> None:
    path, source = os.path.abspath(sys.argv[1]), sys.argv[2]
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    sys.stdin = EmptyInput()
    dice = Dice()
    dice.install()
    try:
        module = load(path)
    except BaseException as error:
        give_up("fatal", f"it fails to load:\n{describe(error)}")
    try:
        expression = compile_expression(source, module)
    except SyntaxError as error:
        give_up("fatal", f"the expression after the colon is not Python:\n{describe(error)}")

    skipped = [f"{', '.join(Loader.skipped[:3])} was skipped as part of its game loop"] if Loader.skipped else []
    facts = {"interpreter": sys.executable or "", "uses_hashes": Loader.uses_hashes, "skipped": skipped}
    send("loaded", {**facts, "chance": dice.chance})
    for request in requests:
        answer(expression, dice, *request.split())
    os._exit(0)


main()

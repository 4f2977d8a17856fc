"""What a console game takes for its terminal."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any, NoReturn, Protocol

from ttt_analyze.files import sources
from ttt_analyze.patches import on_import, replace
from ttt_analyze.tk import library

SIZE = os.terminal_size((80, 24))


class Console(Protocol):
    def read_line(self) -> str: ...
    def write(self, data: bytes) -> None: ...
    def end(self) -> NoReturn: ...


console: Console


class Device(io.RawIOBase):
    def __init__(self, descriptor: int, name: str) -> None:
        self.descriptor, self.name = descriptor, name

    def fileno(self) -> int:
        return self.descriptor

    def isatty(self) -> bool:
        return True


class Keyboard(Device):
    mode = "rb"

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        line = console.read_line().encode()[: len(buffer) - 1] + b"\n"
        buffer[: len(line)] = line
        return len(line)


class Screen(Device):
    mode = "wb"

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        console.write(data)
        return len(data)


def exit_at_once(original: Callable[[int], NoReturn], status: int) -> NoReturn:
    if sys._getframe(2).f_code.co_filename in sources:
        console.end()
    original(status)


def read_password(original: object, prompt: str = "Password: ", stream: object = None, **options: object) -> str:
    return input(prompt)


def read_key() -> str:
    """A typed line stands for its first key."""
    return console.read_line()[:1] or "\r"


def provide_msvcrt() -> None:
    """Libraries take this module for a sign of Windows, so those that look for it are loaded first."""
    for name in ("subprocess", "getpass"):
        __import__(name)
    keys = vars(sys.modules.setdefault("msvcrt", ModuleType("msvcrt")))
    keys.update(dict.fromkeys(("getch", "getche"), lambda: read_key().encode()), kbhit=lambda: True)
    keys.update(dict.fromkeys(("getwch", "getwche"), read_key))


def patch_pygame(pygame: Any) -> None:
    if hasattr(pygame, "display"):
        replace(pygame.display, "set_mode", lambda *_, **__: console.end())


def install(behind: Console) -> None:
    global console
    console = behind
    streams = {"stdin": io.TextIOWrapper(io.BufferedReader(Keyboard(0, "<stdin>")), "utf-8")}
    for descriptor, name in ((1, "stdout"), (2, "stderr")):
        screen: Any = Screen(descriptor, f"<{name}>")
        streams[name] = io.TextIOWrapper(screen, "utf-8", "replace", "\n", write_through=True)
    for name, stream in streams.items():
        vars(stream)["mode"] = "r" if name == "stdin" else "w"
        vars(sys).update({name: stream, f"__{name}__": stream})

    replace(os, "isatty", lambda original, descriptor: descriptor in (0, 1, 2) or original(descriptor))
    replace(os, "get_terminal_size", lambda *_: SIZE)
    replace(os, "_exit", exit_at_once)
    on_import("getpass", lambda it: replace(it, "getpass", read_password))


def forbid_windows() -> None:
    """To open one ends the game."""
    library.install(console.end)
    on_import("pygame", patch_pygame)

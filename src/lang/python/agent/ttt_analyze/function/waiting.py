"""Breaking out of a game's own loop, where it waits for the keyboard or the mouse."""

from __future__ import annotations

import io
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any, NoReturn

from ttt_analyze.chance.dice import dice
from ttt_analyze.files import callers
from ttt_analyze.patches import on_import, replace

# A file that has drawn this many frames while it loads is in its game loop.
MAX_FRAMES = 50


class NoInput(BaseException):
    """Not an Exception, so that a loop which asks again after any error lets it through."""


def refuse_to_wait() -> NoReturn:
    # A bare `except:` catches even NoInput, so it is raised again at the caller's next line.
    def again(frame: FrameType, event: str, argument: object) -> Any:
        if event == "line":
            raise NoInput("the bot waits for input")
        return again

    for frame in callers():
        frame.f_trace = again
        if frame.f_code.co_name == "<module>":
            break
    sys.settrace(lambda *_: None)
    raise NoInput("the bot waits for input")


class Keyboard(io.RawIOBase):
    name = "<stdin>"

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, buffer: object) -> NoReturn:
        refuse_to_wait()


class Frames:
    drawn = 0


def count_frame() -> None:
    if dice.loading:
        Frames.drawn += 1
        if Frames.drawn > MAX_FRAMES:
            Frames.drawn = 0
            refuse_to_wait()


def draw_frame(original: Callable[..., object], *arguments: object, **options: object) -> object:
    count_frame()
    return original(*arguments, **options)


def poll(original: Callable[..., object], *arguments: object, **options: object) -> object:
    return refuse_to_wait() if dice.loading else original(*arguments, **options)


def patch_pygame(pygame: Any) -> None:
    if hasattr(pygame, "event") and hasattr(pygame, "display"):
        replace(pygame.event, "wait", lambda *_, **__: refuse_to_wait())
        for name in ("get", "poll"):
            replace(pygame.event, name, poll)
        for name in ("flip", "update"):
            replace(pygame.display, name, draw_frame)


def install() -> None:
    keyboard = io.TextIOWrapper(io.BufferedReader(Keyboard()), encoding="utf-8")
    vars(sys).update(stdin=keyboard, __stdin__=keyboard)
    on_import("pygame", patch_pygame)
    on_import("getpass", lambda getpass: replace(getpass, "getpass", lambda *_, **__: refuse_to_wait()))

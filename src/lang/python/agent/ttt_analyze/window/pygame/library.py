"""Putting our screen, events and clock into pygame."""

from __future__ import annotations

import builtins
import os
from collections.abc import Callable
from functools import partial
from typing import Any

from ttt_analyze.chance.dice import dice
from ttt_analyze.code import names
from ttt_analyze.patches import on_import, replace
from ttt_analyze.sketch import unmodelled
from ttt_analyze.state.layout import CONTENTS
from ttt_analyze.window.desk import Desk
from ttt_analyze.window.pygame import drawing, media
from ttt_analyze.window.pygame.screen import Screen
from ttt_analyze.window.threads import threads

UNMODELLED = {"OPENGL", "_sdl2", "pygame_gui"}
# With one of these it may read its own pixels, which no digest sees.
READS_PIXELS = {"get_at", "surfarray", "PixelArray"}


def pause(milliseconds: int) -> int:
    threads.sleep(milliseconds / 1000)
    return milliseconds


def clock_of(screen: Screen) -> type:
    class Clock:
        __module__ = "pygame.time"

        def __init__(self) -> None:
            self.last, self.lap = screen.ticks(), 0

        def tick(self, framerate: float = 0) -> int:
            now = screen.ticks()
            self.lap = max(now - self.last, int(1000 / (framerate or 1000)))
            pause(self.lap - (now - self.last))
            self.last += self.lap
            return self.lap

        def get_time(self) -> int:
            return self.lap

        def get_fps(self) -> float:
            return 1000 / (self.lap or 1000)

        tick_busy_loop, get_rawtime = tick, get_time

    return Clock


def patch(desk: Desk, pygame: Any) -> None:
    screen = Screen(pygame, desk)
    drawing.install(pygame, before_fill=screen.before_fill)
    media.install(pygame)
    CONTENTS[pygame.event.EventType] = lambda event: (event.type, event.dict)
    CONTENTS[pygame.Color] = tuple
    CONTENTS[pygame.mask.Mask] = lambda mask: bytes(memoryview(mask))
    replace(pygame.display, "Info", describe_display)
    # A digest sees what was added to `builtins`.
    vars(builtins)["_ttt_events"] = screen.events
    ours: dict[Any, dict[str, Callable[..., Any]]] = {
        pygame: {"quit": screen.close},
        pygame.display: {
            **dict.fromkeys(("flip", "update"), lambda *_, **__: desk.take_frame()),
            **{"get_surface": lambda: screen.surface, "quit": screen.close},
        },
        pygame.event: {
            **{name: getattr(screen, name) for name in ("get", "poll", "wait", "peek", "pump")},
            **{"post": screen.events.append, "clear": screen.clear},
        },
        pygame.key: {"get_pressed": lambda: screen.keys},
        pygame.mouse: {
            **{"get_pos": lambda: screen.mouse, "get_focused": lambda: True, "set_cursor": lambda *_: None},
            "get_pressed": screen.buttons,
        },
        pygame.time: {"get_ticks": screen.read_clock, "set_timer": screen.set_timer, "wait": pause, "delay": pause},
    }
    for module, functions in ours.items():
        for name, function in functions.items():
            replace(module, name, partial(instead, function))
    replace(pygame.display, "set_mode", partial(open_window, screen))
    pygame.time.Clock = clock_of(screen)


def instead(function: Callable[..., Any], _original: object, /, *arguments: object, **options: object) -> Any:
    return function(*arguments, **options)


def describe_display(original: Callable[[], object]) -> object:
    """Its type has no name by which to tell a digest of it sooner."""
    info = original()
    CONTENTS[type(info)] = repr
    return info


def open_window(screen: Screen, /, *arguments: Any, **options: Any) -> Any:
    for name in sorted(names & UNMODELLED):
        unmodelled(f"`{name}`")
    if not names.isdisjoint(READS_PIXELS):
        dice.distrust("it may read its own pixels")
    return screen.open(*arguments, **options)


def install(desk: Desk) -> None:
    os.environ["SDL_AUDIODRIVER"] = "none"
    on_import("pygame", partial(patch, desk))
    on_import("pygame.gfxdraw", drawing.patch_gfxdraw)
    on_import("pygame.freetype", media.patch_freetype)

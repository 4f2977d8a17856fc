"""pygame with our events, mouse and clock. The game waits wherever it asks for events."""

from __future__ import annotations

import builtins
import collections
import io
import os
import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from ttt_analyze.chance.dice import dice
from ttt_analyze.code import names
from ttt_analyze.patches import on_import, replace
from ttt_analyze.sketch import Area, Box, Control, Figure, drawn_buttons, plan_of, unmodelled
from ttt_analyze.state.layout import CONTENTS
from ttt_analyze.timing import skipped_time
from ttt_analyze.window.desk import Desk
from ttt_analyze.window.pygame import drawing

OUTSIDE = -1, -1
PANE = "screen"
PICTURE_SIZE = 400
# With one of these it may read its own pixels, which no digest sees.
READS_PIXELS = {"get_at", "surfarray", "PixelArray"}


class Screen:
    linger = 1.5

    def __init__(self, pygame: Any, desk: Desk) -> None:
        self.pygame, self.desk = pygame, desk
        self.surface: Any = None
        self.events: list[Any] = []
        self.mouse: tuple[int, int] = OUTSIDE
        self.is_pressed = False
        self.keys: collections.defaultdict[int, bool] = collections.defaultdict(bool)
        # For each type of event that a timer posts: the event, its period, when it is due, and how often.
        self.timers: dict[int, list[Any]] = {}
        self.readings = 0

    def figures(self, area: Area | None = None) -> Iterable[Figure]:
        return drawing.drawings.get(self.surface, ()) if self.surface else ()

    def bounds(self) -> Box:
        return Box(*self.surface.get_rect())

    def plan(self) -> dict[str, list[Any]]:
        return plan_of(PANE, self.bounds(), list(self.figures()))

    def appearance(self) -> set[object]:
        return {*self.figures(), self.pygame.display.get_caption()[:1]}

    def picture(self, area: Area) -> tuple[str, bytes]:
        file, size = io.BytesIO(), self.surface.get_rect().fit(0, 0, PICTURE_SIZE, PICTURE_SIZE).size
        self.pygame.image.save(self.pygame.transform.smoothscale(self.surface, size), file, "picture.jpg")
        return "jpeg", file.getvalue()

    def controls(self) -> list[Control]:
        areas = [(label, Area(PANE, box)) for label, box in drawn_buttons(list(self.figures()), self.bounds())]
        drawn = [Control("drawn", str(it.box), label, PANE, partial(self.work, it), False, it) for label, it in areas]
        keys = [it[2:] for it in sorted(names) if re.fullmatch(r"K_(\w|RETURN|SPACE|TAB|F\d+|UP|DOWN)", it)]
        return drawn + [Control("key", key, key.lower(), "keys", partial(self.press, key), True) for key in keys]

    def click(self, area: Area) -> list[Callable[[], object]]:
        """The button is held for one frame, for a game that polls it."""
        x, y = (area.box or self.bounds()).centre
        steps = [partial(self.point, (int(x), int(y)), kind) for kind in ("MOTION", "BUTTONDOWN", "BUTTONUP")]
        return [*steps, self.post_nothing]

    def work(self, area: Area, _text: str) -> list[Callable[[], object]]:
        """The mouse then leaves, or the next screen might show a mark where it hovers."""
        return [*self.click(area), partial(setattr, self, "mouse", OUTSIDE)]

    def point(self, place: tuple[int, int], kind: str) -> None:
        self.mouse, self.is_pressed = place, kind == "BUTTONDOWN"
        details = {"rel": (0, 0), "buttons": (0, 0, 0)} if kind == "MOTION" else {"button": 1}
        self.post(f"MOUSE{kind}", pos=place, touch=False, **details)

    def press(self, name: str, _text: str) -> list[Callable[[], object]]:
        key = getattr(self.pygame, f"K_{name}")

        def turn(is_down: bool) -> None:
            self.keys[key] = is_down
            self.post("KEYDOWN" if is_down else "KEYUP", key=key, mod=0, scancode=0, unicode=chr(key) * (key < 128))

        return [partial(turn, True), partial(turn, False), self.post_nothing]

    def post(self, kind: str, **details: object) -> None:
        self.events.append(self.pygame.event.Event(getattr(self.pygame, kind), details))

    def post_nothing(self) -> None:
        """A game keeps its last event. With this one after each, two states differ only if something came of it."""
        self.post("ACTIVEEVENT", gain=1, state=1)

    def pass_time(self, most: float) -> bool:
        if not self.desk.pass_frame(self.events):
            return False
        for kind, timer in list(self.timers.items()):
            event, period, due, loops = timer
            if self.ticks() >= due:
                self.events.append(event)
                timer[2:] = self.ticks() + period, loops - 1
                if loops == 1:
                    del self.timers[kind]
        return True

    def ticks(self) -> int:
        """Each reading takes a moment, or a loop that waits for the clock would never end."""
        self.readings += 1
        return int(1000 * skipped_time.seconds) + self.readings // 10

    def set_timer(self, event: Any, millis: int, loops: int = 0) -> None:
        event = self.pygame.event.Event(event) if isinstance(event, int) else event
        self.timers.pop(event.type, None)
        self.timers.update({event.type: [event, millis, self.ticks() + millis, loops]} if millis > 0 else {})

    def pump(self) -> None:
        if not self.surface:
            self.desk.end()
        self.desk.idle(self)

    def get(self, eventtype: Any = None, pump: bool = True) -> list[Any]:
        if pump:
            self.pump()
        wanted = self.peeked(eventtype)
        self.events[:] = [event for event in self.events if event not in wanted]
        return wanted

    def clear(self, eventtype: Any = None) -> None:
        self.get(eventtype, pump=False)

    def buttons(self, num_buttons: int = 3) -> tuple[bool, ...]:
        return self.is_pressed, *[False] * (num_buttons - 1)

    def peeked(self, kinds: Any) -> list[Any]:
        return [it for it in self.events if kinds is None or it.type in ([kinds] if isinstance(kinds, int) else kinds)]

    def peek(self, eventtype: Any = None) -> bool:
        self.pump()
        return bool(self.peeked(eventtype))

    def poll(self) -> Any:
        if not self.events:
            self.pump()
        return self.events.pop(0) if self.events else self.pygame.event.Event(self.pygame.NOEVENT)

    def wait(self, timeout: int = 0) -> Any:
        while not self.events and not timeout:
            self.pump()
        return self.poll()

    def open(self, original: Callable[..., Any], size: Any = (0, 0), *_: object, **__: object) -> Any:
        real = original(size)
        if not self.surface or self.surface.get_size() != real.get_size():
            self.surface = self.pygame.Surface(real.get_size(), 0, real)
        self.surface.fill((0, 0, 0))
        self.post_nothing()
        return self.surface

    def before_fill(self, surface: Any) -> None:
        """The last move may give way to the result without ever being shown."""
        if surface is self.surface:
            self.desk.take_frame()

    def close(self) -> None:
        self.desk.take_frame()
        self.surface = None


def pause(milliseconds: int) -> int:
    skipped_time.seconds += milliseconds / 1000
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


def silence(mixer: Any) -> None:
    """Its thread would not survive a fork. No sound is opened, so none is missed."""

    def nothing(*_: object, **__: object) -> int:
        return 0

    methods = "__init__ play stop pause unpause fadeout set_volume get_volume get_length get_busy queue".split()
    silent = {**dict.fromkeys(methods, nothing), "__init__": lambda *_, **__: None}
    mixer.Sound, mixer.Channel = type("Sound", (), silent), type("Channel", (), silent)
    for module in (mixer, mixer.music):
        for name in "init pre_init quit load unload set_num_channels rewind".split() + methods[1:]:
            replace(module, name, nothing)


def patch(desk: Desk, pygame: Any) -> None:
    screen = Screen(pygame, desk)
    drawing.install(pygame, before_fill=screen.before_fill)
    CONTENTS[pygame.event.EventType] = lambda event: (event.type, event.dict)
    # A digest sees what was added to `builtins`.
    vars(builtins)["_ttt_events"] = screen.events
    ours: dict[Any, dict[str, Callable[..., Any]]] = {
        pygame: {"quit": screen.close},
        pygame.display: {
            **dict.fromkeys(("flip", "update"), lambda *_: desk.take_frame()),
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
        pygame.time: {"get_ticks": screen.ticks, "set_timer": screen.set_timer, "wait": pause, "delay": pause},
    }
    for module, functions in ours.items():
        for name, function in functions.items():
            replace(module, name, partial(instead, function))
    replace(pygame.display, "set_mode", partial(open_window, screen))
    pygame.time.Clock = clock_of(screen)
    if "mixer" in vars(pygame) and type(pygame.mixer).__name__ == "module":
        silence(pygame.mixer)


def instead(function: Callable[..., Any], _original: object, /, *arguments: object, **options: object) -> Any:
    return function(*arguments, **options)


def open_window(screen: Screen, /, *arguments: Any, **options: Any) -> Any:
    for name in sorted(names & {"freetype", "OPENGL", "_sdl2", "pygame_gui"}):
        unmodelled(f"`{name}`")
    if not names.isdisjoint(READS_PIXELS):
        dice.distrust("it may read its own pixels")
    return screen.open(*arguments, **options)


def install(desk: Desk) -> None:
    os.environ["SDL_AUDIODRIVER"] = "none"
    on_import("pygame", partial(patch, desk))
    on_import("pygame.gfxdraw", drawing.patch_gfxdraw)

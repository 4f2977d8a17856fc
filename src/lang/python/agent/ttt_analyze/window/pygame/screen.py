"""The window of a pygame game, with our events, mouse and clock. The game waits wherever it asks for events."""

from __future__ import annotations

import collections
import io
import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from ttt_analyze.code import names
from ttt_analyze.sketch import Area, Box, Control, Figure, drawn_buttons, plan_of
from ttt_analyze.timing import skipped_time
from ttt_analyze.window.desk import Desk
from ttt_analyze.window.pygame import drawing

OUTSIDE = -1, -1
PANE = "screen"
PICTURE_SIZE = 400
KEYS = r"K_(\w|RETURN|SPACE|TAB|F\d+|UP|DOWN|LEFT|RIGHT)"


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

    def revision(self) -> int:
        return drawing.Strokes.count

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
        """A screen that shows no button may take a click anywhere."""
        buttons = list(drawn_buttons(list(self.figures()), self.bounds())) or [("", self.bounds())]
        areas = [(label, Area(PANE, box)) for label, box in buttons]
        drawn = [Control("drawn", str(it.box), label, PANE, partial(self.work, it), False, it) for label, it in areas]
        return drawn + [Control("key", key, key.lower(), "keys", partial(self.press, key), True) for key in keys()]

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
            if is_down and len(name) == 1:
                self.post("TEXTINPUT", text=name)

        return [partial(turn, True), partial(turn, False), self.post_nothing]

    def post(self, kind: str, **details: object) -> None:
        self.events.append(self.pygame.event.Event(getattr(self.pygame, kind), details))

    def post_nothing(self) -> None:
        """A game keeps its last event. With this one after each, two states differ only if something came of it."""
        self.post("ACTIVEEVENT", gain=1, state=1)

    def pass_time(self, most: float) -> bool:
        if not self.timers and self.desk.is_at_rest():
            return False
        self.desk.pass_frame()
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

    def read_clock(self) -> int:
        skipped_time.readings += 1
        return self.ticks()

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
        """As in pygame, a window that is open keeps its surface."""
        real = original(size)
        self.desk.take_frame()
        self.surface = self.surface or self.pygame.Surface((0, 0))
        self.surface.__init__(real.get_size(), 0, real)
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


def keys() -> list[str]:
    """Those that the code names, and a letter if it may want any key, or a word."""
    named = [name[2:] for name in sorted(names) if re.fullmatch(KEYS, name)]
    wants_any = not names.isdisjoint(("unicode", "TEXTINPUT")) or ("KEYDOWN" in names and not named)
    return [*named, "a"] if wants_any and "a" not in named else named

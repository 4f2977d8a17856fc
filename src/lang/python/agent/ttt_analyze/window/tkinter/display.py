"""The main loops of tkinter and turtle, with the user at our desk."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ttt_analyze.files import callers
from ttt_analyze.patches import on_import
from ttt_analyze.sketch import Area, Control
from ttt_analyze.tk import library
from ttt_analyze.tk.commands import Display, Tk, tk_of
from ttt_analyze.tk.layout import arrange
from ttt_analyze.tk.widgets import Window
from ttt_analyze.window.desk import Desk
from ttt_analyze.window.tkinter import custom
from ttt_analyze.window.tkinter.drawings import Drawings, holds_more
from ttt_analyze.window.tkinter.picture import svg_of
from ttt_analyze.window.tkinter.surface import Windows

# A game that updates its window this often, and draws nothing, is waiting for the user.
UPDATES_OF_A_WAIT = 101
# The least that a timer takes, so that an endless chain of them comes to the end of our patience.
TICK = 0.002
# A click seldom sets more timers that run only once, so these cost no digest.
SINGLE_TIMERS = 3

desk: Desk
# The control that each window first appeared after.
openers: dict[Window, str] = {}


class UsersDisplay(Display):
    def __init__(self) -> None:
        super().__init__()
        # Each holds its turtles, which a game may know only through the functions of their module.
        self.screens: list[object] = []

    def run_until(self, is_done: Callable[[], bool]) -> None:
        while not is_done():
            self.announce()
            desk.idle(surface)

    def mainloop(self) -> None:
        self.has_quit = False
        self.run_until(lambda: self.has_quit or not self.windows)
        self.has_quit = False

    def update(self) -> None:
        self.announce()
        self.timers.run_for(0)
        if polled.is_waiting():
            desk.idle(polled)
        elif not self.screens:  # A turtle updates at each step.
            desk.take_frame()

    def pause(self, seconds: float) -> None:
        desk.take_frame()
        super().pause(seconds)

    def dialog(self, message: str, answers: list[str]) -> str:
        desk.tell_user(message)
        return desk.ask(message, answers) if answers else "ok"

    def announce(self) -> None:
        """Tells the widgets that wait for it of their size, as they first appear."""
        for window in list(self.windows):
            tk = tk_of(window)
            waiting = [tk.widgets.get(tag) for tag, bound in tk.bindings.handlers.items() if "Configure" in bound]
            new = [it for it in waiting if it and not it.has_appeared and it.window() is window]
            boxes = arrange(window) if new else {}
            for widget in new:
                if (box := boxes.get(widget)) and widget.path in tk.widgets:
                    widget.has_appeared = True
                    event = {"W": widget.path, "w": int(box.width), "h": int(box.height)}
                    tk.bindings.fire([widget.path], "Configure", event)


class TkSurface(Windows):
    """The windows while the game is in a main loop."""

    linger = 3.0

    def controls(self) -> list[Control]:
        """But for those whose window is still open: they would only open another."""
        openers.update({window: openers.get(window, desk.worked) for window in self.shown()})
        spent = {openers[window] for window in self.shown()[1:]}
        return [control for control in super().controls() if control.name not in spent]

    def picture(self, area: Area) -> tuple[str, bytes]:
        widget = self.find(area.pane)
        return "svg+xml", svg_of(widget.window()) if widget else b""

    def pass_time(self, most: float) -> bool:
        review_drawings()
        if not display.timers.pending or desk.is_at_rest(spared=SINGLE_TIMERS):
            return False
        seconds = min(max(display.timers.soonest(), TICK), most + TICK)
        desk.advance(seconds)
        display.timers.run_for(seconds)
        return True


class PolledSurface(TkSurface):
    """The windows while the game calls `update` in a loop of its own."""

    def __init__(self, display: Display) -> None:
        super().__init__(display)
        self.updates = 0
        self.looked: object = None
        self.loops: set[object] = set()

    def is_waiting(self) -> bool:
        """Whether the present call of `update` is one that has come again and again, with nothing new to show."""
        calls = tuple((frame.f_code, frame.f_lasti) for frame in callers())
        self.updates += 1
        if self.updates % UPDATES_OF_A_WAIT == 0:
            before, self.looked = self.looked, (calls, desk.now, desk.moves, self.appearance())
            self.loops.update([calls] if before == self.looked else [])
        return calls in self.loops

    def pass_time(self, most: float) -> bool:
        review_drawings()
        if desk.is_at_rest():
            return False
        before = desk.now
        desk.pass_frame()
        display.timers.run_for(desk.now - before)
        return True


display, drawings = UsersDisplay(), Drawings()
surface, polled = TkSurface(display), PolledSurface(display)


def review_drawings() -> None:
    tags = (tag for window in display.windows for tag in tk_of(window).bindings.handlers)
    has_item_bindings = any(" " in tag for tag in tags)
    drawings.review(has_item_bindings or any(map(holds_more, display.screens)), is_mid_game=desk.moves > 0)


def look_before(kind: Any, method: str) -> None:
    """The last move may be wiped away without ever being shown."""
    original = getattr(kind, method)

    def wipe(thing: object) -> None:
        desk.take_frame()
        original(thing)

    setattr(kind, method, wipe)


def patch_tkinter(tkinter: Any) -> None:
    tkinter.Tk.report_callback_exception = lambda _window, _kind, error, _trace: desk.note_error(error)
    look_before(tkinter.Tk, "destroy")
    look_before(tkinter.Toplevel, "destroy")


def patch_turtle(turtle: Any) -> None:
    def keep(screen: object, *arguments: object, **options: object) -> None:
        display.screens.append(screen)
        make(screen, *arguments, **options)

    make, turtle.TurtleScreen.__init__ = turtle.TurtleScreen.__init__, keep
    look_before(turtle.RawTurtle, "_clear")
    look_before(turtle.TurtleScreen, "clear")
    turtle.TPen._speed = property(lambda _: 0, lambda *_: None)
    turtle.TurtleScreenBase._delay = lambda *_: None


def install(at: Desk) -> None:
    global desk
    desk = at
    library.install(lambda: Tk(display))
    on_import("tkinter", patch_tkinter)
    on_import("turtle", patch_turtle)
    on_import("customtkinter", custom.patch)
    on_import("darkdetect", custom.patch_darkdetect)

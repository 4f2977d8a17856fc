"""The keys that a window of tkinter listens for."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial

from ttt_analyze.tk.commands import Tk, tk_of
from ttt_analyze.tk.widgets import Widget, Window

NO_CHOICES = {"Escape", "Shift_L", "Shift_R", "Control_L", "Control_R", "Alt_L", "Alt_R"}
CELLS = 9
CHARACTERS = {"Return": "\r", "space": " "}


def keys(window: Window) -> Iterator[tuple[str, Callable[[], None]]]:
    """Those that are bound. A handler of any key gets those that its code names. One with nine keys plays the cells."""
    tk = tk_of(window)
    focus = tk.widgets.get(tk.focus, window)
    focus = focus if focus.window() is window else window
    handled: dict[object, set[str]] = defaultdict(set)
    for tag in tk.tags(focus):
        for sequence, handlers in tk.bindings.handlers.get(tag, {}).items():
            if key := re.fullmatch(r"Key(?:Press|Release)(?:-(\w+))?", sequence):
                for code in (code_of(tk, name) for name in handlers):
                    handled[code].update([key[1]] if key[1] else keys_named_in(code))
    found = {key for keys in handled.values() if len({it.lower() for it in keys}) < CELLS for key in keys}
    for name in sorted(it for it in found - NO_CHOICES if it.lower() == it or it.lower() not in found):
        yield name, partial(press, focus, name)


def code_of(tk: Tk, command: str) -> object:
    handler = getattr(getattr(tk.commands.get(command), "__self__", None), "func", None)
    return getattr(handler, "__code__", None)


def keys_named_in(code: object) -> list[str]:
    constants = getattr(code, "co_consts", ())
    texts = [text for it in constants for text in (it if isinstance(it, (tuple, frozenset)) else [it])]
    return [it for it in texts if isinstance(it, str) and (it in CHARACTERS or (len(it) == 1 and it.isalnum()))]


def press(widget: Widget, key: str) -> None:
    tk, event = tk_of(widget), {"W": widget.path, "K": key, "A": CHARACTERS.get(key, key[: len(key) == 1])}
    for kind in ("KeyPress", "KeyRelease"):
        if widget.path in tk.widgets:
            tk.bindings.fire(tk.tags(widget), f"{kind}-{key}", event)

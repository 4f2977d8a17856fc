"""Tk's bindings and timers."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any

from ttt_analyze.tk.tcl import Name, Tcl, Unknown

TYPES = {"KeyPress": "2", "KeyRelease": "3", "ButtonPress": "4", "ButtonRelease": "5", "Motion": "6", "Enter": "7"}
# The fields of an event, in the order in which tkinter asks for them.
FIELDS = "# b f h k s t w x y A E K N W T X Y D".split()
HANDLER = re.compile(r'if \{"\[(\S+) %# .*\n')


def canonical(sequence: str) -> str:
    """One spelling for `<1>`, `<Button-1>` and `<ButtonPress-1>`, and for `a`, `<a>` and `<Key-a>`."""
    if sequence.startswith("<<"):
        return sequence
    kind, *details = sequence.strip("<>").split("-")
    if not details and kind in "12345" and sequence[0] == "<":
        return f"ButtonPress-{kind}"
    kind = {"Button": "ButtonPress", "Key": "KeyPress"}.get(kind, kind)
    is_key = not details and (len(kind) == 1 or kind.islower() or re.fullmatch(r"Return|Tab|F\d+|KP_\w+", kind))
    return f"KeyPress-{kind}" if is_key else "-".join([kind, *details])


class Bindings:
    def __init__(self, tcl: Tcl) -> None:
        self.tcl = tcl
        # The commands for each tag and sequence.
        self.handlers: dict[str, dict[str, list[str]]] = {}

    def bind(self, tag: str, sequence: str | None = None, script: str | None = None) -> Any:
        bound = self.handlers.setdefault(tag, {})
        if sequence is None:
            return tuple(f"<{sequence}>" for sequence in bound)
        earlier = bound.get(canonical(sequence), [])
        if script is None:
            return "".join(f'if {{"[{name} %# ]" == "break"}} break\n' for name in earlier)
        own = {name: name for name in self.tcl.commands}
        names = [own.get(name, name) for name in HANDLER.findall(script + "\n")]
        if script.strip() and not names:
            raise Unknown
        bound[canonical(sequence)] = earlier * script.startswith("+") + names
        if not bound[canonical(sequence)]:
            del bound[canonical(sequence)]
        return None

    def forget(self, path: str) -> None:
        self.handlers = {tag: bound for tag, bound in self.handlers.items() if tag.partition(" ")[0] != path}

    def takes_clicks(self, tag: str) -> bool:
        return any(re.fullmatch(r"Button(Press|Release)(-1)?", sequence) for sequence in self.handlers.get(tag, ()))

    def fire(self, tags: Iterable[str], sequence: str, fields: dict[str, Any]) -> bool:
        """False if a handler has stopped the event."""
        kind = sequence.partition("-")[0]
        given = {"#": 0, "s": 0, "t": 0, "E": 0, "x": 0, "y": 0, "T": TYPES.get(kind, "??"), **fields}
        for tag in tags:
            bound = self.handlers.get(tag, {})
            for name in bound.get(sequence) or bound.get(kind, []):
                is_alive = name in self.tcl.commands
                if is_alive and self.tcl.call(name, *(given.get(field, "??") for field in FIELDS)) == "break":
                    return False
        return True


class Timers:
    """Those of all interpreters. They count down, so that the time of day is no part of a state."""

    def __init__(self) -> None:
        # For each: the seconds left, its interpreter and its script.
        self.pending: dict[str, tuple[float, Tcl, Any]] = {}

    def add(self, seconds: float, tcl: Tcl, script: Any) -> str:
        name = Name.new("after#")
        self.pending[name] = seconds, tcl, script
        return name

    def soonest(self) -> float:
        return min(left for left, _, _ in self.pending.values())

    def count_down(self, seconds: float) -> None:
        self.pending = {name: (left - seconds, tcl, script) for name, (left, tcl, script) in self.pending.items()}

    def run_for(self, seconds: float) -> None:
        self.count_down(seconds)
        for name in sorted(self.pending, key=lambda name: self.pending[name][0]):
            if name in self.pending and self.pending[name][0] <= 1e-9:
                _, tcl, script = self.pending.pop(name)
                # Its command is gone with the widget that set it.
                if not isinstance(script, Name) or script in tcl.commands:
                    tcl.eval(script)

"""The little of Tcl that tkinter needs, in place of `_tkinter`. All its state is plain Python, so a digest sees it."""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable, Sequence
from typing import Any

from ttt_analyze.sketch import unmodelled
from ttt_analyze.state.layout import layout_of

VERSION = "8.6"
PRIMITIVES = (str, int, float, bytes)
TRUTHS = {"1": True, "true": True, "yes": True, "on": True, "0": False, "false": False, "no": False, "off": False}
PIXELS_PER_UNIT = {"": 1.0, "p": 96 / 72, "m": 96 / 25.4, "c": 96 / 2.54, "i": 96.0}
WORD = re.compile(r'\{((?:[^{}]|\{[^{}]*\})*)\}|"([^"]*)"|((?:\\.|\S)+)', re.DOTALL)


class TclError(Exception):
    __module__ = "_tkinter"


class Unknown(Exception):
    """A part of Tk that is not modelled."""


class Name(str):
    """That of a command or a timer. A digest sees who holds it, and not its number, so a timer may renew itself."""

    numbers = itertools.count(10**6)

    @classmethod
    def new(cls, prefix: str = "") -> Name:
        return cls(f"{prefix}{next(cls.numbers)}")

    # tkinter makes the name of a command from the `repr` of its number and the name of its function.
    def __repr__(self) -> str:
        return self

    def __add__(self, more: str) -> Name:
        return Name(f"{self}{more}")


layout_of(Name).is_inert = True


class Changes:
    """Counts of what may have changed the look of a window, and who stands where. They are no part of a state."""

    to_looks = to_places = 0


def flatten(items: Any) -> tuple[Any, ...]:
    nested = (flatten(it) if isinstance(it, (tuple, list)) else (it,) for it in items if it is not None)
    return tuple(item for part in nested for item in part)


def plain(value: Any) -> Any:
    """As Tcl holds it: a widget, a variable, an image or a font is its name."""
    if isinstance(value, (tuple, list)):
        return tuple(map(plain, value))
    return value if type(value) in (*PRIMITIVES, Name) else int(value) if isinstance(value, bool) else str(value)


def split(value: Any) -> tuple[Any, ...]:
    if isinstance(value, (tuple, list)):
        return tuple(value)
    found = WORD.findall(str(value))
    return tuple(braced or quoted or re.sub(r"\\(.)", r"\1", bare) for braced, quoted, bare in found)


def number(kind: Callable[[Any], Any], value: Any) -> Any:
    try:
        return kind(value)
    except ValueError:
        raise TclError(f'expected a number but got "{value}"') from None


def truth(value: Any) -> bool:
    if isinstance(value, (int, float)):
        return bool(value)
    if str(value).lower() not in TRUTHS:
        raise TclError(f'expected boolean value but got "{value}"')
    return TRUTHS[str(value).lower()]


def pixels(distance: Any) -> float:
    if isinstance(distance, (int, float)):
        return float(distance)
    digits = distance.rstrip("pmci")
    return float(number(float, digits or 0)) * PIXELS_PER_UNIT[distance[len(digits) :]]


def options_in(arguments: Sequence[Any]) -> dict[str, Any]:
    return {name[1:]: value for name, value in zip(arguments[::2], arguments[1::2])}


class Tcl:
    """An interpreter's commands and variables. The public names are those of `_tkinter`."""

    getboolean, splitlist = staticmethod(truth), staticmethod(split)

    def __init__(self) -> None:
        self.commands: dict[str, Callable[..., Any]] = {}
        self.variables: dict[str, Any] = {"tk_version": VERSION, "tcl_version": VERSION}
        # For each variable, the operations that are traced and their commands, the latest first.
        self.traces: dict[str, list[tuple[Any, Any]]] = {}
        self.tracing: list[str] = []
        # How often each variable that is waited for has been set.
        self.writes: dict[str, int] = {}

    def perform(self, name: str, *arguments: Any) -> Any:
        """Runs a command of Tk's."""
        raise Unknown

    def call(self, *given: Any) -> Any:
        words = []
        for word in given[0] if len(given) == 1 and isinstance(given[0], tuple) else given:
            if word is None:
                break
            words.append(word if type(word) is str else plain(word))
        if words[0] in self.commands:
            return self.commands[words[0]](*map(str, words[1:]))
        try:
            result = self.perform(*words)
            Changes.to_looks += words[0] != "after"
        except (TclError, RecursionError):
            raise
        except Exception:  # The game is not to blame for what we lack.
            result = self.lack(words)
        return "" if result is None else result

    def lack(self, words: list[Any]) -> Any:
        unmodelled(f"Tk's `{self.describe(words)}`")

    def describe(self, words: list[Any]) -> str:
        return " ".join(str(word) for word in words[:2] if not str(word).startswith((".", "-")))

    def eval(self, script: Any) -> Any:
        words = split(script)
        if isinstance(script, str) and re.search(r"[\n;\[$]", script):
            unmodelled("a script in Tcl")
        return self.call(*words) if words else ""

    def createcommand(self, name: str, function: Callable[..., Any]) -> None:
        self.commands[name] = function

    def deletecommand(self, name: str) -> None:
        if self.commands.pop(name, None) is None:
            raise TclError("can't delete Tcl command")

    def globalsetvar(self, name: Any, value: Any) -> None:
        name = str(name)
        self.variables[name] = plain(value)
        Changes.to_looks += 1
        if name in self.writes:
            self.writes[name] += 1
        if name in self.traces and name not in self.tracing:
            self.tracing.append(name)
            for operation, command in list(self.traces[name]):
                self.call(*split(command), name, "", operation)
            self.tracing.remove(name)

    def globalgetvar(self, name: Any) -> Any:
        if str(name) not in self.variables:
            raise TclError(f'can\'t read "{name}": no such variable')
        return self.variables[str(name)]

    def globalunsetvar(self, name: Any) -> None:
        self.variables.pop(str(name), None)
        self.traces.pop(str(name), None)

    setvar, getvar, unsetvar = globalsetvar, globalgetvar, globalunsetvar

    def trace(self, action: str, *arguments: Any) -> Any:
        name, *entry = arguments if action in ("variable", "vdelete", "vinfo") else arguments[1:]
        traces = self.traces.setdefault(name, [])
        if not entry:
            return tuple(traces)
        (operation,), command = split(entry[0]), split(entry[1])
        if operation not in ("w", "write"):
            raise Unknown
        traces[:] = [it for it in traces if it != (operation, command)]
        traces[:0] = [(operation, command)] if action in ("add", "variable") else []
        return None

    def getint(self, value: Any) -> Any:
        return number(int, value if isinstance(value, int) else str(value))

    def getdouble(self, value: Any) -> Any:
        return number(float, value)

    def wantobjects(self) -> bool:
        return True

    def __getattr__(self, name: str) -> Any:
        """A window hands on to us each attribute that it lacks."""
        if name in ("createtimerhandler", "createfilehandler", "dooneevent", "evalfile", "interpaddr"):
            unmodelled(f"`tk.{name}`")
        raise AttributeError(f"'_tkinter.tkapp' object has no attribute '{name}'")

"""The widgets of Tk that hold a value which the user can change."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from ttt_analyze.tk.tcl import Tcl, Unknown, split
from ttt_analyze.tk.widgets import Widget

# Of a longer range, only the ends are offered.
MOST_VALUES = 5


def ends(values: list[Any]) -> list[Any]:
    return values if len(values) <= MOST_VALUES else [values[0], values[-1]]


def steps(low: Any, high: Any) -> list[Any]:
    low, high = float(low), float(high)
    is_whole = low.is_integer() and high.is_integer() and low < high
    return ends(list(range(int(low), int(high) + 1))) if is_whole else [low, high]


class Entry(Widget):
    def configure(self, options: dict[str, Any]) -> None:
        if options.get("validate", "none") != "none":
            raise Unknown
        super().configure(options)

    def do_get(self) -> str:
        return str(self.text)

    def do_set(self, text: Any) -> None:
        if self["textvariable"]:
            self.tcl.setvar(self["textvariable"], str(text))
        else:
            self.options["text"] = str(text)

    def do_index(self, index: Any) -> int:
        return len(self.do_get()) if index in ("end", "insert") else int(index)

    def do_insert(self, index: Any, text: Any) -> None:
        self.replace(self.do_index(index), self.do_index(index), str(text))

    def do_delete(self, first: Any, last: Any = None) -> None:
        self.replace(self.do_index(first), self.do_index(first) + 1 if last is None else self.do_index(last), "")

    def replace(self, start: int, end: int, text: str) -> None:
        if self["state"] == "normal":
            self.do_set(self.do_get()[:start] + text + self.do_get()[end:])


class Combobox(Entry):
    def values(self) -> list[str]:
        return [str(value) for value in split(self["values"])]

    def do_current(self, index: Any = None) -> Any:
        if index is None:
            return self.values().index(self.do_get()) if self.do_get() in self.values() else -1
        return self.do_set(self.values()[int(index)])

    def choices(self) -> Iterator[tuple[str, Callable[[], object]]]:
        return ((value, partial(self.choose, value)) for value in self.values())

    def choose(self, value: str) -> None:
        self.do_set(value)
        self.tcl.call("event", "generate", self.path, "<<ComboboxSelected>>")


class Spinbox(Combobox):
    def configure(self, options: dict[str, Any]) -> None:
        super().configure(options)
        if self.kind == "spinbox" and not self.do_get() and self.values():
            self.do_set(self.values()[0])

    def values(self) -> list[str]:
        return ends(super().values()) or [str(step) for step in steps(self["from"], self.options.get("to", 0))]

    def choose(self, value: str) -> None:
        self.do_set(value)
        self.tcl.eval(self["command"])


class Scale(Widget):
    @property
    def text(self) -> Any:
        return self.do_get()

    def do_get(self) -> Any:
        value = float(self.tcl.variables.get(self["variable"], self.options.get("value", self["from"])))
        low, high = sorted(map(float, self.limits()))
        is_whole = self.kind == "scale" and float(self.options.get("resolution", 1)) >= 1
        return (round if is_whole else float)(min(max(value, low), high))

    def limits(self) -> tuple[Any, Any]:
        return self["from"], self.options.get("to", 100 if self.kind == "scale" else 1)

    def do_set(self, value: Any) -> None:
        before, self.options["value"] = self.do_get(), value
        if self["variable"]:
            self.tcl.setvar(self["variable"], value)
        if self["command"] and self.do_get() != before:
            self.tcl.call("after", "idle", (*split(self["command"]), self.do_get()))

    def choices(self) -> Iterator[tuple[str, Callable[[], object]]]:
        return ((str(value), partial(self.do_set, value)) for value in steps(*self.limits()))


class Listbox(Widget):
    def __init__(self, tcl: Tcl, kind: str, path: str, parent: Widget | None) -> None:
        super().__init__(tcl, kind, path, parent)
        self.lines: list[Any] = []
        self.selected: tuple[int, ...] = ()

    def perform(self, command: str, *arguments: Any) -> Any:
        if "listvariable" in self.options:
            raise Unknown
        if command == "selection":
            self.selected = {"set": (self.do_index(arguments[1]),), "clear": ()}[arguments[0]]
        return super().perform(command, *arguments)

    @property
    def text(self) -> Any:
        return " ".join(str(line) for index, line in enumerate(self.lines) if index in self.selected)

    def do_index(self, index: Any) -> int:
        return len(self.lines) if index == "end" else (*self.selected, 0)[0] if index == "active" else int(index)

    def do_insert(self, index: Any, *lines: Any) -> None:
        self.lines[self.do_index(index) : self.do_index(index)] = lines

    def do_delete(self, first: Any, last: Any = None) -> None:
        del self.lines[self.do_index(first) : self.do_index(first if last is None else last) + 1]

    def do_get(self, index: Any) -> Any:
        return self.lines[self.do_index(*split(index))]

    def do_size(self) -> int:
        return len(self.lines)

    def do_curselection(self) -> tuple[int, ...]:
        return self.selected

    def choices(self) -> Iterator[tuple[str, Callable[[], object]]]:
        if "listvariable" in self.options:
            self.tcl.call(self.path, "-listvariable")
        return ((str(line), partial(self.choose, index)) for index, line in ends(list(enumerate(self.lines))))

    def choose(self, index: int) -> None:
        self.selected = (index,)
        self.tcl.call("event", "generate", self.path, "<<ListboxSelect>>")

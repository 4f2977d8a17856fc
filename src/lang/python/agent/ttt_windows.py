"""A stand-in for tkinter, for a function that is checked alone. It takes every write, but has nothing to read."""

from __future__ import annotations

import re
import sys
from importlib import machinery
from types import ModuleType
from typing import Any, NoReturn

from ttt_dice import dice
from ttt_files import callers, place, sources
from ttt_messages import give_up
from ttt_waiting import count_frame

TOOLKITS = {"tkinter", "customtkinter", "ttkbootstrap", "PIL.ImageTk"}

# What `from tkinter import *` brings.
EXPORTS = """
    Tk Toplevel Frame LabelFrame Label Button Canvas Entry Text Menu Menubutton Message Listbox Scrollbar Scale Spinbox
    Checkbutton Radiobutton OptionMenu PanedWindow PhotoImage Event Widget StringVar IntVar DoubleVar BooleanVar
    TclError mainloop Style Combobox Separator Notebook Progressbar Font showinfo showwarning showerror askyesno
    askquestion askokcancel N S E W NW NE SW SE NS EW NSEW CENTER X Y BOTH NONE LEFT RIGHT TOP BOTTOM END INSERT ALL
    NORMAL DISABLED ACTIVE HIDDEN RAISED SUNKEN FLAT RIDGE GROOVE SOLID HORIZONTAL VERTICAL WORD ROUND YES NO TRUE FALSE
"""

# In pixels, for a file that centres its window as it loads.
NOMINAL_SIZE = 600

ARITHMETIC = ("add", "sub", "mul", "truediv", "floordiv", "mod", "or")
READS = ("int", "float", "index", "len", "iter", "contains", "lt", "le", "gt", "ge")


class WindowRead(BaseException):
    """Skips the top-level statement that reads from a window."""


class TclError(Exception):
    pass


def refuse_read(stand_in: StandIn, *_: object) -> NoReturn:
    if dice.loading:
        raise WindowRead
    own = (frame for frame in callers() if frame.f_code.co_filename in sources)
    where = next((f"\n{place(frame.f_code.co_filename, frame.f_lineno)}" for frame in own), "")
    advice = "name a function that is given the board, or set the value in the expression"
    give_up(
        "failed", f"its move depends on reading `{stand_in._path}` from a window, and none is open; {advice}{where}"
    )


class StandIn:
    """A widget, or whatever is got from one."""

    __slots__ = ("_path",)
    _path: str

    def __init__(self, path: str) -> None:
        object.__setattr__(self, "_path", path)

    def __getattr__(self, name: str) -> StandIn:
        if name.startswith("__"):
            raise AttributeError(name)
        return StandIn(name if name[0].isupper() else f"{self._path}.{name}")

    def __call__(self, /, *arguments: object, **options: object) -> StandIn | int:
        if dice.loading and re.search(r"\.winfo_\w*(width|height)$", self._path):
            return NOMINAL_SIZE
        if self._path.endswith(".update"):
            count_frame()
        return StandIn(f"{self._path}()")

    def __getitem__(self, key: object) -> StandIn:
        return StandIn(f"{self._path}[{key!r}]" if isinstance(key, str) else f"{self._path}[...]")

    def __setitem__(self, key: object, value: object) -> None:
        pass

    def __setattr__(self, name: str, value: object) -> None:
        pass

    def __deepcopy__(self, memo: object) -> StandIn:
        return self

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return StandIn, (self._path,)

    def __instancecheck__(self, value: object) -> bool:
        """Nothing but a widget is one. Which kinds a widget is of, beside its own, only the real toolkit knows."""
        is_own_kind = isinstance(value, StandIn) and value._path == f"{self._path}()"
        return is_own_kind or (isinstance(value, (StandIn, Window)) and refuse_read(self))

    def __mro_entries__(self, bases: object) -> tuple[type]:
        return (Window,)

    def _is_widget(self) -> bool:
        """A widget itself is true and equal only to itself, with or without a display."""
        return self._path[0].isupper() and self._path.endswith("()") and self._path[:-2].isidentifier()

    def _is_class(self) -> bool:
        """As in `Optional[Button]`. Constants are in capitals."""
        return self._path.isidentifier() and self._path[0].isupper() and not self._path.isupper()

    def __bool__(self) -> bool:
        return self._is_widget() or refuse_read(self)

    def __eq__(self, other: object) -> bool:
        if self._is_class():
            return isinstance(other, StandIn) and self._path == other._path
        return self is other if self._is_widget() else refuse_read(self)

    def __hash__(self) -> int:
        if self._is_class():
            return hash(self._path)
        return object.__hash__(self) if self._is_widget() else refuse_read(self)

    def __repr__(self) -> str:
        return refuse_read(self)


for operation in READS:
    setattr(StandIn, f"__{operation}__", refuse_read)
for operation in (*ARITHMETIC, *(f"r{name}" for name in ARITHMETIC)):
    setattr(StandIn, f"__{operation}__", lambda stand_in, _: StandIn(f"{stand_in._path} ..."))


class Window:
    """The base of the bot's own widget classes, whose own attributes are real."""

    def __init__(self, *arguments: object, **options: object) -> None:
        pass

    def __getattr__(self, name: str) -> Any:
        return getattr(StandIn("self"), name)

    def __getitem__(self, key: object) -> StandIn:
        return StandIn("self")[key]

    def __setitem__(self, key: object, value: object) -> None:
        pass


class Toolkit:
    """The import hook that makes the stand-in modules."""

    def find_spec(self, name: str, path: object, target: object = None) -> machinery.ModuleSpec | None:
        loader: Any = self
        is_toolkit = name in TOOLKITS or name.partition(".")[0] in TOOLKITS
        return machinery.ModuleSpec(name, loader, is_package=True) if is_toolkit else None

    def create_module(self, spec: machinery.ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        root = StandIn(module.__name__)
        vars(module).update(__all__=EXPORTS.split(), __getattr__=root.__getattr__, TclError=TclError)


def install() -> None:
    sys.meta_path.insert(0, Toolkit())

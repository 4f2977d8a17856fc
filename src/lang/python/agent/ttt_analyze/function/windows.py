"""Windows that nobody works, for a function that is checked alone. It may write to them, but not read them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NoReturn

from ttt_analyze.chance.dice import dice
from ttt_analyze.files import callers, place, sources
from ttt_analyze.function.waiting import count_frame, refuse_to_wait
from ttt_analyze.messages import give_up
from ttt_analyze.tk import library
from ttt_analyze.tk.commands import Display, Tk

# The commands of a widget that give a value, and are no question.
DEEDS = ("create", "invoke", "state")


def refuse_to_read() -> NoReturn:
    if dice.loading:
        refuse_to_wait()
    own = (frame for frame in callers() if frame.f_code.co_filename in sources)
    where = next((f"\n{place(frame.f_code.co_filename, frame.f_lineno)}" for frame in own), "")
    advice = "name a function that is given the board, or set the value in the expression"
    give_up("failed", f"its move depends on reading from a window, and none is open; {advice}{where}")


def note_read() -> None:
    """A library that is built on tkinter may read back what it has drawn."""
    askers = (frame for frame in callers() if not frame.f_globals.get("__name__", "").startswith("tkinter"))
    if not dice.loading and next(askers).f_code.co_filename in sources:
        refuse_to_read()


class UnattendedDisplay(Display):
    def run_until(self, is_done: Callable[[], bool]) -> None:
        if not is_done():
            refuse_to_read()

    def mainloop(self) -> None:
        pass

    def update(self) -> None:
        count_frame()

    def dialog(self, message: str, answers: list[str]) -> str:
        return refuse_to_read() if answers else "ok"


class UnattendedTk(Tk):
    def perform(self, name: str, *arguments: Any) -> Any:
        result = super().perform(name, *arguments)
        if result is not None and name[0] == "." and arguments[0] not in DEEDS:
            note_read()
        return result

    def globalgetvar(self, name: Any) -> Any:
        note_read()
        return super().globalgetvar(name)

    getvar = globalgetvar

    def lack(self, words: list[Any]) -> Any:
        """The window is no part of the check, so it may be built of what we do not model."""
        if not dice.loading:
            return super().lack(words)
        path = str(words[1]) if words[1:] else ""
        return self.create("frame", path) if path[:1] == "." and path not in self.widgets else None


def install() -> None:
    display = UnattendedDisplay()
    library.install(lambda: UnattendedTk(display))

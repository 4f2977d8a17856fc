"""Starts a game that has a window, with our toolkits, and without sound."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable
from importlib import machinery
from types import ModuleType
from typing import Any, NoReturn

from ttt_analyze.console import game, terminal
from ttt_analyze.patches import on_import, replace
from ttt_analyze.timing import skipped_time
from ttt_analyze.watch.safe import PARTS
from ttt_analyze.window.desk import Desk
from ttt_analyze.window.pygame import screen
from ttt_analyze.window.tkinter import display as tk

SOUNDS = {
    "playsound": "playsound",
    "winsound": "Beep MessageBeep PlaySound MB_OK SND_ALIAS SND_ASYNC SND_FILENAME SND_LOOP SND_NODEFAULT SND_PURGE",
}
# A timer of more seconds is left to the real clock: it may be the user's time to move.
LONGEST_PAUSE = 3


class Silence(int):
    """Any function or flag of a library for sound."""

    def __call__(self, *_: object, **__: object) -> None:
        pass


def patch_threading(threading: Any) -> None:
    def run(timer: Any, run: Callable[[Any], None] = threading.Timer.run) -> None:
        if timer.interval <= LONGEST_PAUSE:
            skipped_time.sleep(timer.interval)
            timer.interval = 0
        run(timer)

    threading.Timer.run = run


class Desktop(Desk):
    def install_devices(self) -> None:
        terminal.install(self)
        tk.install(self)
        screen.install(self)
        replace(time, "sleep", self.sleep)
        on_import("threading", patch_threading)
        for name, members in SOUNDS.items():
            module = sys.modules[name] = ModuleType(name)
            vars(module).update(dict.fromkeys(members.split(), Silence()), __spec__=machinery.ModuleSpec(name, None))
        PARTS.update(dict.fromkeys(("pygame.mixer", "pygame.mixer_music"), frozenset("*")))

    def end(self, how: object = "exited") -> NoReturn:
        """A script that never calls `mainloop` was written for IDLE, which keeps its windows going."""
        if how == "exited" and not self.surface and tk.display.windows and not sys.exc_info()[1]:
            try:
                tk.display.mainloop()
            except SystemExit:
                pass
        super().end(how)

    def sleep(self, original: Callable[[float], None], seconds: float) -> None:
        self.take_frame()
        original(seconds)


def main(config: dict[str, Any]) -> None:
    game.main(config, Desktop)

"""Starts a game that has a window, with our toolkits, our threads and no sound."""

from __future__ import annotations

import contextlib
import sys
import time
import zlib
from collections.abc import Callable
from typing import Any, NoReturn

from ttt_analyze.console import game, terminal
from ttt_analyze.files import as_on_windows
from ttt_analyze.patches import on_import, replace
from ttt_analyze.sketch import unmodelled
from ttt_analyze.state.layout import CONTENTS
from ttt_analyze.window import locks, sound
from ttt_analyze.window.desk import Desk
from ttt_analyze.window.pygame import library as pygame
from ttt_analyze.window.threads import threads
from ttt_analyze.window.tkinter import display as tkinter


def patch_pillow(image: Any) -> None:
    replace(image, "open", lambda original, fp, *more, **options: original(as_on_windows(fp), *more, **options))
    CONTENTS[type(image.new("L", (1, 1)).im)] = lambda pixels: zlib.crc32(image.Image()._new(pixels).tobytes())


class Desktop(Desk):
    def install_devices(self) -> None:
        terminal.install(self)
        locks.install(self.note_error)
        sound.install()
        tkinter.install(self)
        pygame.install(self)
        on_import("PIL.Image", patch_pillow)
        replace(time, "sleep", self.sleep)

    def end(self, how: object = "exited") -> NoReturn:
        if how == "timed_out" and self.move and threads.others():
            unmodelled("a thread that runs on without a pause")
        if how == "exited" and not self.surface and not sys.exc_info()[1]:
            self.outlive_the_script()
        super().end(how)

    def outlive_the_script(self) -> None:
        """One that never calls `mainloop` was written for IDLE, which keeps its windows going, or plays in a thread."""
        if tkinter.display.windows:
            with contextlib.suppress(SystemExit):
                tkinter.display.mainloop()
        else:
            threads.await_others()

    def sleep(self, original: Callable[[float], None], seconds: float) -> None:
        self.take_frame()
        if threads.others():
            threads.sleep(float(seconds))
        else:
            original(seconds)


def main(config: dict[str, Any]) -> None:
    game.main(config, Desktop)

"""The commands that a bot runs. Those that only dress the terminal start no process, and others cost the proof."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from typing import Any

from ttt_analyze.chance.dice import dice
from ttt_analyze.patches import on_import, replace

CLEARING = r"cls|clear|reset|tput (clear|reset)"
COSMETIC = re.compile(rf"(cmd /c )?({CLEARING}|(pause|color|title|mode|chcp|stty)\b.*|)", re.IGNORECASE)


def install(clear_screen: Callable[[], None]) -> None:
    def skipping(result: Callable[[object], object]) -> Callable[..., object]:
        def run(original: Callable[..., object], /, *arguments: object, **options: object) -> object:
            command = arguments[0] if arguments else options.get("args", options.get("command"))
            text = " ".join(map(str, command)) if isinstance(command, (list, tuple)) else str(command)
            is_read = options.get("capture_output") or options.get("stdout") == -1  # That is `subprocess.PIPE`.
            if is_read or not all(COSMETIC.fullmatch(part.strip()) for part in re.split(r"[|&;]+", text)):
                dice.distrust("it runs another program")
                return original(*arguments, **options)
            if re.search(CLEARING, text, re.IGNORECASE):
                clear_screen()
            return result(command)

        return run

    def patch_subprocess(subprocess: Any) -> None:
        replace(subprocess, "run", skipping(lambda command: subprocess.CompletedProcess(command, 0)))
        replace(subprocess, "call", skipping(lambda _: 0))

    replace(os, "system", skipping(lambda _: 0))
    on_import("subprocess", patch_subprocess)

"""Libraries for sound, which take any file and play nothing."""

from __future__ import annotations

import sys
from importlib import machinery
from types import ModuleType
from typing import Any

from ttt_analyze.patches import on_import, replace
from ttt_analyze.watch.safe import PARTS
from ttt_analyze.window.threads import threads

WINSOUND_FLAGS = """
    MB_ICONASTERISK MB_ICONEXCLAMATION MB_ICONHAND MB_ICONQUESTION MB_OK SND_ALIAS SND_ASYNC SND_FILENAME SND_LOOP
    SND_MEMORY SND_NODEFAULT SND_NOSTOP SND_NOWAIT SND_PURGE
"""
# In seconds. A thread may play its music again and again.
LENGTH = 0.5
MIXER_SETTINGS = 44100, -16, 2


def play(*_: object, **__: object) -> None:
    if threads.others():
        threads.sleep(LENGTH)


def nothing(*_: object, **__: object) -> int:
    return 0


def silent(kind: type, **methods: object) -> type:
    """A class with the methods of `kind`."""
    public = dict.fromkeys((name for name in dir(kind) if name[0] != "_"), nothing)
    return type(kind.__name__, (), {**public, "__init__": lambda *_, **__: None, **methods})


def silence_mixer(mixer: Any) -> None:
    """Its thread would not survive a fork."""

    def any_channel(*_: object, **__: object) -> object:
        return mixer.Channel()

    mixer.Channel, mixer.Sound = silent(mixer.Channel), silent(mixer.Sound, play=any_channel)
    answers = {"find_channel": any_channel, "get_init": lambda _: MIXER_SETTINGS}
    for module in (mixer, mixer.music):
        for name in [name for name, member in vars(module).items() if name[0].islower() and callable(member)]:
            replace(module, name, answers.get(name, nothing))  # type: ignore[arg-type]


def provide(name: str, **members: object) -> None:
    module = sys.modules[name] = ModuleType(name)
    vars(module).update(members, __spec__=machinery.ModuleSpec(name, None))


def install() -> None:
    provide("playsound", playsound=play)
    provide("winsound", Beep=play, MessageBeep=play, PlaySound=play, **dict.fromkeys(WINSOUND_FLAGS.split(), 0))
    on_import("pygame.mixer", silence_mixer)
    PARTS.update(dict.fromkeys(("pygame.mixer", "pygame.mixer_music"), frozenset("*")))

"""Putting an interpreter of ours under tkinter, and under what is built on it."""

from __future__ import annotations

import sys
import zlib
from collections.abc import Callable
from importlib import machinery
from types import ModuleType
from typing import Any

from ttt_analyze.patches import on_import
from ttt_analyze.tk.tcl import VERSION, Name, Tcl, TclError, flatten
from ttt_analyze.tk.widgets import images


def patch_tkinter(tkinter: Any) -> None:
    # Commands are named by the addresses of their functions, which differ from run to run.
    tkinter.id = lambda _: Name.new()
    tkinter.Tk.readprofile = lambda *_: None


def patch_pillow(image_tk: Any) -> None:
    def paste(photo: Any, picture: Any, *_: object) -> None:
        images[str(photo)] = f"{zlib.crc32(picture.tobytes()):x}", picture.width, picture.height

    image_tk.PhotoImage.paste = paste


def install(interpreter: Callable[[], Tcl]) -> None:
    """`interpreter` is called for each main window."""
    module = sys.modules["_tkinter"] = ModuleType("_tkinter")
    module.__spec__ = machinery.ModuleSpec("_tkinter", None)
    vars(module).update(TclError=TclError, TK_VERSION=VERSION, TCL_VERSION=VERSION, _flatten=flatten)
    vars(module).update(READABLE=2, WRITABLE=4, EXCEPTION=8, Tcl_Obj=type("Tcl_Obj", (), {}))
    vars(module).update(create=lambda *_: interpreter())
    on_import("tkinter", patch_tkinter)
    on_import("PIL.ImageTk", patch_pillow)

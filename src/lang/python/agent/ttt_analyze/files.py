"""Which files are the user's, what they say, and where in them an error arose."""

from __future__ import annotations

import codecs
import functools
import importlib.util
import os
import site
import sys
import traceback
from collections.abc import Iterator
from types import FrameType, ModuleType
from typing import Any

from ttt_analyze.messages import send

# The folder that holds this package.
AGENT = os.path.dirname(os.path.dirname(__file__))

# The text of each of the user's files that was loaded, and their modules.
sources: dict[str, str] = {}
modules: list[ModuleType] = []
# The scratch folder in which a game runs. It is not the same in any two processes, so it is no part of a state.
scratch: list[bytes] = []


def as_folder(path: str) -> str:
    return os.path.join(os.path.normcase(os.path.realpath(path)), "")


def library_folders() -> list[str]:
    standard = [os.path.dirname(os.__file__), os.path.join(sys.base_exec_prefix, "DLLs")]
    installed = site.getsitepackages() if hasattr(site, "getsitepackages") else []
    return [AGENT, *standard, *installed, *filter(None, [site.USER_SITE])]


# Whether each folder holds libraries. The innermost one around a file decides.
folders = dict.fromkeys(map(as_folder, library_folders()), True)


def claim_for_user(folder: str) -> None:
    folders.setdefault(as_folder(folder), False)
    is_library.cache_clear()


@functools.lru_cache(maxsize=None)
def is_library(path: str) -> bool:
    if path.startswith("<") or path in sources:
        return path.startswith("<frozen")
    inside = as_folder(path)
    around = [folder for folder in folders if inside.startswith(folder)]
    return bool(around) and folders[max(around, key=len)]


def callers() -> Iterator[FrameType]:
    """The frames on the stack, innermost first, without our own."""
    frame: FrameType | None = sys._getframe()
    while frame:
        if not frame.f_code.co_filename.startswith(AGENT + os.sep):
            yield frame
        frame = frame.f_back


def read_source(path: str) -> str:
    with open(path, "rb") as file:
        data = file.read()
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16")
    else:
        try:
            text = importlib.util.decode_source(data)
        except (SyntaxError, UnicodeDecodeError):
            text = data.decode("latin-1")
    sources[path] = text
    send("loaded", printable(path))
    return text


def as_on_windows(path: Any) -> Any:
    """The file that its author's Windows finds, with backslashes and in any case, if there is none as it is written."""
    if not isinstance(path, (str, os.PathLike)) or os.path.exists(path):
        return path
    written = os.fsdecode(path).replace("\\", "/")
    found = "/" if written.startswith("/") else "."
    for part in written.split("/"):
        is_missing = os.path.isdir(found) and not os.path.exists(os.path.join(found, part))
        names = sorted(os.listdir(found)) if is_missing and os.access(found, os.R_OK) else []
        found = os.path.join(found, next((name for name in names if name.lower() == part.lower()), part))
    return found if os.path.exists(found) else path


def place(path: str, line: int) -> str:
    lines = sources[path].split("\n")
    return f"{os.path.basename(path)}, line {line}: {''.join(lines[line - 1 : line]).strip()}"


def own_place() -> str:
    """The line of the user's files that is running."""
    own = (frame for frame in callers() if frame.f_code.co_filename in sources)
    return next((f"{os.path.basename(frame.f_code.co_filename)}, line {frame.f_lineno}" for frame in own), "")


def describe(error: BaseException) -> str:
    """The last places in the bot's own files, and then the error."""
    frames = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    own = [(path, line) for path, line in frames if path in sources and line]
    if isinstance(error, SyntaxError) and error.filename in sources:
        error.filename = os.path.basename(error.filename)  # The folder may be a scratch copy.
    summary = "".join(traceback.format_exception_only(type(error), error)).splitlines()[-5:]
    return printable("\n".join(line[:200] for line in [*(place(*frame) for frame in own[-3:]), *summary]))


def printable(text: str) -> str:
    """Without lone surrogates, which JSON readers refuse."""
    return text.encode(errors="replace").decode()

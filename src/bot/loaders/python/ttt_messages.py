"""What the loader tells ttt-analyze. `function.rs` describes the messages."""

from __future__ import annotations

import json
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

# The file name of the loader's own frames.
LOADER = "<ttt-analyze>"

replies = os.dup(1)


def send(kind: str, content: object) -> None:
    os.write(replies, f"\n@ttt-analyze {json.dumps({kind: content})}\n".encode())


def give_up(kind: str, content: object) -> NoReturn:
    send(kind, content)
    os._exit(1)


def is_library(filename: str) -> bool:
    return filename.startswith(("<frozen", os.path.dirname(os.__file__))) or "-packages" in filename


def describe(error: BaseException) -> str:
    """The last places in the bot's own files, and then the error."""
    import traceback

    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.line]
    own = [frame for frame in frames if not is_library(frame.filename)]
    places = [f"{os.path.basename(frame.filename)}, line {frame.lineno}: {frame.line}" for frame in own[-3:]]
    lines = places + "".join(traceback.format_exception_only(type(error), error)).splitlines()[-5:]
    return "\n".join(line[:200] for line in lines)

"""The lines to and from ttt-analyze, on descriptors that the bot does not know."""

from __future__ import annotations

import json
import os
from typing import NoReturn

requests, replies = os.dup(0), os.dup(1)


def hide_from_bot() -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)


def receive() -> bytes:
    """The next request. Only one is sent at a time, so no buffer has to survive a fork."""
    line = b""
    while not line.endswith(b"\n"):
        more = os.read(requests, 4096)
        if not more:
            os._exit(0)
        line += more
    return line


def send(kind: str, content: object) -> None:
    unsent = f"\n@ttt-analyze {json.dumps({kind: content})}\n".encode()
    while unsent:
        unsent = unsent[os.write(replies, unsent) :]


def give_up(kind: str, content: object) -> NoReturn:
    send(kind, content)
    os._exit(1)

"""The game's scratch folder as a part of its state, which is put back with each moment."""

from __future__ import annotations

import contextlib
import mmap
import os
import sys
from pathlib import Path
from typing import Any

from ttt_dice import dice
from ttt_files import as_folder

WRITING = os.O_WRONLY | os.O_RDWR
# The interpreter's events that change the file which they name first.
CHANGES = {"os.remove", "os.rename", "os.mkdir", "os.rmdir", "os.truncate", "sqlite3.connect"}
LAUNCHES = {"os.system", "os.exec", "os.spawn", "os.posix_spawn", "subprocess.Popen"}

# A folder's size and time, which do not matter.
FOLDER = (-1, -1)


class Folder:
    """`origin` is the user's folder, of which `path` is a copy."""

    def __init__(self, path: str, origin: str) -> None:
        self.path, self.origin = Path(path), Path(origin)
        self.at_start = self.stamps()
        # One byte that all the processes share: whether any has used a file. Until then there is nothing to do.
        self.is_used = mmap.mmap(-1, 1)
        self.changed: dict[str, bytes | bool] = {}
        self.offsets: dict[int, int] = {}

    def install(self) -> None:
        sys.addaudithook(self.on_event)

    def on_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in LAUNCHES:
            self.is_used[0] = True
            dice.notice("it runs another program")
        elif (event == "open" or event in CHANGES) and isinstance(arguments[0], (str, bytes, os.PathLike)):
            self.on_use(os.fsdecode(arguments[0]), event != "open" or bool(arguments[2] & WRITING))

    def on_use(self, file: str, writes: bool) -> None:
        if file == os.devnull or (not writes and file.endswith((".py", ".pyc"))):
            return
        if as_folder(file).startswith(as_folder(str(self.path))):
            self.is_used[0] = True
        elif writes:
            dice.notice("it writes to a file outside its folder")

    def stamps(self) -> dict[str, tuple[int, int]]:
        """The size and time of everything in the folder."""
        stamps = {}
        for parent, folders, files in os.walk(self.path):
            for name in (*folders, *files):
                path = os.path.join(parent, name)
                status = os.lstat(path)
                stamps[os.path.relpath(path, self.path)] = (
                    FOLDER if name in folders else (status.st_size, status.st_mtime_ns)
                )
        return stamps

    def changes(self) -> dict[str, bytes | bool]:
        """What differs from the start: a file's contents, True for a new folder, and False for what is gone."""
        if not self.is_used[0]:
            return {}
        now = self.stamps()
        differing = (name for name in sorted({*now, *self.at_start}) if now.get(name) != self.at_start.get(name))
        return {name: name in now and (now[name] == FOLDER or (self.path / name).read_bytes()) for name in differing}

    def remember(self) -> None:
        self.changed = self.changes()
        self.offsets = offsets() if self.is_used[0] else {}

    def restore(self) -> None:
        now = self.changes()
        wrong = sorted(name for name in {*now, *self.changed} if now.get(name) != self.changed.get(name))
        unwanted = [name for name in wrong if self.changed.get(name, name in self.at_start) is False]
        for path in (self.path / name for name in reversed(unwanted)):
            path.rmdir() if path.is_dir() else path.unlink(missing_ok=True)
        for name in wrong:
            if name not in unwanted:
                self.put_back(name)
        for descriptor, offset in self.offsets.items():
            os.lseek(descriptor, offset, os.SEEK_SET)

    def put_back(self, name: str) -> None:
        """Writes in place, since the game may hold the file open."""
        path, contents = self.path / name, self.changed.get(name)
        if isinstance(contents, bytes):
            path.write_bytes(contents)
        elif contents or self.at_start[name] == FOLDER:
            path.mkdir(exist_ok=True)
        else:
            path.write_bytes((self.origin / name).read_bytes())
            os.utime(path, ns=(self.at_start[name][1],) * 2)


def offsets() -> dict[int, int]:
    """How far each open file has been read or written, which forked processes share."""
    found = {}
    for descriptor in map(int, os.listdir("/dev/fd") if os.path.isdir("/dev/fd") else ()):
        with contextlib.suppress(OSError):
            found[descriptor] = os.lseek(descriptor, 0, os.SEEK_CUR)
    return found

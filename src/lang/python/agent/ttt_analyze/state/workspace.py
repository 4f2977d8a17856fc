"""The files in the bot's workspace as a part of its state, which is put back with each moment."""

from __future__ import annotations

import ast
import contextlib
import mmap
import os
import re
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ttt_analyze.chance.dice import dice
from ttt_analyze.code import Code, is_read, name_of, names
from ttt_analyze.files import as_folder, callers, is_library
from ttt_analyze.patches import on_import

WRITING = os.O_WRONLY | os.O_RDWR
# The interpreter's events after which a file may be another.
CHANGES = {
    *("os.remove", "os.rename", "os.mkdir", "os.rmdir", "os.truncate", "os.link", "os.symlink", "sqlite3.connect"),
    *("os.system", "os.exec", "os.spawn", "os.posix_spawn", "subprocess.Popen"),
}
EVENTS = {*CHANGES, "open"}
# Beside `open`, the names by which a safe library tells what is in a file.
READER = re.compile(r"read.*|load.*|getsize|tell|seek|fromfile|fromregex|genfromtxt|memmap|FileIO|\w+File|FileType")

# A folder's size and time, which do not matter.
FOLDER = (-1, -1)


class Files(NamedTuple):
    # What differs from the start: a file's contents, True for a new folder, and False for what is gone.
    changed: dict[str, bytes | bool]
    # How far each open file has been read or written, which forked processes share.
    offsets: dict[int, int]


class Workspace:
    def __init__(self) -> None:
        self.kept = self.seen = Files({}, {})
        # A count that all the processes share, of the times that a file may have changed, and what it was at `seen`.
        self.version = memoryview(mmap.mmap(-1, 8)).cast("Q")
        self.seen_version = 0
        self.has_opened = False
        # The contents of a file are no memory while the code has no way to read them, or if it is a log.
        self.may_read = False
        self.logs: set[str] = set()

    def install(self, config: dict[str, Any]) -> None:
        self.root, self.copy, self.origin = Path(config["scratch"]), config["folder"], Path(config["origin"])
        self.inside = as_folder(config["scratch"])
        self.at_start = dict(stamps(str(self.root)))
        self.ignored = set(offsets())
        # Or it would draw from the dice, to try the folder with a file of a random name.
        on_import("tempfile", lambda tempfile: setattr(tempfile, "tempdir", os.environ.get("TMPDIR")))

    def read(self, code: Code) -> None:
        opens = (node for node in code.nodes if name_of(node) == "open" and is_read(node))
        if not self.may_read and (any(map(READER.fullmatch, names)) or not all(only_writes(it, code) for it in opens)):
            if self.look().changed:
                dice.distrust("it loads code that may read the files that it has written")
            self.may_read = True
            self.version[0] += 1

    def on_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in CHANGES:
            self.version[0] += 1
            self.has_opened = True
        elif isinstance(arguments[0], (str, bytes, os.PathLike)):
            file, writes = os.fsdecode(arguments[0]), bool(arguments[2] & WRITING)
            if file != os.devnull and (writes or not file.endswith((".py", ".pyc"))):
                self.on_open(as_folder(file), writes)

    def on_open(self, file: str, writes: bool) -> None:
        self.has_opened = True
        if not file.startswith(self.inside):
            if writes:
                dice.distrust("it writes to a file outside its folder")
            elif not is_stored(os.path.dirname(file)):
                dice.distrust(f"it reads {os.path.dirname(file)}")
        elif writes:
            self.version[0] += 1
            opener = next(callers(), None)
            if opener and opener.f_globals.get("__name__") == "logging" and is_library(opener.f_code.co_filename):
                self.logs.add(file)
        elif file in self.logs:
            dice.distrust("it reads its own log")

    def look(self) -> Files:
        """It is the same object for as long as nothing has changed."""
        if self.has_opened or self.seen.offsets:
            now = {descriptor: offset for descriptor, offset in offsets().items() if descriptor not in self.ignored}
            self.version[0] += any(map(is_writable, {*now, *self.seen.offsets}))
            self.seen = self.seen if now == self.seen.offsets else self.seen._replace(offsets=now)
        if self.seen_version != self.version[0]:
            self.seen, self.seen_version = self.seen._replace(changed=self.changes()), self.version[0]
        self.has_opened = False
        return self.seen

    def changes(self) -> dict[str, bytes | bool]:
        now = dict(stamps(str(self.root)))
        differing = sorted({path for path, _ in now.items() ^ self.at_start.items()})
        return {path: path in now and (now[path] == FOLDER or self.contents(path)) for path in differing}

    def contents(self, path: str) -> bytes:
        is_memory = self.may_read and as_folder(path) not in self.logs and os.path.isfile(path)
        return Path(path).read_bytes() if is_memory else b""

    def as_state(self) -> list[tuple[str, bytes | bool]]:
        """Without the workspace's own place, which differs between processes."""
        return [(os.path.relpath(path, self.root), change) for path, change in self.seen.changed.items()]

    def remember(self) -> None:
        self.kept = self.look()

    def restore(self) -> None:
        now, (changed, kept_offsets) = self.look().changed, self.kept
        wrong = [] if now is changed else sorted({path for path, _ in now.items() ^ changed.items()})
        for path in reversed(wrong):
            if changed.get(path, path in self.at_start) is False:
                os.rmdir(path) if now[path] is True else os.unlink(path)
        for path in wrong:
            if changed.get(path, path in self.at_start) is not False:
                self.put_back(Path(path), changed.get(path))
        for descriptor, offset in kept_offsets.items():
            with contextlib.suppress(OSError):
                os.lseek(descriptor, offset, os.SEEK_SET)

    def put_back(self, path: Path, contents: bytes | bool | None) -> None:
        """Writes in place, since the bot may hold the file open."""
        if isinstance(contents, bytes):
            path.write_bytes(contents)
        elif contents or self.at_start[str(path)] == FOLDER:
            path.mkdir(exist_ok=True)
        else:
            path.write_bytes((self.origin / os.path.relpath(path, self.copy)).read_bytes())
            os.utime(path, ns=(self.at_start[str(path)][1],) * 2)


def only_writes(opener: ast.AST, code: Code) -> bool:
    call = code.parent(opener)
    if code.field(opener) != "func":
        return False
    modes = [*call.args[isinstance(opener, ast.Name) :][:1], *(it.value for it in call.keywords if it.arg == "mode")]
    return any(isinstance(mode, ast.Constant) and mode.value in ("w", "a", "wb", "ab", "wt", "at") for mode in modes)


def is_stored(path: str) -> bool:
    """Whether it is a file on a disk, or none at all."""
    try:
        status = os.stat(path)
    except OSError:
        return True
    return stat.S_ISDIR(status.st_mode) or (stat.S_ISREG(status.st_mode) and not path.startswith(("/proc/", "/sys/")))


def stamps(folder: str) -> Iterator[tuple[str, tuple[int, int]]]:
    """The size and time of everything in it."""
    for entry in list(os.scandir(folder)):
        if entry.is_dir(follow_symlinks=False):
            yield entry.path, FOLDER
            yield from stamps(entry.path)
        else:
            status = entry.stat(follow_symlinks=False)
            yield entry.path, (status.st_size, status.st_mtime_ns)


def offsets() -> dict[int, int]:
    found = {}
    for descriptor in map(int, os.listdir("/dev/fd") if os.path.isdir("/dev/fd") else ()):
        with contextlib.suppress(OSError):
            if stat.S_ISREG(os.fstat(descriptor).st_mode):
                found[descriptor] = os.lseek(descriptor, 0, os.SEEK_CUR)
    return found


def is_writable(descriptor: int) -> bool:
    """One that has been closed may have been."""
    import fcntl

    try:
        return bool(fcntl.fcntl(descriptor, fcntl.F_GETFL) & WRITING)
    except OSError:
        return True


workspace = Workspace()

"""What a proof may rest on: the libraries that are known to depend only on the moves and our dice.

Some are safe because we stand behind them: `random` has our dice, `time.sleep` takes no time, files are a part of the
state, commands only dress the terminal, and windows are ours.
"""

from __future__ import annotations

from types import ModuleType
from typing import Any

# These packages are safe with all that is in them.
WHOLE = frozenset(
    """
    __future__ abc argparse array ast atexit base64 binascii bisect builtins bz2 cmath cmd codecs collections colorsys
    configparser contextlib copy copyreg csv dataclasses decimal difflib enum errno fnmatch fractions functools gettext
    gzip hashlib heapq io itertools json keyword locale logging lzma math numbers operator optparse pathlib pickle
    _codecs _pickle __builtin__ copy_reg pprint queue random re readline shlex statistics string struct textwrap tomllib
    traceback types typing typing_extensions unicodedata warnings zlib

    tkinter turtle customtkinter tkmacosx ttkbootstrap winsound playsound PIL
    art click colorama colored emoji prettytable pyfiglet rich tabulate termcolor texttable tqdm
    attr attrs sortedcontainers yaml
    """.split()
)

PATHS = """
    abspath basename dirname exists expanduser getsize isabs isdir isfile join normpath realpath relpath split splitext
"""
PYGAME = """
    color colordict constants cursors display draw event font freetype gfxdraw image key locals mask math mouse rect
    sprite surface surfarray transform
"""

# The safe names in other modules. `*` is each public name but those after a minus. A module inside needs its own entry.
PARTS = {
    module: frozenset(parts.split())
    for module, parts in {
        "asyncio": "run sleep",
        "datetime": "timedelta",
        "flask": "Blueprint Flask jsonify render_template",
        "flask_cors": "CORS",
        "gc": "collect disable enable",
        "getpass": "getpass",
        "inspect": "isclass isfunction ismethod isroutine signature",
        "IPython.display": "clear_output display",
        "msvcrt": "getch getche getwch getwche",
        "numpy": "* -datetime64",
        "numpy.linalg": "*",
        "numpy.typing": "*",
        # What a pickled array names.
        **{f"numpy.{core}.multiarray": "_reconstruct scalar" for core in ("core", "_core")},
        **{f"numpy.{core}.numeric": "_frombuffer" for core in ("core", "_core")},
        "os": """
            _exit chdir environ fspath fsync get_terminal_size getcwd getenv isatty makedirs mkdir PathLike remove
            rename replace rmdir system unlink
        """,
        "ntpath": PATHS,
        "posixpath": PATHS,
        "platform": "python_version system",
        "pygame": "*",
        **{f"pygame.{module}": "*" for module in PYGAME.split()},
        "pygame.mixer": "init pre_init quit Sound stop",
        "pygame.mixer_music": "load pause play set_volume stop unpause",
        "pygame.time": "Clock delay wait",
        "shutil": "copy copyfile get_terminal_size move rmtree",
        "signal": "signal SIG_DFL SIG_IGN SIGINT SIGTERM",
        "subprocess": "call check_call run",
        "sys": """
            __stderr__ __stdin__ __stdout__ argv exc_info exit float_info getrecursionlimit intern path
            setrecursionlimit stderr stdin stdout version_info
        """,
        "tempfile": "gettempdir",
        "threading": "Lock RLock",
        "time": "sleep",
        "unittest": "TestCase",
    }.items()
}

# The safe members of a `pathlib.Path`. Others tell a file's age, or the order in which a folder lies on the disk.
PATH_MEMBERS = frozenset(
    """
    absolute anchor as_posix copy cwd drive exists expanduser group home is_absolute is_dir is_file joinpath match mkdir
    move name open owner parent parents parts read_bytes read_text relative_to rename replace resolve rmdir root stem
    suffix suffixes touch unlink with_name with_stem with_suffix write_bytes write_text
    """.split()
)

CONSTANTS = frozenset({int, float, bool, str, bytes, type(None)})


def is_constant(value: Any) -> bool:
    return type(value) in CONSTANTS or (type(value) in (tuple, frozenset) and all(map(is_constant, value)))


def is_whole(module: str) -> bool:
    return module.partition(".")[0] in WHOLE


def is_listed(module: str, name: str) -> bool:
    parts = PARTS.get(module, frozenset())
    is_covered = "*" in parts and not name.startswith("_") and f"-{name}" not in parts
    return is_covered or name in parts or is_whole(module)


def is_safe(module: ModuleType, name: str, value: object) -> bool:
    """Whether `value`, which is `name` in `module`, is. Constants and errors are, wherever they come from."""
    is_error = issubclass(type(value), type) and BaseException in getattr(value, "__mro__", ())
    return type(value) in CONSTANTS or is_error or is_listed(module.__name__, name)

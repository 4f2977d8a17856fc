"""Tk's images, fonts and colours. None is drawn: an image is known by a checksum of what it was made from."""

from __future__ import annotations

import base64
import re
import struct
import zlib
from typing import Any

from ttt_analyze.files import as_on_windows
from ttt_analyze.tk.tcl import TclError, Unknown, options_in, split
from ttt_analyze.tk.widgets import LETTER, LINE, images

USUAL_FONT = {"family": "Helvetica", "size": 10, "weight": "normal", "slant": "roman", "underline": 0, "overstrike": 0}
NAMED_FONTS = tuple(f"Tk{use}Font" for use in "Default Text Fixed Menu Heading Caption".split())

# The image files that a picture of the window has room for, by their checksums.
SMALL = 12_000
small_files: dict[str, bytes] = {}


def checksum(*parts: object) -> str:
    return f"{zlib.crc32(ascii(parts).encode()):x}"


def load(name: str, options: dict[str, Any]) -> None:
    data = options.get("data", b"")
    if options.get("file"):
        try:
            with open(as_on_windows(options["file"]), "rb") as file:
                data = file.read()
        except OSError as error:
            raise TclError(f'couldn\'t open "{options["file"]}": {error.strerror}') from None
    if data[:4] in ("iVBO", "R0lG", b"iVBO", b"R0lG"):
        data = base64.b64decode(data)
    is_png, is_gif = data[1:4] == b"PNG", data[:3] == b"GIF"
    size = struct.unpack(">II", data[16:24]) if is_png else struct.unpack("<HH", data[6:10]) if is_gif else (0, 0)
    width, height = (int(options.get(side, 0)) or own for side, own in zip(("width", "height"), size))
    content = f"{zlib.crc32(data if isinstance(data, bytes) else data.encode()):x}" if data else ""
    images[name] = content, width, height
    small_files.update({content: data} if (is_png or is_gif) and len(data) <= SMALL else {})


def image(command: str, *arguments: Any) -> Any:
    if command == "create":
        load(arguments[1], options_in(arguments[2:]))
        return arguments[1]
    if command == "names":
        return tuple(images)
    if command == "delete":
        return images.pop(arguments[0], None) and None
    return {"width": images[arguments[0]][1], "height": images[arguments[0]][2], "type": "photo"}[command]


def edit_image(name: str, command: str, *arguments: Any) -> None:
    content, width, height = images[name]
    if command == "configure":
        load(name, {"width": width, "height": height, **options_in(arguments)})
    elif command == "copy":
        content, width, height = images[arguments[0]]
        factors = [int(it) for it in arguments[2:] if it != ""] or [1]
        power = {"-zoom": 1, "-subsample": -1}[arguments[1]] if arguments[1:] else 0
        images[name] = content, round(width * factors[0] ** power), round(height * factors[-1] ** power)
    else:
        images[name] = {"put": checksum(content, arguments), "blank": ""}[command], width, height


def font(command: str, *arguments: Any) -> Any:
    if command in ("names", "families"):
        return NAMED_FONTS if command == "names" else (USUAL_FONT["family"],)
    if command == "measure":
        return LETTER * len(str(arguments[-1]))
    if command in ("create", "delete") or (command in ("config", "configure") and len(arguments) > 2):
        return None
    values = {"metrics": {"ascent": LINE, "descent": 0, "linespace": LINE, "fixed": 0}}.get(command, USUAL_FONT)
    if command not in ("actual", "config", "configure", "metrics"):
        raise Unknown
    asked = str(arguments[-1])
    return values[asked[1:]] if asked[:1] == "-" else split([x for it in values for x in (f"-{it}", values[it])])


def rgb(colour: str) -> tuple[int, ...]:
    """Any name passes, as black."""
    if not re.fullmatch(r"#([0-9a-fA-F]{3})+", colour):
        return 0, 0, 0
    digits = len(colour) // 3
    return tuple(int((colour[1 + part * digits :][:digits] * 4)[:4], 16) for part in range(3))

"""A window of our Tk as SVG. Its layout is rough, and its fonts are the reader's."""

from __future__ import annotations

import base64
import re
from collections.abc import Iterator
from html import escape

from ttt_analyze.sketch import Box
from ttt_analyze.tk.canvas import Canvas, Item
from ttt_analyze.tk.layout import arrange
from ttt_analyze.tk.media import small_files
from ttt_analyze.tk.tcl import pixels, split
from ttt_analyze.tk.widgets import Button, Widget, Window, images
from ttt_analyze.window.tkinter.surface import uncovered

FACE = "#d9d9d9"


def tag(name: str, content: str = "", /, **attributes: object) -> str:
    settings = "".join(f' {key.replace("_", "-")}="{escape(str(value))}"' for key, value in attributes.items())
    return f"<{name}{settings}>{content}</{name}>"


def paint(colour: object, usual: str = "none") -> str:
    """Tk has `light blue` and `red3` for the web's `lightblue` and `red`."""
    name = str(colour).replace(" ", "")
    return name if name[:1] == "#" else usual if not name or name.startswith("System") else name.rstrip("0123456789")


def area(box: Box) -> dict[str, float]:
    return dict(zip(("x", "y", "width", "height"), box))


def text(words: object, font: object, colour: object, box: Box) -> str:
    digits, (x, y) = re.search(r"\b\d+\b", str(font)), box.centre
    size = min(1.3 * int(digits[0] if digits else 10), box.height, 1.8 * box.width / max(len(str(words)), 1))
    place = {"x": x, "y": y + size / 3, "font_size": size, "text_anchor": "middle"}
    return tag("text", escape(str(words)), fill=paint(colour, "black"), **place)


def picture(name: object, box: Box) -> str:
    """One that is too large to send is a patch in a colour of its own."""
    content = images.get(split(name)[0], [""])[0] if name else ""
    if content in small_files:
        return tag(
            "image", href=f"data:image/png;base64,{base64.b64encode(small_files[content]).decode()}", **area(box)
        )
    return tag("rect", fill=f"#{content:0>6.6}", opacity="0.5", **area(box)) if content else ""


def drawn(item: Item) -> str:
    box, fill = item.box(), paint(item["fill"])
    pen = {"fill": fill, "stroke": paint(item["outline"]), "stroke_width": pixels(item["width"])}
    points = " ".join(map(str, item.coordinates))
    if item.kind == "text":
        return text(item["text"], item["font"], item["fill"], box)
    if item.kind == "image":
        return picture(item["image"], box)
    if item.kind == "line":
        return tag("polyline", points=points, **{**pen, "fill": "none", "stroke": fill})
    if item.kind == "polygon":
        return tag("polygon", points=points, **pen)
    return tag("rect", rx=0 if item.kind == "rectangle" else max(box[2:]), **area(box), **pen)


def parts(widget: Widget, box: Box) -> Iterator[str]:
    edge = "gray" if isinstance(widget, Button) else "none"
    yield tag("rect", fill=paint(widget["background"], FACE), stroke=edge, **area(box))
    if isinstance(widget, Canvas):
        items = "".join(drawn(item) for item in widget.items.values() if item.figure)
        yield tag("svg", items, viewBox=" ".join(map(str, widget.view())), **area(box))
    yield picture(widget["image"], box)
    yield text(widget.text, widget["font"], widget["foreground"], box) if widget.text != "" else ""


def svg_of(window: Window) -> bytes:
    boxes = arrange(window)
    content = "".join(part for _, widget in uncovered("", window, boxes) for part in parts(widget, boxes[widget]))
    size = {"width": boxes[window].width, "height": boxes[window].height}
    whole = tag("svg", content, xmlns="http://www.w3.org/2000/svg", font_family="sans-serif", **size)
    return whole.encode(errors="replace")

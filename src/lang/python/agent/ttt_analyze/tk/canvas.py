"""Tk's canvas as data."""

from __future__ import annotations

import math
import re
from typing import Any

from ttt_analyze.sketch import Box, Figure, path, rectangle, without_stripes, words
from ttt_analyze.tk.tcl import Tcl, TclError, Unknown, flatten, options_in, pixels, split
from ttt_analyze.tk.widgets import Widget, images

USUAL_SIZE = 378.0, 265.0
USUAL_OPTIONS = {"width": 1.0, "font": "TkDefaultFont", "anchor": "center"}
INKED = ("line", "text", "polygon")
# How near to a stroke a click counts as on it, in pixels.
HALO = 1.0


class Item:
    def __init__(self, kind: str, coordinates: list[float]) -> None:
        self.kind, self.coordinates = kind, coordinates
        self.options: dict[str, Any] = {}
        self.tags: list[str] = []
        self.figure: Figure | None = None

    def __getitem__(self, name: str) -> Any:
        is_black = name == ("fill" if self.kind in INKED else "outline")
        return self.options.get(name, "black" if is_black else USUAL_OPTIONS.get(name, ""))

    def change(self, options: dict[str, Any]) -> None:
        for name in options.keys() & {"tags", "tag"}:
            self.tags = [str(tag) for tag in split(options.pop(name))]
        self.options.update(options)
        self.figure = None if self["state"] == "hidden" else self.drawn()

    def box(self) -> Box:
        if self.kind == "text":
            font = re.search(r"\b\d+\b", str(self["font"]))
            size, lines = int(font[0]) if font else 10, str(self["text"]).split("\n")
            return self.anchored(0.7 * size * max(map(len, lines)), 1.5 * size * len(lines))
        if self.kind in ("image", "window"):
            return self.anchored(*images.get(self["image"], ("", 0, 0))[1:])
        return Box.around(self.coordinates[::2] or [0], self.coordinates[1::2] or [0])

    def anchored(self, width: float, height: float) -> Box:
        return anchored(Box(self.coordinates[0], self.coordinates[1], width, height), self["anchor"])

    def drawn(self) -> Figure | None:
        colour = f"{self['fill']} {self['outline']}".strip()
        if self.kind == "image":
            content = images.get(self["image"], [""])[0]
            return Figure(f"image {content}", "", self.box()) if content else None
        if self.kind == "text":
            return Figure(words(self["text"]), colour, self.box()) if colour and str(self["text"]).strip() else None
        if not colour or self.kind == "window" or not self.coordinates:
            return None
        if self.kind in ("line", "polygon"):
            return path(tuple(zip(self.coordinates[::2], self.coordinates[1::2])), colour, self.kind)
        return rectangle(self.box(), colour) if self.kind == "rectangle" else Figure(self.kind, colour, self.box())

    def distance(self, x: float, y: float) -> float:
        """Round shapes count as their boxes. One that is not filled is only its outline."""
        left, top, width, height = box = self.box()
        if self.kind == "line":
            points = [complex(*point) for point in zip(self.coordinates[::2], self.coordinates[1::2])]
            gap = min(to_stroke(complex(x, y), *stroke) for stroke in zip(points, points[1:] or points))
        elif not box.has(x, y):
            gap = math.hypot(max(left - x, 0, x - left - width), max(top - y, 0, y - top - height))
        elif self.kind in ("rectangle", "oval") and not self["fill"] and self["outline"]:
            gap = min(x - left, left + width - x, y - top, top + height - y)
        else:
            return 0.0
        return max(gap - pixels(self["width"]) / 2 * (self.kind != "text"), 0.0)


def to_stroke(point: complex, start: complex, end: complex) -> float:
    along = ((point - start) / (end - start)).real if end != start else 0.0
    return abs(start + min(max(along, 0.0), 1.0) * (end - start) - point)


def anchored(box: Box, anchor: str) -> Box:
    """With its `anchor` where its top left corner was."""
    sides = "" if anchor == "center" else anchor
    across, down = (0 if low in sides else 1 if high in sides else 0.5 for low, high in ("we", "ns"))
    return box.moved(-across * box.width, -down * box.height)


class Drawing:
    def __init__(self) -> None:
        # From the bottom up.
        self.items: dict[int, Item] = {}
        self.last_item = 0


class Canvas(Widget):
    def __init__(self, tcl: Tcl, kind: str, path: str, parent: Widget | None) -> None:
        super().__init__(tcl, kind, path, parent)
        self.drawing = Drawing()
        self.current: int | None = None

    @property
    def items(self) -> dict[int, Item]:
        return self.drawing.items

    def size(self) -> tuple[float, float]:
        width, height = (pixels(self.options.get(side, usual)) for side, usual in zip(("width", "height"), USUAL_SIZE))
        return width, height

    def figures(self) -> list[Figure]:
        return [*super().figures(), *without_stripes(item.figure for item in self.items.values() if item.figure)]

    def view(self) -> Box:
        """The part that is shown. A region around the origin, as turtle's is, is scrolled to its middle."""
        width, height = map(int, re.findall(r"\d+", self.tcl.call("winfo", "geometry", self.path))[:2])
        left, top, right, bottom = map(pixels, split(self["scrollregion"]) or (0, 0, 0, 0))
        if min(left, top) >= 0:
            return Box(0, 0, width, height)
        return Box((left + right - width) // 2, (top + bottom - height) // 2, width, height)

    def tagged(self, tag: Any) -> list[int]:
        if tag == "current" or str(tag).isdigit():
            return [it for it in [self.current if tag == "current" else int(tag)] if it and it in self.items]
        if re.search(r"&&|\|\||^!", str(tag)):
            raise Unknown
        return [number for number, item in self.items.items() if tag == "all" or tag in item.tags]

    def first(self, tag: Any) -> Item | None:
        return next((self.items[number] for number in self.tagged(tag)), None)

    def item_at(self, x: float, y: float) -> int | None:
        takers = (it for it in reversed(self.items.items()) if it[1]["state"] not in ("hidden", "disabled"))
        return next((number for number, item in takers if item.distance(x, y) <= HALO), None)

    def do_create(self, kind: str, *arguments: Any) -> int:
        is_option = [isinstance(it, str) and it[:1] == "-" and it[1:2].isalpha() for it in arguments]
        count = [*is_option, True].index(True)
        item, options = Item(kind, coordinates_in(arguments[:count])), options_in(arguments[count:])
        if options.get("image") and options["image"] not in images:
            raise TclError(f'image "{options["image"]}" doesn\'t exist')
        item.change(options)
        number = self.drawing.last_item = self.drawing.last_item + 1
        self.items[number] = item
        if item["window"]:
            place = ("-x", item.coordinates[0], "-y", item.coordinates[1], "-anchor", item["anchor"])
            self.tcl.call("place", "configure", item["window"], "-in", self.path, *place)
        return number

    def do_coords(self, tag: Any, *given: Any) -> Any:
        item = self.first(tag)
        if item and given and (coordinates := coordinates_in(given)) != item.coordinates:
            item.coordinates = coordinates
            item.change({})
        return tuple(item.coordinates) if item and not given else None

    def do_move(self, tag: Any, x: Any, y: Any) -> None:
        self.transform(tag, (1, 1), (pixels(x), pixels(y)))

    def do_moveto(self, tag: Any, x: Any, y: Any) -> None:
        if item := self.first(tag):
            self.do_move(tag, pixels(x) - item.box().left, pixels(y) - item.box().top)

    def do_scale(self, tag: Any, x: float, y: float, wider: float, taller: float) -> None:
        self.transform(tag, (wider, taller), (x - x * wider, y - y * taller))

    def transform(self, tag: Any, scale: tuple[float, float], shift: tuple[float, float]) -> None:
        for number in self.tagged(tag):
            old = enumerate(self.items[number].coordinates)
            self.do_coords(number, *(value * scale[axis % 2] + shift[axis % 2] for axis, value in old))

    def do_itemconfigure(self, tag: Any, option: str, value: Any, *more: Any) -> None:
        for number in self.tagged(tag):
            self.items[number].change(options_in((option, value, *more)))

    def do_itemcget(self, tag: Any, option: str) -> str:
        item = self.first(tag)
        return "" if not item else " ".join(item.tags) if option == "-tags" else str(item[option[1:]])

    def do_delete(self, *tags: Any) -> None:
        for number in {number for tag in tags for number in self.tagged(tag)}:
            window = self.items.pop(number)["window"]
            if window and self.tcl.call("winfo", "exists", window):
                self.tcl.call("place", "forget", window)

    def do_raise(self, tag: Any, _above: Any = None) -> None:
        self.items.update([(number, self.items.pop(number)) for number in self.tagged(tag)])

    def do_lower(self, tag: Any, _below: Any = None) -> None:
        self.drawing.items = {**{number: self.items[number] for number in self.tagged(tag)}, **self.items}

    def do_type(self, tag: Any) -> Any:
        item = self.first(tag)
        return item and item.kind

    def do_gettags(self, tag: Any) -> Any:
        found = self.tagged(tag)[:1]
        return tuple(tag for it in found for tag in self.items[it].tags + ["current"] * (it == self.current))

    def do_addtag(self, new: str, *search: Any) -> None:
        for number in self.do_find(*search):
            self.items[number].tags += [new] * (new not in self.items[number].tags)

    def do_dtag(self, tag: Any, dropped: Any = None) -> None:
        for number in self.tagged(tag):
            self.items[number].tags = [it for it in self.items[number].tags if it != (dropped or tag)]

    def do_bbox(self, *tags: Any) -> Any:
        boxes = [self.items[number].box() for tag in tags for number in self.tagged(tag)]
        corners = [(it.left, it.top, -it.left - it.width, -it.top - it.height) for it in boxes]
        return tuple(round(sign * min(side)) for sign, side in zip((1, 1, -1, -1), zip(*corners))) or None

    def do_find(self, how: str, *arguments: Any) -> tuple[int, ...]:
        if how in ("all", "withtag"):
            return tuple(self.tagged(*(arguments or ["all"])))
        shown = {number: item for number, item in self.items.items() if item["state"] != "hidden"}
        numbers = coordinates_in(arguments)
        if how == "closest":
            nearest = sorted(reversed(shown), key=lambda number: shown[number].distance(*numbers))
            return tuple(nearest[:1])
        box = Box.around(numbers[::2], numbers[1::2])
        reach = math.hypot(box.width, box.height) / 2
        if how == "enclosed":
            return tuple(number for number, item in shown.items() if box.covers(item.box()))
        if how != "overlapping":
            raise Unknown
        near = (it for it in shown.items() if it[1].distance(*box.centre) <= reach)
        return tuple(number for number, item in near if overlap(box, item.box()))

    def do_bind(self, tag: Any, *binding: Any) -> Any:
        return self.tcl.call("bind", f"{self.path} {tag}", *binding)

    def do_canvasx(self, x: Any) -> float:
        return pixels(x) + (self.view().left if self["scrollregion"] else 0)

    def do_canvasy(self, y: Any) -> float:
        return pixels(y) + (self.view().top if self["scrollregion"] else 0)


def overlap(one: Box, other: Box) -> bool:
    return Box(one.left - other.width, one.top - other.height, one.width + other.width, one.height + other.height).has(
        other.left, other.top
    )


def coordinates_in(arguments: Any) -> list[float]:
    return [pixels(part) for it in flatten(arguments) for part in (it.split() if isinstance(it, str) else [it])]

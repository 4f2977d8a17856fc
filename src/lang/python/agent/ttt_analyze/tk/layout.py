"""Tk's geometry managers, well enough to tell what stands beside, below or over what."""

from __future__ import annotations

import functools
from collections.abc import Iterator, Mapping
from typing import Any

from ttt_analyze.sketch import Box
from ttt_analyze.tk.canvas import anchored
from ttt_analyze.tk.tcl import Changes, TclError, Unknown, options_in, pixels, split, truth
from ttt_analyze.tk.widgets import Widget, Window

AXES = ("column", "row")
EMPTY_WINDOW = 200.0, 200.0


def manage(widgets: dict[str, Widget], manager: str, command: str, path: str, *arguments: Any) -> Any:
    """The commands `pack`, `grid` and `place`."""
    widget = widgets[path]
    if command == "configure":
        options = {("column" if name == "col" else name): value for name, value in options_in(arguments).items()}
        master = widgets[options.pop("in")] if "in" in options else widget.master or widget.parent
        assert master
        enter(widget, master, manager, options)
    elif command in ("forget", "remove"):
        if widget.manager == manager:
            release(widget)
            widget.placing = widget.placing if command == "remove" else {}
    elif command == "info":
        usual = {"rowspan": 1, "columnspan": 1} if manager == "grid" else {}
        settings = {"in": widget.master.path, **usual, **widget.placing} if widget.master else {}
        return tuple(part for name, value in settings.items() for part in (f"-{name}", value))
    elif command in ("slaves", "content"):
        slaves = [it for it in widget.slaves if it.manager == manager]
        for name, index in options_in(arguments).items():
            slaves = [it for it in slaves if int(index) in span(it, name)]
        return tuple(it.path for it in (slaves if manager == "pack" else reversed(slaves)))
    elif command in ("rowconfigure", "columnconfigure"):
        for index in split(arguments[0]) if arguments[0] != "all" else ():
            widget.tracks.setdefault((command[: -len("configure")], int(index)), {}).update(options_in(arguments[1:]))
    elif command == "size":
        return tuple(len(tracks(widget, axis)) for axis in AXES)
    elif command == "propagate":
        widget.propagates = truth(arguments[0]) if arguments else widget.propagates
    elif command != "anchor":
        raise Unknown
    return None


def enter(widget: Widget, master: Widget, manager: str, options: dict[str, Any]) -> None:
    rivals = {it.manager for it in master.slaves if it is not widget} | {manager}
    if rivals >= {"pack", "grid"} and master.propagates:
        raise TclError(f"cannot use geometry manager {manager} inside {master.path}, which has slaves of another")
    placing = {**(widget.placing if widget.manager == manager else {}), **options}
    if manager == "grid":
        below = max((span(it, "row").stop for it in master.slaves if it.manager == "grid"), default=0)
        placing.update(row=int(placing.get("row", below)), column=int(placing.get("column", 0)))
    if widget.master is not master:
        release(widget)
        master.slaves.append(widget)
    widget.master, widget.manager, widget.placing = master, manager, placing
    Changes.to_places += 1


def release(widget: Widget) -> None:
    if widget.master:
        widget.master.slaves.remove(widget)
    widget.master = None
    Changes.to_places += 1


def restack(widget: Widget, is_raised: bool) -> None:
    if widget.parent:
        widget.parent.children.sort(key=lambda child: (child is widget) == is_raised)
    Changes.to_places += 1


def span(widget: Widget, axis: str) -> range:
    return range(widget.placing[axis], widget.placing[axis] + int(widget.placing.get(f"{axis}span", 1)))


def slots(master: Widget) -> Mapping[str, Widget]:
    """Its slaves by their places, which outlast a widget that is replaced."""
    return slots_after(Changes.to_places, master) if master.slaves else {}


@functools.lru_cache(maxsize=256)
def slots_after(_changes: int, master: Widget) -> Mapping[str, Widget]:
    """Of two in one place the upper has it. The other is hidden, unless it is set to another side."""
    found: dict[str, Widget] = {}
    packed = [it for it in master.slaves if it.manager == "pack"]
    for slave in sorted(master.slaves, key=height_in_stack):
        where = [slave.placing.get(name, "") for name in ("row", "column", "x", "y", "relx", "rely")]
        slot = str(packed.index(slave)) if slave.manager == "pack" else ",".join(map(str, where))
        if slot in found and side_of(found[slot]) != side_of(slave):
            found[f"{slot} {side_of(found[slot])}"] = found[slot]
        found[slot] = slave
    return found


def side_of(widget: Widget) -> str:
    return ",".join(str(widget.placing.get(name, "")) for name in ("sticky", "anchor", "padx", "pady", "columnspan"))


def height_in_stack(widget: Widget) -> int:
    return widget.parent.children.index(widget) if widget.parent else 0


def tracks(master: Widget, axis: str) -> list[float]:
    slaves = [(span(it, axis), wanted(it)[AXES.index(axis)]) for it in master.slaves if it.manager == "grid"]
    count = max((taken.stop for taken, _ in slaves), default=0)
    sizes = [pixels(master.tracks.get((axis, index), {}).get("minsize", 0)) for index in range(count)]
    for taken, size in sorted(slaves, key=lambda slave: len(slave[0])):
        lack = max(size - sum(sizes[index] for index in taken), 0)
        for index in taken:
            sizes[index] += lack / len(taken)
    return sizes


def is_sideways(packed: Widget) -> bool:
    return packed.placing.get("side") in ("left", "right")


def wanted(widget: Widget) -> tuple[float, float]:
    if isinstance(widget, Window) and widget.geometry:
        return widget.geometry
    managers = {it.manager for it in widget.slaves} if widget.propagates else set()
    if "grid" in managers:
        return sum(tracks(widget, "column")), sum(tracks(widget, "row"))
    if "pack" not in managers:
        return EMPTY_WINDOW if isinstance(widget, Window) and not all(widget.size()) else widget.size()
    width = height = 0.0
    for slave in reversed([it for it in widget.slaves if it.manager == "pack"]):
        across, down = wanted(slave)
        width, height = (
            (width + across, max(height, down)) if is_sideways(slave) else (max(width, across), height + down)
        )
    return width, height


def fitted(widget: Widget, room: Box, fills: tuple[bool, bool]) -> Box:
    width, height = (whole if fill else own for own, whole, fill in zip(wanted(widget), room[2:], fills))
    return anchored(Box(*room.centre, width, height), "center")


def in_grid(master: Widget, box: Box) -> Iterator[tuple[Widget, Box]]:
    sizes = {axis: tracks(master, axis) for axis in AXES}
    for axis, whole in zip(AXES, box[2:]):
        weights = [float(master.tracks.get((axis, index), {}).get("weight", 0)) for index in range(len(sizes[axis]))]
        spare = (whole - sum(sizes[axis])) / sum(weights) if any(weights) else 0
        sizes[axis] = [size + spare * weight for size, weight in zip(sizes[axis], weights)]
    for slave in (it for it in master.slaves if it.manager == "grid"):
        left, top = (sum(sizes[axis][: span(slave, axis).start]) for axis in AXES)
        width, height = (sum(sizes[axis][index] for index in span(slave, axis)) for axis in AXES)
        sticky = set(str(slave.placing.get("sticky", "")).lower())
        room = Box(box.left + left, box.top + top, width, height)
        yield slave, fitted(slave, room, (sticky >= set("ew"), sticky >= set("ns")))


def in_pack(master: Widget, box: Box) -> Iterator[tuple[Widget, Box]]:
    packed, cavity = [it for it in master.slaves if it.manager == "pack"], list(box)
    for index, slave in enumerate(packed):
        axis = int(not is_sideways(slave))
        rest = [it for it in packed[index:] if is_sideways(it) == is_sideways(slave)]
        growing = [it for it in rest if truth(it.placing.get("expand", 0))]
        spare = max(cavity[2 + axis] - sum(wanted(it)[axis] for it in rest), 0)
        room = cavity.copy()
        room[2 + axis] = size = wanted(slave)[axis] + (spare / len(growing) if slave in growing else 0)
        cavity[2 + axis] -= size
        if slave.placing.get("side") in ("right", "bottom"):
            room[axis] += cavity[2 + axis]
        else:
            cavity[axis] += size
        fill = slave.placing.get("fill")
        yield slave, fitted(slave, Box(*room), (fill in ("x", "both"), fill in ("y", "both")))


def placed(slave: Widget, box: Box) -> Box:
    def measure(name: str, whole: float) -> float:
        return pixels(slave.placing.get(name, 0)) + float(slave.placing.get(f"rel{name}", 0)) * whole

    width, height = wanted(slave)
    size = measure("width", box.width) or width, measure("height", box.height) or height
    corner = box.left + measure("x", box.width), box.top + measure("y", box.height)
    return anchored(Box(*corner, *size), slave.placing.get("anchor", "nw"))


def arrange(widget: Widget, box: Box | None = None) -> dict[Widget, Box]:
    """Where in their window the widget and all that it lays out stand."""
    box = box or Box(0, 0, *wanted(widget))
    boxes = {widget: box}
    if widget.slaves:
        loose = ((it, placed(it, box)) for it in widget.slaves if it.manager == "place")
        for slave, place in (*in_grid(widget, box), *in_pack(widget, box), *loose):
            boxes.update(arrange(slave, place))
    return boxes

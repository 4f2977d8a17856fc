"""The windows of tkinter and turtle, as their user sees and works them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from ttt_analyze.sketch import Area, Box, Control, Figure, drawn_buttons, plan_of
from ttt_analyze.tk.canvas import Canvas
from ttt_analyze.tk.commands import NO_POINTER, Display, tk_of
from ttt_analyze.tk.fields import Combobox, Entry
from ttt_analyze.tk.layout import arrange, height_in_stack, slots
from ttt_analyze.tk.tcl import Changes
from ttt_analyze.tk.widgets import Button, Frame, Menu, Ornament, Radiobutton, Widget, Window
from ttt_analyze.window.tkinter import keyboard

CLICK = ("Enter", "Motion", "ButtonPress-1", "ButtonRelease-1", "Leave")


def once(gesture: Callable[[], object]) -> Callable[[str], list[Callable[[], object]]]:
    return lambda _: [gesture]


class Windows:
    """A pane is named by its window's number, and the slots that lead to it."""

    def __init__(self, display: Display) -> None:
        self.display = display

    def revision(self) -> int:
        return Changes.to_looks

    def shown(self) -> list[Window]:
        return [window for window in self.display.windows if window.state != "withdrawn"]

    def open_to_user(self) -> list[Window]:
        grabbing = self.display.grab and self.display.grab.window()
        return [grabbing] if grabbing and grabbing in self.shown() else self.shown()

    def find(self, pane: str) -> Widget | None:
        number, *steps = pane.split("/")
        widget: Widget | None = next((it for it in self.shown() if it.number == int(number)), None)
        for step in steps:
            widget = widget and slots(widget).get(step)
        return widget

    def figures(self, area: Area) -> Iterator[Figure]:
        widget = self.find(area.pane)
        if widget:
            yield from widget.figures() if area.box else figures_within(widget)
            yield from figures_over(widget, is_a_sheet=bool(area.box))

    def visible(self) -> Iterator[tuple[str, Widget, Box]]:
        """The widgets that the user can get at, each with its pane and its place."""
        for window in self.open_to_user():
            boxes = arrange(window)
            yield from ((pane, it, boxes[it]) for pane, it in uncovered(str(window.number), window, boxes))

    def click(self, area: Area) -> list[Callable[[], object]]:
        widget = self.find(area.pane)
        if not widget or widget.window() not in self.open_to_user():
            return []
        boxes = arrange(widget.window())
        x, y = boxes[widget].centre
        if area.box and isinstance(widget, Canvas):
            view = widget.view()
            x, y = area.box.moved(boxes[widget].left - view.left, boxes[widget].top - view.top).centre
        under = [it for _, it in uncovered("", widget, boxes) if boxes[it].has(x, y)] or [widget]
        target = under[-1].handle()
        corner = boxes.get(target, boxes[under[-1]])
        place = {"x": int(x - corner.left), "y": int(y - corner.top), "X": int(x), "Y": int(y)}
        return [partial(point, target, sequence, place) for sequence in CLICK]

    def plan(self) -> dict[str, list[Any]]:
        plan: dict[str, list[Any]] = {"tiles": [], "sheets": []}
        for pane, widget, box in self.visible():
            is_one = widget.is_compound or not (widget.slaves or isinstance(widget, Ornament))
            if is_one and (takes_clicks(widget.handle()) or widget.text):
                plan["tiles"].append({"kind": pane.partition("/")[0], "area": Area(pane), "place": box})
            if isinstance(widget, Canvas) and takes_clicks(widget):
                for name, more in plan_of(pane, widget.view(), widget.figures()).items():
                    plan[name] += more
        return plan

    def appearance(self) -> set[object]:
        return {
            (pane, part)
            for pane, widget, _ in self.visible()
            for part in (*face_of(widget), (widget.is_disabled, widget.is_selected))
        } | {entry.path for window in self.shown() for _, _, entry in entries(window) if entry.is_selected}

    def controls(self) -> list[Control]:
        controls: list[Control] = []
        caption = ""
        for pane, widget, _ in self.visible():
            if not widget.is_disabled:
                controls += self.controls_of(pane, widget, caption)
            caption = str(widget.text) if is_a_label(widget) and widget.text else caption
        for window in self.open_to_user():
            controls += [Control("key", key, key, "keys", once(press), True) for key, press in keyboard.keys(window)]
        return controls

    def controls_of(self, pane: str, widget: Widget, caption: str) -> Iterator[Control]:
        """`caption` is the text of the label before it."""
        area, group = Area(pane), pane.rpartition("/")[0]
        for menu, index, entry in entries(widget):
            is_exclusive = isinstance(entry, Radiobutton) or not isinstance(widget, Window)
            name, label = f"{pane} {menu} {index}", str(entry["label"])
            yield Control("widget", name, label, f"{pane} {menu}", once(entry.do_invoke), is_exclusive)
        choices = list(widget.choices())
        for index, (label, choose) in enumerate(choices):
            yield Control("widget", f"{pane} {index}", label, pane, once(choose), True)
        if isinstance(widget, Entry) and not isinstance(widget, Combobox) and widget["state"] == "normal":
            yield Control("field", pane, caption, pane, lambda text: [partial(type_in, widget, text)], True, area)
        elif isinstance(widget, Canvas) and takes_clicks(widget):
            drawn = list(drawn_buttons(widget.figures(), widget.view()))
            for label, box in drawn:
                part = Area(pane, box)
                yield Control("drawn", f"{pane} {box.centre}", label, pane, partial(self.work, part), False, part)
            if not drawn and is_bound(widget) and not widget.slaves:
                yield Control("drawn", pane, "", group, partial(self.work, area), False, area)
        elif isinstance(widget, Button) or (is_bound(widget) and not choices and not isinstance(widget, Frame)):
            label = " ".join(str(widget.text).split())
            yield Control(
                "widget", pane, label, widget.group or group, partial(self.work, area), bool(widget.group), area
            )

    def work(self, area: Area, _text: str) -> list[Callable[[], object]]:
        return self.click(area)


def uncovered(pane: str, widget: Widget, boxes: dict[Widget, Box]) -> Iterator[tuple[str, Widget]]:
    yield pane, widget
    slaves = {} if widget.is_compound else slots(widget)
    for step, slave in slaves.items():
        above = (it for it in slaves.values() if height_in_stack(it) > height_in_stack(slave))
        if not any(isinstance(it, (Frame, Canvas)) and boxes[it].covers(boxes[slave]) for it in above):
            yield from uncovered(f"{pane}/{step}", slave, boxes)


def figures_within(widget: Widget) -> Iterator[Figure]:
    yield from widget.figures()
    for slave in slots(widget).values():
        yield from figures_within(slave)


def face_of(widget: Widget) -> Iterable[Figure]:
    return figures_within(widget) if widget.is_compound else widget.figures()


def figures_over(widget: Widget, is_a_sheet: bool) -> Iterator[Figure]:
    """Those of the widgets that are placed on top of it. On a sheet, they stand where a figure of its own would."""
    beside = widget.master.slaves if widget.master else []
    above = [it for it in beside if it.manager == "place" and height_in_stack(it) > height_in_stack(widget)]
    above += [it for it in widget.slaves if is_a_sheet and it.manager == "place"]
    boxes = arrange(widget.window()) if above else {}
    for other in (it for it in above if it in boxes and boxes[widget].has(*boxes[it].centre)):
        view = widget.view() if isinstance(widget, Canvas) else boxes[widget]
        box = boxes[other].moved(view.left - boxes[widget].left, view.top - boxes[widget].top)
        yield from (figure._replace(box=box, rules=()) for figure in figures_within(other))


def is_bound(widget: Widget) -> bool:
    """Whether a click on it has a handler, other than its window's."""
    tk, handle = tk_of(widget), widget.handle()
    shared = widget.window().path, "all"
    return any(tk.bindings.takes_clicks(tag) for tag in tk.tags(handle) if tag not in shared)


def is_a_label(widget: Widget) -> bool:
    return type(widget) is Widget or (widget.is_compound and not is_bound(widget))


def takes_clicks(widget: Widget) -> bool:
    bindings = tk_of(widget).bindings
    items = (tag for tag in bindings.handlers if tag.startswith(f"{widget.path} "))
    return isinstance(widget, Button) or any(map(bindings.takes_clicks, (*tk_of(widget).tags(widget), *items)))


def point(widget: Widget, sequence: str, place: dict[str, int]) -> None:
    """One event of a click."""
    tk = tk_of(widget)
    if widget.path not in tk.widgets:
        return
    event = {"W": widget.path, "b": 1, **place}
    tk.pointer = NO_POINTER if sequence == "Leave" else (widget.path, place["X"], place["Y"])
    if isinstance(widget, Canvas):
        if sequence == "Enter" or (sequence == "ButtonPress-1" and widget.current not in (None, *widget.items)):
            widget.current = widget.item_at(widget.do_canvasx(place["x"]), widget.do_canvasy(place["y"]))
        if widget.current in widget.items:
            tags = ("all", *widget.items[widget.current].tags, widget.current)
            tk.bindings.fire([f"{widget.path} {tag}" for tag in tags], sequence, event)
        widget.current = None if sequence == "Leave" else widget.current
    # A button's own work is bound to its class.
    its_class = tk.do_winfo("class", widget.path) if widget.path in tk.widgets else None
    for tag in tk.tags(widget) if its_class else ():
        if widget.path not in tk.widgets or not tk.bindings.fire([tag], sequence, event):
            break
        if tag == its_class and sequence == "ButtonRelease-1" and isinstance(widget, Button):
            widget.do_invoke()


def entries(widget: Widget, trail: str = "") -> Iterator[tuple[str, int, Button]]:
    """Those of its menu and of the menus below, each with the way to its menu and its place on it."""
    menu = tk_of(widget).widgets.get(widget["menu"])
    for index, entry in enumerate(menu.entries if isinstance(menu, Menu) else ()):
        if entry.kind == "cascade" and not entry.is_disabled:
            yield from entries(entry, f"{trail}{index}>")
        elif isinstance(entry, Button) and entry["label"] != "" and not entry.is_disabled:
            yield trail, index, entry


def type_in(entry: Entry, text: str) -> None:
    tk_of(entry).focus = entry.path
    entry.do_set(text)

"""The widgets of Tk that hold others, or rows of text."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from ttt_analyze.tk.tcl import Tcl, Unknown, options_in, split
from ttt_analyze.tk.widgets import Frame, Ornament, Widget

FILLING = "-fill", "both", "-expand", 1


class Panedwindow(Frame):
    def do_add(self, pane: str, *_: object) -> None:
        is_upright = self.options.get("orient", "vertical" if "::" in self.kind else "") == "vertical"
        self.tcl.call("pack", "configure", pane, "-in", self.path, "-side", "top" if is_upright else "left", *FILLING)


class Notebook(Frame):
    """Only the page that is selected is laid out."""

    def __init__(self, tcl: Tcl, kind: str, path: str, parent: Widget | None) -> None:
        super().__init__(tcl, kind, path, parent)
        # The options of each page's tab, by its path.
        self.tabs: dict[str, dict[str, Any]] = {}
        self.selected = ""

    def page(self, tab: Any) -> str:
        return self.selected if tab == "current" else list(self.tabs)[int(tab)] if str(tab).isdigit() else str(tab)

    def do_add(self, page: str, *arguments: Any) -> None:
        self.tabs.setdefault(page, {"text": "", "state": "normal"}).update(options_in(arguments))
        self.do_select(self.selected or page)

    def do_select(self, tab: Any = None) -> Any:
        if tab is None:
            return self.selected
        if self.page(tab) != self.selected:
            self.selected = self.page(tab)
            self.tcl.call("after", "idle", ("event", "generate", self.path, "<<NotebookTabChanged>>"))
        for page in self.tabs:
            self.tcl.call("pack", "forget", page)
        return self.tcl.call("pack", "configure", self.selected, "-in", self.path, *FILLING)

    def do_index(self, tab: Any) -> int:
        return len(self.tabs) if tab == "end" else list(self.tabs).index(self.page(tab))

    def do_tabs(self) -> tuple[str, ...]:
        return tuple(self.tabs)

    def do_tab(self, tab: Any, *arguments: Any) -> Any:
        options = self.tabs[self.page(tab)]
        return options[arguments[0][1:]] if len(arguments) == 1 else options.update(options_in(arguments))

    def choices(self) -> Iterator[tuple[str, Callable[[], object]]]:
        for page, tab in self.tabs.items():
            if tab["state"] == "normal":
                yield str(tab["text"]), partial(self.do_select, page)


class Treeview(Ornament):
    """A table of scores or moves. Its rows can be listed, but neither read nor selected."""

    def __init__(self, tcl: Tcl, kind: str, path: str, parent: Widget | None) -> None:
        super().__init__(tcl, kind, path, parent)
        self.rows: list[str] = []
        self.made = 0

    def perform(self, command: str, *arguments: Any) -> Any:
        if command in ("children", "delete", "insert"):
            return getattr(self, f"do_{command}")(*arguments)
        if command in ("selection", "set"):
            raise Unknown
        return None if command in ("column", "heading") and arguments[2:] else super().perform(command, *arguments)

    def do_insert(self, parent: str, index: Any, *arguments: Any) -> str:
        self.made += 1
        row = str(options_in(arguments).get("id", f"I{self.made:03X}"))
        if not parent:
            self.rows.insert(len(self.rows) if index == "end" else int(index), row)
        return row

    def do_children(self, parent: str) -> tuple[str, ...]:
        if parent:
            raise Unknown
        return tuple(self.rows)

    def do_delete(self, rows: Any) -> None:
        self.rows = [row for row in self.rows if row not in split(rows)]

"""Tk's widgets as data. A method `do_x` is the widget's command `x`; one that is missing is a refusal."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from ttt_analyze.sketch import Box, Figure, words
from ttt_analyze.tk.tcl import Tcl, TclError, options_in, pixels, split

SYNONYMS = {
    **{"bg": "background", "fg": "foreground", "bd": "borderwidth", "border": "borderwidth"},
    **{"var": "variable", "textvar": "textvariable", "indicator": "indicatoron"},
}
DEFAULTS: dict[str, Any] = {
    **dict.fromkeys("text image command textvariable variable style menu cursor show values scrollregion".split(), ""),
    **dict.fromkeys(("bitmap", "overrelief", "takefocus", "value"), ""),
    **dict.fromkeys("width height padx pady borderwidth highlightthickness from offvalue wraplength".split(), 0),
    **dict.fromkeys(("background", "activebackground", "highlightbackground"), "#d9d9d9"),
    **dict.fromkeys(("foreground", "activeforeground", "highlightcolor"), "#000000"),
    **{"disabledforeground": "#a3a3a3", "selectcolor": "#ffffff", "font": "TkDefaultFont", "relief": "flat"},
    **{"anchor": "center", "justify": "center", "compound": "none", "underline": -1},
    **{"state": "normal", "onvalue": 1, "increment": 1, "indicatoron": 1},
}
ORIENTED = ("panedwindow", "progressbar", "scale", "scrollbar", "separator")
# Commands that change nothing that a game could read.
COSMETIC = frozenset("activate flash icursor see selection xview yview".split())

# No font is measured. Text takes this many pixels for each letter and line, and a widget has room for so many letters.
LETTER, LINE, USUAL_LETTERS = 10, 26, 6
NOWHERE = Box(0, 0, 0, 0)

# The content and the size of each image, by its name.
images: dict[str, tuple[str, int, int]] = {}


class Widget:
    # Whether its user takes it and its slaves for one widget.
    is_compound = False

    def __init__(self, tcl: Tcl, kind: str, path: str, parent: Widget | None) -> None:
        self.tcl, self.kind, self.path, self.parent = tcl, kind, path, parent
        self.options: dict[str, Any] = {}
        # From the bottom of the stack to its top.
        self.children: list[Widget] = []
        # Who lays it out, by which manager and how, and whom it lays out itself.
        self.master: Widget | None = None
        self.manager = ""
        self.placing: dict[str, Any] = {}
        self.slaves: list[Widget] = []
        # The settings of its grid's rows and columns.
        self.tracks: dict[tuple[str, int], dict[str, Any]] = {}
        self.propagates = True
        # Those whose bindings it has, if they are not the usual.
        self.tags: tuple[str, ...] = ()
        self.has_appeared = False

    def perform(self, command: str, *arguments: Any) -> Any:
        return None if command in COSMETIC else getattr(self, f"do_{command}")(*arguments)

    def do_configure(self, *arguments: Any) -> Any:
        if len(arguments) == 1:
            return arguments[0], "", "", "", self.do_cget(arguments[0])
        if not arguments:
            return tuple(self.do_configure(f"-{name}") for name in {**DEFAULTS, **self.options})
        self.configure(options_in(arguments))
        return None

    def configure(self, options: dict[str, Any]) -> None:
        if options.get("image") and split(options["image"])[0] not in images:
            raise TclError(f'image "{options["image"]}" doesn\'t exist')
        self.options.update((SYNONYMS.get(name, name), value) for name, value in options.items())
        if self["textvariable"]:
            self.tcl.variables.setdefault(self["textvariable"], self["text"])

    def __getitem__(self, name: str) -> Any:
        return self.options[name] if name in self.options else DEFAULTS[name]

    def do_cget(self, option: str) -> Any:
        if option == "-orient":
            if not self.kind.endswith(ORIENTED):
                raise TclError(f'unknown option "{option}"')
            return self.options.get("orient", "vertical" if self.kind.endswith("scrollbar") else "horizontal")
        return self.text if option == "-text" else self[SYNONYMS.get(option[1:], option[1:])]

    def do_state(self, changes: Any = "") -> Any:
        before = ("disabled",) if self.is_disabled else ()
        for change in split(changes):
            if change.lstrip("!") in ("disabled", "readonly"):
                self.options["state"] = "normal" if change[0] == "!" else change
        return before

    def do_instate(self, wanted: Any) -> bool:
        states = {"disabled": self.is_disabled, "selected": self.is_selected}
        return all(states[state.lstrip("!")] != (state[0] == "!") for state in split(wanted))

    @property
    def text(self) -> Any:
        return self.tcl.variables.get(self["textvariable"], self["text"])

    @property
    def is_disabled(self) -> bool:
        return bool(self["state"] == "disabled")

    @property
    def is_selected(self) -> bool:
        return False

    @property
    def group(self) -> str:
        """That of the buttons of which one is chosen, if it is among them."""
        return ""

    def handle(self) -> Widget:
        """The part of it that a click on it goes to."""
        return self

    @property
    def image(self) -> tuple[str, int, int] | None:
        return images.get(split(self["image"])[0]) if self["image"] else None

    def size(self) -> tuple[float, float]:
        """What it asks for by itself. That does not hang on its text, so cells keep their places."""
        width, height = pixels(self["width"]), pixels(self["height"])
        if self.image:
            return width or self.image[1], height or self.image[2]
        return LETTER * (abs(width) or USUAL_LETTERS), LINE * (height or 1)

    def figures(self) -> list[Figure]:
        figures = [Figure("ground", f"{self['background']}{self['style']}", NOWHERE)]
        if self.image:
            figures.append(Figure(f"image {self.image[0]}", "", NOWHERE))
        if str(self.text).strip() and (not self.image or self["compound"] != "none"):
            figures.append(Figure(words(self.text), str(self["foreground"]), NOWHERE))
        return figures

    def choices(self) -> Iterator[tuple[str, Callable[[], object]]]:
        """The values that the user can give it, each with the way to do so."""
        return iter(())

    def window(self) -> Window:
        assert self.parent
        return self.parent.window()


class Frame(Widget):
    def size(self) -> tuple[float, float]:
        return pixels(self["width"]), pixels(self["height"])


class Window(Frame):
    number = 0
    title = "tk"
    state = "normal"
    geometry: tuple[float, float] | None = None

    def window(self) -> Window:
        return self


class Ornament(Widget):
    """It can be written to, and neither read nor worked."""

    def perform(self, command: str, *arguments: Any) -> Any:
        is_write = command in ("set", "start", "stop", "step", "insert", "delete", "tag", "mark")
        return None if is_write else super().perform(command, *arguments)


class Button(Widget):
    def do_invoke(self) -> Any:
        if self.is_disabled:
            return None
        self.press()
        return self.tcl.eval(self["command"])

    def press(self) -> None:
        pass


class Radiobutton(Button):
    def configure(self, options: dict[str, Any]) -> None:
        super().configure({"variable": self["variable"] or "selectedButton", **options})

    @property
    def is_selected(self) -> bool:
        return str(self.tcl.variables.get(self["variable"])) == str(self.options.get("value", ""))

    @property
    def group(self) -> str:
        return str(self["variable"])

    def press(self) -> None:
        self.tcl.setvar(self["variable"], self.options.get("value", ""))

    do_select = press

    def do_deselect(self) -> None:
        if self.is_selected:
            self.tcl.setvar(self["variable"], "")


class Checkbutton(Button):
    def configure(self, options: dict[str, Any]) -> None:
        super().configure({"variable": self["variable"] or self.path, **options})
        self.tcl.variables.setdefault(self["variable"], self["offvalue"])

    @property
    def is_selected(self) -> bool:
        return str(self.tcl.variables.get(self["variable"])) == str(self["onvalue"])

    def press(self) -> None:
        self.do_deselect() if self.is_selected else self.do_select()

    do_toggle = press

    def do_select(self) -> None:
        self.tcl.setvar(self["variable"], self["onvalue"])

    def do_deselect(self) -> None:
        self.tcl.setvar(self["variable"], self["offvalue"])


class Menu(Widget):
    """Its `entries` are widgets that are never laid out. The first stands for the line that tears it off."""

    def __init__(self, tcl: Tcl, kind: str, path: str, parent: Widget | None) -> None:
        super().__init__(tcl, kind, path, parent)
        self.entries: list[Widget] = []

    def configure(self, options: dict[str, Any]) -> None:
        if not self.options and self.tcl.getboolean(options.get("tearoff", 1)):
            self.do_add("tearoff")
        super().configure({"tearoff": len(self.entries[:1]), **options})

    def do_add(self, kind: str, *arguments: Any) -> None:
        self.do_insert(len(self.entries), kind, *arguments)

    def do_insert(self, index: Any, kind: str, *arguments: Any) -> None:
        options = options_in(arguments)
        label = options.get("label", "")
        entry = {"radiobutton": Radiobutton, "checkbutton": Checkbutton}.get(kind, Button)(self.tcl, kind, label, self)
        entry.configure({"label": label, "value": label, **options})
        self.entries.insert(len(self.entries) if index == "end" else self.do_index(index), entry)

    def do_index(self, index: Any) -> Any:
        if index in ("end", "last"):
            return len(self.entries) - 1 if self.entries else "none"
        if str(index).isdigit():
            return min(int(index), len(self.entries))
        return [entry["label"] for entry in self.entries].index(index)

    def do_delete(self, first: Any, last: Any) -> None:
        if self.entries:
            del self.entries[self.do_index(first) : self.do_index(last) + 1]

    def do_entryconfigure(self, index: Any, *arguments: Any) -> Any:
        return self.entries[self.do_index(index)].do_configure(*arguments)

    def do_entrycget(self, index: Any, option: str) -> Any:
        return self.entries[self.do_index(index)].do_cget(option)

    def do_invoke(self, index: Any) -> Any:
        return self.entries[self.do_index(index)].perform("invoke")

    def do_post(self, *_: object) -> None:
        self.tcl.call("tk_popup", self.path)

    def do_unpost(self) -> None:
        pass

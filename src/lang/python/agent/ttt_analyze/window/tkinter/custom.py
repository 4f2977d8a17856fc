"""customtkinter, which builds each of its widgets from a frame, a canvas and labels."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from ttt_analyze.sketch import Figure
from ttt_analyze.tk.fields import steps
from ttt_analyze.tk.widgets import Widget


class Compound(Widget):
    """A frame that its user takes for one widget. `owner` is customtkinter's object."""

    is_compound = True
    owner: Any

    @classmethod
    def adopt(cls, owner: Any) -> None:
        """Its size is its own, so that cells keep their places whatever they show."""
        frame = owner.tk.widgets[owner._w]
        frame.__class__, frame.owner, frame.propagates = cls, owner, False

    def labels(self) -> list[Widget]:
        return [part for part in self.slaves if part.kind == "label"]

    @property
    def text(self) -> Any:
        return " ".join(str(label.text) for label in self.labels())

    @property
    def is_disabled(self) -> bool:
        return getattr(self.owner, "_state", "") == "disabled"

    @property
    def is_selected(self) -> bool:
        return bool(getattr(self.owner, "_check_state", False))

    def handle(self) -> Widget:
        return next(iter(self.labels()), self.owner.tk.widgets[self.owner._canvas._w])

    def figures(self) -> list[Figure]:
        return []


class Button(Compound):
    @property
    def group(self) -> str:
        bar = self.owner.master
        return str(bar) if isinstance(bar, sys.modules["customtkinter"].CTkSegmentedButton) else ""


class RadioButton(Compound):
    @property
    def group(self) -> str:
        return str(self.owner._variable)


class Dropdown(Compound):
    def choices(self) -> Iterator[tuple[str, Callable[[], object]]]:
        return ((str(value), partial(self.owner._dropdown_callback, value)) for value in self.owner._values)


class Slider(Compound):
    def choices(self) -> Iterator[tuple[str, Callable[[], object]]]:
        return ((str(value), partial(self.slide, value)) for value in steps(self.owner._from_, self.owner._to))

    def slide(self, value: float) -> None:
        self.owner.set(value)
        if self.owner._command:
            self.owner._command(self.owner.get())


class Scrollbar(Compound):
    def handle(self) -> Widget:
        """It needs no click, since all that it could bring into view can be worked anyway."""
        return self


KINDS: dict[str, type[Compound]] = {
    **{kind.__name__: kind for kind in (Button, RadioButton, Scrollbar, Slider)},
    **dict.fromkeys(("CheckBox", "Label", "Switch"), Compound),
    **dict.fromkeys(("ComboBox", "OptionMenu"), Dropdown),
}


def after_init(kind: Any, finish: Callable[[Any], None]) -> None:
    def init(widget: object, /, *arguments: object, **options: object) -> None:
        original(widget, *arguments, **options)
        finish(widget)

    original, kind.__init__ = kind.__init__, init


def patch(customtkinter: Any) -> None:
    # Its other ways draw round corners as letters.
    customtkinter.DrawEngine.preferred_drawing_method = "polygon_shapes"
    # These would ask the desktop for its colours and its scale, and a text for its length, many times a second.
    customtkinter.AppearanceModeTracker.update_loop_running = customtkinter.ScalingTracker.update_loop_running = True
    customtkinter.CTkTextbox._check_if_scrollbars_needed = lambda *_, **__: None
    # It binds every click, to move the focus.
    after_init(customtkinter.CTk, lambda window: window.unbind_all("<Button-1>"))
    for name, kind in KINDS.items():
        after_init(getattr(customtkinter, f"CTk{name}"), kind.adopt)


def patch_darkdetect(darkdetect: Any) -> None:
    """It would run a program."""
    darkdetect.theme = lambda: "Light"

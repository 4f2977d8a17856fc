"""customtkinter, which builds each of its widgets from a frame, a canvas and labels."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from ttt_analyze.tk.fields import ends, steps
from ttt_analyze.tk.widgets import Widget

COMPOUNDS = "Button CheckBox ComboBox Label OptionMenu RadioButton Scrollbar Slider Switch".split()


class Compound(Widget):
    """A frame that its user takes for one widget. `owner` is customtkinter's object."""

    owner: Any

    @property
    def text(self) -> Any:
        return " ".join(str(part.text) for part in self.slaves if part.kind == "label")

    @property
    def is_disabled(self) -> bool:
        return getattr(self.owner, "_state", "") == "disabled"

    @property
    def is_selected(self) -> bool:
        return bool(getattr(self.owner, "_check_state", False))

    @property
    def group(self) -> str:
        """That of the radio buttons and segments, of which one is chosen."""
        if hasattr(self.owner, "_radiobutton_width"):
            return str(self.owner._variable)
        return self.owner.master._w if hasattr(self.owner.master, "_buttons_dict") else ""

    def handle(self) -> Widget:
        """A scrollbar has none, since all that it could bring into view can be clicked anyway."""
        if hasattr(self.owner, "_minimum_pixel_length"):
            return self
        labels = [part for part in self.slaves if part.kind == "label"]
        return labels[0] if labels else self.tcl.widgets[self.owner._canvas._w]

    def choices(self) -> Iterator[tuple[str, Callable[[], object]]]:
        owner = self.owner
        if hasattr(owner, "_dropdown_menu"):
            yield from ((str(value), partial(owner._dropdown_callback, value)) for value in owner._values)
        elif hasattr(owner, "_number_of_steps"):
            yield from ((str(value), partial(slide, owner, value)) for value in ends(steps(owner._from_, owner._to)))

    def figures(self) -> list[Any]:
        return []


def slide(slider: Any, value: float) -> None:
    slider.set(value)
    if slider._command:
        slider._command(slider.get())


def after_init(kind: Any, finish: Callable[[Any], None]) -> None:
    def init(widget: object, /, *arguments: object, **options: object) -> None:
        original(widget, *arguments, **options)
        finish(widget)

    original, kind.__init__ = kind.__init__, init


def make_compound(owner: Any) -> None:
    frame = owner.tk.widgets[owner._w]
    frame.__class__, frame.owner, frame.is_compound, frame.propagates = Compound, owner, True, False


def patch(customtkinter: Any) -> None:
    # Its other ways draw round corners as letters.
    customtkinter.DrawEngine.preferred_drawing_method = "polygon_shapes"
    # These would ask the desktop for its colours and its scale, and a text for its length, many times a second.
    customtkinter.AppearanceModeTracker.update_loop_running = customtkinter.ScalingTracker.update_loop_running = True
    customtkinter.CTkTextbox._check_if_scrollbars_needed = lambda *_, **__: None
    # It binds every click, to move the focus.
    after_init(customtkinter.CTk, lambda window: window.unbind_all("<Button-1>"))
    for name in COMPOUNDS:
        after_init(getattr(customtkinter, f"CTk{name}"), make_compound)


def patch_darkdetect(darkdetect: Any) -> None:
    """It would run a program."""
    darkdetect.theme = lambda: "Light"

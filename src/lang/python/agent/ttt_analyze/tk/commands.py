"""An interpreter with Tk's commands. A method `do_x` is the command `x`; one that is missing is a refusal."""

from __future__ import annotations

import builtins
import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, cast

from ttt_analyze.sketch import Box
from ttt_analyze.tk import fields, media
from ttt_analyze.tk.canvas import Canvas
from ttt_analyze.tk.containers import Notebook, Panedwindow, Treeview
from ttt_analyze.tk.events import Bindings, Timers, canonical
from ttt_analyze.tk.layout import arrange, manage, release, restack, wanted
from ttt_analyze.tk.tcl import Tcl, TclError, Unknown, options_in, pixels, split
from ttt_analyze.tk.widgets import (
    Button,
    Checkbutton,
    Frame,
    Menu,
    Ornament,
    Radiobutton,
    Widget,
    Window,
    images,
)

KINDS: dict[str, type[Widget]] = {
    **{kind.__name__.lower(): kind for kind in (Button, Canvas, Checkbutton, Frame, Menu, Radiobutton)},
    **{it.__name__.lower(): it for it in (fields.Combobox, fields.Entry, fields.Listbox, fields.Scale, fields.Spinbox)},
    **dict.fromkeys(("label", "message", "menubutton"), Widget),
    **dict.fromkeys(("progressbar", "scrollbar", "separator", "sizegrip", "text"), Ornament),
    **{kind.__name__.lower(): kind for kind in (Notebook, Panedwindow, Treeview)},
    **{"labelframe": Frame, "toplevel": Window},
}
# These change nothing that a game could read.
COSMETIC = frozenset("bell option package tk_setPalette tk_bisque tk::PlaceWindow ttk::setTheme PyImagingPhoto".split())
# The user closes these dialogs at once.
CANCELLED = frozenset("tk_chooseColor tk_chooseDirectory tk_getOpenFile tk_getSaveFile".split())
NO_POINTER = "", -1, -1
SCREEN = {"width": 1920, "height": 1080}
BUTTONS = {
    "okcancel": ["ok", "cancel"],
    "retrycancel": ["retry", "cancel"],
    "yesno": ["yes", "no"],
    "yesnocancel": ["yes", "no", "cancel"],
}


class Display(ABC):
    """All that the interpreters hold, and whoever sits at their windows."""

    def __init__(self) -> None:
        self.timers, self.images = Timers(), images
        self.windows: list[Window] = []
        self.grab: Widget | None = None
        self.has_quit = False

    @abstractmethod
    def run_until(self, is_done: Callable[[], bool]) -> None: ...

    @abstractmethod
    def mainloop(self) -> None: ...

    @abstractmethod
    def update(self) -> None: ...

    @abstractmethod
    def dialog(self, message: str, answers: list[str]) -> str: ...

    def pause(self, seconds: float) -> None:
        self.timers.count_down(seconds)


class Tk(Tcl):
    def __init__(self, display: Display) -> None:
        super().__init__()
        # A digest sees what was added to `builtins`.
        self.display = vars(builtins)["_ttt_display"] = display
        self.bindings = Bindings(self)
        self.widgets: dict[str, Widget] = {}
        self.focus = "."
        # The widget that the mouse is on, and where in its window.
        self.pointer = NO_POINTER
        self.create("toplevel", ".")

    def mainloop(self, _threshold: int = 0) -> None:
        self.display.mainloop()

    def quit(self) -> None:
        self.display.has_quit = True

    def perform(self, name: str, *arguments: Any) -> Any:
        if name[0] == ".":
            return self.widget(name).perform(*arguments)
        if name in ("pack", "grid", "place"):
            self.widget(arguments[1])
            return manage(self.widgets, name, *arguments)
        if name.startswith("::msgcat::"):
            return self.translate(name.rpartition("::")[2], *arguments)
        if name in images:
            return media.edit_image(name, *arguments)
        if name.rpartition("::")[2] in KINDS:
            return self.create(name, *arguments)
        return None if name in COSMETIC | CANCELLED else getattr(self, "do_" + name.replace("::", "_"))(*arguments)

    def describe(self, words: list[Any]) -> str:
        return super().describe([self.widgets[words[0]].kind, *words[1:]] if words[0] in self.widgets else words)

    def widget(self, path: str) -> Widget:
        if path not in self.widgets:
            raise TclError(f'invalid command name "{path}"')
        return self.widgets[path]

    def create(self, kind: str, path: str, *arguments: Any) -> str:
        parent = None if path == "." else self.widget(path.rpartition(".")[0] or ".")
        widget = KINDS[kind.rpartition("::")[2]](self, kind, path, parent)
        widget.configure(options_in(arguments))
        self.widgets[path] = widget
        if parent:
            parent.children.append(widget)
        if isinstance(widget, Window):
            taken = {window.number for window in self.display.windows}
            widget.number = min(set(range(len(taken) + 1)) - taken)
            self.display.windows.append(widget)
        return path

    def do_destroy(self, path: str) -> None:
        widget = self.widgets.get(path)
        if not widget:
            return
        for child in list(widget.children):
            self.do_destroy(child.path)
        self.bindings.fire([path], "Destroy", {"W": path})
        for slave in (widget, *widget.slaves):
            release(slave)
        if widget.parent:
            widget.parent.children.remove(widget)
        if isinstance(widget, Window):
            self.display.windows.remove(widget)
        self.display.grab = None if self.display.grab is widget else self.display.grab
        self.bindings.forget(path)
        del self.widgets[path]

    def tags(self, widget: Widget) -> list[str]:
        """Those whose bindings it has, in order."""
        usual = widget.path, self.do_winfo("class", widget.path), widget.window().path, "all"
        return list(widget.tags or dict.fromkeys(usual))

    def do_bindtags(self, path: str, tags: Any = None) -> Any:
        if tags is None:
            return tuple(self.tags(self.widget(path)))
        self.widget(path).tags = tuple(map(str, split(tags)))
        return None

    def do_bind(self, *arguments: Any) -> Any:
        return self.bindings.bind(*arguments)

    def do_event(self, command: str, path: str, sequence: str, *arguments: Any) -> None:
        if command != "generate":
            raise Unknown
        self.bindings.fire(self.tags(self.widget(path)), canonical(sequence), {"W": path, **options_in(arguments)})

    def do_after(self, delay: Any, script: Any = None) -> Any:
        pending = self.display.timers.pending
        if delay == "cancel":
            return pending.pop(script, None) and None
        if delay == "info":
            if script is not None and script not in pending:
                raise TclError(f'event "{script}" doesn\'t exist')
            return tuple(pending) if script is None else (pending[script][2], "timer")
        seconds = 0 if delay == "idle" else self.getint(delay) / 1000
        return self.display.pause(seconds) if script is None else self.display.timers.add(seconds, self, script)

    def do_update(self, idletasks: str = "") -> None:
        self.display.pause(0) if idletasks else self.display.update()

    def do_tkwait(self, what: str, name: str) -> None:
        if what == "window":
            self.display.run_until(lambda: name not in self.widgets)
        elif what == "variable":
            writes = self.writes.setdefault(name, 0)
            self.display.run_until(lambda: self.writes[name] != writes)

    def do_tk_messageBox(self, *arguments: Any) -> str:
        options = options_in(arguments)
        kind, message = options.get("type", "ok"), options.get("message") or options.get("title", "")
        return self.display.dialog(str(message), [] if kind == "ok" else BUTTONS[kind])

    def do_tk_popup(self, path: str, *_: object) -> None:
        menu = self.widgets[path]
        assert isinstance(menu, Menu)
        entries = {str(it["label"]).strip(): it for it in menu.entries if it["label"] != "" and not it.is_disabled}
        if any(entry.kind == "cascade" for entry in entries.values()):
            raise Unknown
        if entries:
            entries[self.display.dialog("", list(entries))].perform("invoke")

    def do_grab(self, command: str, *arguments: Any) -> Any:
        if command in ("current", "status"):
            return self.display.grab and (self.display.grab.path if command == "current" else "local")
        widget = self.widget(arguments[-1])
        if command == "set" or self.display.grab is widget:
            self.display.grab = widget if command == "set" else None
        return None

    def do_focus(self, *arguments: Any) -> Any:
        if not arguments or arguments[0] in ("-displayof", "-lastfor"):
            return self.focus if self.focus in self.widgets else None
        self.focus = arguments[-1]
        return None

    def do_raise(self, path: str, _above: str = "") -> None:
        restack(self.widget(path), is_raised=True)

    def do_lower(self, path: str, _below: str = "") -> None:
        restack(self.widget(path), is_raised=False)

    def do_wm(self, command: str, path: str, *arguments: Any) -> Any:
        window = self.widget(path).window()
        if command == "geometry" and not arguments:
            return self.do_winfo(command, path)
        if command in ("title", "state") and not arguments:
            return getattr(window, command)
        if command == "geometry" and (size := re.match(r"=?(\d+)x(\d+)", arguments[0])):
            window.geometry = float(size[1]), float(size[2])
        elif command in ("title", "state"):
            setattr(window, command, arguments[0])
        elif command in ("withdraw", "deiconify"):
            window.state = "withdrawn" if command == "withdraw" else "normal"
        elif not arguments and command not in ("grid", "iconify", "iconname", "overrideredirect", "transient"):
            raise Unknown
        return None

    def do_winfo(self, what: str, path: str, *arguments: Any) -> Any:
        if what == "exists":
            return int(path in self.widgets)
        if what == "containing":
            return self.pointed_at((path, *arguments)[-2:])
        widget = self.widget(path)
        if side := re.fullmatch(r"(screen|vroot|req)(width|height)", what):
            return round(wanted(widget)[side[2] == "height"]) if side[1] == "req" else SCREEN[side[2]]
        answers: dict[str, Callable[[], Any]] = {
            "children": lambda: tuple(child.path for child in widget.children),
            "class": lambda: "T" * ("::" in widget.kind) + widget.kind.rpartition("::")[2].capitalize(),
            "fpixels": lambda: pixels(arguments[0]),
            "manager": lambda: widget.manager if widget.master else "",
            "name": lambda: path.rpartition(".")[2],
            "parent": lambda: widget.parent and widget.parent.path,
            "pixels": lambda: round(pixels(arguments[0])),
            "rgb": lambda: media.rgb(arguments[0]),
            "toplevel": lambda: widget.window().path,
            "pointerx": lambda: self.pointer[1],
            "pointerxy": lambda: self.pointer[1:],
            "pointery": lambda: self.pointer[2],
            **dict.fromkeys(("id", "vrootx", "vrooty"), int),
        }
        return answers[what]() if what in answers else self.measure(widget, what)

    def pointed_at(self, place: tuple[Any, ...]) -> str:
        if place != self.pointer[1:]:
            raise Unknown
        return self.pointer[0]

    def measure(self, widget: Widget, what: str) -> Any:
        boxes = arrange(widget.window())
        left, top, width, height = map(round, boxes.get(widget, Box(0, 0, 1, 1)))
        around = boxes.get(widget.parent or widget, Box(0, 0, 1, 1))
        is_shown = int(widget in boxes and widget.window().state != "withdrawn")
        x, y = left - round(around.left), top - round(around.top)
        return {
            **{"width": width, "height": height, "geometry": f"{width}x{height}+0+0", "rootx": left, "rooty": top},
            **{"x": x, "y": y, "ismapped": is_shown, "viewable": is_shown},
        }[what]

    def do_info(self, what: str, *arguments: Any) -> Any:
        return arguments[0] in self.variables if what == "exists" else {"patchlevel": "8.6.13"}[what]

    def do_tk(self, what: str, *_: object) -> Any:
        return {"windowingsystem": "x11", "scaling": 96 / 72}[what]

    def translate(self, command: str, *arguments: Any) -> Any:
        """Tcl's `msgcat`, with nothing in it."""
        return {"mc": arguments[:1] and arguments[0], "mclocale": "en", "mcmset": 0, "mcset": None}[command]

    def do_ttk_combobox_PopdownWindow(self, path: str) -> str:
        """Its parts can be given colours."""
        for part in (f"{path}.popdown{name}" for name in ("", ".f", ".f.l", ".f.sb")):
            if part not in self.widgets:
                self.create("frame", part)
        return f"{path}.popdown"

    def do_ttk_style(self, command: str, *arguments: Any) -> Any:
        return ("clam", "alt", "default", "classic") if (command, *arguments) == ("theme", "names") else None

    do_trace, do_image, do_font = Tcl.trace, staticmethod(media.image), staticmethod(media.font)


def tk_of(widget: Widget) -> Tk:
    return cast(Tk, widget.tcl)

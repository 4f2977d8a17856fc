"""A record of what a pygame game draws. The pixels are still pygame's."""

from __future__ import annotations

import weakref
import zlib
from collections.abc import Callable, Iterable
from typing import Any

from ttt_analyze.patches import replace
from ttt_analyze.sketch import STRIPE, Box, Figure, joined, path, rectangle

# A picture that is opaque at these fractions of its width and height hides what it is put on.
SAMPLES = [(x, y) for x in (0.1, 0.5, 0.9) for y in (0.1, 0.5, 0.9)]
# Of what is drawn on a surface and never painted over, only the latest is kept.
MOST_FIGURES = 1000

# What is on each surface, from the bottom up.
drawings: weakref.WeakKeyDictionary[Any, dict[Figure, None]] = weakref.WeakKeyDictionary()


class Strokes:
    """Those on all surfaces."""

    count = 0


def figures_on(surface: Any) -> dict[Figure, None]:
    """One that we have seen nothing drawn on is a picture."""
    if surface not in drawings:
        width, height = surface.get_size()
        content = zlib.crc32(surface.copy().get_buffer().raw) if width * height else 0
        drawings[surface] = {Figure(f"image {content:x}", "", Box(0, 0, width, height)): None}
    return drawings[surface]


def record(surface: Any, figures: Iterable[Figure], hidden: Box | None = None) -> None:
    if surface.get_parent():
        x, y = surface.get_abs_offset()
        record(surface.get_abs_parent(), [it.moved(x, y) for it in figures], hidden and hidden.moved(x, y))
        return
    Strokes.count += 1
    drawing = drawings.get(surface, {})
    if hidden:
        is_cleared = hidden.covers(Box(*surface.get_rect()))
        drawing = {} if is_cleared else {it: None for it in drawing if not hidden.covers(it.box)}
    for figure in figures:
        drawing.pop(figure, None)
        drawing[figure] = None
    while len(drawing) > MOST_FIGURES:
        del drawing[next(iter(drawing))]
    drawings[surface] = drawing


def record_stroke(surface: Any, figure: Figure, hidden: Box | None) -> None:
    """It may be the next stripe of a gradient, which hides all else once it fills the surface."""
    drawing = drawings.get(surface)
    if drawing and (band := joined(next(reversed(drawing)), figure)):
        drawing.popitem()
        is_whole = band.box.width + STRIPE >= surface.get_width() and band.box.height + STRIPE >= surface.get_height()
        figure, hidden = band, Box(*surface.get_rect()) if is_whole else None
    record(surface, [figure], hidden)


def is_opaque(surface: Any) -> bool:
    width, height = surface.get_size()
    if surface.get_colorkey() or surface.get_alpha() not in (None, 255) or not width * height:
        return False
    return all(surface.get_at((int(x * width), int(y * height)))[3] == 255 for x, y in SAMPLES)


def recording_surface(pygame: Any, before_fill: Callable[[Any], None]) -> Any:
    plain = pygame.Surface

    class AnySurface(type):
        def __instancecheck__(cls, thing: object) -> bool:
            return isinstance(thing, plain) if cls is Surface else super().__instancecheck__(thing)

    class Surface(plain, metaclass=AnySurface):  # type: ignore[misc, valid-type]
        def fill(self, color: Any, rect: Any = None, special_flags: int = 0) -> Any:
            if rect is None:
                before_fill(self)
            filled = super().fill(color, rect, special_flags)
            if not special_flags:
                record(self, [rectangle(Box(*filled), str(color))], Box(*filled))
            return filled

        def blit(self, source: Any, dest: Any = (0, 0), area: Any = None, special_flags: int = 0) -> Any:
            changed = super().blit(source, dest, area, special_flags)
            part = source.subsurface(source.get_rect().clip(area)) if area and changed else source
            if changed:
                x, y = dest[0], dest[1]
                hidden = Box(*changed) if not special_flags and is_opaque(part) else None
                record(self, [figure.moved(x, y) for figure in figures_on(part)], hidden)
            return changed

        def blits(self, blit_sequence: Any, doreturn: bool = True) -> Any:
            changed = [self.blit(*arguments) for arguments in blit_sequence]
            return changed if doreturn else None

        def fblits(self, blit_sequence: Any, special_flags: int = 0) -> None:
            self.blits((source, place, None, special_flags) for source, place in blit_sequence)

        def copy(self) -> Any:
            return self.like(super().copy())

        def convert(self, *arguments: Any) -> Any:
            return self.like(super().convert(*arguments))

        def convert_alpha(self, *arguments: Any) -> Any:
            return self.like(super().convert_alpha(*arguments))

        def like(self, twin: Any) -> Any:
            if self in drawings:
                drawings[twin] = dict(drawings[self])
            return twin

    return Surface


def drawing(name: str) -> Callable[..., Any]:
    """For the function of this name in `pygame.draw`."""

    def draw(original: Callable[..., Any], /, *arguments: Any, **options: Any) -> Any:
        changed = original(*arguments, **options)
        keywords = ("surface", "color", "start_pos", "end_pos", "closed", "rect", "points")
        surface, colour, *rest = *arguments, *(options[it] for it in keywords if it in options)
        box, hidden = Box(*changed), None
        if name in ("line", "aaline", "lines", "aalines", "polygon"):
            points = rest[:2] if name.endswith("line") else rest[name != "polygon"]
            figure = path(tuple((point[0], point[1]) for point in points), str(colour))
        elif name == "rect":
            figure = rectangle(box, str(colour))
            hidden = None if options.get("width", rest[1:2] and rest[1]) else box
        else:
            figure = Figure(name, str(colour), box)
        record_stroke(surface, figure, hidden)
        return changed

    return draw


def draw_circle(original: Callable[..., Any], surface: Any, x: int, y: int, radius: int, colour: Any) -> None:
    original(surface, x, y, radius, colour)
    record(surface, [Figure("circle", str(colour), Box(x - radius, y - radius, 2 * radius, 2 * radius))])


def scale(original: Callable[..., Any], /, surface: Any, *arguments: Any, **options: Any) -> Any:
    """A figure is the same at any size."""
    scaled = original(surface, *arguments, **options)
    across, down = (new / max(old, 1) for new, old in zip(scaled.get_size(), surface.get_size()))
    record(scaled, [figure.scaled(across, down) for figure in figures_on(surface)], Box(*scaled.get_rect()))
    return scaled


def patch_gfxdraw(gfxdraw: Any) -> None:
    for name in ("circle", "aacircle", "filled_circle"):
        replace(gfxdraw, name, draw_circle)


def install(pygame: Any, before_fill: Callable[[Any], None]) -> None:
    pygame.Surface = pygame.surface.Surface = recording_surface(pygame, before_fill)
    for name in "rect polygon circle ellipse arc line lines aaline aalines".split():
        replace(pygame.draw, name, drawing(name))
    for name in ("scale", "smoothscale"):
        replace(pygame.transform, name, scale)

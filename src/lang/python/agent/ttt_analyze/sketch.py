"""What a window shows and offers, in terms that no toolkit owns."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, NoReturn, Protocol

from ttt_analyze.files import own_place, printable
from ttt_analyze.messages import give_up

# What is larger than a cell by this much lies across it, as a banner or a winning line does.
OVERHANG = 1.25
LONGEST_MARK = 3
# In pixels: the least that a drawn cell or button measures, and the most that a rule is thick.
LEAST_SIDE = 24
THIN = 2
# The most that the stripes of a gradient lie apart.
STRIPE = 4
# A path with more corners is taken to be round.
MOST_CORNERS = 8


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @staticmethod
    def around(xs: Sequence[float], ys: Sequence[float]) -> Box:
        return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

    @property
    def centre(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2

    def has(self, x: float, y: float) -> bool:
        return self.left <= x <= self.left + self.width and self.top <= y <= self.top + self.height

    def covers(self, other: Box) -> bool:
        return self.has(other.left, other.top) and self.has(other.left + other.width, other.top + other.height)

    def moved(self, x: float, y: float) -> Box:
        return Box(self.left + x, self.top + y, self.width, self.height)

    def scaled(self, across: float, down: float) -> Box:
        return Box(self.left * across, self.top * down, self.width * across, self.height * down)


class Figure(NamedTuple):
    """One thing that is drawn. Its `shape` is the same wherever it stands, and in any colour."""

    shape: str
    colour: str
    box: Box
    # Its level and upright strokes.
    rules: tuple[Box, ...] = ()

    @property
    def text(self) -> str:
        return self.shape[len("text ") :] if self.shape.startswith("text ") else ""

    def moved(self, x: float, y: float) -> Figure:
        return Figure(self.shape, self.colour, self.box.moved(x, y), tuple(rule.moved(x, y) for rule in self.rules))

    def scaled(self, across: float, down: float) -> Figure:
        rules = tuple(rule.scaled(across, down) for rule in self.rules)
        return Figure(self.shape, self.colour, self.box.scaled(across, down), rules)


class Area(NamedTuple):
    """A widget, or the part of one that `box` gives."""

    pane: str
    box: Box | None = None


class Control(NamedTuple):
    # `widget`, `drawn` for what only looks like a button, `key`, `field` or `answer`.
    kind: str
    name: str
    label: str
    # Shared by those that stand side by side.
    group: str
    # The steps that work it, given the text for a field.
    gestures: Callable[[str], list[Callable[[], object]]]
    is_exclusive: bool = False
    area: Area | None = None


class Surface(Protocol):
    """A toolkit's windows."""

    # How many seconds it is watched once the bot has answered.
    linger: float

    def revision(self) -> int:
        """It stays the same for as long as nothing is drawn."""

    def figures(self, area: Area) -> Iterable[Figure]:
        """All that is drawn in the pane of `area`, from the bottom up."""

    def click(self, area: Area) -> list[Callable[[], object]]: ...

    def controls(self) -> list[Control]: ...

    def plan(self) -> dict[str, list[Any]]:
        """Where a board could be: the `tiles` that may be its cells, and the `sheets` that it may be drawn on."""

    def appearance(self) -> set[object]: ...

    def picture(self, area: Area) -> tuple[str, bytes]:
        """The window that has `area`: the subtype of `image/`, and the file."""

    def pass_time(self, most: float) -> bool:
        """Lets the game run on, for at most so many seconds. False if nothing would happen until the user acts."""


def words(text: object) -> str:
    return "text " + printable(" ".join(str(text).split()))


@functools.lru_cache(maxsize=4096)  # Each frame draws the same again.
def path(points: tuple[tuple[float, float], ...], colour: str, kind: str = "line") -> Figure:
    corners = [point for point, before in zip(points, [None, *points]) if point != before]
    strokes = (Box.around((a[0], b[0]), (a[1], b[1])) for a, b in zip(corners, corners[1:]))
    rules = tuple(box for box in strokes if min(box.width, box.height) <= THIN < max(box.width, box.height))
    if len(corners) == 2 and not rules:
        (left, top), (right, bottom) = corners
        form = "falling" if (right - left) * (bottom - top) > 0 else "rising"
    else:
        form = str(len(corners)) if len(corners) <= MOST_CORNERS else "round"
    return Figure(f"{kind} {form}", colour, Box.around(*zip(*corners)), rules)


def rectangle(box: Box, colour: str) -> Figure:
    is_rule = 8 * min(box.width, box.height) < max(box.width, box.height)
    return Figure("rectangle", colour, box, (box,) if is_rule else ())


def joined(band: Figure, stripe: Figure) -> Figure | None:
    """A gradient is drawn in level stripes, from the top down. Together they are a rectangle, and no rules."""
    left, top, width, height = band.box
    if len(stripe.rules) != 1 or (stripe.box.left, stripe.box.width) != (left, width) or stripe.box.height > STRIPE:
        return None
    is_next = top < stripe.box.top <= top + height + STRIPE and (band.rules or band.shape == "rectangle")
    return rectangle(Box(left, top, width, stripe.box.top + stripe.box.height - top), band.colour) if is_next else None


def without_stripes(figures: Iterable[Figure]) -> list[Figure]:
    kept: list[Figure] = []
    for figure in figures:
        if kept and (band := joined(kept[-1], figure)):
            kept[-1] = band
        else:
            kept.append(figure)
    return kept


def look(figures: Iterable[Figure], cell: Box | None) -> list[tuple[str, str]]:
    """The shapes and colours of those that could be a mark in `cell`."""
    if cell:
        left, top, width, height = cell
        figures = [
            it
            for it in figures
            for x, y, across, down in [it.box]
            if 0 <= x + across / 2 - left <= width and 0 <= y + down / 2 - top <= height
            # A line of text is much taller than its letters.
            if across <= OVERHANG * width and (down <= OVERHANG * height or it.text)
        ]
    return [(it.shape, it.colour) for it in figures if len(it.text) <= LONGEST_MARK]


def plan_of(pane: str, box: Box, figures: Sequence[Figure]) -> dict[str, list[Any]]:
    """That of something to draw on. See `Surface.plan`."""
    blocks = [it for it in figures if min(it.box.width, it.box.height) >= LEAST_SIDE and not it.text]
    kinds = (f"{pane} {round(it.box.width / 8)} {round(it.box.height / 8)}" for it in blocks)
    tiles = [{"kind": kind, "area": Area(pane, it.box), "place": it.box} for kind, it in zip(kinds, blocks)]
    rules = [rule for it in figures for rule in it.rules]
    return {"tiles": tiles, "sheets": [{"pane": pane, "bounds": box, "rules": rules}]}


def drawn_buttons(figures: Sequence[Figure], sheet: Box) -> Iterator[tuple[str, Box]]:
    """The label and the place of whatever looks like a button."""
    texts = [it for it in figures if it.text and sheet.has(*it.box.centre)]
    yield from ((it.text, it.box) for it in texts)
    centres = [it.box.centre for it in texts]
    for figure in figures:
        box = figure.box
        is_small = LEAST_SIDE <= min(box.width, box.height) and 6 * box.width * box.height < sheet.width * sheet.height
        if is_small and sheet.has(*box.centre) and not any(box.has(*centre) for centre in centres):
            centres.append(box.centre)
            yield "", box


def unmodelled(what: str) -> NoReturn:
    place = own_place()
    give_up("failed", printable(f"its window uses {what}, which we cannot play" + (f" ({place})" if place else "")))

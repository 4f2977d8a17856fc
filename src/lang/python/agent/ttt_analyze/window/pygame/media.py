"""pygame's fonts and picture files."""

from __future__ import annotations

import functools
import io
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ttt_analyze.files import as_on_windows
from ttt_analyze.patches import replace
from ttt_analyze.sketch import Box, Figure, words
from ttt_analyze.window.pygame.drawing import drawings, figures_on, record


def lettering(text: Any, colour: object, box: Box) -> list[Figure]:
    figure = Figure(words(text or ""), str(colour), box)
    return [figure] if figure.text else []


def use_own_font(module: Any, font: type) -> None:
    """To look for the system's fonts would run a program."""
    module.Font = font
    replace(module, "SysFont", lambda _, name, size, *__, **___: font(None, size))
    replace(module, "match_font", lambda *_, **__: None)
    replace(module, "get_fonts", lambda _: [module.get_default_font()])


def patch_font(module: Any) -> None:
    class Font(module.Font):  # type: ignore[misc]
        def __init__(self, name: Any = None, *more: Any, **options: Any) -> None:
            super().__init__(as_on_windows(name), *more, **options)

        def render(self, text: Any, antialias: Any, color: Any, *more: Any, **options: Any) -> Any:
            picture = super().render(text, antialias, color, *more, **options)
            drawings[picture] = dict.fromkeys(lettering(text, color, Box(*picture.get_rect())))
            return picture

    use_own_font(module, Font)


def patch_freetype(module: Any) -> None:
    class Font(module.Font):  # type: ignore[misc]
        def __init__(self, file: Any, *more: Any, **options: Any) -> None:
            super().__init__(as_on_windows(file), *more, **options)

        def render(self, text: Any, fgcolor: Any = None, *more: Any, **options: Any) -> Any:
            picture, place = super().render(text, fgcolor, *more, **options)
            drawings[picture] = dict.fromkeys(lettering(text, fgcolor, Box(*picture.get_rect())))
            return picture, place

        def render_to(self, surf: Any, dest: Any, text: Any, fgcolor: Any = None, *more: Any, **options: Any) -> Any:
            place = super().render_to(surf, dest, text, fgcolor, *more, **options)
            record(surf, lettering(text, fgcolor, Box(dest[0], dest[1], *place.size)))
            return place

    use_own_font(module, Font)


def load(original: Callable[..., Any], file: Any, *more: Any) -> Any:
    """Many games load their pictures anew for each frame."""
    file = as_on_windows(file)
    if not isinstance(file, (str, os.PathLike)) or not os.path.isfile(file):
        return original(file, *more)
    picture = decoded(original, os.fsdecode(file), Path(file).read_bytes())
    twin = picture.copy()
    drawings[twin] = dict(figures_on(picture))
    return twin


@functools.lru_cache(maxsize=64)
def decoded(load: Callable[..., Any], name: str, contents: bytes) -> Any:
    return load(io.BytesIO(contents), name)


def install(pygame: Any) -> None:
    patch_font(pygame.font)
    replace(pygame.image, "load", load)

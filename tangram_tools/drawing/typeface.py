"""From a line of text to the outlines of its letters, which HarfBuzz chooses and places."""

import hashlib
import unicodedata
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cache, lru_cache, partialmethod
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import font_fredoka_one
import font_source_sans_pro
import uharfbuzz as hb

from tangram_tools.errors import TangramError, inside
from tangram_tools.game.style import FONTS
from tangram_tools.storage.files import read_bytes

EM = 1000
"""The units of an outline in one unit of a font's size."""
_RIGHT_TO_LEFT = ("R", "AL", "AN")
_NO_FITTING = {"kern": False, "liga": False}


class Weight(IntEnum):
    REGULAR = 400
    SEMIBOLD = 600
    BLACK = 900
    """For headings."""


_SOURCE_SANS = {
    Weight.REGULAR: font_source_sans_pro.font_files_otf["SourceSansPro"],
    Weight.SEMIBOLD: font_source_sans_pro.font_files_otf["SourceSansProSemibold"],
    Weight.BLACK: font_source_sans_pro.font_files_otf["SourceSansProBlack"],
}
_FREDOKA = dict.fromkeys(Weight, font_fredoka_one.font_files["FredokaOne"])
FONT_FILES = dict(zip(FONTS, (_SOURCE_SANS, _FREDOKA), strict=True))
"""Those of each built-in font, by weight."""


class Typeface(NamedTuple):
    """Fonts, each a built-in one's name or a file. Source Sans gives the letters that they lack."""

    text: tuple[str | Path, ...] = ()
    headings: tuple[str | Path, ...] = ()
    kerned: bool = True


class Glyph(NamedTuple):
    key: str
    """A name for its outline that is safe as an XML id, and the same in every drawing."""
    path: str
    """SVG path data, with the baseline at 0 and y down."""
    x: int
    y: int


class Line(NamedTuple):
    glyphs: tuple[Glyph, ...]
    """Those that leave ink, from left to right."""
    width: int
    lacking: str
    """The letters that no font has, which show as boxes."""


@lru_cache(maxsize=4096)
def shaped(text: str, typeface: Typeface, weight: Weight) -> Line:
    names = (*(typeface.headings if weight is Weight.BLACK else ()), *typeface.text, FONTS[0])
    fonts = [_font(name, weight) for name in names]
    # One font for the whole line if possible, as a word in two fonts looks like a misprint.
    fonts.sort(key=lambda font: not all(_has(font, letter) for letter in text))
    glyphs, left = [], 0
    for run, font, backwards in _runs(text, fonts):
        buffer = hb.Buffer()
        buffer.add_str(run)
        buffer.direction = "rtl" if backwards else "ltr"
        buffer.language = "und"  # or else it would be the machine's
        buffer.guess_segment_properties()
        hb.shape(font, buffer, {} if typeface.kerned else _NO_FITTING)
        for info, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            key, path = _outline(font, info.codepoint)
            glyphs += [Glyph(key, path, left + place.x_offset, -place.y_offset)] if path else []
            left += place.x_advance
    lacking = (c for c in dict.fromkeys(text) if not any(_has(font, c) for font in fonts))
    return Line(tuple(glyphs), left, "".join(lacking))


def as_seen(text: str) -> str:
    """Its letters in the order in which they stand, from left to right."""
    return "".join(text[index] for index, _ in _from_left(text))


def _has(font: Any, letter: str) -> bool:
    """Spaces and joiners need no glyph of their own."""
    return bool(font.get_nominal_glyph(ord(letter))) or unicodedata.category(letter) in ("Zs", "Cf")


def _runs(text: str, fonts: Sequence[Any]) -> Iterator[tuple[str, Any, bool]]:
    """Stretches of one font, script and direction, from left to right."""
    kinds, font, script = [], fonts[0], ""
    for letter in text:
        if letter.isalpha():
            script = unicodedata.name(letter, "").partition(" ")[0]
        choices = fonts if letter.isalpha() else [font, *fonts]
        font = next((each for each in choices if _has(each, letter)), fonts[-1])
        kinds.append((font, script))
    for (font, _, backwards), run in groupby(_from_left(text), lambda at: (*kinds[at[0]], at[1])):
        places = [index for index, _ in run]
        yield text[min(places) : max(places) + 1], font, backwards


def _from_left(text: str) -> list[tuple[int, bool]]:
    """Each letter's index, and whether it is read from right to left, by Unicode's algorithm."""
    if not any(unicodedata.bidirectional(letter) in _RIGHT_TO_LEFT for letter in text):
        return [(index, False) for index in range(len(text))]
    from bidi import algorithm

    line = algorithm.get_empty_storage()
    line["base_level"] = algorithm.get_base_level(text)
    line["base_dir"] = "LR"[line["base_level"]]
    algorithm.get_embedding_levels(text, line)
    for index, letter in enumerate(line["chars"]):
        letter["index"] = index
    for step in (
        algorithm.explicit_embed_and_overrides,
        algorithm.resolve_weak_types,
        algorithm.resolve_neutral_types,
        algorithm.resolve_implicit_levels,
        algorithm.reorder_resolved_levels,
    ):
        step(line, False)
    return [(letter["index"], letter["level"] % 2 == 1) for letter in line["chars"]]


@cache
def _font(name: str | Path, weight: Weight) -> Any:
    path = FONT_FILES[name][weight] if isinstance(name, str) else name
    with inside(str(path)):
        face = hb.Face(hb.Blob(read_bytes(Path(path))))
        if not face.glyph_count:
            raise TangramError("this is not a font", "Give a TTF, OTF or TTC file.")
    font = hb.Font(face)
    font.scale = (EM, EM)
    font.set_variations({"wght": weight.value})
    return font


class _PathPen(list[str]):
    """Collects what HarfBuzz draws as SVG path data."""

    def _add(self, command: str, *points: tuple[float, float]) -> None:
        self.append(command + " ".join(f"{round(x)} {round(-y)}" for x, y in points))

    moveTo = partialmethod(_add, "M")  # noqa: N815 (HarfBuzz gives the names)
    lineTo = partialmethod(_add, "L")  # noqa: N815
    qCurveTo = partialmethod(_add, "Q")  # noqa: N815
    curveTo = partialmethod(_add, "C")  # noqa: N815
    closePath = partialmethod(_add, "Z")  # noqa: N815


@lru_cache(maxsize=4096)
def _outline(font: Any, glyph: int) -> tuple[str, str]:
    pen = _PathPen()
    font.draw_glyph_with_pen(glyph, pen)
    path = "".join(pen)
    return "g" + hashlib.sha256(path.encode()).hexdigest()[:9], path

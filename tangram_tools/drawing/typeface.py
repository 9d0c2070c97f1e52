"""From a line of text to the outlines of its letters, which HarfBuzz chooses and places."""

import hashlib
import re
import unicodedata
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cache, lru_cache
from itertools import accumulate, groupby
from pathlib import Path
from typing import Any, NamedTuple

import font_fredoka_one
import font_source_sans_pro
import uharfbuzz as hb

from tangram_tools.drawing.marks import Stamp, Subpath
from tangram_tools.errors import TangramError, inside
from tangram_tools.game.style import FONTS
from tangram_tools.geometry.plane import Point
from tangram_tools.messages import msg
from tangram_tools.storage.files import read_bytes

EM = 1000
"""Glyph units per em: an outline is scaled by the font size divided by this."""
_RIGHT_TO_LEFT = ("R", "AL", "AN")


class Weight(IntEnum):
    REGULAR = 400
    SEMIBOLD = 600
    BLACK = 900
    """The heaviest weight, used for headings."""


_SOURCE_SANS = {
    Weight.REGULAR: font_source_sans_pro.font_files_otf["SourceSansPro"],
    Weight.SEMIBOLD: font_source_sans_pro.font_files_otf["SourceSansProSemibold"],
    Weight.BLACK: font_source_sans_pro.font_files_otf["SourceSansProBlack"],
}
_FREDOKA = dict.fromkeys(Weight, font_fredoka_one.font_files["FredokaOne"])
FONT_FILES = dict(zip(FONTS, (_SOURCE_SANS, _FREDOKA), strict=True))
"""The files of each built-in font, by weight."""


class Typeface(NamedTuple):
    """The fonts for text and for headings, each given as a built-in font's name or as a file.

    Source Sans supplies any letters that they lack.
    """

    text: tuple[str | Path, ...] = ()
    headings: tuple[str | Path, ...] = ()


class ShapedText(NamedTuple):
    glyphs: tuple[Stamp, ...]
    """The visible glyphs, from left to right, with the baseline at y = 0."""
    width: int
    lacking: str
    """The letters that no font has, which show as boxes."""


@lru_cache(maxsize=4096)
def shaped(text: str, typeface: Typeface, weight: Weight) -> ShapedText:
    names = (*(typeface.headings if weight is Weight.BLACK else ()), *typeface.text, FONTS[0])
    fonts = [_font(name, weight) for name in names]
    # One font for the whole line if possible, as a word in two fonts looks like a misprint.
    fonts.sort(key=lambda font: not all(_has(font, letter) for letter in text))
    glyphs, left = [], 0
    for run, font, backwards in _runs(text, fonts):
        buffer = hb.Buffer()
        buffer.add_str(run)
        buffer.direction = "rtl" if backwards else "ltr"
        buffer.language = "und"  # undetermined; HarfBuzz would use the machine's locale
        buffer.guess_segment_properties()
        hb.shape(font, buffer)
        for info, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            key, outline = _outline(font, info.codepoint)
            if outline:
                glyphs.append(Stamp(key, outline, left + place.x_offset, -place.y_offset))
            left += place.x_advance
    lacking = (c for c in dict.fromkeys(text) if not any(_has(font, c) for font in fonts))
    return ShapedText(tuple(glyphs), left, "".join(lacking))


def as_seen(text: str) -> str:
    """Reorder the text's letters into display order, from left to right."""
    return "".join(text[index] for index, _ in _from_left(text))


@lru_cache(maxsize=4096)
def _has(font: Any, letter: str) -> bool:
    """Whether the font can show the letter. Spaces and joiners need no glyph of their own."""
    return bool(font.get_nominal_glyph(ord(letter))) or unicodedata.category(letter) in ("Zs", "Cf")


def _runs(text: str, fonts: Sequence[Any]) -> Iterator[tuple[str, Any, bool]]:
    """Split text into runs of one font, script and direction, from left to right.

    Each run comes with its font, and whether it is read from right to left.
    """
    if text and text.isascii() and all(_has(fonts[0], letter) for letter in text):
        yield text, fonts[0], False
        return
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
    """Each letter's index in display order, and whether it is read from right to left.

    This follows Unicode's bidirectional algorithm.
    """
    if not any(unicodedata.bidirectional(letter) in _RIGHT_TO_LEFT for letter in text):
        return [(index, False) for index in range(len(text))]
    levels = _embedding_levels(text)
    order = list(range(len(text)))
    for level in range(max(levels), 0, -1):  # rule L2: reverse each run at this level or above
        runs = groupby(order, lambda index, level=level: levels[index] >= level)  # type: ignore[misc]
        order = [index for deep, run in runs for index in list(run)[:: -1 if deep else 1]]
    return [(index, levels[index] % 2 == 1) for index in order]


def _embedding_levels(text: str) -> list[int]:
    """Each letter's bidirectional level: even for left-to-right text, odd for right-to-left.

    HarfBuzz needs the levels to mirror brackets. python-bidi gives them only in its debugging
    report, which has a level for each byte of UTF-8.
    """
    from bidi import get_display

    report = get_display(text, debug=True).rpartition("levels:")[2]
    by_byte = [int(level) for level in re.findall(r"Level\(\s*(\d+)", report)]
    starts = accumulate((len(letter.encode()) for letter in text[:-1]), initial=0)
    return [by_byte[start] for start in starts]


@cache
def _font(name: str | Path, weight: Weight) -> Any:
    path = FONT_FILES[name][weight] if isinstance(name, str) else name
    with inside(str(path)):
        face = hb.Face(hb.Blob(read_bytes(Path(path))))
        if not face.glyph_count:
            raise TangramError(msg("this is not a font"), msg("Give a TTF, OTF or TTC file."))
    font = hb.Font(face)
    font.scale = (EM, EM)
    font.set_variations({"wght": weight.value})
    return font


class _OutlinePen(list[Subpath]):
    """Collects the outline that HarfBuzz draws, with y down. HarfBuzz sets the method names."""

    def moveTo(self, start: tuple[float, float]) -> None:  # noqa: N802
        self.append(Subpath(_point(start), ()))

    def lineTo(self, *points: tuple[float, float]) -> None:  # noqa: N802
        segment = tuple(map(_point, points)) if len(points) > 1 else _point(points[0])
        self[-1] = Subpath(self[-1].start, (*self[-1].segments, segment))

    qCurveTo = curveTo = lineTo  # noqa: N815

    def closePath(self) -> None:  # noqa: N802
        """Do nothing, as a `Subpath` is closed by default."""


def _point(pair: tuple[float, float]) -> Point:
    return complex(round(pair[0]), round(-pair[1]))


@lru_cache(maxsize=4096)
def _outline(font: Any, glyph: int) -> tuple[str, tuple[Subpath, ...]]:
    """A glyph's key, and its outline."""
    pen = _OutlinePen()
    font.draw_glyph_with_pen(glyph, pen)
    return "g" + hashlib.sha256(repr(pen).encode()).hexdigest()[:9], tuple(pen)

"""Text as outlines, so that no installed font matters."""

import unicodedata
from enum import StrEnum
from functools import cache, lru_cache
from typing import Any, NamedTuple

import font_source_sans_pro
from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont

from tangram_tools.drawing.colours import INK

EM = 1000
"""The font's own units in one unit of size."""
CAPITAL = 0.66
"""The height of a capital letter, as a share of the size."""
SMALLEST = 1.4
"""Millimetres (4 points). Text is cut short rather than made smaller than this."""
_UNPRINTABLE = "\ufffd"
_NO_BREAK_SPACE = "\u00a0"


class Weight(StrEnum):
    REGULAR = "SourceSansPro"
    SEMIBOLD = "SourceSansProSemibold"
    BLACK = "SourceSansProBlack"


class Glyph(NamedTuple):
    key: str
    """A name that is safe as an XML id."""
    path: str
    """SVG path data in the font's units, with the baseline at 0 and y down."""
    advance: int


class Font(NamedTuple):
    size: float
    colour: str = INK
    weight: Weight = Weight.SEMIBOLD

    def glyphs(self, text: str) -> list[Glyph]:
        return [_glyph(letter, self.weight) for letter in text]

    def width(self, text: str) -> float:
        return sum(glyph.advance for glyph in self.glyphs(text)) * self.size / EM

    def lacks(self, text: str) -> list[str]:
        """The letters that would be drawn as boxes."""
        known = _typeface(self.weight)[0]
        return [letter for letter in dict.fromkeys(text) if ord(letter) not in known]

    def fitted(self, text: str, width: float) -> tuple[str, "Font"]:
        """One line within `width`: made smaller if need be, and then cut short."""
        natural = self.width(text)
        if natural <= max(width, 0):
            return text, self
        size, least = self.size * width / natural, min(self.size, max(SMALLEST, self.size / 3))
        if size >= least:
            return text, self._replace(size=size)
        font = self._replace(size=least)
        room, kept = width - font.width("…"), 0
        while (room := room - font.width(text[kept])) > 0:
            kept += 1
        return text[:kept].rstrip() + "…", font

    def wrapped(self, text: str, width: float) -> list[str]:
        first, *words = text.split(" ")
        lines = [first]
        for word in words:
            if self.width(longer := f"{lines[-1]} {word}") <= width:
                lines[-1] = longer
            else:
                lines.append(word)
        return lines


def plain(text: str) -> str:
    """Any text as one line of characters that XML, HTML and PDF can all hold."""

    def cleaned(letter: str) -> str:
        if letter.isprintable() or letter == _NO_BREAK_SPACE:
            return letter
        return " " if letter.isspace() else _UNPRINTABLE

    return "".join(map(cleaned, unicodedata.normalize("NFC", text)))


@cache
def _typeface(weight: Weight) -> tuple[dict[int, str], Any]:
    """The name of each character's glyph, and the glyphs."""
    font = TTFont(font_source_sans_pro.font_files_otf[weight.value])
    return font.getBestCmap(), font.getGlyphSet()


@lru_cache(maxsize=4096)
def _glyph(letter: str, weight: Weight) -> Glyph:
    names, glyphs = _typeface(weight)
    glyph = glyphs[names.get(ord(letter), ".notdef")]
    pen = SVGPathPen(glyphs, ntos=lambda number: str(round(number)))
    glyph.draw(TransformPen(pen, (1, 0, 0, -1, 0, 0)))
    return Glyph(f"{weight.name[0]}{ord(letter):x}", pen.getCommands(), glyph.width)

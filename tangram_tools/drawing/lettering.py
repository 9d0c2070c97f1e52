"""Text as outlines, so that no installed font matters."""

import unicodedata
from bisect import bisect
from typing import NamedTuple

from tangram_tools.drawing.colours import INK
from tangram_tools.drawing.typeface import EM, ShapedText, Typeface, shaped
from tangram_tools.drawing.typeface import Weight as Weight

CAPITAL = 0.66
"""The height of a capital letter, as a share of the size."""
SMALLEST = 1.4
"""Millimetres (4 points). Text is cut short rather than made smaller than this."""
_UNPRINTABLE = "\ufffd"
_UNSEEN = "\u00a0\u200c\u200d"
"""The no-break space, and the two joiners that Persian and the Indic scripts are spelt with."""


class Font(NamedTuple):
    size: float
    colour: str = INK
    weight: Weight = Weight.SEMIBOLD
    typeface: Typeface | None = None
    """By default, that of the canvas: measure with `canvas.width_of`."""

    def shaped(self, text: str) -> ShapedText:
        return shaped(text, self.typeface or Typeface(), self.weight)

    def width(self, text: str) -> float:
        return self.shaped(plain(text)).width * self.size / EM

    def fitted(self, text: str, width: float) -> tuple[str, "Font"]:
        """One line within `width`: made smaller if need be, and then cut short."""
        natural = self.width(text)
        if natural <= max(width, 0):
            return text, self
        size, least = self.size * width / natural, min(self.size, max(SMALLEST, self.size / 3))
        if size >= least:
            return text, self._replace(size=size)
        font = self._replace(size=least)
        kept = bisect(range(1, len(text)), width, key=lambda end: font.width(text[:end] + "…"))
        return text[:kept].rstrip() + "…", font

    def wrapped(self, text: str, width: float) -> list[str]:
        """Its lines. A line break in the text starts a new one."""
        lines = []
        for paragraph in text.split("\n"):
            first, *words = paragraph.split(" ")
            lines.append(first)
            for word in words:
                if self.width(longer := f"{lines[-1]} {word}") <= width:
                    lines[-1] = longer
                else:
                    lines.append(word)
        return lines


def plain(text: str) -> str:
    """Any text as one line of characters that XML, HTML and PDF can all hold."""
    if text.isascii() and text.isprintable():
        return text

    def cleaned(letter: str) -> str:
        if letter.isprintable() or letter in _UNSEEN:
            return letter
        return " " if letter.isspace() else _UNPRINTABLE

    return "".join(map(cleaned, unicodedata.normalize("NFC", text)))

"""Text as outlines, so that no installed font matters."""

import unicodedata
from bisect import bisect
from typing import NamedTuple

from tangram_tools.drawing.colours import INK
from tangram_tools.drawing.typeface import EM, ShapedText, Typeface, shaped
from tangram_tools.drawing.typeface import Weight as Weight

CAPITAL = 0.66
"""The height of a capital letter, as a share of the font size."""
SMALLEST = 1.4
"""The smallest font size that text shrinks to, in mm (4 points). After that it is cut short."""
_UNPRINTABLE = "\ufffd"
_UNSEEN = "\u00a0\u200c\u200d"
"""Invisible characters to keep: the no-break space, and the joiners of Persian and Indic text."""


class Font(NamedTuple):
    size: float
    colour: str = INK
    weight: Weight = Weight.SEMIBOLD
    typeface: Typeface | None = None
    """None means the canvas's typeface; measure such a font with `canvas.width_of`."""

    def shaped(self, text: str) -> ShapedText:
        return shaped(text, self.typeface or Typeface(), self.weight)

    def width(self, text: str) -> float:
        return self.shaped(plain(text)).width * self.size / EM

    def fitted(self, text: str, width: float) -> tuple[str, "Font"]:
        """The text and font that fit one line in `width`: shrunk if need be, and then cut short."""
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
        """Break the text into lines at spaces to fit `width`, and at its own line breaks."""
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
    """Clean any text into one line of characters that XML, HTML and PDF can all hold."""
    if text.isascii() and text.isprintable():
        return text

    def cleaned(letter: str) -> str:
        if letter.isprintable() or letter in _UNSEEN:
            return letter
        return " " if letter.isspace() else _UNPRINTABLE

    return "".join(map(cleaned, unicodedata.normalize("NFC", text)))

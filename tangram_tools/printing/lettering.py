"""Text as outlines, so that no installed font matters."""

from functools import cache

import font_source_sans_pro
from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont
from svgwrite.path import Path


@cache
def _font() -> TTFont:
    return TTFont(font_source_sans_pro.font_files_ttf["SourceSansProSemibold"])


def label(text: str, x: float, y: float, size: float, width: float, fill: str = "#222222") -> Path:
    """One line centred on x, with its baseline at y, made smaller if it is wider than `width`."""
    font = _font()
    glyphs, known = font.getGlyphSet(), font.getBestCmap()
    names = [known.get(ord(letter), ".notdef") for letter in text or " "]
    advance = sum(glyphs[name].width for name in names)
    scale = min(size / font["head"].unitsPerEm, width / max(advance, 1))
    pen = SVGPathPen(glyphs, ntos=lambda number: f"{number:.2f}")
    left = x - advance * scale / 2
    for name in names:
        glyphs[name].draw(TransformPen(pen, (scale, 0, 0, -scale, left, y)))
        left += glyphs[name].width * scale
    return Path(d=pen.getCommands() or "M0 0", fill=fill, debug=False)

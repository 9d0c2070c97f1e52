"""An SVG drawing in true millimetres. Everything that the tool draws is drawn on one."""

import base64
import hashlib
import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

import svgwrite

from tangram_tools.drawing.lettering import CAPITAL, Font, plain
from tangram_tools.drawing.rect import Rect
from tangram_tools.drawing.typeface import EM, Typeface
from tangram_tools.drawing.warnings import warn
from tangram_tools.geometry.plane import Point, Ring, bends, unit
from tangram_tools.messages import quoted
from tangram_tools.notation.lengths import Size
from tangram_tools.pictures import Picture

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
"""Which part of a line of text lies at its point."""
LEADING = 1.3
"""From one line of a paragraph to the next, as a share of the font's size."""
_PAST_A_TIE = 1e-9
"""Added before rounding, so that the last bit, which differs between machines, decides no tie."""


class Pen(NamedTuple):
    colour: str
    width: float
    dashes: str | None = None


class Page(NamedTuple):
    """A finished drawing. It is far lighter than its canvas, which matters in a long job."""

    size: Size
    svg: str


class _Use(NamedTuple):
    """An element for svgwrite. Letters are most of a page, and its own is slow to make."""

    key: str
    x: int = 0
    y: int = 0

    def get_xml(self) -> Element:
        shift = {axis: str(by) for axis, by in (("x", self.x), ("y", self.y)) if by}
        return Element("use", {**shift, "xlink:href": f"#{self.key}"})


class Canvas:
    def __init__(
        self,
        size: Size,
        warn: Callable[[str], object] = warn,
        typeface: Typeface | None = None,
    ) -> None:
        """`warn` is told of any text that cannot be drawn in full."""
        self.size = size
        self.area = Rect.at(0j, size)
        self._warn = warn
        self._typeface = typeface
        width, height = map(_number, size)
        self._svg = svgwrite.Drawing(
            size=(f"{width}mm", f"{height}mm"), viewBox=f"0 0 {width} {height}", debug=False
        )
        self._svg["stroke-linejoin"] = "round"
        self._open = [self._svg]
        self._defined: set[str] = set()

    def page(self) -> Page:
        return Page(self.size, self._svg.tostring())

    @contextmanager
    def group(
        self, at: Point = 0j, turn: float = 0, scale: float = 1, **attributes: str
    ) -> Iterator[None]:
        """Within the block the origin is `at`, and the axes are turned clockwise, in degrees."""
        steps = [f"translate({_number(at.real)} {_number(at.imag)})"] if at else []
        steps += [f"rotate({_number(turn)})"] if turn else []
        steps += [f"scale({_number(scale, 6)})"] if scale != 1 else []
        group = self._svg.g(**attributes)
        if steps:
            group["transform"] = " ".join(steps)
        self._open.append(self._open[-1].add(group))
        try:
            yield
        finally:
            self._open.pop()

    def shape(
        self, rings: Iterable[Ring], fill: str = "none", pen: Pen | None = None, radius: float = 0
    ) -> None:
        """Polygons as one path, their corners rounded by `radius`."""
        data = "".join(
            _rounded(tuple(ring), radius) if radius else _through(ring) + "Z" for ring in rings
        )
        self._path(data, fill, pen)

    def rect(
        self, rect: Rect, fill: str = "none", pen: Pen | None = None, radius: float = 0
    ) -> None:
        self.shape([rect.ring], fill, pen, radius)

    def lines(self, lines: Iterable[Iterable[Point]], pen: Pen) -> None:
        self._path("".join(map(_through, lines)), "none", pen)

    def disc(self, centre: Point, radius: float, fill: str, pen: Pen | None = None) -> None:
        at = (_number(centre.real), _number(centre.imag))
        self._open[-1].add(self._svg.circle(at, _number(radius), **_paint(fill, pen)))

    def stamp(self, key: str, path: str, x: int = 0, y: int = 0) -> None:
        """A path (absolute M, L, Q, C and Z) that is written once, however often it is drawn."""
        if key not in self._defined:
            self._defined.add(key)
            self._svg.defs.add(self._svg.path(path, id=key))
        self._open[-1].add(_Use(key, x, y))

    def picture(self, picture: Picture, frame: Rect) -> None:
        """As large as the frame allows, in its middle."""
        key = "p" + hashlib.sha256(picture.png).hexdigest()[:9]
        if key not in self._defined:
            self._defined.add(key)
            data = "data:image/png;base64," + base64.b64encode(picture.png).decode()
            self._svg.defs.add(self._svg.image(data, size=picture.size, id=key))
        scale = Rect.at(0j, picture.size).scale_to_fit(frame)
        with self.group(frame.centre - scale * complex(*picture.size) / 2, scale=scale):
            self._open[-1].add(_Use(key))

    def font(self, font: Font) -> Font:
        """As it would be drawn here, for measuring text."""
        return font._replace(typeface=font.typeface or self._typeface)

    def text(
        self, text: str, at: Point, font: Font, align: float = LEFT, width: float = math.inf
    ) -> None:
        """One line, fitted to `width`, with its capitals centred on the height of `at`."""
        if not (whole := plain(text)):
            return
        line, font = self.font(font).fitted(whole, width)
        if line != whole:
            self._warn(f"{quoted(whole)} is too long for its place, and is cut short.")
        glyphs, length, lacking = font.shaped(line)
        if lacking:
            codes = ", ".join(f"U+{ord(letter):04X}" for letter in lacking[:5])
            self._warn(
                f"{quoted(whole)} has letters that the font lacks ({codes}): boxes show. "
                "For printing, a style file can name a font that has them."
            )
        start = at + complex(-align * length * font.size / EM, CAPITAL * font.size / 2)
        words = {"aria_label": line, "data_width": str(length)}
        with self.group(start, 0, font.size / EM, fill=font.colour, **words):
            for glyph in glyphs:
                self.stamp(glyph.key, glyph.path, glyph.x, glyph.y)

    def paragraph(
        self, text: str, at: Point, font: Font, width: float, align: float = LEFT
    ) -> float:
        """Wrapped text whose first line is at `at`. Returns its height."""
        lines = self.font(font).wrapped(text, width)
        for index, line in enumerate(lines):
            self.text(line, at + 1j * index * LEADING * font.size, font, align, width)
        return len(lines) * LEADING * font.size

    def _path(self, data: str, fill: str, pen: Pen | None) -> None:
        if data:
            self._open[-1].add(self._svg.path(data, **_paint(fill, pen)))


def _paint(fill: str, pen: Pen | None) -> dict[str, Any]:
    if pen is None:
        return {"fill": fill}
    return {
        "fill": fill,
        "stroke": pen.colour,
        "stroke_width": _number(pen.width),
        "stroke_dasharray": pen.dashes,
    }


def _number(value: float, decimals: int = 3) -> str:
    return f"{value + _PAST_A_TIE:z.{decimals}f}".rstrip("0").rstrip(".")


@lru_cache(maxsize=4096)
def _pair(point: Point) -> str:
    """To a hundredth of a millimetre."""
    x, y = (point.real + _PAST_A_TIE) * 100, (point.imag + _PAST_A_TIE) * 100
    return f"{round(x) / 100:g} {round(y) / 100:g}"


def _through(points: Iterable[Point]) -> str:
    return "M" + " ".join(map(_pair, points))


@lru_cache(maxsize=256)
def _rounded(ring: Ring, radius: float) -> str:
    turns = []
    for before, corner, after in bends(ring):
        reach = min(radius, abs(before - corner) / 2, abs(after - corner) / 2)
        start, end = (corner + reach * unit(other - corner) for other in (before, after))
        turns.append(f"{_pair(start)}Q{_pair(corner)} {_pair(end)}")
    return "M" + "L".join(turns) + "Z"

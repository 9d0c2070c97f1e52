"""A canvas records marks, in true millimetres. Everything that the tool draws is drawn on one."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache

from tangram_tools.drawing.colours import WHITE
from tangram_tools.drawing.lettering import CAPITAL, Font, plain
from tangram_tools.drawing.marks import (
    NO_FILL,
    Drawing,
    GroupMark,
    Mark,
    PathMark,
    PictureMark,
    Segment,
    Stamp,
    StampsMark,
    Subpath,
)
from tangram_tools.drawing.marks import Pen as Pen
from tangram_tools.drawing.rect import Rect
from tangram_tools.drawing.typeface import EM, Typeface
from tangram_tools.errors import add_note
from tangram_tools.geometry.arcs import Stretch, stretches_of
from tangram_tools.geometry.plane import Point, Ring, bends, heading, unit
from tangram_tools.messages import ENGLISH, in_language, msg, quoted
from tangram_tools.notation.lengths import Size
from tangram_tools.pictures import Picture

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
"""Text alignments: the share of a line's width that lies to the left of its anchor point."""
LEADING = 1.3
"""The line spacing of a paragraph, as a multiple of the font size."""
_SHRINKS = [1 - step / 25 for step in range(19)]
"""The font scales to try in turn until a paragraph fits its frame."""


class Canvas:
    def __init__(self, size: Size, typeface: Typeface | None = None, lang: str = ENGLISH) -> None:
        """Messages that are drawn or measured on this canvas are translated into `lang`."""
        self.size, self.lang = size, lang
        self.area = Rect.at(0j, size)
        self._typeface = typeface
        self._open_groups: list[list[Mark]] = [[]]

    def drawing(self) -> Drawing:
        return Drawing(self.size, self._open_groups[0])

    @contextmanager
    def group(
        self, at: Point = 0j, turn: float = 0, scale: float = 1, name: str = "", label: str = ""
    ) -> Iterator[None]:
        """Group what the `with` block draws, with its origin at `at`, `turn` degrees clockwise."""
        marks: list[Mark] = []
        self._add(GroupMark(marks, at, turn, scale, name, label))
        self._open_groups.append(marks)
        try:
            yield
        finally:
            self._open_groups.pop()

    def shape(
        self, rings: Iterable[Ring], fill: str = NO_FILL, pen: Pen | None = None, radius: float = 0
    ) -> None:
        """Draw polygons as one path, with arcs smoothed, or with corners rounded by `radius`."""
        self._path((_rounded(tuple(r), radius) if radius else _smooth(r) for r in rings), fill, pen)

    def rect(
        self, rect: Rect, fill: str = NO_FILL, pen: Pen | None = None, radius: float = 0
    ) -> None:
        self.shape([rect.ring], fill, pen, radius)

    def round_rect(self, rect: Rect, radius: float, fill: str, pen: Pen | None = None) -> None:
        """Draw a rectangle with quarter-circle corners; `rect` rounds with gentler curves."""
        self._path([_with_quarter_circles(rect, radius)], fill, pen)

    def disc(self, centre: Point, radius: float, fill: str, pen: Pen | None = None) -> None:
        self.round_rect(Rect.about(centre, Size(2 * radius, 2 * radius)), radius, fill, pen)

    def lines(self, lines: Iterable[Iterable[Point]], pen: Pen) -> None:
        subpaths = (Subpath(start, tuple(rest), closed=False) for start, *rest in lines)
        self._path(subpaths, NO_FILL, pen)

    def stamp(self, stamp: Stamp, at: Point, scale: float, fill: str) -> None:
        self._add(StampsMark((stamp,), at, scale, fill))

    def picture(self, picture: Picture, frame: Rect, background: str = WHITE) -> None:
        """Draw a picture as large as fits, centred in the frame, over the colour `background`."""
        scale = Rect.at(0j, picture.size).scale_to_fit(frame)
        corner = frame.centre - scale * complex(*picture.size) / 2
        self._add(PictureMark(picture, corner, scale, background))

    def width_of(self, text: str, font: Font) -> float:
        return self._with_typeface(font).width(in_language(text, self.lang))

    def text(
        self, text: str, at: Point, font: Font, align: float = LEFT, width: float = math.inf
    ) -> None:
        """Draw one line, fitted to `width`, with its capitals centred vertically on `at`."""
        if not (whole := plain(in_language(text, self.lang))):
            return
        line, font = self._with_typeface(font).fitted(whole, width)
        if line != whole:
            add_note(msg("{text} is too long for its place, and is cut short.", text=quoted(whole)))
        glyphs, length, lacking = font.shaped(line)
        if lacking:
            add_note(
                msg(
                    "{text} has letters that the font lacks ({codes}): boxes show. "
                    "For printing, a style file can name a font that has them.",
                    text=quoted(whole),
                    codes=", ".join(f"U+{ord(letter):04X}" for letter in lacking[:5]),
                )
            )
        start = at + complex(-align * length * font.size / EM, CAPITAL * font.size / 2)
        self._add(StampsMark(glyphs, start, font.size / EM, font.colour, line, length))

    def paragraph(
        self, text: str, at: Point, font: Font, width: float, align: float = LEFT
    ) -> float:
        """Draw wrapped text with its first line at `at`, and return its height."""
        lines = self._wrapped(text, font, width)
        for index, line in enumerate(lines):
            self.text(line, at + 1j * index * LEADING * font.size, font, align, width)
        return len(lines) * LEADING * font.size

    def height_of(self, text: str, font: Font, width: float) -> float:
        """The height of the text when it is wrapped to this width."""
        return len(self._wrapped(text, font, width)) * LEADING * font.size

    def prose(
        self, text: str, frame: Rect, font: Font, align: float = LEFT, down: float = 0
    ) -> None:
        """Draw a paragraph in a frame, shrinking the font if it would not fit.

        `down` is the share of the spare height that goes above the text.
        """
        for shrink in _SHRINKS:
            smaller = font._replace(size=font.size * shrink)
            if (spare := frame.height - self.height_of(text, smaller, frame.width)) >= 0:
                break
        start = frame.point(align, 0) + 1j * (down * spare + LEADING * smaller.size / 2)
        self.paragraph(text, start, smaller, frame.width, align)

    def _wrapped(self, text: str, font: Font, width: float) -> list[str]:
        return self._with_typeface(font).wrapped(in_language(text, self.lang), width)

    def _with_typeface(self, font: Font) -> Font:
        return font if font.typeface else font._replace(typeface=self._typeface)

    def _path(self, subpaths: Iterable[Subpath], fill: str, pen: Pen | None) -> None:
        if every := tuple(subpaths):
            self._add(PathMark(every, fill, pen))

    def _add(self, mark: Mark) -> None:
        self._open_groups[-1].append(mark)


def _smooth(ring: Ring) -> Subpath:
    """Convert a ring to a subpath, replacing the short chords that stand for arcs with curves."""
    stretches = stretches_of(ring) if len(ring) > 8 else []
    if not any(each.sweep for each in stretches):
        return Subpath(ring[0], tuple(ring[1:]))
    segments = (segment for stretch in stretches for segment in _segments_along(stretch))
    return Subpath(stretches[0].start, tuple(segments))


def _segments_along(stretch: Stretch) -> Iterator[Segment]:
    """Yield one straight line, or for an arc, a cubic curve for each quarter circle or less."""
    if not stretch.sweep:
        yield stretch.end
        return
    count = math.ceil(abs(stretch.sweep) / (math.pi / 2) - 1e-9)
    centre, turn = stretch.centre, heading(stretch.sweep / count)
    handle = 4j / 3 * math.tan(stretch.sweep / count / 4)
    for step in range(count):
        arm = (stretch.start - centre) * turn**step
        yield centre + arm * (1 + handle), centre + arm * turn * (1 - handle), centre + arm * turn


@lru_cache(maxsize=256)
def _rounded(ring: Ring, radius: float) -> Subpath:
    segments: list[Segment] = []
    starts = []
    for before, corner, after in bends(ring):
        reach = min(radius, abs(before - corner) / 2, abs(after - corner) / 2)
        start, end = (corner + reach * unit(other - corner) for other in (before, after))
        starts.append(start)
        segments += [start, (corner, end)]
    return Subpath(starts[0], tuple(segments[1:]))


@lru_cache(maxsize=256)
def _with_quarter_circles(rect: Rect, radius: float) -> Subpath:
    segments: list[Segment] = []
    at = first = rect.corner + radius * 1j
    for corner, back in zip(rect.ring, (1j, -1, -1j, 1), strict=True):
        arc = Stretch(corner + radius * back, corner + radius * back * -1j, math.pi / 2)
        if abs(arc.start - at) > 1e-9:  # a circle has no straight sides
            segments.append(arc.start)
        segments += _segments_along(arc)
        at = arc.end
    return Subpath(first, tuple(segments))

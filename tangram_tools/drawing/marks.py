"""The marks that a canvas records, and that the SVG writer and the PDF writer put into files.

A point is a complex number of millimetres, to the right and down. A colour is written #RRGGBB.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from tangram_tools.geometry.plane import Point
from tangram_tools.notation.lengths import Size
from tangram_tools.pictures import Picture

NO_FILL = "none"

Segment: TypeAlias = Point | tuple[Point, ...]
"""A straight line to a point, or a Bézier curve: one or two control points, and then its end."""


class Subpath(NamedTuple):
    start: Point
    segments: tuple[Segment, ...]
    closed: bool = True


class Pen(NamedTuple):
    colour: str
    width: float
    dashes: tuple[float, ...] = ()
    """The lengths of a dash and of a gap. With none, the line is solid."""


class PathMark(NamedTuple):
    subpaths: tuple[Subpath, ...]
    fill: str
    pen: Pen | None


class Stamp(NamedTuple):
    """A letter or a symbol. A file holds its outline once, however often it is drawn."""

    key: str
    """A name for the outline that is safe in XML and PDF, and the same in every drawing."""
    subpaths: tuple[Subpath, ...]
    x: int = 0
    y: int = 0


class StampsMark(NamedTuple):
    """A line of text, or a symbol: stamps in one colour, moved to `at` and then scaled."""

    stamps: tuple[Stamp, ...]
    at: Point
    scale: float
    fill: str
    text: str = ""
    """What they spell, for searching and for reading aloud."""
    width: int = 0
    """Of the text, in the stamps' own units."""


class PictureMark(NamedTuple):
    picture: Picture
    at: Point
    scale: float
    """Millimetres in a pixel."""
    background: str
    """The colour behind it, for a file that may have no transparency."""


class GroupMark(NamedTuple):
    marks: "Sequence[Mark]"
    at: Point
    turn: float
    """Degrees, clockwise."""
    scale: float
    name: str
    """Its id in an SVG file."""
    label: str
    """What it says, if it holds several lines of one text."""


Mark: TypeAlias = PathMark | StampsMark | PictureMark | GroupMark


class Drawing(NamedTuple):
    """A finished picture, or one page of a document."""

    size: Size
    marks: Sequence[Mark]


@lru_cache(maxsize=16384)
def to_hundredths(point: Point) -> str:
    """As "x y". The tiny addition keeps the last bit, which differs by machine, from any tie."""
    return f"{round(point.real * 100 + 1e-7) / 100:g} {round(point.imag * 100 + 1e-7) / 100:g}"


@lru_cache(maxsize=4096)
def decimal(value: float, decimals: int = 3) -> str:
    """With no needless zeros, and rounded alike on every machine."""
    return f"{value + 1e-9:z.{decimals}f}".rstrip("0").rstrip(".")

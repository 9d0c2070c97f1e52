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
    """The lengths of a dash and of a gap; empty for a solid line."""


class PathMark(NamedTuple):
    subpaths: tuple[Subpath, ...]
    fill: str
    pen: Pen | None


class Stamp(NamedTuple):
    """The reusable outline of a letter or symbol. A file stores each outline only once."""

    key: str
    """A name for the outline that is safe in XML and PDF, and the same in every drawing."""
    subpaths: tuple[Subpath, ...]
    x: int = 0
    y: int = 0


class StampsMark(NamedTuple):
    """A line of text or a symbol, drawn as letter or symbol outlines (stamps) in one colour.

    Each point of a stamp is multiplied by `scale`, and measured from `at`.
    """

    stamps: tuple[Stamp, ...]
    at: Point
    scale: float
    fill: str
    text: str = ""
    """The text that the stamps spell, for searching and for screen readers."""
    width: int = 0
    """The width of the text, in the stamps' own units."""


class PictureMark(NamedTuple):
    picture: Picture
    at: Point
    scale: float
    """The size of one pixel, in millimetres."""
    background: str
    """The colour behind the picture, for file formats that do not allow transparency."""


class GroupMark(NamedTuple):
    marks: "Sequence[Mark]"
    at: Point
    turn: float
    """The clockwise rotation, in degrees."""
    scale: float
    name: str
    """The group's id in an SVG file."""
    label: str
    """The whole text, for screen readers, if the group holds one text split over several lines."""


Mark: TypeAlias = PathMark | StampsMark | PictureMark | GroupMark


class Drawing(NamedTuple):
    """A finished picture, or one page of a document."""

    size: Size
    marks: Sequence[Mark]


@lru_cache(maxsize=16384)
def to_hundredths(point: Point) -> str:
    """Format a point as "x y", to two decimal places.

    The tiny addition makes ties round the same way on machines whose last bit differs.
    """
    return f"{round(point.real * 100 + 1e-7) / 100:g} {round(point.imag * 100 + 1e-7) / 100:g}"


@lru_cache(maxsize=4096)
def decimal(value: float, decimals: int = 3) -> str:
    """Format a number without trailing zeros, rounded the same way on every machine."""
    return f"{value + 1e-9:z.{decimals}f}".rstrip("0").rstrip(".")

"""Placements (a piece in a position) and arrangements (several placements together)."""

import itertools
import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from tangram_tools.geometry.arcs import true_corners
from tangram_tools.geometry.plane import Point, Ring, mean, signed_area, unit, xy

TOTAL_AREA = 8.0
"""Every figure and every piece set is brought to this area, which defines the unit of length. It
makes the leg of the classic small triangle 1."""


class Placement(NamedTuple):
    """A piece lying somewhere."""

    kind: str
    corners: Ring
    """The corners, anticlockwise from A. A curved piece adds points on its arcs: see arcs.py."""

    @property
    def true_corners(self) -> Ring:
        """The lettered corners, without the points along arcs."""
        return true_corners(self.corners)

    @property
    def points(self) -> list[tuple[float, float]]:
        """The corners as (x, y) pairs."""
        return [xy(corner) for corner in self.corners]

    @property
    def polygon(self) -> Polygon:
        return Polygon(self.points)

    @property
    def area(self) -> float:
        return signed_area(self.corners)

    @property
    def centre(self) -> Point:
        """The mean of the corners. For a concave piece, it may lie outside the piece."""
        return mean(self.corners)

    @property
    def direction(self) -> Point:
        """The direction from A to B."""
        return unit(self.corners[1] - self.corners[0])

    def moved(self, turn: Point = 1, shift: Point = 0) -> "Placement":
        """The piece multiplied by `turn` (which scales too, unless of length 1), then shifted."""
        return Placement(self.kind, tuple(corner * turn + shift for corner in self.corners))

    def mirrored(self) -> "Placement":
        """The piece reflected in the x axis."""
        first, *rest = (corner.conjugate() for corner in self.corners)
        return Placement(self.kind, (first, *reversed(rest)))


Arrangement = tuple[Placement, ...]
Points = Sequence[tuple[float, float]]


def moved(pieces: Iterable[Placement], turn: Point = 1, shift: Point = 0) -> Arrangement:
    return tuple(piece.moved(turn, shift) for piece in pieces)


def mirrored(pieces: Iterable[Placement]) -> Arrangement:
    return tuple(piece.mirrored() for piece in pieces)


def at_origin(pieces: Arrangement) -> Arrangement:
    """The pieces, shifted so that their bounding box starts at the origin."""
    corners = [corner for piece in pieces for corner in piece.corners]
    return moved(pieces, shift=-complex(min(c.real for c in corners), min(c.imag for c in corners)))


def motion_onto(pieces: Arrangement, others: Arrangement) -> tuple[Point, Point]:
    """The `turn` and `shift` with which `moved` best lays `pieces` on `others`. It may scale."""
    own, theirs = ([piece.centre for piece in each] for each in (pieces, others))
    middle, target = mean(own), mean(theirs)
    spread = sum(abs(point - middle) ** 2 for point in own)
    turn = sum((b - target) * (a - middle).conjugate() for a, b in zip(own, theirs, strict=True))
    turn = turn / spread if spread else others[0].direction / pieces[0].direction
    return turn, target - middle * turn


def coincide(a: Placement, b: Placement, tolerance: float = 1e-6) -> bool:
    """Whether two placements are of the same kind and have the same corners, in any order."""
    return a.kind == b.kind and all(
        any(abs(corner - other) <= tolerance for other in b.corners) for corner in a.corners
    )


class PlaceIndex:
    """Gives each distinct placement a number. Placements within `reach` of each other share one."""

    def __init__(self, reach: float) -> None:
        self.places: list[Placement] = []
        """The first piece that was seen in each place."""
        self._reach = reach
        self._near: dict[tuple[str, int, int], list[tuple[Point, int]]] = {}
        """A spatial hash: the centre and number of each place in or next to each cell of a grid.
        The cells are twice `reach` wide."""

    def number(self, piece: Placement) -> int:
        """The number of the piece's place, which is added to the index if it is new."""
        if (number := self._find(piece)) is not None:
            return number
        kind, x, y = self._square(piece.kind, centre := piece.centre)
        for right, up in itertools.product((-1, 0, 1), repeat=2):
            self._near.setdefault((kind, x + right, y + up), []).append((centre, len(self.places)))
        self.places.append(piece)
        return len(self.places) - 1

    def __contains__(self, piece: Placement) -> bool:
        return self._find(piece) is not None

    def near(self, kind: str, centre: Point) -> list[int]:
        """The numbers of the places of this kind whose centres are within reach of `centre`."""
        beside = self._near.get(self._square(kind, centre), ())
        return [number for other, number in beside if abs(other - centre) <= self._reach]

    def _find(self, piece: Placement) -> int | None:
        near = self.near(piece.kind, piece.centre)
        return next((n for n in near if coincide(piece, self.places[n], self._reach)), None)

    def _square(self, kind: str, centre: Point) -> tuple[str, int, int]:
        at = centre / (2 * self._reach)
        return kind, round(at.real), round(at.imag)


def same_dissection(a: Arrangement, b: Arrangement, tolerance: float) -> bool:
    """Whether two arrangements differ only by swapping identical pieces."""
    return all(any(coincide(piece, other, tolerance) for other in b) for piece in a)


def miscovered(ground: BaseGeometry, pieces: Sequence[Points]) -> float:
    """The misfit: (area uncovered + area outside + overlap) / the area of `ground`."""
    cover, overlap, grid = cover_of(pieces)
    return (cover.symmetric_difference(ground, grid_size=grid).area + overlap) / ground.area


class Cover(NamedTuple):
    shape: BaseGeometry
    overlap: float
    """The area that is covered more than once."""
    grid: float
    """The precision of `shape`. With none, edges that nearly coincide can lose a whole piece."""


def cover_of(pieces: Sequence[Points]) -> Cover:
    """The area that pieces cover, whether or not they overlap."""
    return _cover(tuple(tuple(map(tuple, piece)) for piece in pieces))


@lru_cache(maxsize=4)  # a fit is measured, and then checked for overlap
def _cover(pieces: tuple[Points, ...]) -> Cover:
    owners = [index for index, piece in enumerate(pieces) for _ in piece]
    polygons = shapely.polygons(shapely.linearrings(list(itertools.chain(*pieces)), indices=owners))
    total = float(shapely.area(polygons).sum())
    grid = 1e-8 * math.sqrt(total)
    shape = shapely.union_all(polygons, grid_size=grid)
    return Cover(shape, max(0.0, total - shape.area), grid)

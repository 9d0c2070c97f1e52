"""Convert rings of points, as people give them, to the area that they enclose, and back."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

import numpy as np
import shapely
from shapely import LinearRing, MultiPolygon, Polygon
from shapely.errors import GEOSException
from shapely.geometry.base import BaseGeometry

from tangram_tools.errors import TangramError
from tangram_tools.geometry.plane import (
    Point,
    Ring,
    cross,
    distance_to_segment,
    sides,
    signed_area,
    xy,
)
from tangram_tools.messages import msg

MAX_POINTS = 20_000
"""The most points in an outline. An exact classic figure has up to 23; a traced one, hundreds."""
MAX_RINGS = 500
MAX_COORDINATE = 1e15
GRAZE = 0.004
"""A ring may cross itself by this share of its size: that is a touch, typed with few decimals."""
HOLE_SHARE = 0.98
"""A ring with this share of its area inside the others is a hole in them."""
_CROSSING_BATCH = 16


def check_size(points: int) -> None:
    if points > MAX_POINTS:
        raise TangramError(
            msg("the outline is over the limit of {most:,} points", most=MAX_POINTS),
            msg("Simplify it: a figure needs its corners only."),
        )


def check_ring_count(rings: int) -> None:
    if rings > MAX_RINGS:
        raise TangramError(
            msg("the outline has over {most} parts and holes", most=MAX_RINGS),
            msg("Keep the parts and holes of one figure only."),
        )


def check_points(points: Sequence[Point]) -> None:
    check_size(len(points))
    for number, point in enumerate(points, 1):
        # NaN fails both comparisons.
        if not (abs(point.real) <= MAX_COORDINATE and abs(point.imag) <= MAX_COORDINATE):
            raise TangramError(
                msg(
                    "point {number} is {point}",
                    number=number,
                    point=_as_text(point),
                ),
                msg("Give finite numbers, up to {most:g}.", most=MAX_COORDINATE),
            )


def points_of(pairs: Iterable[Sequence[float]]) -> list[Point]:
    """Convert a caller's (x, y) pairs to points, or raise a `TangramError`."""
    try:
        return [complex(x, y) for x, y in pairs]
    except (TypeError, ValueError, OverflowError):
        raise TangramError(
            msg("a point is not a pair of numbers"), msg("Give [(x, y), ...].")
        ) from None


def enclosed(rings: Sequence[Sequence[Point]]) -> BaseGeometry:
    """The area within rings of either winding, open or closed. A ring inside another is a hole."""
    check_ring_count(len(rings))
    check_points([point for ring in rings for point in ring])
    areas = sorted(map(_within, rings), key=lambda area: -area.area)
    ground = areas[0] if areas else Polygon()
    for area in areas[1:]:
        is_hole = HOLE_SHARE * area.area <= ground.intersection(area).area
        ground = ground.difference(area) if is_hole else ground.union(area)
    return ground


def joined(parts: Sequence[BaseGeometry]) -> BaseGeometry:
    """The union of a figure's parts. Raises an error if they have too many points."""
    check_size(int(shapely.get_num_coordinates(parts).sum()) if parts else 0)
    return parts[0] if len(parts) == 1 else shapely.union_all(parts)


def _within(ring: Sequence[Point]) -> BaseGeometry:
    """The area within one ring, which may touch itself but not cross itself."""
    if len(set(ring)) < 3:
        raise TangramError(
            msg("a ring has only {points} different points", points=len(set(ring))),
            msg("Give three or more."),
        )
    polygon = Polygon([xy(point) for point in ring])
    if polygon.is_valid:
        return polygon
    _refuse_crossing(ring)
    return shapely.union_all(polygons_of(shapely.make_valid(polygon)))


def _refuse_crossing(ring: Sequence[Point]) -> None:
    edges = list(sides(ring))
    lines = np.asarray(shapely.linestrings([[xy(a), xy(b)] for a, b in edges]))
    tree = shapely.STRtree(lines)
    graze = GRAZE * max(abs(point - ring[0]) for point in ring)
    crossings = 0
    # Query in batches: a scribble's crossings grow with the square of its number of points.
    for first in range(0, len(edges), _CROSSING_BATCH):
        pairs = tree.query(lines[first : first + _CROSSING_BATCH], predicate="crosses")
        for i, j in sorted((first + i, j) for i, j in pairs.T.tolist()):
            (a, b), (c, d) = edges[i], edges[j]
            ends = ((a, c, d), (b, c, d), (c, a, b), (d, a, b))
            crossings += 1
            if crossings > MAX_RINGS or min(distance_to_segment(*end) for end in ends) > graze:
                at = a + (b - a) * cross(c - a, d - c) / (cross(b - a, d - c) or 1)
                raise TangramError(
                    msg(
                        "the outline crosses itself near {point}",
                        point=_as_text(at, digits=4),
                    ),
                    msg(
                        "Check the order of points {first} and {second}.",
                        first=(i + 1) % len(ring) + 1,
                        second=j + 1,
                    ),
                )


def polygons_of(shape: BaseGeometry) -> list[Polygon]:
    """The polygons in any geometry, without its stray lines and points."""
    if isinstance(shape, Polygon):
        return [] if shape.is_empty else [shape]
    return [polygon for part in getattr(shape, "geoms", ()) for polygon in polygons_of(part)]


def without_holes(shape: BaseGeometry) -> BaseGeometry:
    return shapely.union_all([Polygon(part.exterior) for part in polygons_of(shape)])


def corner_count(shape: BaseGeometry) -> int:
    parts = polygons_of(shape)
    rings = len(parts) + shapely.get_num_interior_rings(parts).sum()
    return int(shapely.get_num_coordinates(parts).sum() - rings)  # each ring repeats its start


def repaired(shape: BaseGeometry) -> MultiPolygon:
    """Any geometry as a valid multipolygon, even if its rings cross."""
    if not shape.is_valid:
        shape = shapely.make_valid(shape, method="structure", keep_collapsed=False)
    return MultiPolygon(polygons_of(shape))


def rings_of(shape: BaseGeometry) -> list[Ring]:
    """Each part's outer ring and then its holes, with the inside on the left and no empty sides."""

    def points(ring: LinearRing, anticlockwise: bool) -> Ring:
        path = tuple(complex(x, y) for x, y in shapely.get_coordinates(ring).tolist())
        path = path if ring.is_ccw == anticlockwise else path[::-1]
        return tuple(a for a, b in itertools.pairwise(path) if a != b) or path[:1]

    return [
        points(ring, anticlockwise=index == 0)
        for part in polygons_of(shape)
        for index, ring in enumerate((part.exterior, *part.interiors))
    ]


def ground_of(rings: Iterable[Ring]) -> MultiPolygon:
    """The reverse of `rings_of`: anticlockwise rings are parts, and clockwise ones are holes."""
    shells: list[BaseGeometry] = []
    holes: list[BaseGeometry] = []
    for ring in filter(lambda ring: len(ring) >= 3, rings):
        polygon = Polygon([xy(point) for point in ring])
        (shells if signed_area(ring) > 0 else holes).append(repaired(polygon))
    return repaired(shapely.union_all(shells).difference(shapely.union_all(holes)))


def left_to_right(rings: Iterable[Ring]) -> list[Ring]:
    """Sort the rings and start each at its leftmost corner, so that input order does not matter."""

    def place(point: Point) -> tuple[float, float]:
        return round(point.real, 4), round(point.imag, 4)

    def from_leftmost(ring: Ring) -> Ring:
        first = ring.index(min(ring, key=place))
        return ring[first:] + ring[:first]

    return sorted(map(from_leftmost, rings), key=lambda ring: list(map(place, ring)))


def _as_text(point: Point, digits: int = 6) -> str:
    return f"({point.real:.{digits}g}, {point.imag:.{digits}g})"


@contextmanager
def untangled() -> Iterator[None]:
    """Turn a failure inside shapely into an error that a user can act on."""
    try:
        yield
    except GEOSException:
        raise TangramError(
            msg("its shapes are too tangled to work out"),
            msg("Simplify them, or save a picture of them."),
        ) from None

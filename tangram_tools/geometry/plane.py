"""Points and rings. A point is a complex number: adding moves it, and multiplying turns it."""

import cmath
import math
from collections.abc import Iterator, Sequence
from functools import cache

Point = complex
Ring = tuple[Point, ...]
"""The corners of a polygon, in order. The first is not repeated at the end."""

SQRT2 = math.sqrt(2)
EIGHTH = math.pi / 4
"""An eighth of a turn. Every angle of the classic pieces is a multiple of it."""


def heading(radians: float) -> Point:
    """The unit vector at this angle, anticlockwise from the x axis."""
    return cmath.rect(1, radians)


@cache
def compass(fold: int) -> tuple[Point, ...]:
    """`fold` unit vectors, evenly spaced anticlockwise from the x axis."""
    return tuple(heading(step * math.tau / fold) for step in range(fold))


COMPASS = compass(8)


def dot(a: Point, b: Point) -> float:
    return a.real * b.real + a.imag * b.imag


def cross(a: Point, b: Point) -> float:
    """The cross product, which is positive when `b` points to the left of `a`."""
    return a.real * b.imag - a.imag * b.real


def unit(vector: Point) -> Point:
    return vector / abs(vector)


def xy(point: Point) -> tuple[float, float]:
    return point.real, point.imag


def sides(ring: Sequence[Point]) -> Iterator[tuple[Point, Point]]:
    """The ring's sides, as (start, end) pairs."""
    return zip(ring, (*ring[1:], ring[0]), strict=True)


def bends(ring: Sequence[Point]) -> Iterator[tuple[Point, Point, Point]]:
    """Each corner of the ring with its neighbours, as (before, corner, after)."""
    return zip((ring[-1], *ring[:-1]), ring, (*ring[1:], ring[0]), strict=True)


def inner_angle(before: Point, corner: Point, after: Point) -> float:
    """The angle on the left of the path through three points, from 0 to 2π."""
    return cmath.phase((before - corner) * (after - corner).conjugate()) % math.tau


def signed_area(ring: Sequence[Point]) -> float:
    """The ring's area: positive if it runs anticlockwise, and negative if clockwise."""
    return sum(cross(a - ring[0], b - ring[0]) for a, b in sides(ring)) / 2


def mean(points: Sequence[Point]) -> Point:
    return sum(points) / len(points)


def distance_to_segment(point: Point, start: Point, end: Point) -> float:
    if start == end:
        return abs(point - start)
    share = min(1.0, max(0.0, ((point - start) / (end - start)).real))
    return abs(point - start - share * (end - start))


def meeting(start: Point, way: Point, other: Point, other_way: Point) -> Point:
    """Where two lines meet, each given by a point and a direction. They must not be parallel."""
    return start + way * (cross(other - start, other_way) / cross(way, other_way))


def inset(ring: Sequence[Point], depth: float) -> Ring:
    """An anticlockwise ring with each side moved inwards by `depth`."""
    corners = []
    for before, corner, after in bends(ring):
        back, ahead = unit(before - corner), unit(after - corner)
        corners.append(corner + (back + ahead) * depth / cross(ahead, back))
    return tuple(corners)


class Welder:
    """Merges nearby points: each is replaced by the first point seen within `reach` of it."""

    def __init__(self, reach: float) -> None:
        self.reach = reach
        self.points: list[Point] = []

    def welded(self, corner: Point) -> Point:
        for point in self.points:
            if abs(point - corner) <= self.reach:
                return point
        self.points.append(corner)
        return corner

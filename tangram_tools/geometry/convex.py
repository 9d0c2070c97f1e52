"""Split concave rings into convex parts, for tests that work only on convex shapes."""

import itertools
from functools import lru_cache

import shapely

from tangram_tools.geometry.arcs import true_corners
from tangram_tools.geometry.plane import Point, Ring, bends, cross, sides, xy
from tangram_tools.geometry.rings import rings_of

_STRAIGHT = 1e-9
"""Three corners are in a line if their cross product, in square units, is below this."""


def is_convex(ring: Ring) -> bool:
    """Whether a ring is convex. It must run anticlockwise."""
    return len(ring) == 3 or all(cross(b - a, c - b) > -_STRAIGHT for a, b, c in bends(ring))


@lru_cache(maxsize=4096)
def convex_parts(ring: Ring) -> tuple[Ring, ...]:
    """A few convex rings that tile this one: triangles, merged for as long as they stay convex."""
    if is_convex(ring):
        return (ring,)
    parts = rings_of(shapely.constrained_delaunay_triangles(shapely.Polygon(map(xy, ring))))
    while merge := _convex_merge(parts):
        a, b, whole = merge
        parts = [part for part in parts if part not in (a, b)] + [whole]
    return tuple(
        tuple(b for a, b, c in bends(part) if cross(b - a, c - b) > _STRAIGHT) or part
        for part in parts
    )


def _convex_merge(parts: list[Ring]) -> tuple[Ring, Ring, Ring] | None:
    def onward(ring: Ring, start: Point) -> Ring:
        index = ring.index(start)
        return (ring[index:] + ring[:index])[:-1]

    for a, b in itertools.combinations(parts, 2):
        for start, end in sides(a):
            if (end, start) in sides(b) and is_convex(whole := onward(a, end) + onward(b, start)):
                return a, b, whole
    return None


def inner_point(ring: Ring) -> Point:
    """A point well inside a ring, such as for a label."""
    if is_convex(ring) and true_corners(ring) == ring:
        return sum(ring) / len(ring)
    return complex(*shapely.maximum_inscribed_circle(shapely.Polygon(map(xy, ring))).coords[0])

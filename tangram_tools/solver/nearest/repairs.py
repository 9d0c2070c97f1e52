"""Guesses at what a damaged outline was, for the exhaustive search to try.

The loose search is weakest on compact figures, where wrong pieces sit as snugly as right ones.
Those have long sides, so a bump or a chip stands out and can be undone.
"""

import itertools
from collections.abc import Iterator
from contextlib import suppress

import shapely
from shapely import Polygon
from shapely.errors import GEOSException
from shapely.geometry.base import BaseGeometry

from tangram_tools.geometry.plane import Point, Ring, cross, meeting, unit, xy
from tangram_tools.geometry.rings import repaired, rings_of
from tangram_tools.solver.nearest.landmarks import mended, trimmed

_SMOOTHING = 0.02
"""Units of wobble that do not make a corner."""
_MAX_EDGES = 60
"""A more ragged outline has too many runs to try."""
_MAX_RUN = 5
"""Edges in one bump or chip."""
_IN_LINE = 0.05
"""The sine of the angle, and the units of offset, within which two edges are one side."""


def repairs(shape: BaseGeometry, most: float) -> Iterator[BaseGeometry]:
    """Shapes that differ from this one by at most `most` square units, the least changed first."""
    rings = rings_of(shapely.simplify(shape, _SMOOTHING))
    whole = mended(shape)
    guesses = [rings_of(guess) for guess in (whole, trimmed(shape), trimmed(whole))]
    if sum(map(len, rings)) <= _MAX_EDGES:
        guesses += [
            [*rings[:index], other, *rings[index + 1 :]]
            for index, ring in enumerate(rings)
            for other in _without_a_run(ring)
        ]
    by_change = {}
    for guess in guesses:
        with suppress(GEOSException):  # a guess too tangled to measure is no loss
            ground = _ground(guess)
            by_change[round(ground.symmetric_difference(shape).area, 4)] = ground
    return (by_change[change] for change in sorted(by_change) if 0 < change <= most)


def _without_a_run(ring: Ring) -> Iterator[Ring]:
    """The ring with a few edges cut out, and the edges on either side drawn on until they meet."""
    yield ()  # a stray part, or a stray hole
    for start, run in itertools.product(range(len(ring)), range(1, _MAX_RUN + 1)):
        if run + 3 <= len(ring):
            a, b, *rest = ring[start:] + ring[:start]
            c, *after = rest[run - 1 :]
            for joint in _joint(a, b, c, after[0]):
                yield (a, *joint, *after)


def _joint(a: Point, b: Point, c: Point, d: Point) -> Iterator[Ring]:
    """What lies between a and d once the lines ab and cd are joined, if they can be."""
    arriving, leaving = unit(b - a), unit(d - c)
    if abs(cross(arriving, leaving)) > _IN_LINE:
        yield (meeting(b, arriving, c, leaving),)
    elif abs(cross(arriving, c - b)) <= _IN_LINE:
        yield (b, c)


def _ground(rings: list[Ring]) -> BaseGeometry:
    shells: list[BaseGeometry] = []
    holes: list[BaseGeometry] = []
    for ring in filter(lambda ring: len(ring) >= 3, rings):
        polygon = Polygon([xy(point) for point in ring])
        (shells if polygon.exterior.is_ccw else holes).append(repaired(polygon))
    return shapely.union_all(shells).difference(shapely.union_all(holes))

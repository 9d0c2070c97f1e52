"""The directions in which pieces can lie.

A grid is `fold` evenly spaced directions: eight, for the classic pieces. Pieces that share an edge
lie on the same grid, and each group of such pieces has an edge on the outline. So an outline's
edges reveal every grid that a solution can use.
"""

import cmath
import math
from collections.abc import Iterable
from typing import NamedTuple

from tangram_tools.geometry.plane import Point, compass, heading, unit


class DirectionGrid(NamedTuple):
    direction: Point
    """The grid's direction that is nearest to the x axis."""
    length: float
    """The total length of the edges that follow the grid."""


def grids_of(
    edges: Iterable[tuple[Point, Point]], slack: float, fold: int = 8
) -> list[DirectionGrid]:
    """The grids that the edges follow, most used first.

    An edge joins a grid if turning it there moves its end by at most `slack`.
    """
    # Raised to the power `fold`, all the directions of one grid give the same number.
    sums: list[Point] = []
    lengths: list[float] = []
    for vector in sorted((end - start for start, end in edges), key=abs, reverse=True):
        length, power = abs(vector), unit(vector) ** fold
        strays = [abs(cmath.phase(power * total.conjugate())) / fold * length for total in sums]
        if strays and min(strays) <= slack:
            index = strays.index(min(strays))
            sums[index] += power * length**2
            lengths[index] += length
        else:
            sums.append(power * length**2)
            lengths.append(length)
    grids = (
        DirectionGrid(heading(cmath.phase(total) / fold), length)
        for total, length in zip(sums, lengths, strict=True)
    )
    return sorted(grids, key=lambda grid: -grid.length)


def snapped(vector: Point, grid: Point, fold: int = 8) -> Point:
    """The direction of a grid that is nearest to a vector's."""
    return grid * compass(fold)[round(cmath.phase(vector / grid) * fold / math.tau) % fold]


def stray(vector: Point, grid: Point, fold: int = 8) -> float:
    """The angle, in radians, between a vector and the nearest direction of a grid."""
    return abs(math.remainder(cmath.phase(vector / grid), math.tau / fold))


def nearest_direction(vector: Point, grids: list[DirectionGrid], fold: int) -> Point:
    """The direction, of any of the grids, that is nearest to a vector's."""
    if len(grids) > 1:
        grids = [min(grids, key=lambda grid: stray(vector, grid.direction, fold))]
    return snapped(vector, grids[0].direction, fold)

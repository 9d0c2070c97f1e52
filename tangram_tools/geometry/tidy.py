"""An outline's edges without the detail that is finer than a search's slack."""

import shapely

from tangram_tools.geometry.grids import grids_of, nearest_direction
from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.plane import Point, Welder, cross, sides
from tangram_tools.geometry.rings import rings_of

Edge = tuple[Point, Point, Point]
"""Start, end and direction. Edges that meet share exactly the same point."""

MAX_EDGES = 46
"""Edges of an exact figure, at most: the pieces have 23 sides, and each corner may split one."""


def tidy_edges(outline: Outline, slack: float) -> list[Edge]:
    """The edges, with close corners made one and directions taken from the outline's grids.

    There are none if more remain than seven pieces could have.
    """
    rings = list(outline.rings)
    if sum(map(len, rings)) > MAX_EDGES / 2:
        rings = rings_of(shapely.simplify(outline.shape, slack, preserve_topology=False))
    if sum(map(len, rings)) > 2 * MAX_EDGES:
        return []
    welder = Welder(2 * slack)
    edges = [
        (start, end)
        for ring in rings
        for start, end in sides(_straightened(list(map(welder.welded, ring)), slack))
        if start != end
    ]
    grids = grids_of(edges, welder.reach)
    return [(start, end, nearest_direction(end - start, grids)) for start, end in edges]


def _straightened(ring: list[Point], slack: float) -> list[Point]:
    """Without the corners that hardly bend, and without hairline spikes and cracks."""
    index = calm = 0
    while calm < len(ring) and len(ring) > 2:
        index %= len(ring)
        before, corner, after = ring[index - 2], ring[index - 1], ring[index]
        longest = max(abs(after - before), abs(corner - before), abs(corner - after))
        if abs(cross(corner - before, after - before)) <= slack * longest:
            del ring[index - 1]
            index, calm = index - 1, 0
        else:
            index, calm = index + 1, calm + 1
    return ring if len(ring) > 2 else ring[:1]

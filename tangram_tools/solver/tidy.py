"""An outline's edges without the detail that is finer than a search's slack."""

from dataclasses import replace

import shapely
from shapely.geometry.base import BaseGeometry

from tangram_tools.geometry.grids import grids_of, nearest_direction
from tangram_tools.geometry.outline import WELD, Outline
from tangram_tools.geometry.plane import Point, Welder, cross, sides
from tangram_tools.geometry.rings import repaired, rings_of
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.solver.search import Search

Edge = tuple[Point, Point, Point]
"""Start, end and direction. Edges that meet share exactly the same point."""


_MAX_POINTS = 600


def most_edges(piece_set: PieceSet) -> int:
    """The most edges that an exact figure can have: each piece's sides, each split by a corner."""
    return 2 * piece_set.corner_count


def smoothed(outline: Outline, search: Search) -> Outline:
    """The outline, or a smoother one if it has so many points that one step could take seconds."""
    shape: BaseGeometry = outline.shape
    depth = WELD
    while shapely.get_num_coordinates(shape) > _MAX_POINTS:
        search.seconds_left()
        shape, depth = shapely.simplify(shape, depth, preserve_topology=False), 3 * depth
    if shape is outline.shape:
        return outline
    return replace(outline, shape=repaired(shape if shape.area else outline.shape.envelope))


def tidy_edges(outline: Outline, slack: float, piece_set: PieceSet) -> list[Edge]:
    """The outline's edges, with close corners merged and directions snapped to its grids.

    Empty if the simplified outline still has far more edges than the pieces could make.
    """
    rings = list(outline.rings)
    if sum(map(len, rings)) > piece_set.corner_count:
        rings = rings_of(shapely.simplify(outline.shape, slack, preserve_topology=False))
    if sum(map(len, rings)) > 2 * most_edges(piece_set):
        return []
    welder = Welder(2 * slack)
    edges = [
        (start, end)
        for ring in rings
        for start, end in sides(_straightened(list(map(welder.welded, ring)), slack))
        if start != end
    ]
    fold = piece_set.fold or 2  # without a grid, only parallel edges can correct each other
    grids = grids_of(edges, welder.reach if piece_set.fold else slack / 4, fold)
    return [(start, end, nearest_direction(end - start, grids, fold)) for start, end in edges]


def _straightened(ring: list[Point], slack: float) -> list[Point]:
    """The ring without corners that hardly bend, and without hairline spikes and cracks."""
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

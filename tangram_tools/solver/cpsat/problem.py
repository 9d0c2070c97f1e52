"""What the model needs to know about an outline. Nothing here knows of CP-SAT."""

import cmath
import math
from dataclasses import dataclass

import shapely
from shapely import Polygon

from tangram_tools.geometry.grids import grids_of
from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import Placement
from tangram_tools.geometry.plane import COMPASS, EIGHTH, Point, Ring, inset, sides, unit, xy
from tangram_tools.geometry.rings import rings_of
from tangram_tools.geometry.tidy import Edge, tidy_edges
from tangram_tools.pieces.classic import CLASSIC
from tangram_tools.solver.search import Search

_SAME_DIRECTION = 1e-6


@dataclass(frozen=True)
class Seat:
    """A pose in one place, wholly inside the outline."""

    pose: int
    """An index into `Problem.poses`."""
    centre: Point


@dataclass(frozen=True)
class Problem:
    slack: float
    size: Point
    """The width and height of the outline."""
    edges: list[Edge]
    axes: list[Point]
    """Four directions of each grid. Any two things that are apart are apart along one of them."""
    poses: list[Placement]
    triangles: list[Ring]
    """The outline, cut into triangles."""
    corners: list[list[Seat]]
    """For each convex corner, the seats that lie flush with the edge that leaves it."""


def problem_of(outline: Outline, search: Search) -> Problem | None:
    """None if the outline has more edges, or more grids, than seven pieces could give it."""
    edges = tidy_edges(outline, search.slack)
    directions = [(0j, direction) for _, _, direction in edges]
    grids = [grid.direction for grid in grids_of(directions, _SAME_DIRECTION)]
    if not 0 < len(grids) <= len(CLASSIC.box):
        return None
    all_poses = [
        p
        for kind in CLASSIC.kinds
        for grid in grids
        for p in CLASSIC.poses(kind, grid, search.flip)
    ]
    smooth = shapely.simplify(outline.shape, search.slack)
    return Problem(
        search.slack,
        complex(*outline.shape.bounds[2:]),
        edges,
        [grid * direction for grid in grids for direction in COMPASS[:4]],
        all_poses,
        rings_of(shapely.constrained_delaunay_triangles(smooth)),
        _seats_by_corner(outline, edges, all_poses, search.slack),
    )


def _seats_by_corner(
    outline: Outline, edges: list[Edge], all_poses: list[Placement], slack: float
) -> list[list[Seat]]:
    shapely.prepare(outline.shape)
    cores = [inset(pose.corners, 2 * slack) for pose in all_poses]
    known: list[Seat] = []

    def shared(seat: Seat) -> Seat:
        """One seat may fill several corners."""
        for other in known:
            if other.pose == seat.pose and abs(other.centre - seat.centre) <= 2 * slack:
                return other
        known.append(seat)
        return seat

    def is_inside(seat: Seat) -> bool:
        return outline.shape.contains(Polygon([xy(seat.centre + p) for p in cores[seat.pose]]))

    flush = [
        (index, start, unit(end - start))
        for index, pose in enumerate(all_poses)
        for start, end in sides(pose.corners)
    ]
    corners: list[list[Seat]] = []
    for point, _, direction in edges:
        openings = (cmath.phase(-other / direction) for _, end, other in edges if end == point)
        angle = min((a for a in openings if 2 * slack < a < math.pi - 2 * slack), default=None)
        if angle is not None and abs(math.remainder(angle, EIGHTH)) > 4 * slack:
            corners.append([])  # the pieces' corners cannot add up to it
        elif angle is not None:
            seats = (
                Seat(index, point - start)
                for index, start, along in flush
                if abs(along - direction) <= 10 * _SAME_DIRECTION
            )
            corners.append([shared(seat) for seat in seats if is_inside(seat)])
    return corners

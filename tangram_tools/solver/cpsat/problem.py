"""What the model needs to know about an outline. Nothing here knows of CP-SAT."""

import cmath
import itertools
import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import shapely
from shapely import Polygon

from tangram_tools.geometry.convex import inner_point, is_convex
from tangram_tools.geometry.grids import grids_of
from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import Placement
from tangram_tools.geometry.plane import Point, Ring, compass, inset, sides, unit, xy
from tangram_tools.geometry.rings import rings_of
from tangram_tools.pieces.kinds import SAME_SHAPE, Kind
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.solver.search import Search
from tangram_tools.solver.tidy import Edge, tidy_edges

_SAME_DIRECTION = 1e-6


class SlicedPose(NamedTuple):
    """A piece in one orientation, placed so that the origin is well inside it."""

    piece: Placement
    parts: tuple[Ring, ...]
    """The piece cut into convex parts, with all their sides on its grid."""


@dataclass(frozen=True)
class Seat:
    """A pose in one place, wholly inside the outline."""

    pose: int
    """An index into `Problem.poses`."""
    centre: Point


@dataclass(frozen=True)
class Problem:
    piece_set: PieceSet
    slack: float
    size: Point
    """The width and height of the outline."""
    edges: list[Edge]
    axes: list[Point]
    """The normals of each grid's directions. Any two disjoint convex parts are apart along one."""
    poses: list[SlicedPose]
    triangles: list[Ring]
    """The outline, cut into triangles."""
    corners: list[list[Seat]]
    """For each convex corner, the seats that lie flush with the edge that leaves it."""


def problem_of(outline: Outline, search: Search) -> Problem | None:
    """The model's input; None if the outline has more edges or grids than the pieces could make."""
    pieces, fold = search.piece_set, search.piece_set.fold
    edges = tidy_edges(outline, search.slack, pieces)
    directions = [(0j, direction) for _, _, direction in edges]
    grids = [grid.direction for grid in grids_of(directions, _SAME_DIRECTION, fold)]
    if not 0 < len(grids) <= pieces.count:
        return None
    poses = [
        _pose(piece, kind)
        for kind in pieces.kinds
        for grid in grids
        for piece in pieces.poses(kind, grid, search.flip)
    ]
    smooth = shapely.simplify(outline.shape, search.slack)
    return Problem(
        pieces,
        search.slack,
        complex(*outline.shape.bounds[2:]),
        edges,
        [1j * grid * direction for grid in grids for direction in compass(fold)[: fold // 2]],
        poses,
        rings_of(shapely.constrained_delaunay_triangles(smooth)),
        _seats_by_corner(outline, edges, [pose.piece for pose in poses], search),
    )


def _pose(piece: Placement, kind: Kind) -> SlicedPose:
    if is_convex(piece.corners):
        return SlicedPose(piece, (piece.corners,))
    piece = piece.moved(shift=-inner_point(piece.corners))
    return SlicedPose(piece, kind.carried(_slices(kind.faces[0]), piece))


@lru_cache(maxsize=64)
def _slices(face: Ring) -> list[Ring]:
    """Cut a face into convex slices, parallel to AB at each corner, to stay on the grid."""
    polygon = Polygon(map(xy, face))
    left, _, right, _ = polygon.bounds
    bands = itertools.pairwise(sorted({round(corner.imag, 3) for corner in face}))
    slices = (polygon & shapely.box(left - 1, low, right + 1, high) for low, high in bands)
    return [
        ring for each in slices for ring in rings_of(each.buffer(-SAME_SHAPE, join_style="mitre"))
    ]


def _seats_by_corner(
    outline: Outline, edges: list[Edge], poses: list[Placement], search: Search
) -> list[list[Seat]]:
    shapely.prepare(outline.shape)
    slack, step = search.slack, math.tau / search.piece_set.fold
    cores = [inset(pose.corners, 2 * slack) for pose in poses]
    known: list[Seat] = []

    def shared(seat: Seat) -> Seat:
        """Reuse an equal seat if one is known, as one seat may fill several corners."""
        for other in known:
            if other.pose == seat.pose and abs(other.centre - seat.centre) <= 2 * slack:
                return other
        known.append(seat)
        return seat

    def is_inside(seat: Seat) -> bool:
        return outline.shape.contains(Polygon([xy(seat.centre + p) for p in cores[seat.pose]]))

    flush = [
        (index, start, unit(end - start))
        for index, pose in enumerate(poses)
        for start, end in sides(pose.corners)
    ]
    corners: list[list[Seat]] = []
    for point, _, direction in edges:
        openings = (cmath.phase(-other / direction) for _, end, other in edges if end == point)
        angle = min((a for a in openings if 2 * slack < a < math.pi - 2 * slack), default=None)
        if angle is not None and abs(math.remainder(angle, step)) > 4 * slack:
            # No corners of pieces add up to this angle.
            corners.append([])
        elif angle is not None:
            seats = (
                Seat(index, point - start)
                for index, start, along in flush
                if abs(along - direction) <= slack
            )
            corners.append([shared(seat) for seat in seats if is_inside(seat)])
    return corners

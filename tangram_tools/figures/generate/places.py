"""Where a piece can go against those already laid. All places are tested and weighed at once."""

import math
import random
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tangram_tools.figures.generate.looks import WIDEST
from tangram_tools.geometry.arcs import straight_sides
from tangram_tools.geometry.convex import convex_parts
from tangram_tools.geometry.placement import Placement, coincide
from tangram_tools.geometry.plane import sides, unit
from tangram_tools.pieces.kinds import SAME_SHAPE, Kind
from tangram_tools.pieces.lattice import Lattice, lattice_of
from tangram_tools.pieces.piece_set import PieceSet

Points = NDArray[np.complex128]

TOUCH = 1e-6
_MATCHED_CORNER = 1.6
"""The bonus, in log-odds, for each corner that meets another: matched sides look deliberate."""
_LEAST_SHARE = 0.5
"""The least edge that a new piece must share, as a fraction of the set's shortest side."""
_OFFERED = 12
"""How many places `places` returns, at most."""


class Growth(NamedTuple):
    """How an arrangement grows."""

    snugness: float
    """The bonus, in log-odds, for each unit of edge that a piece shares with the others."""
    sprawl: float
    """The bonus, in log-odds, for each unit that a piece lies from the middle of the others."""
    hole: bool = False
    point_contact: bool = False


class _Anchored(NamedTuple):
    """A piece laid in several ways, each with a corner at the origin."""

    pieces: list[Placement]
    corners: Points
    """Indexed by [way, corner]."""
    parts: Points
    """The corners of the piece's convex parts, indexed in the same way, one part after another."""
    sizes: tuple[int, ...]
    """How many corners each part has."""


def places(
    laid: Sequence[Placement],
    kind: Kind,
    pieces: PieceSet,
    growth: Growth,
    rng: random.Random,
    *,
    by_point: bool = False,
) -> list[Placement]:
    """A few free placements, corner on corner, in a random order weighted by `growth`."""
    edges = np.array([side for piece in laid for side in straight_sides(piece.corners)])
    points = np.array([corner for piece in laid for corner in piece.true_corners])
    if not len(edges):
        return []
    if by_point:
        starts, turns, shifts = _by_each_corner(kind, pieces), np.ones(len(points)), points
    else:
        starts, along = _by_each_side(kind), edges[:, 0] - edges[:, 1]
        turns, shifts = (
            np.tile(along / np.abs(along), 2),
            np.concatenate([edges[:, 1], edges[:, 0]]),
        )
    # The piece has no straight side to lay against another.
    if not starts.pieces:
        return []
    way, at = np.indices((len(starts.pieces), len(shifts))).reshape(2, -1)
    # Join the new side's start to the end of the side that it faces, or its end to that start.
    if not by_point:
        keep = (way % 2 == 0) == (at < len(edges))
        way, at = way[keep], at[keep]

    def placed_each_way(points: Points) -> Points:
        return np.asarray(points[way] * turns[at, None] + shifts[at, None])

    if (own := lattice_of(pieces)) and own.under(laid[0]).holds(points, TOUCH):
        cells, beside = map(placed_each_way, _cells_each_way(tuple(starts.pieces), own))
        is_free, shared = _contacts_on_cells(cells, beside, laid, own)
    else:
        is_free, shared = _contacts(placed_each_way(starts.parts), starts.sizes, laid)
    least = _LEAST_SHARE * min(1.0, pieces.lengths[0])
    allowed = is_free & (shared <= TOUCH if by_point else shared >= least)
    way, at, shared = way[allowed], at[allowed], shared[allowed]

    placed = placed_each_way(starts.corners)
    # Many places share their corners, so each different one is measured once.
    spots, spot = np.unique(placed.round(9), return_inverse=True)
    apart = np.abs(spots[:, None] - points)
    matched = (apart.min(axis=1) <= TOUCH)[spot].sum(axis=1)
    outward = np.abs(placed.mean(axis=1) - points.mean())
    log_odds = growth.snugness * shared + growth.sprawl * outward + _MATCHED_CORNER * matched
    # Sorting by log-odds plus Gumbel noise is a weighted draw without replacement.
    noise = -np.log(-np.log([rng.random() or 0.5 for _ in log_odds]))
    order = np.argsort(-log_odds - noise)
    order = order[apart.max(axis=1)[spot].max(axis=1)[order] <= WIDEST][:_OFFERED]
    return [Placement(kind.name, tuple(corners)) for corners in placed[order].tolist()]


def _contacts(
    parts: Points, sizes: tuple[int, ...], laid: Sequence[Placement]
) -> tuple[NDArray[np.bool_], NDArray[np.float64]]:
    """For each place, whether it overlaps no laid piece, and the length of edge that it shares."""
    rings = [part for piece in laid for part in convex_parts(piece.corners)]
    theirs = np.array([corner for ring in rings for corner in ring])
    their_firsts, their_nexts = _layout(tuple(map(len, rings)))
    firsts, nexts = _layout(sizes)
    their_sides, own_sides = theirs[their_nexts] - theirs, parts[:, nexts] - parts
    lengths = np.abs(their_sides)
    # Indexed by [place, own corner or side, their corner or side]. Each point is in the frame of a
    # side, which runs along the x axis with its piece above it.
    seen = (parts[:, :, None] - theirs) * (lengths / their_sides)
    facing = ((theirs - parts[:, :, None]) * (np.abs(own_sides) / own_sides)[:, :, None]).imag
    behind_theirs = np.maximum.reduceat(seen.imag, firsts, axis=1) <= TOUCH
    behind_own = np.maximum.reduceat(facing, their_firsts, axis=2) <= TOUCH
    parted = np.logical_or.reduceat(behind_theirs, their_firsts, axis=2)
    parted |= np.logical_or.reduceat(behind_own, firsts, axis=1)
    is_level = np.abs(seen.imag) <= TOUCH
    along = np.clip(seen.real, 0, lengths)
    shared = np.maximum(along - along[:, nexts], 0) * (is_level & is_level[:, nexts])
    return np.asarray(parted.all(axis=(1, 2))), shared.sum(axis=(1, 2))


def _contacts_on_cells(
    cells: Points, beside: Points, laid: Sequence[Placement], own: Lattice
) -> tuple[NDArray[np.bool_], NDArray[np.float64]]:
    """A much faster `_contacts` for pieces on a lattice.

    It looks up the cells that each placement covers (`cells`) and borders on (`beside`).
    """
    lattice = own.under(laid[0])
    taken = lattice.codes(np.concatenate([_cells_under(piece, own) for piece in laid]))
    is_free = ~np.isin(lattice.codes(cells), taken, kind="table").any(axis=1)
    shared = np.zeros(len(cells))
    shared[is_free] = np.isin(lattice.codes(beside[is_free]), taken, kind="table").sum(axis=1)
    return np.asarray(is_free), shared * abs(lattice.axis)


@lru_cache(maxsize=256)
def _cells_under(piece: Placement, own: Lattice) -> Points:
    """The centres of its cells, from those of the same shape at the origin, which are cached."""
    origin, turn = piece.corners[0], piece.direction
    level = piece.moved(1 / turn, -origin / turn).corners
    at_origin = Placement(piece.kind, tuple(np.round(level, 6).tolist()))
    return np.asarray(_cells_of(at_origin, own)[0] * turn + origin)


@lru_cache(maxsize=256)
def _cells_of(piece: Placement, own: Lattice) -> tuple[Points, Points]:
    """The centres of the lattice cells that a piece covers, and of those just outside its edge."""
    lattice = own.under(piece)
    side = abs(lattice.axis)
    across = 0.5 / math.tan(math.pi / (4 if lattice.fold == 4 else 3))
    beside = [
        start + side * unit(end - start) * complex(step + 0.5, -across)
        for start, end in sides(piece.corners)
        for step in range(round(abs(end - start) / side))
    ]
    return lattice.point(lattice.cells_in(piece.polygon) / 6), np.array(beside)


@lru_cache(maxsize=256)
def _cells_each_way(ways: tuple[Placement, ...], own: Lattice) -> tuple[Points, Points]:
    cells, beside = zip(*(_cells_of(way, own) for way in ways), strict=True)
    return np.array(cells), np.array(beside)


@lru_cache(maxsize=4096)
def _layout(sizes: tuple[int, ...]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """For rings stored in one array: each ring's first index, and the index of each next corner."""
    ends = np.cumsum(sizes)
    nexts = np.arange(1, ends[-1] + 1)
    nexts[ends - 1] = ends - sizes
    return ends - sizes, nexts


@lru_cache(maxsize=256)
def _by_each_side(kind: Kind) -> _Anchored:
    """Lay each distinct side of a piece on the x axis, twice: starting and ending at the origin."""
    ways: list[Placement] = []
    for face in kind.each_face_up():
        for start, end in straight_sides(face.corners):
            level = face.moved(shift=-start).moved(1 / unit(end - start))
            if not any(coincide(level, other, SAME_SHAPE) for other in ways[::2]):
                ways += [level, level.moved(shift=-abs(end - start))]
    return _starts(kind, ways)


@lru_cache(maxsize=256)
def _by_each_corner(kind: Kind, pieces: PieceSet) -> _Anchored:
    poses = pieces.poses(kind)
    return _starts(
        kind, [pose.moved(shift=-corner) for pose in poses for corner in pose.true_corners]
    )


def _starts(kind: Kind, ways: list[Placement]) -> _Anchored:
    front = convex_parts(kind.faces[0])
    parts = np.array([[c for part in kind.carried(front, way) for c in part] for way in ways])
    return _Anchored(ways, np.array([way.corners for way in ways]), parts, tuple(map(len, front)))

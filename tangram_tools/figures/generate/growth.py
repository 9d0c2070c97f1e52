"""Random arrangements, grown piece by piece against what is already there.

All pieces lie on one grid, so two are apart exactly when one of the eight directions says so. That
lets every candidate place for a piece be tested and weighed at once.
"""

import random
from collections.abc import Sequence
from functools import cache
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tangram_tools.figures.generate.looks import WIDEST
from tangram_tools.geometry.contacts import widest_gap
from tangram_tools.geometry.placement import TOTAL_AREA, Arrangement, Placement, coincide
from tangram_tools.geometry.plane import COMPASS, signed_area
from tangram_tools.pieces.classic import CLASSIC
from tangram_tools.pieces.piece_set import Kind

Symmetry = Literal["mirror", "turn"]

_TOUCH = 1e-6
_MATCHED_CORNER = 1.6
"""The pull, in log-odds, of a corner that meets another: whole sides together look deliberate."""
_INWARD = np.conj(COMPASS)
_HOLES = (CLASSIC.kind_named["small"], CLASSIC.kind_named["square"], CLASSIC.kind_named["medium"])


class Habit(NamedTuple):
    """How an arrangement grows."""

    snugness: float
    """The pull, in log-odds, of one unit of shared edge."""
    sprawl: float
    """The pull, in log-odds, of each unit that a piece lies from the middle of the others."""
    hole: bool = False
    point_contact: bool = False


class _Extents(NamedTuple):
    """Arrays indexed by [piece, direction]."""

    reach: NDArray[np.float64]
    low: NDArray[np.float64]
    high: NDArray[np.float64]
    """Where the side or corner that reaches furthest begins and ends, across the direction."""


def _extents(corners: NDArray[np.complex128]) -> _Extents:
    seen = corners[:, :, None] * _INWARD
    reach = seen.real.max(axis=1)
    furthest = seen.real >= reach[:, None] - _TOUCH
    low = np.where(furthest, seen.imag, np.inf).min(axis=1)
    return _Extents(reach, low, np.where(furthest, seen.imag, -np.inf).max(axis=1))


def _four_corners(pieces: Sequence[Placement]) -> NDArray[np.complex128]:
    return np.array([(piece.corners * 2)[:4] for piece in pieces])


@cache
def _by_each_corner(kind: Kind) -> tuple[list[Placement], NDArray[np.complex128], _Extents]:
    """Each pose, with each of its corners at the origin in turn."""
    pieces = [pose.moved(shift=-corner) for pose in CLASSIC.poses(kind) for corner in pose.corners]
    corners = _four_corners(pieces)
    return pieces, corners, _extents(corners)


def _candidates(
    laid: Sequence[Placement], kind: Kind, habit: Habit, by_point: bool, rng: random.Random
) -> list[Placement]:
    """Free places with a corner on a laid corner, in a random order that favours snug ones."""
    pieces, corners, own = _by_each_corner(kind)
    points = np.unique(np.round([corner for piece in laid for corner in piece.corners], 9))
    seen = (points[:, None] * _INWARD)[:, None, None]
    theirs = _Extents(*(np.roll(part, 4, axis=1) for part in _extents(_four_corners(laid))))
    # Indexed by [point, candidate, laid piece, direction].
    overlap = own.reach[:, None] + seen.real + theirs.reach
    is_free = (overlap.min(axis=3) <= _TOUCH).all(axis=2)
    at, which = np.nonzero(is_free)
    across = seen.imag[at, 0]
    ends = np.minimum(own.high[which, None] + across, -theirs.low)
    starts = np.maximum(own.low[which, None] + across, -theirs.high)
    shared = (np.maximum(ends - starts, 0) * (np.abs(overlap[is_free]) <= _TOUCH)).sum(axis=(1, 2))
    placed = corners[which, : len(kind.faces[0])] + points[at, None]
    matched = (np.abs(placed[:, :, None] - points) <= _TOUCH).sum(axis=(1, 2))
    outward = np.abs(placed.mean(axis=1) - points.mean())
    pulls = habit.snugness * shared + habit.sprawl * outward + _MATCHED_CORNER * matched
    # Sorting by pull plus Gumbel noise draws without replacement, in proportion to exp(pull).
    luck = np.random.default_rng(rng.getrandbits(32)).gumbel(size=len(pulls))
    allowed = shared <= _TOUCH if by_point else shared >= 0.5
    allowed &= np.abs(placed[:, :, None] - points).max(axis=(1, 2)) <= WIDEST
    order = np.argsort(-pulls - luck)
    return [
        pieces[which[index]].moved(shift=complex(points[at[index]]))
        for index in order[allowed[order]][:12]
    ]


def grown(habit: Habit, rng: random.Random) -> Arrangement:
    """The seven pieces, or nothing if one found no place."""
    # A hole is an eighth piece, which is laid first, hugged, and taken away at the end.
    kinds = [rng.choice(_HOLES)] * habit.hole + rng.sample(CLASSIC.box, len(CLASSIC.box))
    loose = rng.randrange(4, len(kinds)) if habit.point_contact else None
    laid = [rng.choice(CLASSIC.poses(kinds[0]))]
    for step, kind in enumerate(kinds[1:], 1):
        places = _candidates(laid, kind, habit, step == loose, rng)
        if habit.hole:
            places.sort(key=lambda piece: not _faces(piece, laid[0]))
        if not places:
            return ()
        laid.append(places[0])
    return tuple(laid[habit.hole :])


def _faces(piece: Placement, hole: Placement) -> bool:
    return sum(abs(a - b) <= _TOUCH for a in piece.corners for b in hole.corners) > 1


def grown_in_pairs(habit: Habit, symmetry: Symmetry, rng: random.Random) -> Arrangement:
    """Shapes of pieces, each with its image, that have the area of the set; or nothing.

    They are not the seven pieces, but they make an outline that the seven can often fill.
    """

    def with_image(piece: Placement) -> list[Placement]:
        image = piece.mirrored() if symmetry == "mirror" else piece.moved(-1)
        if coincide(piece, image):
            return [piece]
        return [piece, image] if widest_gap(piece.corners, image.corners)[0] >= -_TOUCH else []

    # Both large triangles must fit, so they are always among the shapes.
    large, others = CLASSIC.box[0], CLASSIC.box[2:]
    first = rng.choice(_HOLES if habit.hole else CLASSIC.box)
    seeds = [
        pose.moved(shift=-point)
        for pose in CLASSIC.poses(first)
        for point in (0j, pose.corners[0], (pose.corners[1] + pose.corners[2]) / 2)
    ]
    laid = next(filter(None, map(with_image, rng.sample(seeds, len(seeds)))), [])
    skipped = len(laid) * habit.hole
    for step in range(12 if laid else 0):
        # Rounded, or the last bit of a sum would decide a tie below, differently in each Python.
        left = round(TOTAL_AREA - sum(signed_area(piece.corners) for piece in laid[skipped:]), 3)
        if left < _TOUCH:
            return tuple(laid[skipped:])
        owed = large.copies - sum(piece.kind == large.name for piece in laid)
        kind = large if owed and (left < 2 * owed + 1 or rng.random() < 0.4) else rng.choice(others)
        room = left - (0 if kind == large else 2 * owed) + _TOUCH
        by_point = habit.point_contact and step == 2
        places = _candidates(laid, kind, habit, by_point, rng)
        pairs = (with_image(piece) for piece in places)
        laid += next((p for p in pairs if 0 < sum(signed_area(q.corners) for q in p) <= room), [])
    return ()

"""Nudge, turn and scale the pieces of a rough solution until they fit as well as they can.

The misfit is the area between edges that ought to meet. So points along each piece are matched with
the nearest edge that faces them, and the sum of those gaps is minimised by reweighted least
squares. To keep the pieces apart, each round also picks, for each pair, a side of one piece that
separates them, and forbids the other piece's corners to cross it.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray

from tangram_tools.geometry.convex import convex_parts
from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import Arrangement, Placement
from tangram_tools.geometry.plane import sides
from tangram_tools.geometry.rings import rings_of

Points = NDArray[np.complex128]
Indexes = NDArray[np.int64]
Floats = NDArray[np.float64]

_SPACING = 0.2
"""The distance, in units, between the sample points along a side."""
_REACH = 0.3
"""A point is matched only with an edge within this many units."""
_FACING = 0.75
"""The cosine of the widest angle at which two edges still face each other."""
FULLY = (0.05, 0.03, 0.02, 0.01, 0.005, 0.003, 0.001, 0.001, 0.0003, 0.0001, 0.00003)
"""The rounds of a full polish. Each is a gap, in units, below which errors are squared; larger ones
count linearly. The gap shrinks towards zero, so the last rounds minimise plain area."""
QUICKLY, LIGHTLY = (0.05, 0.02, 0.005), (0.005, 0.001, 0.0001)
"""Shorter lists of rounds: for a first look at a loose layout, and for a fit that is close."""
BRIEFLY = LIGHTLY[:2]
"""The rounds for a traced outline, which is less accurate than a further round would be."""
_OFF_EDGE = 1e-3
_DAMPING = 0.5
_MAX_WALLS = 300
_NEAR = 0.2
"""Two pieces within this many units could run into each other in one round."""
_HARDNESS = 1e6
"""The penalty weight for a corner inside another piece. It keeps overlaps under 0.00001 units."""


def polished(
    outline: Outline, pieces: Arrangement, rounds: Sequence[float] = FULLY, *, apart: bool = False
) -> Arrangement:
    """The pieces, adjusted to lower the misfit. They may overlap, unless kept `apart`."""
    contacts = _Contacts(pieces) if apart else None
    walls = _walls(outline)
    owner = np.array([index for index, piece in enumerate(pieces) for _ in piece.corners])
    corners = np.array([corner for piece in pieces for corner in piece.corners])
    following = np.arange(1, len(owner) + 1)
    is_last = np.append(owner[1:] != owner[:-1], True)
    following[is_last] -= np.bincount(owner)
    lengths = np.abs(corners[following] - corners)
    counts = np.ceil(lengths / (_SPACING * (1 if rounds is FULLY else 2)) - 0.01).astype(int)
    side = np.repeat(np.arange(len(corners)), counts)
    share = (np.arange(len(side)) - (counts.cumsum() - counts)[side] + 0.5) / counts[side]
    # The outline's edges belong to one more body, which never moves.
    owners = np.concatenate([owner, np.full(len(walls), len(pieces))])
    centres = np.array([piece.centre for piece in pieces] + [0j])

    for softness in rounds:
        starts = np.concatenate([corners, walls[:, 1]])
        vectors = np.concatenate([corners[following], walls[:, 0]]) - starts
        points = starts[side] + share * vectors[side]
        match, gap = _nearest_facing(points, side, starts, vectors, owners)
        normal = 1j * vectors[side] / np.abs(vectors[side])
        mine, theirs = owner[side], owners[match]
        # A point that faces no edge, as on a tip that sticks out, is drawn towards bare ground.
        alone = np.abs(gap) >= _REACH
        is_bare = _depth(points[alone] - _OFF_EDGE * normal[alone], starts, vectors) < 0
        gap[alone], theirs[alone] = np.where(is_bare, _REACH, -_REACH), len(pieces)
        rates = _rates(points, normal, (mine, theirs), centres)
        # A gap between two pieces is seen from both, so each sees half.
        weight = np.where(theirs == len(pieces), 1, 0.5) * (lengths / counts)[side]
        weight /= np.maximum(np.abs(gap), softness)
        weighted = rates.T * weight
        stiffness, pull = weighted @ rates + _DAMPING * np.eye(len(weighted)), -weighted @ gap
        if contacts:
            step = _without_crossing(stiffness, pull, *contacts.near(corners, centres))
        else:
            step = np.linalg.solve(stiffness, pull)
        shift = step[0:-1:3] + 1j * step[1:-1:3]
        turn = np.exp(step[-1] + 1j * step[2:-1:3])
        corners = (corners - centres[owner]) * turn[owner] + (centres[:-1] + shift)[owner]
        centres[:-1] += shift
    return tuple(
        Placement(piece.kind, tuple(corners[owner == index].tolist()))
        for index, piece in enumerate(pieces)
    )


class _Contacts:
    """Finds where pieces are about to overlap, by the sides that separate their convex parts."""

    def __init__(self, pieces: Arrangement) -> None:
        parts, owners, offset = [], [], 0
        for index, piece in enumerate(pieces):
            for part in convex_parts(piece.corners):
                parts.append([offset + piece.corners.index(corner) for corner in part])
                owners.append(index)
            offset += len(piece.corners)
        most = max(map(len, parts))
        # Indexed by [part, side]. A part with fewer sides than the others repeats some.
        loops = np.array([(part * most)[: most + 1] for part in parts])
        self._starts, self._ends = loops[:, :-1], loops[:, 1:]
        self._is_repeat = np.arange(most) >= np.array([[len(part)] for part in parts])
        self._owner = np.array(owners)
        self._is_earlier = np.triu(np.ones((len(parts), len(parts)), bool))

    def near(self, corners: Points, centres: Points) -> tuple[Floats, Floats]:
        """The gap from each nearby corner to the side that it must not cross, and its `_rates`."""
        starts = corners[self._starts]
        inward = 1j * np.exp(1j * np.angle(corners[self._ends] - starts))
        # Indexed by [part, its side, other part, its corner].
        gaps = ((starts[:, :, None, None] - starts) / inward[:, :, None, None]).real
        clearance = gaps.min(axis=3)
        side, width = clearance.argmax(axis=1), clearance.max(axis=1)
        is_wider = (width > width.T) | ((width == width.T) & self._is_earlier)
        part, other = np.nonzero(is_wider & (width < _NEAR) & (self._owner != self._owner[:, None]))
        side = side[part, other]
        pair, corner = np.nonzero((gaps[part, side, other] < _NEAR) & ~self._is_repeat[other])
        part, side, other = part[pair], side[pair], other[pair]
        bodies = (self._owner[part], self._owner[other])
        rates = _rates(starts[other, corner], inward[part, side], bodies, centres)
        return gaps[part, side, other, corner], rates


def _without_crossing(stiffness: Floats, pull: Floats, gaps: Floats, rates: Floats) -> Floats:
    """The least-squares step that leaves no gap below zero, by Newton's method on a penalty."""

    def cost(step: Floats) -> float:
        crossed = np.minimum(gaps + rates @ step, 0)
        return float(step @ (stiffness @ step / 2 - pull) + _HARDNESS * crossed @ crossed / 2)

    step: Floats = np.zeros(len(pull))
    for _ in range(30):
        left = gaps + rates @ step
        is_crossed = left < 0
        held = _HARDNESS * rates.T * is_crossed
        aim: Floats = np.linalg.solve(stiffness + held @ rates, pull - held @ gaps).astype(float)
        change = rates @ (aim - step)
        if ((left + change < 0) == is_crossed).all():
            return aim
        # Stop just past the next corner that crosses, unless the full step costs less.
        closing = ~is_crossed & (change < 0)
        share = (-left[closing] / change[closing]).min(initial=1.0)
        step = min(aim, step + min(1.0, share + 1e-6) * (aim - step), key=cost)
    return step


@lru_cache(maxsize=4)
def _walls(outline: Outline) -> Points:
    """The outline's edges as (start, end) rows. A traced outline is smoothed to fewer."""
    edges, depth = outline.edges, 0.005
    while len(edges) > _MAX_WALLS and depth < 1:
        smooth = shapely.simplify(outline.shape, depth, preserve_topology=False)
        edges, depth = [side for ring in rings_of(smooth) for side in sides(ring)], depth * 2
    return np.array([edge for edge in edges if edge[0] != edge[1]], complex).reshape(-1, 2)


def _nearest_facing(
    points: Points, side: Indexes, starts: Points, vectors: Points, owners: Indexes
) -> tuple[Indexes, NDArray[np.float64]]:
    """For each point, the edge that it faces, and how far outside that edge it is."""
    lengths = np.abs(vectors)
    turns = lengths / vectors
    local = (points[:, None] - starts) * turns
    beyond = np.maximum(-local.real, local.real - lengths)
    facing = ((turns / turns[side, None]).real < -_FACING) & (owners != owners[side, None])
    distance = np.where(facing & (beyond < 0.01), np.abs(local.imag), 1.0)
    match = distance.argmin(axis=1)
    rows = np.arange(len(points))
    return match, np.copysign(distance[rows, match], -local.imag[rows, match])


def _depth(points: Points, starts: Points, vectors: Points) -> NDArray[np.int64]:
    """For each point, the number of pieces on it, minus 1 if it is inside the outline."""
    from_start = points[:, None] - starts
    turns = np.angle((from_start - vectors) * from_start.conj()).sum(axis=1)
    return np.asarray(np.round(turns / (2 * np.pi)), np.int64)


def _rates(
    points: Points, normal: Points, bodies: tuple[Indexes, Indexes], centres: Points
) -> NDArray[np.float64]:
    """How fast the gap between two bodies opens as each piece shifts or turns, and as all grow."""
    rates, rows = np.zeros((len(points), len(centres), 3)), np.arange(len(points))
    growth = np.zeros(len(points))
    for body, way in zip(bodies, (normal, -normal), strict=True):
        lever = (points - centres[body]) * way.conj()
        rates[rows, body] += np.array([way.real, way.imag, -lever.imag]).T
        growth += lever.real * (body < len(centres) - 1)
    # The common scale takes the outline's column, as the outline never moves.
    rates[:, -1, 0] = growth
    return rates.reshape(len(points), -1)[:, :-2]

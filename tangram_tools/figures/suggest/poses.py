"""The poses (rotations and flips) of a set's pieces, and the ways to join them, as arrays."""

import itertools
import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tangram_tools.geometry.convex import convex_parts
from tangram_tools.geometry.placement import Arrangement, Placement, coincide
from tangram_tools.geometry.plane import Point, Ring, bends, compass, inner_angle
from tangram_tools.pieces.kinds import SAME_SHAPE, Kind
from tangram_tools.pieces.piece_set import PieceSet

Array = NDArray[Any]
"""Points are complex numbers in these arrays, as elsewhere."""

FLUSH = 0.002
"""Pieces touch within this many units, and sides are parallel within this many radians. It allows
for a set that was typed with few decimals."""
_MOST_POSES = 120
"""The most poses for a set whose angles fit no grid. Joining poses takes quadratic time."""
_NARROWEST_NOTCH = math.radians(25)
"""The least angle between two pieces that meet at a point. A narrower one looks like a crack."""


class Joints(NamedTuple):
    """Every way to lay a piece against another, sorted by the laid pose and then the new kind."""

    first: Array
    """`first[p * number_of_kinds + k]` is the index of the first joint of kind k against pose p."""
    pose: Array
    shift: Array
    seam: Array
    """The length of side that the two share."""


class Seams(NamedTuple):
    pair: Array
    way: Array
    middle: Array
    length: Array
    ledges: Array
    """By how much one side overshoots the other, at each end."""


class Poses:
    """A set's poses, in arrays indexed by pose first. Short rings repeat their last corner."""

    def __init__(self, piece_set: PieceSet) -> None:
        self.piece_set = piece_set
        by_kind = [_poses_of(kind, piece_set) for kind in piece_set.kinds]
        self.placements = [pose for some in by_kind for pose in some]
        self.kind = np.repeat(np.arange(len(by_kind)), list(map(len, by_kind)))
        self.area = np.array([pose.area for pose in self.placements])
        self.corners = _padded([pose.corners for pose in self.placements])
        self.sides = np.roll(self.corners, -1, axis=-1) - self.corners
        self.ways = directions(self.sides)
        self.centroid = np.array([complex(*p.polygon.centroid.coords[0]) for p in self.placements])
        self.reach = abs(self.corners).max(axis=1)
        parts = [convex_parts(pose.corners) for pose in self.placements]
        most = max(map(len, parts))
        rings = [some[min(index, len(some) - 1)] for some in parts for index in range(most)]
        self.parts = _padded(rings).reshape(len(parts), most, -1)
        """The corners of each pose's convex parts, indexed by [pose, part, corner]."""
        self.part_ways = directions(np.roll(self.parts, -1, axis=-1) - self.parts)
        self.joints = _joints(self.placements, self.kind, piece_set.lengths[0])
        self.effort = max(1, (piece_set.count / 7) ** 1.5 * math.sqrt(most * len(parts) / 34))
        """Roughly how much slower the search is than with the classic set, which has 34 poses."""

    def laid(self, poses: Array, places: Array) -> Arrangement:
        pairs = zip(poses.tolist(), places.tolist(), strict=True)
        return tuple(self.placements[pose].moved(shift=place) for pose, place in pairs)

    def find(self, pieces: Arrangement) -> list[tuple[int, Point]]:
        """The pose and position of each piece. Empty if any piece's rotation matches no pose."""
        found = []
        for piece in pieces:
            centred = piece.moved(shift=-piece.centre)
            same = (n for n, p in enumerate(self.placements) if coincide(p, centred, SAME_SHAPE))
            if (pose := next(same, None)) is None:
                return []
            found.append((pose, piece.centre))
        return found

    def gaps(self, a: Array, b: Array, shift: Array) -> Array:
        """The gap between pose `a` and pose `b` at `shift` from it. It is negative if they
        overlap."""

        def beyond_a_side(own: Array, other: Array, shift: Array) -> Array:
            ways = self.part_ways[own].T[:, :, None].conj()  # side, part, other part, pair
            heights = (self.parts[own].T[:, :, None] * ways).imag
            corners = (self.parts[other] + shift[:, None, None]).T
            deepest = np.max([(corner * ways).imag for corner in corners], axis=0)
            return np.asarray(np.where(ways == 0, -np.inf, heights - deepest).max(axis=0))

        either = np.maximum(beyond_a_side(a, b, shift), beyond_a_side(b, a, -shift).swapaxes(0, 1))
        return np.asarray(either.min(axis=(0, 1)))

    def seams(self, a: Array, b: Array, shift: Array) -> Seams:
        """The stretches of side shared by each pose `a` and the pose `b` at `shift` from it."""
        facing = (self.ways[a][:, :, None] * self.ways[b][:, None].conj()).real < FLUSH**2 - 1
        pair, own, other = np.nonzero(facing)
        a, b = a[pair], b[pair]
        start, way = self.corners[a, own], self.ways[a, own]
        far = (self.corners[b, other] + shift[pair] - start) / way
        near, length = far.real - abs(self.sides[b, other]), abs(self.sides[a, own])
        low, high = np.maximum(0, near), np.minimum(far.real, length)
        met = (abs(far.imag) < FLUSH) & (high > low + FLUSH)
        ledges = abs(np.column_stack([near, far.real - length]))
        columns = pair, way, start + way * (low + high) / 2, high - low, ledges
        return Seams(*(column[met] for column in columns))


@lru_cache(maxsize=8)
def poses_of(piece_set: PieceSet) -> Poses:
    return Poses(piece_set)


def directions(vectors: Array) -> Array:
    """Unit vectors. A zero vector stays zero."""
    return np.asarray(vectors / np.maximum(abs(vectors), 1e-12))


def _padded(rings: Sequence[Ring]) -> Array:
    most = max(map(len, rings))
    return np.array([ring + ring[-1:] * (most - len(ring)) for ring in rings])


def _poses_of(kind: Kind, piece_set: PieceSet) -> list[Placement]:
    """A piece's poses. If the set has no grid, quarter turns of its packed position come first."""
    if piece_set.fold:
        return list(piece_set.poses(kind))
    packed = next(piece for piece in piece_set.packing if piece.kind == kind.name)
    packed = packed.moved(shift=-packed.centre)
    turned = (face.moved(turn) for face in (packed, packed.mirrored()) for turn in compass(4))
    found: list[Placement] = []
    for pose in itertools.chain(turned, piece_set.poses(kind)):
        if not any(coincide(pose, other, SAME_SHAPE) for other in found):
            found.append(pose)
    return found[: max(8, _MOST_POSES // len(piece_set.kinds))]


def _marks(ring: Ring, step: float) -> list[tuple[Point, Point, Point, float]]:
    """The points of a piece where another may join, each with its two side vectors and its angle.

    They are the corners, and the middle of each side or else each whole `step` along it.
    """
    marks = []
    for before, corner, after in bends(ring):
        marks.append((corner, after - corner, before - corner, inner_angle(before, corner, after)))
        steps = abs(after - corner) / step
        count = round(steps) if abs(steps - round(steps)) < SAME_SHAPE and 1.5 < steps < 5.5 else 2
        along = (corner + (after - corner) * index / count for index in range(1, count))
        marks += [(point, after - point, corner - point, math.pi) for point in along]
    return marks


def _joints(poses: Sequence[Placement], kind: Array, step: float) -> Joints:
    """Find every joint. Two `_marks` may meet if the pieces neither overlap nor leave a crack."""
    marks = [(n, *mark) for n, pose in enumerate(poses) for mark in _marks(pose.corners, step)]
    pose, point, onward, back, angle = (np.array(column) for column in zip(*marks, strict=True))
    notch = (np.angle(onward) - np.angle(back)[:, None] + FLUSH) % math.tau - FLUSH
    is_flush = notch < FLUSH
    is_clean = is_flush | (notch > _NARROWEST_NOTCH)
    is_clear = notch + angle + angle[:, None] < math.tau + FLUSH
    seam = is_flush * np.minimum(abs(onward), abs(back)[:, None])
    a, b = np.nonzero(is_clear & is_clean & is_clean.T)
    shift = point[a] - point[b]
    cell = (shift / SAME_SHAPE + 0.2718 * (1 + 1j)).round()  # the offset avoids ties
    key = ((pose[a] * len(poses) + pose[b]) * 1e5 + cell.real) * 1e5 + cell.imag
    once = np.unique(key, return_index=True)[1]
    a, b = a[once], b[once]
    kinds = kind.max() + 1
    first = np.searchsorted(pose[a] * kinds + kind[pose[b]], np.arange(len(poses) * kinds + 1))
    return Joints(first, pose[b], shift[once], seam[a, b] + seam[b, a])

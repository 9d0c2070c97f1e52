"""Partly built figures, held many at a time in arrays, with the measures that rank them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tangram_tools.figures.suggest.poses import FLUSH, Array, Poses
from tangram_tools.figures.suggest.scores import ScoreTables

_NICK, _NICK_EDGES = 0.45, 8
"""A step in the outline that is shorter than `_NICK` units looks like a mistake. The shortest one
is penalised as much as `_NICK_EDGES` extra edges."""
_SEAM = 0.01
"""Pieces are enlarged by this many units, so that no sample point falls between two neighbours."""
_SAME_END = 1e-5
"""Two ends of sides are the same if their hashes differ by less than this."""
_SLANT = 0.3719 + 0.2293j
"""A point's hash is the real part of its product with this arbitrary number."""


class Weights(NamedTuple):
    """What each of a candidate's measures adds to its score, or takes from it."""

    cover: float
    """The reward for each square unit of the silhouette that is covered."""
    matched: float
    """The reward for having a side along every point of the silhouette's contour."""
    unmatched: float
    edges: float
    loose: float
    asymmetry: float = 0.0
    """The penalty for each square unit that has no counterpart across the y axis."""
    mirrored: bool = False
    """Whether the figure must be its own mirror image in the y axis."""
    least_gap: float = 0.22
    """Two pieces must touch, or else lie at least this many units apart."""


class Candidates(NamedTuple):
    """Each array has a row for each candidate. All candidates have the same number of pieces."""

    poses: Array
    places: Array
    left: Array
    """How many pieces of each kind are still in the box."""
    cover: Array
    matched: Array
    unmatched: Array
    """The length of the candidate's outline that does not follow the silhouette's contour."""
    mask: Array
    edges: Array
    """The number of edges in its outline, plus a penalty for each nick."""
    loose: Array
    """How many pieces were laid with no seam, touching at a point."""

    @classmethod
    def of(cls, poses: Array, places: Array, scores: ScoreTables) -> "Candidates":
        count = len(poses)
        left = np.tile([kind.copies for kind in scores.poses.piece_set.kinds], (count, 1))
        matched, mask = (
            np.zeros((count, table.shape[1]), np.uint64) for table in (scores.matched, scores.mask)
        )
        zero = np.zeros(count)
        candidates = cls(poses[:, :0], places[:, :0], left, zero, matched, zero, mask, zero, zero)
        for pose, place in zip(poses.T, places.T, strict=True):
            candidates = candidates.with_piece(pose, place, scores)
        return candidates

    def rows(self, chosen: Array) -> "Candidates":
        return Candidates(*(column[chosen] for column in self))

    def centres(self, poses: Poses) -> Array:
        areas, centroids = poses.area[self.poses], self.places + poses.centroid[self.poses]
        return np.asarray((centroids * areas).sum(axis=1) / areas.sum(axis=1))

    def shapes(self, poses: Poses) -> Array:
        """A hash of each candidate's shape, which does not depend on its position."""
        centred = self.places - self.centres(poses)[:, None]
        return np.asarray(fingerprints(self.poses, centred, poses).sum(axis=1))

    def has_room(self, pose: Array, place: Array, poses: Poses, least_gap: float) -> Array:
        """Whether each candidate's new piece overlaps no other, and leaves no thin gap."""
        row, other, shift = self._neighbours(pose, place, poses, least_gap)
        gaps = poses.gaps(pose[row], other, shift)
        return np.asarray(
            np.bincount(row, (abs(gaps) > FLUSH) & (gaps < least_gap), len(pose)) == 0
        )

    def with_piece(self, pose: Array, place: Array, scores: ScoreTables) -> "Candidates":
        poses, index = scores.poses, scores.index(pose, place)
        row, other, shift = self._neighbours(pose, place, poses, FLUSH)
        pair, way, middle, length, ledges = poses.seams(pose[row], other, shift)
        row = row[pair]
        middle += place[row]
        hidden = length * (scores.mismatch(way, middle) + scores.mismatch(-way, middle))
        nicks = _NICK_EDGES * ((ledges > FLUSH) * np.maximum(0, 1 - ledges / _NICK)).sum(axis=1)
        return Candidates(
            np.column_stack([self.poses, pose]),
            np.column_stack([self.places, place]),
            self.left - (poses.kind[pose, None] == np.arange(self.left.shape[1])),
            self.cover + scores.cover[index],
            self.matched | scores.matched[index],
            self.unmatched + scores.unmatched[index] - np.bincount(row, hidden, len(pose)),
            self.mask | scores.grid.under(pose, place, -_SEAM),
            self.edges + self._new_edges(pose, place, poses) + np.bincount(row, nicks, len(pose)),
            self.loose + (np.bincount(row, minlength=len(pose)) == 0),
        )

    def _neighbours(
        self, pose: Array, place: Array, poses: Poses, within: float
    ) -> tuple[Array, Array, Array]:
        """The row, pose and offset of the laid pieces that may be near each new piece."""
        shifts = self.places - place[:, None]
        near = abs(shifts) < poses.reach[self.poses] + poses.reach[pose, None] + within
        return np.nonzero(near)[0], self.poses[near], shifts[near]

    def _new_edges(self, pose: Array, place: Array, poses: Poses) -> Array:
        """The change in the number of edges. Sides that continue in one line count as one edge."""
        keys, signs = _side_ends(poses, pose[:, None], place[:, None])
        old_keys, old_signs = _side_ends(poses, self.poses, self.places)
        same = abs(keys[:, :, None] - old_keys[:, None]) < _SAME_END
        before = np.einsum("dno,do->dn", same, old_signs)
        return np.asarray((abs(before + signs) - abs(before)).sum(axis=1) / 2)


def stacked(some: Sequence[Candidates]) -> Candidates:
    return Candidates(*map(np.concatenate, zip(*some, strict=True)))


def _side_ends(poses: Poses, pose: Array, place: Array) -> tuple[Array, Array]:
    """Hash both ends of each side by position and direction.

    Returns the hashes and their signs: 1 for a side's start, and -1 for its end.
    """
    line = 7 * hashed(poses.ways**2)
    ends = np.hstack([hashed(end) + line for end in (poses.corners, poses.corners + poses.sides)])
    is_side = (poses.sides != 0).astype(np.float32)
    keys, signs = ends[pose] + hashed(place)[..., None], np.hstack([is_side, -is_side])[pose]
    shape = len(pose), pose.shape[1] * ends.shape[1]
    return keys.astype(np.float32).reshape(shape), signs.reshape(shape)


def hashed(points: Array) -> Array:
    return np.asarray((points * _SLANT).real)


def fingerprints(pose: Array, place: Array, poses: Poses) -> Array:
    """A hash for each piece, whose sum depends only on the area covered, however that is cut up."""
    starts, ends = (np.exp(hashed(end)) for end in (poses.corners, poses.corners + poses.sides))
    own = (hashed(1j * poses.ways**2) * (ends - starts)).sum(axis=1)
    return np.asarray(own[pose] * np.exp(hashed(place)))


def are_connected(pose: Array, place: Array, poses: Poses) -> Array:
    """For each row of pieces, whether they all hold together."""
    count = pose.shape[1]
    a, b = np.triu_indices(count, 1)
    shifts = place[:, b] - place[:, a]
    near = abs(shifts) < poses.reach[pose[:, a]] + poses.reach[pose[:, b]] + FLUSH
    near[near] = poses.gaps(pose[:, a][near], pose[:, b][near], shifts[near]) < FLUSH
    links = np.tile(np.eye(count, dtype=bool), (len(pose), 1, 1))
    links[:, a, b] = links[:, b, a] = near
    return np.asarray(np.linalg.matrix_power(links, count)[:, 0].all(axis=1))

"""Figures in the making, many at once, with the measures by which they are weighed."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tangram_tools.figures.suggest.chart import Chart
from tangram_tools.figures.suggest.poses import FLUSH, Array, Poses

_NICK, _NICK_EDGES = 0.45, 8
"""A step in the outline of under so many units looks like a slip. The least counts as so many
edges."""
_SEAM = 0.01
"""Units by which a piece is grown, so that no probe falls between it and the next."""
_SAME_END = 1e-5
"""Within this, the numbers of two ends of sides are the same."""
_SLANT = 0.3719 + 0.2293j
"""Points are told apart by the real part of their product with this: no two are likely to agree."""


class Taste(NamedTuple):
    """What each of a draft's measures adds to its merit, or takes from it."""

    worth: float
    follows: float
    """For following the whole rim closely."""
    strays: float
    edges: float
    loose: float
    lopsided: float = 0.0
    """For each square unit whose mirror image in the y axis is bare."""
    mirrored: bool = False
    """Whether the figure must be its own mirror image in the y axis."""
    crack: float = 0.22
    """Units. Two pieces touch, or lie at least this far apart. Less for a set with short sides."""


class Drafts(NamedTuple):
    """Each array has a row for each draft. All drafts have the same number of pieces."""

    poses: Array
    places: Array
    left: Array
    """How many pieces of each kind are still in the box."""
    worth: Array
    follows: Array
    strays: Array
    """The length of its outline that does not follow the rim."""
    ground: Array
    edges: Array
    """How many its outline has, with more for each nick."""
    loose: Array
    """How many pieces were laid with no seam, touching at a point."""

    @classmethod
    def of(cls, poses: Array, places: Array, chart: Chart) -> "Drafts":
        count = len(poses)
        left = np.tile([kind.copies for kind in chart.poses.piece_set.kinds], (count, 1))
        follows, ground = (
            np.zeros((count, table.shape[1]), np.uint64) for table in (chart.follows, chart.ground)
        )
        zero = np.zeros(count)
        drafts = cls(poses[:, :0], places[:, :0], left, zero, follows, zero, ground, zero, zero)
        for pose, place in zip(poses.T, places.T, strict=True):
            drafts = drafts.with_piece(pose, place, chart)
        return drafts

    def rows(self, chosen: Array) -> "Drafts":
        return Drafts(*(column[chosen] for column in self))

    def centres(self, poses: Poses) -> Array:
        areas, centroids = poses.area[self.poses], self.places + poses.centroid[self.poses]
        return np.asarray((centroids * areas).sum(axis=1) / areas.sum(axis=1))

    def shapes(self, poses: Poses) -> Array:
        """A number for each draft, which is the same for the same shape wherever it lies."""
        centred = self.places - self.centres(poses)[:, None]
        return np.asarray(fingerprints(self.poses, centred, poses).sum(axis=1))

    def has_room(self, pose: Array, place: Array, poses: Poses, crack: float) -> Array:
        """Whether each draft's new piece overlaps no other, and leaves no crack."""
        row, other, shift = self._neighbours(pose, place, poses, crack)
        gaps = poses.gaps(pose[row], other, shift)
        return np.asarray(np.bincount(row, (abs(gaps) > FLUSH) & (gaps < crack), len(pose)) == 0)

    def with_piece(self, pose: Array, place: Array, chart: Chart) -> "Drafts":
        poses, spot = chart.poses, chart.spot(pose, place)
        row, other, shift = self._neighbours(pose, place, poses, FLUSH)
        pair, way, middle, length, ledges = poses.seams(pose[row], other, shift)
        row = row[pair]
        middle += place[row]
        hidden = length * (chart.straying(way, middle) + chart.straying(-way, middle))
        nicks = _NICK_EDGES * ((ledges > FLUSH) * np.maximum(0, 1 - ledges / _NICK)).sum(axis=1)
        return Drafts(
            np.column_stack([self.poses, pose]),
            np.column_stack([self.places, place]),
            self.left - (poses.kind[pose, None] == np.arange(self.left.shape[1])),
            self.worth + chart.worth[spot],
            self.follows | chart.follows[spot],
            self.strays + chart.strays[spot] - np.bincount(row, hidden, len(pose)),
            self.ground | chart.probes.under(pose, place, -_SEAM),
            self.edges + self._new_edges(pose, place, poses) + np.bincount(row, nicks, len(pose)),
            self.loose + (np.bincount(row, minlength=len(pose)) == 0),
        )

    def _neighbours(
        self, pose: Array, place: Array, poses: Poses, within: float
    ) -> tuple[Array, Array, Array]:
        """The pieces that may be this near the new ones: the row, the pose, and the way to it."""
        shifts = self.places - place[:, None]
        near = abs(shifts) < poses.reach[self.poses] + poses.reach[pose, None] + within
        return np.nonzero(near)[0], self.poses[near], shifts[near]

    def _new_edges(self, pose: Array, place: Array, poses: Poses) -> Array:
        """Where a side starts at the end of another on its line, the two ends cancel."""
        keys, signs = _side_ends(poses, pose[:, None], place[:, None])
        old_keys, old_signs = _side_ends(poses, self.poses, self.places)
        same = abs(keys[:, :, None] - old_keys[:, None]) < _SAME_END
        before = np.einsum("dno,do->dn", same, old_signs)
        return np.asarray((abs(before + signs) - abs(before)).sum(axis=1) / 2)


def stacked(some: Sequence[Drafts]) -> Drafts:
    return Drafts(*map(np.concatenate, zip(*some, strict=True)))


def _side_ends(poses: Poses, pose: Array, place: Array) -> tuple[Array, Array]:
    """A number for each end of each side, from its place and its line; and 1 or -1 for the end."""
    line = 7 * number_of(poses.ways**2)
    ends = np.hstack(
        [number_of(end) + line for end in (poses.corners, poses.corners + poses.sides)]
    )
    is_side = (poses.sides != 0).astype(np.float32)
    keys, signs = ends[pose] + number_of(place)[..., None], np.hstack([is_side, -is_side])[pose]
    shape = len(pose), pose.shape[1] * ends.shape[1]
    return keys.astype(np.float32).reshape(shape), signs.reshape(shape)


def number_of(points: Array) -> Array:
    return np.asarray((points * _SLANT).real)


def fingerprints(pose: Array, place: Array, poses: Poses) -> Array:
    """For each piece. Their sum is the same for the same ground, however it is cut into pieces."""
    starts, ends = (np.exp(number_of(end)) for end in (poses.corners, poses.corners + poses.sides))
    own = (number_of(1j * poses.ways**2) * (ends - starts)).sum(axis=1)
    return np.asarray(own[pose] * np.exp(number_of(place)))


def are_connected(pose: Array, place: Array, poses: Poses) -> Array:
    """For each row of pieces."""
    count = pose.shape[1]
    a, b = np.triu_indices(count, 1)
    shifts = place[:, b] - place[:, a]
    near = abs(shifts) < poses.reach[pose[:, a]] + poses.reach[pose[:, b]] + FLUSH
    near[near] = poses.gaps(pose[:, a][near], pose[:, b][near], shifts[near]) < FLUSH
    links = np.tile(np.eye(count, dtype=bool), (len(pose), 1, 1))
    links[:, a, b] = links[:, b, a] = near
    return np.asarray(np.linalg.matrix_power(links, count)[:, 0].all(axis=1))

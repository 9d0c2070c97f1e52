"""Areas as bit masks over a few hundred sample points, so that many can be compared at once."""

import math
from functools import reduce

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tangram_tools.figures.suggest.poses import Array, Poses

_AROUND = 0.3
"""Sample points are spread to this many units beyond the silhouette."""
SYMMETRIC = 0.15
"""A figure with less asymmetric area than this, in square units, is symmetric but for rounding."""
_POINTS = 128
"""The number of sample points on each side of the y axis."""
_HEIGHT_STEP = 0.02
"""A side's position is rounded to this many units, to look up the sample points on its left."""


class MaskGrid:
    """Sample points over a silhouette, symmetric about the y axis. A mask has a bit for each."""

    def __init__(self, shape: BaseGeometry, poses: Poses) -> None:
        mask = shape.simplify(_AROUND / 6).buffer(_AROUND, quad_segs=2)
        both = mask | shapely.transform(mask, lambda at: at * (-1, 1))
        self.area = both.area / (2 * _POINTS - 16)
        """The area that one point stands for."""
        _, bottom, right, top = both.bounds
        step = math.sqrt(self.area)
        # The lattice is slanted, so that no side of a piece runs along a row of points.
        count = math.ceil(math.hypot(right, max(top, -bottom)) / step)
        span = np.arange(-count, count)
        lattice = ((span + 1j * span[:, None] + 0.4 + 0.3j) * step * np.exp(0.3j)).ravel()
        half = lattice[(lattice.real > 0) & shapely.contains_xy(both, lattice.real, lattice.imag)]
        half = np.pad(
            half[:_POINTS], (0, max(0, _POINTS - len(half))), constant_values=top * 1j + right
        )
        self._points = points = np.concatenate([half, -half.conj()])
        ways, self._way = np.unique(poses.part_ways.round(6), return_inverse=True)
        self._far = abs(points).max() + _HEIGHT_STEP
        heights = np.arange(-self._far, self._far + _HEIGHT_STEP, _HEIGHT_STEP)
        is_left = (points * ways[:, None].conj()).imag[:, None] > heights[:, None]
        self._left_of = packed(is_left | (ways == 0)[:, None, None])
        self._poses = poses

    def under(self, pose: Array, place: Array, inset: float = 0) -> Array:
        """The mask of each piece, without a border of width `inset`."""
        _, count, words = self._left_of.shape
        left_of, parts = self._left_of.reshape(-1, words), []
        for part in range(self._way.shape[1]):
            sides = []
            for side in range(self._way.shape[2]):
                at = pose, part, side
                way = self._poses.part_ways[at].conj()
                height = (self._poses.parts[at] * way).imag + inset + self._far + (place * way).imag
                row = (height / _HEIGHT_STEP + 0.5).astype(np.intp).clip(0, count - 1)
                sides.append(left_of.take(row + self._way[at] * count, axis=0))
            parts.append(reduce(np.bitwise_and, sides))
        return np.asarray(reduce(np.bitwise_or, parts))

    def is_symmetric(self, mask: Array) -> Array:
        return self.asymmetry(mask) < SYMMETRIC

    def mask_of(self, shape: BaseGeometry) -> Array:
        return packed(shapely.contains_xy(shape, self._points.real, self._points.imag))

    def reduces_asymmetry(self, mask: Array, more: Array) -> Array:
        """Whether adding `more` to a mask makes it more symmetric."""
        image = np.roll(mask | more, 2, axis=1)
        return np.asarray(bits(more & np.roll(mask, 2, axis=1)) > bits(more & ~image))

    def asymmetry(self, mask: Array) -> Array:
        """The area of each mask that has no counterpart across the y axis."""
        return np.asarray(self.area * bits(mask[:, :2] ^ mask[:, 2:]))


def packed(flags: Array) -> Array:
    return np.packbits(flags, axis=-1).view(np.uint64)


def bits(words: Array) -> Array:
    """The number of bits that are set in each row."""
    return np.asarray(np.bitwise_count(words) @ np.ones(words.shape[-1], np.float32))

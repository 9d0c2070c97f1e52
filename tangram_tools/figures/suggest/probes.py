"""Ground as a few words of bits, so that many drafts can be compared at once."""

import math
from functools import reduce

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tangram_tools.figures.suggest.poses import Array, Poses

_AROUND = 0.3
"""Units beyond the silhouette to which probes are spread."""
EVEN = 0.15
"""Square units of lopsidedness that come of rounding."""
_PROBES = 128
"""On each side of the y axis."""
_PROBE_STEP = 0.02
"""Units to which a side's place among the probes is rounded."""


class Probes:
    """Points spread over a silhouette, mirrored in the y axis. Ground is a bit for each."""

    def __init__(self, shape: BaseGeometry, poses: Poses) -> None:
        ground = shape.simplify(_AROUND / 6).buffer(_AROUND, quad_segs=2)
        both = ground | shapely.transform(ground, lambda at: at * (-1, 1))
        self.area = both.area / (2 * _PROBES - 16)
        """The ground that one stands for."""
        _, bottom, right, top = both.bounds
        step = math.sqrt(self.area)
        # A slanted lattice, so that no side runs along a row of probes.
        count = math.ceil(math.hypot(right, max(top, -bottom)) / step)
        span = np.arange(-count, count)
        lattice = ((span + 1j * span[:, None] + 0.4 + 0.3j) * step * np.exp(0.3j)).ravel()
        half = lattice[(lattice.real > 0) & shapely.contains_xy(both, lattice.real, lattice.imag)]
        half = np.pad(
            half[:_PROBES], (0, max(0, _PROBES - len(half))), constant_values=top * 1j + right
        )
        self._points = points = np.concatenate([half, -half.conj()])
        ways, self._way = np.unique(poses.part_ways.round(6), return_inverse=True)
        self._far = abs(points).max() + _PROBE_STEP
        heights = np.arange(-self._far, self._far + _PROBE_STEP, _PROBE_STEP)
        is_left = (points * ways[:, None].conj()).imag[:, None] > heights[:, None]
        self._left_of = packed(is_left | (ways == 0)[:, None, None])
        self._poses = poses

    def under(self, pose: Array, place: Array, inset: float = 0) -> Array:
        """The ground under each piece, less a border."""
        _, count, words = self._left_of.shape
        left_of, parts = self._left_of.reshape(-1, words), []
        for part in range(self._way.shape[1]):
            sides = []
            for side in range(self._way.shape[2]):
                at = pose, part, side
                way = self._poses.part_ways[at].conj()
                height = (self._poses.parts[at] * way).imag + inset + self._far + (place * way).imag
                row = (height / _PROBE_STEP + 0.5).astype(np.intp).clip(0, count - 1)
                sides.append(left_of.take(row + self._way[at] * count, axis=0))
            parts.append(reduce(np.bitwise_and, sides))
        return np.asarray(reduce(np.bitwise_or, parts))

    def is_even(self, ground: Array) -> Array:
        return self.lopsided(ground) < EVEN

    def shared_with(self, shape: BaseGeometry, ground: Array) -> Array:
        """The area of ground that lies within a shape."""
        is_within = shapely.contains_xy(shape, self._points.real, self._points.imag)
        return np.asarray(self.area * bits(ground & packed(is_within)))

    def evened(self, ground: Array, more: Array) -> Array:
        """Whether more ground leaves it less lopsided."""
        image = np.roll(ground | more, 2, axis=1)
        return np.asarray(bits(more & np.roll(ground, 2, axis=1)) > bits(more & ~image))

    def lopsided(self, ground: Array) -> Array:
        """The area of ground whose mirror image is bare."""
        return np.asarray(self.area * bits(ground[:, :2] ^ ground[:, 2:]))


def packed(flags: Array) -> Array:
    return np.packbits(flags, axis=-1).view(np.uint64)


def bits(words: Array) -> Array:
    """How many are set in each row."""
    return np.asarray(np.bitwise_count(words) @ np.ones(words.shape[-1], np.float32))

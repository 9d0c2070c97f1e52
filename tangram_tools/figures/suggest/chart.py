"""What each pose is worth at each place on a silhouette, worked out once to be looked up often."""

import math
from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tangram_tools.figures.suggest.poses import Array, Poses
from tangram_tools.figures.suggest.probes import Probes, bits, packed
from tangram_tools.figures.suggest.rim import rim_of

CELL = 0.125
"""Units across a cell of the chart."""
_MARGIN = 0.3
"""Units beyond the silhouette's bounds at which a piece's centre may lie."""
_WAYS = 24
"""Directions that are told apart."""
_SIDE_STEP = 0.2
"""Units between the points at which a piece's side is compared with the rim."""
_RIM_POINTS = 128
_REACHES = (0.16, 0.3, 0.48)
"""Units. A side follows a point of the rim closely, fairly or loosely within these."""
_TURN = 0.42
"""Units of distance that count as much as running a radian off the rim's direction."""
_SOFT = 0.2
"""Units of depth inside the silhouette from which ground has its full worth of 1."""
_OUT = 2.5
"""The most that a square unit of ground outside it can cost."""


class Chart:
    """Its tables are indexed by `spot`: a pose, and the cell of its centre."""

    def __init__(self, shape: BaseGeometry, poses: Poses) -> None:
        self.poses, self.probes = poses, Probes(shape, poses)
        left, bottom, right, top = shape.bounds
        self._corner = complex(left, bottom) - _MARGIN * (1 + 1j)
        self._rows, self._columns = (
            math.ceil((span + 2 * _MARGIN) / CELL) + 1 for span in (top - bottom, right - left)
        )
        self._pad = pad = math.ceil(poses.reach.max() / CELL) + 1
        rows, columns = np.ogrid[-pad : self._rows + pad, -pad : self._columns + pad]
        cells = self._corner + CELL * (columns + 1j * rows)
        self.places = cells[pad:-pad, pad:-pad].ravel()
        rim = rim_of(shape).sample(_RIM_POINTS)
        apart = abs(cells.astype(np.complex64)[..., None] - rim.points.astype(np.complex64))
        depth = apart.min(axis=-1) * (2 * shapely.contains_xy(shape, cells.real, cells.imag) - 1)
        self.worth = self._over_poses(np.clip(depth / _SOFT, -_OUT, 1))
        """That of the ground under the piece."""
        self.follows, self.strays = self._along_poses(apart, rim.ways)
        """A bit for each point of the rim, at each reach, that its sides follow; and the length
        of its sides that follows none."""
        every_pose = np.arange(len(poses.kind))[:, None]
        self.ground = self.probes.under(every_pose, self.places, 0.8 * CELL).reshape(
            self.worth.size, -1
        )
        """The probes that are surely under it, wherever in the cell it lies."""

    def spot(self, pose: Array, place: Array) -> Array:
        """A place off the chart gets a cell of its border, which is worth nothing."""
        cell = (place - self._corner) / CELL + (0.5 + 0.5j)
        row = np.clip(cell.imag.astype(np.intp), 0, self._rows - 1)
        column = np.clip(cell.real.astype(np.intp), 0, self._columns - 1)
        return np.asarray((pose * self._rows + row) * self._columns + column)

    def straying(self, way: Array, place: Array) -> Array:
        """From 0, for a side that follows the rim at this place, to 1."""
        cell = (place - self._corner) / CELL + (self._pad + 0.5) * (1 + 1j)
        _, rows, columns = self._straying.shape
        row = np.clip(cell.imag.astype(np.intp), 0, rows - 1)
        column = np.clip(cell.real.astype(np.intp), 0, columns - 1)
        return np.asarray(self._straying[_way_number(way), row, column])

    def _over_poses(self, field: Array) -> Array:
        size = tuple(-(-length // 16) * 16 for length in field.shape)  # quick to transform
        stamps = _stamps(self.poses, self._pad, size)
        sums = np.fft.irfft2(np.fft.rfft2(field, size) * stamps, size)
        sums = sums[:, : self._rows, : self._columns] * CELL**2
        sums[:, [0, -1]] = sums[:, :, [0, -1]] = -2 * _OUT * self.poses.area[:, None, None]
        return np.asarray(sums.ravel())

    def _along_poses(self, apart: Array, rim_ways: Array) -> tuple[Array, Array]:
        poses, size = self.poses, (self._rows, self._columns)
        self._straying = np.ones((_WAYS, *apart.shape[:2]), np.float32)
        near = apart.min(axis=-1) < _REACHES[-1]
        squares = apart[near] ** 2
        along = {}
        for way in np.unique(_way_number(poses.ways[poses.ways != 0])).tolist():
            turns = _TURN * np.angle(rim_ways * np.exp(-1j * math.tau * way / _WAYS))
            off = squares + (turns**2).astype(np.float32)
            self._straying[way, near] = np.minimum(1, off.min(axis=-1) / _REACHES[-1] ** 2)
            along[way] = np.zeros((*near.shape, len(_REACHES) * _RIM_POINTS // 64), np.uint64)
            along[way][near] = np.hstack([packed(off < reach**2) for reach in _REACHES])
        follows = np.zeros((len(poses.area), *size, along[way].shape[-1]), np.uint64)
        strays = np.zeros((len(poses.area), *size), np.float32)
        for pose, way, offset, length in _side_points(poses):
            row, column = (
                round(offset.imag / CELL) + self._pad,
                round(offset.real / CELL) + self._pad,
            )
            window = np.s_[row : row + size[0], column : column + size[1]]
            follows[pose] |= along[way][window]
            strays[pose] += length * self._straying[way][window]
        return follows.reshape(strays.size, -1), strays.ravel()


def followed(follows: Array) -> Array:
    """The share of the rim, for each row of bits."""
    return np.asarray(bits(follows) / (_RIM_POINTS * len(_REACHES)))


def _way_number(way: Array) -> Array:
    return np.asarray(np.rint(np.angle(way) / math.tau * _WAYS).astype(np.intp) % _WAYS)


@lru_cache(maxsize=8)
def _side_points(poses: Poses) -> list[tuple[int, int, complex, float]]:
    """Points along every side: the pose, the side's direction, the point, and its length."""
    points = []
    for pose, side in np.argwhere(poses.sides).tolist():
        start, run = complex(poses.corners[pose, side]), complex(poses.sides[pose, side])
        way, count = int(_way_number(poses.ways[pose, side])), math.ceil(abs(run) / _SIDE_STEP)
        points += [
            (pose, way, start + run * (n + 0.5) / count, abs(run) / count) for n in range(count)
        ]
    return points


@lru_cache(maxsize=8)
def _stamps(poses: Poses, pad: int, size: tuple[int, ...]) -> Array:
    """The spectrum of the cells that each pose covers, with its centre `pad` from the corner."""
    rows, columns = np.ogrid[-pad : pad + 1, -pad : pad + 1]
    cells = CELL * (columns + 1j * rows)
    ways = poses.part_ways[..., None, None]
    depths = np.where(
        ways == 0, np.inf, ((cells - poses.parts[..., None, None]) * ways.conj()).imag
    )
    cover = np.clip(depths.min(axis=2).max(axis=1) / CELL + 0.5, 0, 1)
    cover *= (poses.area / CELL**2 / cover.sum(axis=(1, 2)))[:, None, None]
    return np.asarray(np.fft.rfft2(cover, size).conj())

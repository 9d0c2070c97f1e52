"""How well each pose of a piece fits at each place on a silhouette, as tables to look up."""

import math
from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tangram_tools.figures.suggest.masks import MaskGrid, bits, packed
from tangram_tools.figures.suggest.poses import Array, Poses
from tangram_tools.figures.suggest.silhouette import sampled_contour

CELL = 0.125
"""The width, in units, of one cell of the tables."""
_MARGIN = 0.3
"""A piece's centre may lie up to this many units beyond the silhouette's bounding box."""
_WAYS = 24
"""Directions are rounded to this many in a full turn."""
_SIDE_STEP = 0.2
"""The spacing, in units, of the points at which a piece's side is compared with the contour."""
_CONTOUR_POINTS = 128
_REACHES = (0.16, 0.3, 0.48)
"""A side matches a point of the contour closely, fairly or loosely within these distances."""
_TURN = 0.42
"""The cost of a radian between a side and the contour, against 1 for a unit of distance."""
_SOFT = 0.2
"""Covering the silhouette earns its full reward from this many units inside the contour."""
_OUT = 2.5
"""The greatest penalty for area outside the silhouette, against a reward of 1 for area inside."""


class ScoreTables:
    """Each table has a row for each pose at each cell. `index` gives the row."""

    def __init__(self, shape: BaseGeometry, poses: Poses) -> None:
        self.poses, self.grid = poses, MaskGrid(shape, poses)
        left, bottom, right, top = shape.bounds
        self._corner = complex(left, bottom) - _MARGIN * (1 + 1j)
        self._rows, self._columns = (
            math.ceil((span + 2 * _MARGIN) / CELL) + 1 for span in (top - bottom, right - left)
        )
        self._pad = pad = math.ceil(poses.reach.max() / CELL) + 1
        rows, columns = np.ogrid[-pad : self._rows + pad, -pad : self._columns + pad]
        cells = self._corner + CELL * (columns + 1j * rows)
        self.places = cells[pad:-pad, pad:-pad].ravel()
        contour = sampled_contour(shape).sample(_CONTOUR_POINTS)
        apart = abs(cells.astype(np.complex64)[..., None] - contour.points.astype(np.complex64))
        depth = apart.min(axis=-1) * (2 * shapely.contains_xy(shape, cells.real, cells.imag) - 1)
        self.cover = self._over_poses(np.clip(depth / _SOFT, -_OUT, 1))
        """The reward for the area that the piece covers."""
        self.matched, self.unmatched = self._along_poses(apart, contour.ways)
        """`matched` has a bit for each contour point that the piece's sides match, at each of the
        `_REACHES`. `unmatched` is the length of its sides that matches no point."""
        every_pose = np.arange(len(poses.kind))[:, None]
        self.mask = self.grid.under(every_pose, self.places, 0.8 * CELL).reshape(
            self.cover.size, -1
        )
        """A bit mask of the sample points that the piece covers, no matter where in the cell it
        lies."""

    def index(self, pose: Array, place: Array) -> Array:
        """The row for each pose and place. A place off the tables gets the worst score."""
        cell = (place - self._corner) / CELL + (0.5 + 0.5j)
        row = np.clip(cell.imag.astype(np.intp), 0, self._rows - 1)
        column = np.clip(cell.real.astype(np.intp), 0, self._columns - 1)
        return np.asarray((pose * self._rows + row) * self._columns + column)

    def mismatch(self, way: Array, place: Array) -> Array:
        """How badly a side in direction `way` fits the contour at `place`, from 0 to 1."""
        cell = (place - self._corner) / CELL + (self._pad + 0.5) * (1 + 1j)
        _, rows, columns = self._mismatch.shape
        row = np.clip(cell.imag.astype(np.intp), 0, rows - 1)
        column = np.clip(cell.real.astype(np.intp), 0, columns - 1)
        return np.asarray(self._mismatch[_way_number(way), row, column])

    def _over_poses(self, field: Array) -> Array:
        # These sizes are quick for the FFT.
        size = tuple(-(-length // 16) * 16 for length in field.shape)
        stamps = _stamps(self.poses, self._pad, size)
        sums = np.fft.irfft2(np.fft.rfft2(field, size) * stamps, size)
        sums = sums[:, : self._rows, : self._columns] * CELL**2
        sums[:, [0, -1]] = sums[:, :, [0, -1]] = -2 * _OUT * self.poses.area[:, None, None]
        return np.asarray(sums.ravel())

    def _along_poses(self, apart: Array, contour_ways: Array) -> tuple[Array, Array]:
        poses, size = self.poses, (self._rows, self._columns)
        self._mismatch = np.ones((_WAYS, *apart.shape[:2]), np.float32)
        near = apart.min(axis=-1) < _REACHES[-1]
        squares = apart[near] ** 2
        along = {}
        for way in np.unique(_way_number(poses.ways[poses.ways != 0])).tolist():
            turns = _TURN * np.angle(contour_ways * np.exp(-1j * math.tau * way / _WAYS))
            off = squares + (turns**2).astype(np.float32)
            self._mismatch[way, near] = np.minimum(1, off.min(axis=-1) / _REACHES[-1] ** 2)
            along[way] = np.zeros((*near.shape, len(_REACHES) * _CONTOUR_POINTS // 64), np.uint64)
            along[way][near] = np.hstack([packed(off < reach**2) for reach in _REACHES])
        matched = np.zeros((len(poses.area), *size, along[way].shape[-1]), np.uint64)
        unmatched = np.zeros((len(poses.area), *size), np.float32)
        for pose, way, offset, length in _side_points(poses):
            row, column = (
                round(offset.imag / CELL) + self._pad,
                round(offset.real / CELL) + self._pad,
            )
            window = np.s_[row : row + size[0], column : column + size[1]]
            matched[pose] |= along[way][window]
            unmatched[pose] += length * self._mismatch[way][window]
        return matched.reshape(unmatched.size, -1), unmatched.ravel()


def matched_share(matched: Array) -> Array:
    """The share of the contour that is matched, for each row of bits."""
    return np.asarray(bits(matched) / (_CONTOUR_POINTS * len(_REACHES)))


def _way_number(way: Array) -> Array:
    return np.asarray(np.rint(np.angle(way) / math.tau * _WAYS).astype(np.intp) % _WAYS)


@lru_cache(maxsize=8)
def _side_points(poses: Poses) -> list[tuple[int, int, complex, float]]:
    """Sample every side. Each sample is (pose, direction number, point, length it stands for)."""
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
    """The Fourier transform of each pose's footprint, for correlating it with the silhouette."""
    rows, columns = np.ogrid[-pad : pad + 1, -pad : pad + 1]
    cells = CELL * (columns + 1j * rows)
    ways = poses.part_ways[..., None, None]
    depths = np.where(
        ways == 0, np.inf, ((cells - poses.parts[..., None, None]) * ways.conj()).imag
    )
    cover = np.clip(depths.min(axis=2).max(axis=1) / CELL + 0.5, 0, 1)
    cover *= (poses.area / CELL**2 / cover.sum(axis=(1, 2)))[:, None, None]
    return np.asarray(np.fft.rfft2(cover, size).conj())

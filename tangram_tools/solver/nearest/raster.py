"""The outline and pieces as cells of a flat array: a position is an index, and a move an offset."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from tangram_tools.geometry.arcs import true_bends
from tangram_tools.geometry.convex import convex_parts, inner_point
from tangram_tools.geometry.placement import Placement
from tangram_tools.geometry.plane import Ring, inner_angle, mean, sides

Points = NDArray[np.complex128]
Steps = NDArray[np.int32]

CELL = 0.05
"""The side of one cell, in units."""
_BODY_POINTS, _HALO_POINTS, _PROBES = 56, 24, 5
_GRACE = 0.03
"""How far, in units, a piece may overlap at no cost, as its position is rounded to a cell."""
_HALO = 0.1
"""A piece counts as touching whatever is within this many units of it."""
_OFF_LATTICE = 0.0013 + 0.0031j
"""A small offset that keeps the cells' centres off the edges of upright figures."""


class FaceSamples(NamedTuple):
    """Sample points of one face of a piece, in that face's coordinates."""

    probes: Points
    """A few points deep inside the face, which show quickly that it does not fit."""
    body: Points
    """Points spread evenly over the face."""
    halo: Points
    """Points spread evenly round the face, just outside it."""
    tips: Points
    """The face's convex corners."""


@lru_cache(maxsize=128)
def samples_of(face: Ring) -> FaceSamples:
    polygon = Placement("", face).polygon
    core = polygon.buffer(-_GRACE, join_style="mitre")
    left, bottom, right, top = core.bounds
    # A low-discrepancy sequence: any first part of it is evenly spread.
    steps = np.arange(1, round(4 * _BODY_POINTS * core.envelope.area / core.area))
    x = left + (right - left) * (steps * 0.7548776662 % 1)
    y = bottom + (top - bottom) * (steps * 0.5698402910 % 1)
    body = (x + 1j * y)[shapely.contains_xy(core, x, y)][:_BODY_POINTS]
    rim = polygon.buffer(_HALO, join_style="bevel").exterior
    shares = (np.arange(_HALO_POINTS) + 0.5) / _HALO_POINTS
    halo = shapely.get_coordinates(shapely.line_interpolate_point(rim, shares, normalized=True))
    deep = [(corner + mean(part)) / 2 for part in convex_parts(face) for corner in part]
    # A triangle needs a fourth point, so that all the probes differ.
    deep += [(deep[1] + deep[2]) / 2] * (len(deep) == 3)
    probes = [inner_point(face), *(deep[i * len(deep) // 4] for i in range(_PROBES - 1))]
    tips = [bend[1] for bend in true_bends(face) if inner_angle(*bend) < math.pi]
    return FaceSamples(np.array(probes), body, halo @ np.array([1, 1j]), np.array(tips))


class Raster:
    """Rows of cells, with a blank margin between them that no piece can reach across."""

    def __init__(self, shape: BaseGeometry, reach: float) -> None:
        """The shape must touch both axes. `reach` is the width of the widest piece."""
        self._margin = math.ceil((reach + 2) / CELL)
        right, top = shape.bounds[2:]
        self.width = math.ceil(right / CELL) + self._margin
        self.size = self.width * (math.ceil(top / CELL) + self._margin)
        self.ground = np.zeros(self.size, bool)
        cells = _cells_in(shape.bounds)
        inside = shapely.contains_xy(shape, cells.real, cells.imag)
        self.ground[self.places(cells[inside])] = True

    def steps(self, vectors: Points) -> Steps:
        cells = np.round(vectors / CELL)
        return np.asarray(cells.imag * self.width + cells.real, np.int32)

    def places(self, points: Points) -> Steps:
        return self.steps(points) + np.int32(self._margin // 2 * (self.width + 1))

    def cover(self, pose: Placement) -> Steps:
        """The index offsets from the origin to every cell that a piece covers."""
        corners = np.array(pose.corners)
        cells = _cells_in(
            (corners.real.min(), corners.imag.min(), corners.real.max(), corners.imag.max())
        )
        inside = np.zeros(len(cells), bool)
        for part in convex_parts(pose.corners):
            inside |= np.all([((cells - a) / (b - a)).imag >= 0 for a, b in sides(part)], axis=0)
        return self.steps(cells[inside])


def _cells_in(bounds: tuple[float, ...]) -> Points:
    left, bottom, right, top = (round(edge / CELL) for edge in bounds)
    cells = np.arange(left, right + 1) + 1j * np.arange(bottom, top + 1)[:, None]
    return np.asarray(cells.ravel() * CELL + _OFF_LATTICE)

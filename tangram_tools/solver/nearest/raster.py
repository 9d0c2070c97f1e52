"""Ground and pieces as cells of a flat array, so that a place is an index and a step is a sum."""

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
"""Units along the side of one cell."""
_BODY_POINTS, _HALO_POINTS, _PROBES = 56, 24, 5
_GRACE = 0.03
"""Units by which a piece may overlap at no cost, as its place is rounded to a cell."""
_HALO = 0.1
"""Units from a piece within which it counts as leaning on something."""
_OFF_LATTICE = 0.0013 + 0.0031j
"""Keeps the cells' centres off the edges of upright figures."""


class FaceSamples(NamedTuple):
    """Points that stand for one face of a piece, where that face lies."""

    probes: Points
    """A few, deep inside it, which tell quickly that it does not fit."""
    body: Points
    """Evenly spread over it."""
    halo: Points
    """Evenly spread round it, just outside."""
    tips: Points
    """Its convex corners."""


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
    deep += [(deep[1] + deep[2]) / 2] * (len(deep) == 3)  # no two probes may be one
    probes = [inner_point(face), *(deep[i * len(deep) // 4] for i in range(_PROBES - 1))]
    tips = [bend[1] for bend in true_bends(face) if inner_angle(*bend) < math.pi]
    return FaceSamples(np.array(probes), body, halo @ np.array([1, 1j]), np.array(tips))


class Raster:
    """Rows of cells, with a blank margin between them that no piece can reach across."""

    def __init__(self, shape: BaseGeometry, reach: float) -> None:
        """The shape touches both axes. `reach` is the width of the widest piece."""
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
        """The steps from the origin to every cell of a piece."""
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

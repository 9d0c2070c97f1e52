"""Ground as the bits of one integer, so that an overlap is a shift, an AND and a count."""

from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tangram_tools.geometry.placement import Placement
from tangram_tools.geometry.plane import Point, inset, sides

CELL = 0.04
"""Units along the side of one bit."""
CELL_AREA = CELL**2
HALO = 0.1
"""Units round a piece in which it counts as leaning on something."""
_GRACE = 0.03
"""Units by which a piece may overlap at no cost, as its place is rounded to a cell."""
_DEEP = 0.16
"""Units from a piece's sides to the points that tell quickly whether there is room for it."""
_MARGIN = 110
"""Cells of nothing before the ground and between its rows, so that no piece leaves the raster."""


class Mask(NamedTuple):
    bits: int
    offset: int
    """The step from the shape's own origin to its bit 0."""


class Stamp(NamedTuple):
    """A pose as masks that share one offset."""

    pose: Placement
    offset: int
    whole: int
    core: int
    halo: int
    core_cells: int
    halo_cells: int
    corners: tuple[int, ...]
    """The steps from its centre to its corners."""
    skeleton: tuple[int, ...]
    """The steps from the lowest of a few points deep inside it to each of the others."""


class Raster:
    """A place on it is one integer, row times `width` plus column, and so is a step."""

    def __init__(self, shape: BaseGeometry) -> None:
        self.width = round(shape.bounds[2] / CELL) + _MARGIN

    def step(self, vector: Point) -> int:
        return round(vector.imag / CELL) * self.width + round(vector.real / CELL)

    def place(self, point: Point) -> int:
        return self.step(point) + _MARGIN * self.width + _MARGIN // 2

    def point(self, place: int) -> Point:
        row, column = divmod(place, self.width)
        return complex(column - _MARGIN // 2, row - _MARGIN) * CELL

    def ground(self, shape: BaseGeometry) -> int:
        """The cells of a shape, where it lies."""
        bits, offset = self.mask(shape)
        return bits << (self.place(0j) + offset)

    def mask(self, shape: BaseGeometry, frame: BaseGeometry | None = None) -> Mask:
        """The cells of a shape, counted from the lower left of `frame` or of the shape itself."""
        left, bottom, right, top = (round(edge / CELL) for edge in (frame or shape).bounds)
        right = min(right, left + self.width - 1)
        rows, columns = np.mgrid[bottom : top + 1, left : right + 1]
        cells = np.zeros((len(rows), self.width), bool)
        # Sampling a little off the lattice keeps points off the edges of upright figures.
        inside = shapely.contains_xy(shape, columns * CELL + 1e-3, rows * CELL + 3e-3)
        cells[:, : right + 1 - left] = inside
        packed = np.packbits(cells, bitorder="little")
        return Mask(int.from_bytes(packed.tobytes(), "little"), bottom * self.width + left)

    def stamp(self, pose: Placement) -> Stamp:
        grown = pose.polygon.buffer(HALO, quad_segs=2)
        whole, offset = self.mask(pose.polygon, grown)
        core = self.mask(pose._replace(corners=inset(pose.corners, _GRACE)).polygon, grown).bits
        halo = self.mask(grown).bits & ~whole
        deep = [a + (b - a) * i / 3 for a, b in sides(inset(pose.corners, _DEEP)) for i in range(3)]
        lowest, *others = sorted(map(self.step, deep))
        return Stamp(
            pose,
            offset,
            whole,
            core,
            halo,
            core.bit_count(),
            halo.bit_count(),
            corners=tuple(map(self.step, pose.corners)),
            skeleton=tuple(step - lowest for step in others),
        )

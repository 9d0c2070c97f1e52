"""Sets whose pieces are made of equal squares or equal triangles, such as the pentominoes."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray

from tangram_tools.geometry.placement import TOTAL_AREA, Placement
from tangram_tools.geometry.plane import Point, compass
from tangram_tools.pieces.kinds import SAME_SHAPE
from tangram_tools.pieces.piece_set import PieceSet

Cells = NDArray[np.int64]
"""One row for each cell: its centre's coordinates on the grid's two axes, in sixths of a side."""

_MAX_CELLS = 256


class Lattice(NamedTuple):
    """A grid of squares or of equilateral triangles."""

    fold: int
    """4 for squares, and 6 for triangles."""
    axis: Point
    """One side of a cell, as a vector along the first axis."""
    origin: Point = 0j

    def point(self, along: NDArray[np.float64]) -> NDArray[np.complex128]:
        return np.asarray(along @ (self.axis, self.axis * compass(self.fold)[1]) + self.origin)

    def along(self, points: ArrayLike) -> NDArray[np.float64]:
        """The points' coordinates on the two axes, in cell sides: the reverse of `point`."""
        seen, slant = (np.asarray(points) - self.origin) / self.axis, compass(self.fold)[1]
        second = seen.imag / slant.imag
        return np.stack([seen.real - second * slant.real, second], axis=-1)

    def under(self, piece: Placement) -> "Lattice":
        """This lattice, turned and moved to line up with a placed piece of its set."""
        return Lattice(self.fold, self.axis * piece.direction, piece.corners[0])

    def holds(self, points: ArrayLike, slack: float) -> bool:
        """Whether all the points are within `slack` of a vertex of the grid."""
        nearest = self.point(self.along(points).round())
        return bool(np.abs(np.asarray(points) - nearest).max() <= slack)

    def codes(self, centres: ArrayLike) -> NDArray[np.int64]:
        """An integer key for each cell, given by its centre. No two nearby cells share a key."""
        # After this scaling, the centres of both squares and triangles have whole coordinates.
        seen = (np.asarray(centres) - self.origin) * (6 / self.axis)
        rise = compass(self.fold)[1].imag
        return np.asarray(np.rint(seen.real) * 1024 + np.rint(seen.imag / rise), np.int64)

    def cells_in(self, shape: shapely.Geometry) -> Cells:
        corners = self.along(shapely.get_coordinates(shape) @ (1, 1j))
        low, high = np.floor(corners.min(axis=0)).astype(int), np.ceil(corners.max(axis=0))
        nodes = np.indices((high - low).astype(int)).reshape(2, -1).T + low
        cells = np.concatenate([6 * nodes + inset for inset in ((3,), (2, 4))[self.fold == 6]])
        centres = self.point(cells / 6)
        return np.asarray(cells[shapely.contains_xy(shape, centres.real, centres.imag)])


@lru_cache(maxsize=16)
def lattice_of(piece_set: PieceSet) -> Lattice | None:
    """The coarsest grid whose cells make up every piece, if there is one."""
    if piece_set.is_curved or piece_set.fold not in (4, 6):
        return None
    cell_area = 1 if piece_set.fold == 4 else math.sqrt(3) / 4
    for cells in range(piece_set.count, _MAX_CELLS + 1):
        side = math.sqrt(TOTAL_AREA / cells / cell_area)
        if all(abs(math.remainder(length, side)) <= SAME_SHAPE for length in piece_set.lengths):
            return Lattice(piece_set.fold, side)
    return None

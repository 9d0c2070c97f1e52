"""Polygons that may be pieces, and the pieces that they turn out to be."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from tangram_tools.geometry.curves import Path, as_pairs
from tangram_tools.geometry.placement import Arrangement, Placement
from tangram_tools.geometry.rings import repaired, rings_of
from tangram_tools.importers.marks.straighten import straightened
from tangram_tools.importers.marks.view import View
from tangram_tools.pieces.piece_set import PieceSet

MAX_FACES = 600
"""Polygons that are compared with the pieces. A page of fifty solutions has 350."""
_FEW_POINTS, _MOST_POINTS = 14, 2000
"""A drawn shape with a number of points between these may be a piece with round corners."""
_DOUBT_WEIGHT = 3.0
"""Pieces that one unit of doubt takes from a set's merit."""


class Face(NamedTuple):
    """A polygon that may be the top of a piece."""

    corners: Path
    """Anticlockwise, with y up."""
    doubt: float = 0.0
    """Reason to prefer another that fits as well. It is added to a miss, as a share of a radius."""
    is_table_coloured: bool = False
    is_enclosed: bool = False

    @property
    def polygon(self) -> Polygon:
        return Polygon(as_pairs(self.corners))


class Laid(NamedTuple):
    """The pieces of one set that were found together: perhaps not all of them."""

    pieces: Arrangement
    """In their true shapes, in units, as seen from above."""
    view: View
    rim: float
    """Units by which a face stops short of its piece's edge."""
    miss: float
    """Units by which the worst face's corners miss its piece's."""
    doubt: float = 0.0
    """The sum of its faces' misses and doubts, and of the costs of the gaps between them."""

    def merit(self, piece_set: PieceSet) -> float:
        """A whole set beats any part. A few likely pieces beat more that are scattered or faint."""
        return len(self.pieces) - _DOUBT_WEIGHT * self.doubt + 100 * self.is_whole(piece_set)

    @property
    def seen(self) -> Arrangement:
        return tuple(
            Placement(kind, tuple(self.view.as_seen(np.array(corners)).tolist()))
            for kind, corners in self.pieces
        )

    @property
    def ground(self) -> BaseGeometry:
        """What it covers in the picture."""
        return shapely.union_all([repaired(piece.polygon) for piece in self.seen])

    def is_whole(self, piece_set: PieceSet) -> bool:
        return len(self.pieces) == piece_set.count

    def overlaps(self, other: "Laid") -> bool:
        mine, theirs = self.ground, other.ground
        return (mine & theirs).area > 0.1 * min(mine.area, theirs.area)


def faces_of(shapes: Sequence[Polygon], ink: Sequence[Polygon]) -> list[Face]:
    """Those of a vector drawing's shapes that lie on its ink, with only their true corners."""
    if not 1 < len(shapes) <= MAX_FACES * 4:
        return []
    inked = shapely.STRtree(ink).query(shapely.point_on_surface(shapes), "intersects")[0]
    faces = []
    for shape in (shapes[index] for index in np.unique(inked)):
        if shapely.get_num_coordinates(shape) < _MOST_POINTS:
            outer = (
                straightened(Polygon(shape.exterior), math.sqrt(shape.area), 0)
                if (shapely.get_num_coordinates(shape) > _FEW_POINTS)
                else Polygon(shape.exterior).simplify(math.sqrt(shape.area) / 200)
            )
            faces += [Face(np.array(ring)) for ring in rings_of(outer)[:1]]
    return faces[:MAX_FACES]

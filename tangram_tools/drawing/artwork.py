"""A solved figure as it lies on a page: its pieces, and its one seamless silhouette."""

from dataclasses import dataclass
from itertools import product

import shapely

from tangram_tools.drawing.rect import Rect
from tangram_tools.geometry.outline import corners_of, silhouette
from tangram_tools.geometry.placement import Arrangement
from tangram_tools.geometry.plane import Point, Ring, xy
from tangram_tools.geometry.rings import left_to_right, rings_of
from tangram_tools.pieces.checker import SHAPE_ERROR

CRACK = 2 * SHAPE_ERROR
"""Half the width, in units, of the widest gap to seal as a rounding error in a typed solution."""
_SHRINKS = [1 - step / 50 for step in range(40)]
_NUDGES = (0, 0.02, 0.04)
"""How far off centre a figure may go, as a share of its frame, before it is made smaller."""


@dataclass(frozen=True)
class Artwork:
    pieces: tuple[Ring, ...]
    silhouette: tuple[Ring, ...]

    @classmethod
    def of(cls, pieces: Arrangement, shape: shapely.MultiPolygon | None = None) -> "Artwork":
        """Make the artwork, still in units, but with y down so that it is upright on a page.

        `shape` is the area that the pieces cover. Pass it if it is known, as it is slow to compute.
        """
        return cls(
            tuple(_flipped(piece.corners) for piece in pieces),
            tuple(map(_flipped, _seamless(shape or silhouette(pieces)))),
        )

    @property
    def bounds(self) -> Rect:
        return Rect.around(self.pieces)

    def placed(self, centre: Point, turn: Point = 1) -> "Artwork":
        """A copy centred on `centre`, after the complex factor `turn` has rotated and scaled it."""
        shift = centre - Rect.around([[p * turn for ring in self.pieces for p in ring]]).centre
        return Artwork(
            tuple(_moved(ring, turn, shift) for ring in self.pieces),
            tuple(_moved(ring, turn, shift) for ring in self.silhouette),
        )

    def fitted(self, frame: Rect) -> "Artwork":
        """A copy centred in the frame, as large as will fit."""
        return self.placed(frame.centre, self.bounds.scale_to_fit(frame))

    def fitted_beside(self, frame: Rect, obstacle: Rect) -> "Artwork":
        """A copy as large as fits the frame without touching an obstacle in its top left corner."""
        full = self.fitted(frame)
        bounds = full.bounds
        ground = shapely.GeometryCollection(
            [shapely.Polygon([xy(point) for point in ring]) for ring in full.pieces]
        )
        for shrink, nudge in product(_SHRINKS, _NUDGES):
            centre = frame.centre + complex(
                min(nudge * frame.width, (frame.width - shrink * bounds.width) / 2),
                min(nudge * frame.height, (frame.height - shrink * bounds.height) / 2),
            )
            # It is quicker to move the obstacle the opposite way than to move the figure.
            seen = [xy(frame.centre + (point - centre) / shrink) for point in obstacle.ring]
            if not ground.intersects(shapely.Polygon(seen)):
                break
        return full.placed(centre, shrink)


def _flipped(ring: Ring) -> Ring:
    return tuple(point.conjugate() for point in ring)


def _moved(ring: Ring, turn: Point, shift: Point) -> Ring:
    return tuple([point * turn + shift for point in ring])


def _seamless(shape: shapely.MultiPolygon) -> list[Ring]:
    """The outline's rings, with cracks sealed and only their true corners kept.

    They are ordered by position, so that the order does not give away how the pieces lie.
    """
    if shape.minimum_clearance > 4 * CRACK:
        return left_to_right(map(corners_of, rings_of(shape)))
    sealed = shape.buffer(CRACK, join_style="mitre").buffer(-CRACK, join_style="mitre")
    cracked = shape.length - sealed.length > 50 * CRACK
    return left_to_right(map(corners_of, rings_of(sealed.simplify(CRACK) if cracked else shape)))

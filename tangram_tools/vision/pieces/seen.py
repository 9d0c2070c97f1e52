"""Polygons that may be pieces, the sets that they turn out to be, and the view from above them."""

import itertools
import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from tangram_tools.geometry.arcs import Stretch, ring_along
from tangram_tools.geometry.contacts import shared_length
from tangram_tools.geometry.curves import Contour, as_pairs
from tangram_tools.geometry.placement import Arrangement, Placement
from tangram_tools.geometry.rings import repaired, rings_of
from tangram_tools.pictures import Pixels
from tangram_tools.pieces.kinds import Kind
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.vision.perspective import Homography
from tangram_tools.vision.pieces.round_sides import with_round_sides
from tangram_tools.vision.pixels import Mask, colours_at, depths
from tangram_tools.vision.seams import WIDEST_SEAM
from tangram_tools.vision.straighten import straightened

MAX_FACES = 600
"""The most polygons that are compared with the pieces. A page of fifty solutions has 350."""


class SeenFace(NamedTuple):
    """A polygon that may be the top of a piece."""

    corners: Contour
    """Anticlockwise."""
    penalty: float = 0.0
    """How unlikely it is to be a piece. This is added to its error, a share of a piece's radius."""
    is_table_coloured: bool = False
    is_enclosed: bool = False
    sweeps: tuple[float, ...] = ()
    """For a curved set, the radians of the arc that leaves each corner: 0 if it is straight."""

    @property
    def polygon(self) -> Polygon:
        if not any(self.sweeps):
            return Polygon(as_pairs(self.corners))
        corners = self.corners.tolist()
        ring = ring_along(map(Stretch, corners, [*corners[1:], corners[0]], self.sweeps), 0.3)
        curved = Polygon(as_pairs(np.array(ring)))
        return curved if curved.is_valid else Polygon(as_pairs(self.corners))


def faces_among(
    shapes: Sequence[Polygon], ink: Sequence[Polygon], piece_set: PieceSet
) -> list[SeenFace]:
    """The shapes of a vector drawing that lie on its ink, as faces with only their true corners."""
    if len(shapes) < 2:
        return []
    inked = shapely.STRtree(ink).query(shapely.point_on_surface(shapes), "intersects")[0]
    outers = dict.fromkeys(Polygon(shapes[index].exterior) for index in np.unique(inked))
    faces = []
    for shape in sorted(outers, key=lambda shape: -shape.area)[:MAX_FACES]:
        if piece_set.is_curved and shape.area:
            shapes_of = with_round_sides(np.array(rings_of(shape)[0]), piece_set.most_corners)
            faces += [SeenFace(corners, sweeps=sweeps) for corners, sweeps in shapes_of]
            continue
        size, points = math.sqrt(shape.area), shapely.get_num_coordinates(shape)
        has_round_corners = 14 < points < 2000
        plain = straightened(shape, size, 0) if has_round_corners else shape.simplify(size / 200)
        faces += [SeenFace(np.array(ring)) for ring in rings_of(plain)[:1]]
    return faces


def covered_by(pieces: Sequence[Placement], unit: float = 1.0) -> BaseGeometry:
    """The pieces' union, on a grid: without one, GEOS can lose one of two that nearly abut."""
    return shapely.union_all([repaired(piece.polygon) for piece in pieces], grid_size=unit / 1e6)


class SeenSet(NamedTuple):
    """The pieces of one set that were found together: perhaps not all of them."""

    pieces: Arrangement
    """The pieces in their true shapes, in units, as seen from above."""
    view: Homography
    rim: float
    """Units by which a face stops short of its piece's edge."""
    error: float
    """Units by which the worst face's corners are off its piece's."""
    penalty: float = 0.0
    """The sum of its faces' errors and penalties, and of the penalties for gaps between them."""
    is_guessed: bool = False
    """Whether it was completed from a few separate faces, which may be parts of a silhouette."""
    spares: Arrangement = ()
    """Other faces near a whole set that have the shape and size of a piece, seen from above."""

    @property
    def in_picture(self) -> Arrangement:
        """The pieces, with their corners where the picture has them."""
        return tuple(
            Placement(kind, tuple(self.view.as_seen(np.array(corners)).tolist()))
            for kind, corners in self.pieces
        )

    @property
    def ground(self) -> BaseGeometry:
        """What it covers in the picture."""
        return covered_by(self.in_picture, self.view.unit)

    @property
    def seams(self) -> int:
        """The number of pairs of pieces that lie side by side, as a silhouette's parts do not."""
        pairs = itertools.combinations([piece.corners for piece in self.pieces], 2)
        return sum(
            max(shared_length(*pair, 0.8 * WIDEST_SEAM) for pair in ((a, b), (b, a))) > WIDEST_SEAM
            for a, b in pairs
        )

    def merit(self, piece_set: PieceSet) -> float:
        """A score: whole sets rank first, and a few likely pieces beat more that are doubtful."""
        return len(self.pieces) - 3 * self.penalty + 100 * self.is_whole(piece_set)

    def is_whole(self, piece_set: PieceSet) -> bool:
        return len(self.pieces) == piece_set.count

    def missing(self, piece_set: PieceSet) -> list[Kind]:
        found = Counter(piece_set.kind_named[piece.kind] for piece in self.pieces)
        return list((Counter(piece_set.box) - found).elements())

    def overlaps(self, other: "SeenSet") -> bool:
        mine, theirs = self.ground, other.ground
        return (mine & theirs).area > 0.1 * min(mine.area, theirs.area)


class TopView:
    """The picture round some pieces, resampled as from straight above, with y along the rows."""

    def __init__(self, seen: SeenSet, pixels: Pixels, dots: int, margin: float) -> None:
        """Sample at `dots` per unit, out to `margin` units round the pieces."""
        corners = as_pairs(np.concatenate([piece.corners for piece in seen.pieces]))
        low, high = corners.min(axis=0) - margin, corners.max(axis=0) + margin
        self.origin, self.dots = complex(*low), dots
        x, y = (np.arange(0, size, 1 / dots) for size in high - low)
        self._points = self.origin + x + 1j * y[:, None]
        at = seen.view.as_seen(self._points)
        height, width, _ = pixels.shape
        self.shown = (
            (at.real > 1) & (at.real < width - 1) & (-at.imag > 1) & (-at.imag < height - 1)
        )
        """Which dots are within the picture."""
        spread = max(0.6, 0.4 * seen.view.unit / dots)
        self.colours = colours_at(np.asarray(cv2.GaussianBlur(pixels, (0, 0), spread)), at)
        taken = self.mask(covered_by(seen.pieces))
        self.away = depths(~taken) / dots
        """Units from each dot to the nearest piece."""

    def mask(self, shape: BaseGeometry) -> Mask:
        """The dots that a shape, in units, covers."""
        return np.asarray(shapely.contains_xy(shape, self._points.real, self._points.imag))

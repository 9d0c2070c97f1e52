"""Look again for the pieces that no patch showed: a seam too faint, a colour like the table's.

The pieces that were found give the view, the size and the likely directions. Each missing piece is
then tried everywhere near them, and must have an edge along nearly all of its sides.
"""

import cmath
import itertools
import math
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
import shapely
from numpy.typing import NDArray

from tangram_tools.geometry.curves import Path, as_pairs
from tangram_tools.geometry.placement import Arrangement, Placement, coincide
from tangram_tools.geometry.plane import Point, Ring, inset, sides, unit
from tangram_tools.importers.marks.laid import Laid
from tangram_tools.importers.picture.edges import colours_at
from tangram_tools.importers.picture.pixels import Pixels
from tangram_tools.importers.picture.table import not_table
from tangram_tools.pieces.kinds import Kind
from tangram_tools.pieces.piece_set import PieceSet

Shares = NDArray[np.float32]

MOST_MISSING = 4
_DOTS = 40
"""To a unit, in the view from above."""
_MARGIN = 4.5
"""Units round the pieces that were found."""
_NEAR, _FAR = 1.5, 2.8
"""Units from them: within the first lies much of what is missing, and beyond the second little."""
_SOLID = 0.88
"""The share of a piece that is not of the table's colour, at least."""
_TRESPASS = 15
"""Times as much as it gains by ground of its own, a place loses by another piece's."""
_AREA_WORTH = 6.0
"""Units of edge that one square unit of such colour is worth, as evidence."""
_STRETCH = 13
"""Dots along which an edge is averaged, so that a faint one stands out from noise."""
_SPACING = 0.12
"""Units between the points of a side that are looked at."""
_FAINTEST = 1.2
"""Levels of colour a dot, for an edge on a smooth surface."""
_ABOVE_GRAIN = 2.2
"""Times the usual slope of colour, for an edge on a grainy one."""
_SAME_WAY = math.radians(3)
_GRAZE = 0.07
"""Units by which pieces may seem to overlap."""
_PROMISING, _PROVEN = 0.4, 0.85
"""The share of a piece's rim that has an edge: to be tried, and to be accepted. For the second, a
side also counts if another piece lies along it."""
_CLEAR_LEAD = 0.25
"""Units of edge by which the best way to lay the missing pieces must beat any other."""
_TRIES = 4
"""Places that are kept for each pose."""


class _Place(NamedTuple):
    piece: Placement
    points: Path
    """Along its rim."""
    edges: Shares
    """At each of those, how surely there is an edge: from 0 to 1."""
    evidence: float
    """In units of edge."""


def completed(laid: Laid, pixels: Pixels, piece_set: PieceSet) -> Laid:
    """With all of its pieces, if the picture leaves no doubt of where they are; or as it was."""
    missing = list((Counter(piece_set.box) - _kinds(laid.pieces, piece_set)).elements())
    if not 0 < len(missing) <= MOST_MISSING:
        return laid
    table = _Table(laid, pixels)
    places = {kind: table.places(kind) for kind in dict.fromkeys(missing)}
    ways: list[tuple[_Place, ...]] = [()]
    for kind in missing:
        longer = [(*way, new) for way in ways for new in places[kind] if _is_free(new, way)]
        ways = sorted(longer, key=_evidence, reverse=True)[:60]
    proven = [way for way in ways if _is_proven(way, laid)]
    if not proven:
        return laid
    best = tuple(place.piece for place in proven[0])
    for way in proven[1:]:
        is_other = any(not any(coincide(p.piece, q, 0.3) for q in best) for p in way)
        if is_other and _evidence(proven[0]) - _evidence(way) < _CLEAR_LEAD:
            return laid
    return laid._replace(pieces=laid.pieces + best)


def _kinds(pieces: Arrangement, piece_set: PieceSet) -> Counter[Kind]:
    return Counter(piece_set.kind_named[piece.kind] for piece in pieces)


def _evidence(way: tuple[_Place, ...]) -> float:
    return sum(place.evidence for place in way)


def _is_free(new: _Place, way: tuple[_Place, ...]) -> bool:
    core = shapely.Polygon(as_pairs(np.array(inset(new.piece.corners, _GRAZE))))
    return not any(core.intersects(place.piece.polygon) for place in way)


def _is_proven(way: tuple[_Place, ...], laid: Laid) -> bool:
    for place in way:
        others = [*laid.pieces, *(other.piece for other in way if other is not place)]
        ground = shapely.GeometryCollection([piece.polygon for piece in others])
        points = shapely.points(as_pairs(place.points))
        abuts = shapely.dwithin(ground, points, _GRAZE + max(0, laid.rim))
        if np.maximum(place.edges, abuts).mean() < _PROVEN:
            return False
        if ground.distance(place.piece.polygon) > 2 * _GRAZE:
            return False
    return True


class _Table:
    """The picture from straight above, round the pieces that were found."""

    def __init__(self, laid: Laid, pixels: Pixels) -> None:
        self.laid = laid
        corners = as_pairs(np.concatenate([piece.corners for piece in laid.pieces]))
        low, high = corners.min(axis=0) - _MARGIN, corners.max(axis=0) + _MARGIN
        self.origin = complex(*low)
        x, y = (np.arange(0, size, 1 / _DOTS) for size in high - low)
        seen = laid.view.as_seen(self.origin + x + 1j * y[:, None])
        spread = max(0.6, 0.4 * laid.view.unit / _DOTS)
        colours = colours_at(np.asarray(cv2.GaussianBlur(pixels, (0, 0), spread)), seen)
        self.slopes = [cv2.Sobel(colours, -1, *way, scale=1 / 8) for way in ((1, 0), (0, 1))]
        self.taken: Shares = np.zeros(seen.shape, np.float32)
        for piece in laid.pieces:
            cv2.fillPoly(self.taken, [self._dots(np.array(piece.corners) - self.origin)], 1)
        away = cv2.distanceTransform((self.taken == 0).view(np.uint8), cv2.DIST_L2, 3) / _DOTS
        shown = (seen.real > 0) & (seen.real < pixels.shape[1])
        shown &= (-seen.imag > 0) & (-seen.imag < pixels.shape[0])
        far = min(_FAR, np.quantile(away[shown], 0.7))
        self.solid = shown * not_table(colours, shown & (away < _NEAR), shown & (away >= far))
        self.edge_maps: dict[int, Shares] = {}

    def _dots(self, points: Path) -> NDArray[np.int32]:
        return (as_pairs(points) * _DOTS).round().astype(np.int32)

    def places(self, kind: Kind) -> list[_Place]:
        found = [place for pose in self._poses(kind) for place in self._places(pose)]
        return sorted(found, key=lambda place: -place.evidence)[: 8 * _TRIES]

    def _poses(self, kind: Kind) -> list[Placement]:
        """With a side parallel to a side of a piece that was found."""
        walls = [unit(b - a) for piece in self.laid.pieces for a, b in sides(piece.corners)]
        poses: list[Placement] = []
        for face, wall in itertools.product(kind.each_way_up(), walls):
            for a, b in sides(face.corners):
                pose = face.moved(shift=-face.centre).moved(-wall / unit(b - a))
                if not any(coincide(pose, other, _SAME_WAY) for other in poses):
                    poses.append(pose)
        return poses

    def _places(self, pose: Placement) -> Iterator[_Place]:
        rim = list(_along(inset(pose.corners, max(0, self.laid.rim))))
        points, maps = np.array([point for point, _ in rim]), [self._edges(way) for _, way in rim]
        reach = int(np.abs(self._dots(np.array(pose.corners))).max()) + 1
        height, width = self.taken.shape
        if min(height, width) <= 2 * reach:
            return

        def shifted(levels: Shares, dot: NDArray[np.int32]) -> Shares:
            x, y = int(dot[0]), int(dot[1])
            return levels[reach + y : height - reach + y, reach + x : width - reach + x]

        layers = [shifted(m, dot) for m, dot in zip(maps, self._dots(points), strict=True)]
        stamp = np.zeros((2 * reach + 1,) * 2, np.float32)
        cv2.fillPoly(stamp, [self._dots(np.array(inset(pose.corners, _GRAZE))) + reach], 1)
        free = self.solid - _TRESPASS * self.taken
        solid = cv2.matchTemplate(free, stamp / stamp.sum(), cv2.TM_CCORR)
        edged = sum(layers[1:], layers[0]) / len(layers)
        score = (_SPACING * len(layers) * edged + _AREA_WORTH * pose.area * solid) * (
            (edged > _PROMISING) & (solid > _SOLID)
        )
        for _ in range(_TRIES):
            y, x = divmod(int(score.argmax()), score.shape[1])
            if not score[y, x]:
                return
            at = self.origin + complex(x + reach, y + reach) / _DOTS
            edges = np.array([layer[y, x] for layer in layers])
            yield _Place(pose.moved(shift=at), points + at, edges, float(score[y, x]))
            cv2.circle(score, (x, y), _DOTS // 4, 0, cv2.FILLED)

    def _edges(self, way: Point) -> Shares:
        """How surely an edge runs this way, at or beside each dot."""
        step = round(cmath.phase(way) % math.pi / _SAME_WAY)
        if step not in self.edge_maps:
            line = np.zeros((_STRETCH, _STRETCH), np.float32)
            ends = np.array([-way, way]) * (_STRETCH // 2) + (1 + 1j) * (_STRETCH // 2)
            cv2.polylines(line, [as_pairs(ends).round().astype(np.int32)], False, 1)
            across = cv2.addWeighted(self.slopes[0], -way.imag, self.slopes[1], way.real, 0)
            steady = np.abs(cv2.filter2D(across, -1, line / line.sum()))
            slope = np.maximum.reduce(cv2.split(steady))
            least = max(_FAINTEST, _ABOVE_GRAIN * float(np.median(slope[::4, ::4])))
            near = cv2.dilate((2 * slope / least - 1).clip(0, 1), np.ones((3, 3), np.uint8))
            # A little of the unspread edge puts the best place on the edge's very middle.
            self.edge_maps[step] = np.asarray(0.95 * near + 0.05 * slope / (slope + least))
        return self.edge_maps[step]


def _along(ring: Ring) -> Iterator[tuple[Point, Point]]:
    """Evenly spaced points of a ring's sides, each with its side's direction."""
    for start, end in sides(ring):
        count = max(1, round(abs(end - start) / _SPACING))
        for step in range(count):
            yield start + (end - start) * (step + 0.5) / count, unit(end - start)

"""Look again for the pieces that no patch showed: a seam too faint, a colour like the table's.

The pieces that were found give the view, the size and the likely directions. Each missing piece is
then tried everywhere near them, and must have an edge along nearly all of its sides.
"""

import cmath
import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
import shapely
from numpy.typing import NDArray

from tangram_tools.geometry.arcs import straight_sides
from tangram_tools.geometry.curves import Contour, as_pairs
from tangram_tools.geometry.placement import Placement, coincide
from tangram_tools.geometry.plane import Point, Ring, inset, sides, unit
from tangram_tools.pictures import Pixels
from tangram_tools.pieces.kinds import Kind
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.vision.pieces.seen import SeenSet, TopView

Shares = NDArray[np.float32]

_MOST_MISSING = 4
_DOTS = 40
"""The resolution of the view from above, in dots per unit."""
_SOLID = 0.88
"""The share of a piece that is not of the table's colour, at least."""
_OVERLAP_PENALTY = 15
"""Penalty for covering another piece, relative to the reward for covering what is not table."""
_AREA_WORTH = 6.0
"""Units of edge that are as much evidence as one square unit that is not table."""
_SPACING = 0.12
"""Units between the points of a side that are looked at."""
_SAME_WAY = math.radians(3)
_GRAZE = 0.07
"""Units by which pieces may seem to overlap."""
_PROMISING, _PROVEN = 0.4, 0.85
"""The shares of a piece's rim that need an edge for it to be tried, and to be accepted. For
acceptance, a side also counts if another piece lies along it."""
_CLEAR_LEAD = 0.25
"""Units of edge by which the best way to lay the missing pieces must beat any other."""


class _Spot(NamedTuple):
    piece: Placement
    points: Contour
    """Sample points along the piece's rim."""
    edges: Shares
    """How surely there is an edge at each point, from 0 to 1."""
    evidence: float
    """How well the picture supports this placement, as an equivalent length of edge in units."""


def completed(seen: SeenSet, pixels: Pixels, piece_set: PieceSet) -> SeenSet:
    """Add the set's missing pieces if the picture leaves no doubt, or else return it as is."""
    missing = seen.missing(piece_set)
    if not 0 < len(missing) <= _MOST_MISSING:
        return seen
    search = _EdgeSearch(seen, pixels)
    places = {kind: search.places(kind) for kind in dict.fromkeys(missing)}
    ways: list[tuple[_Spot, ...]] = [()]
    for kind in missing:
        longer = [(*way, new) for way in ways for new in places[kind] if _is_free(new, way)]
        ways = sorted(longer, key=_evidence, reverse=True)[:60]
    proven = [way for way in ways if _is_proven(way, seen)]
    if not proven:
        return seen
    best = tuple(place.piece for place in proven[0])
    for way in proven[1:]:
        is_other = any(not any(coincide(p.piece, q, 0.3) for q in best) for p in way)
        if is_other and _evidence(proven[0]) - _evidence(way) < _CLEAR_LEAD:
            return seen
    return seen._replace(pieces=seen.pieces + best, is_guessed=not seen.seams)


def _evidence(way: tuple[_Spot, ...]) -> float:
    return sum(place.evidence for place in way)


def _is_free(new: _Spot, way: tuple[_Spot, ...]) -> bool:
    core = shapely.Polygon(as_pairs(np.array(inset(new.piece.corners, _GRAZE))))
    return not any(core.intersects(place.piece.polygon) for place in way)


def _is_proven(way: tuple[_Spot, ...], seen: SeenSet) -> bool:
    for place in way:
        others = [*seen.pieces, *(other.piece for other in way if other is not place)]
        ground = shapely.GeometryCollection([piece.polygon for piece in others])
        points = shapely.points(as_pairs(place.points))
        abuts = shapely.dwithin(ground, points, _GRAZE + max(0, seen.rim))
        if np.maximum(place.edges, abuts).mean() < _PROVEN:
            return False
        if ground.distance(place.piece.polygon) > 2 * _GRAZE:
            return False
    return True


class _EdgeSearch:
    """Lays pieces on the picture, seen from above, round the pieces that were found."""

    def __init__(self, seen: SeenSet, pixels: Pixels) -> None:
        self.seen, view = seen, TopView(seen, pixels, _DOTS, margin=4.5)
        self.origin, self.taken = view.origin, (view.away == 0).astype(np.float32)
        self.slopes = [cv2.Sobel(view.colours, -1, *way, scale=1 / 8) for way in ((1, 0), (0, 1))]
        self.solid = view.shown * _is_local_colour(view)
        self.edge_maps: dict[int, Shares] = {}

    def _dots(self, points: Contour) -> NDArray[np.int32]:
        return (as_pairs(points) * _DOTS).round().astype(np.int32)

    def places(self, kind: Kind) -> list[_Spot]:
        found = [place for pose in self._poses(kind) for place in self._places(pose)]
        return sorted(found, key=lambda place: -place.evidence)[:32]

    def _poses(self, kind: Kind) -> list[Placement]:
        """The piece's orientations that have a side parallel to a side of a piece already found."""
        walls = [
            unit(b - a) for piece in self.seen.pieces for a, b in straight_sides(piece.corners)
        ]
        poses: list[Placement] = []
        for face, wall in itertools.product(kind.each_face_up(), walls):
            for a, b in straight_sides(face.corners):
                pose = face.moved(shift=-face.centre).moved(-wall / unit(b - a))
                if not any(coincide(pose, other, _SAME_WAY) for other in poses):
                    poses.append(pose)
        return poses

    def _places(self, pose: Placement) -> Iterator[_Spot]:
        rim = list(_along(inset(pose.corners, max(0, self.seen.rim))))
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
        free = self.solid - _OVERLAP_PENALTY * self.taken
        solid = cv2.matchTemplate(free, stamp / stamp.sum(), cv2.TM_CCORR)
        edged = sum(layers[1:], layers[0]) / len(layers)
        score = (_SPACING * len(layers) * edged + _AREA_WORTH * pose.area * solid) * (
            (edged > _PROMISING) & (solid > _SOLID)
        )
        for _ in range(4):
            y, x = divmod(int(score.argmax()), score.shape[1])
            if not score[y, x]:
                return
            at = self.origin + complex(x + reach, y + reach) / _DOTS
            edges = np.array([layer[y, x] for layer in layers])
            yield _Spot(pose.moved(shift=at), points + at, edges, float(score[y, x]))
            cv2.circle(score, (x, y), _DOTS // 4, 0, cv2.FILLED)

    def _edges(self, way: Point) -> Shares:
        """How surely an edge runs this way, at or beside each dot."""
        step = round(cmath.phase(way) % math.pi / _SAME_WAY)
        if step not in self.edge_maps:
            # Averaged along a third of a unit, a faint edge stands out from noise.
            reach = _DOTS // 6
            line = np.zeros((2 * reach + 1,) * 2, np.float32)
            ends = np.array([-way, way]) * reach + (1 + 1j) * reach
            cv2.polylines(line, [as_pairs(ends).round().astype(np.int32)], False, 1)
            across = cv2.addWeighted(self.slopes[0], -way.imag, self.slopes[1], way.real, 0)
            steady = np.abs(cv2.filter2D(across, -1, line / line.sum()))
            slope = np.maximum.reduce(cv2.split(steady))
            least = max(1.2, 2.2 * float(np.median(slope[::4, ::4])))  # above the grain
            near = cv2.dilate((2 * slope / least - 1).clip(0, 1), np.ones((3, 3), np.uint8))
            # Mix in a little of the undilated edge, so that the score peaks on the edge's middle.
            self.edge_maps[step] = np.asarray(0.95 * near + 0.05 * slope / (slope + least))
        return self.edge_maps[step]


def _is_local_colour(view: TopView) -> Shares:
    """For each dot, 1 if its colour is three times as common near the pieces as far from them."""
    levels = (cv2.blur(view.colours[..., :3], (3, 3)) // 16).astype(int)
    bins = np.ravel_multi_index(tuple(np.moveaxis(levels, -1, 0)), (16,) * 3, "clip")
    far = min(2.8, np.quantile(view.away[view.shown], 0.7))
    close, distant = (
        np.bincount(bins[zone], minlength=16**3) / (zone.sum() + 1)
        for zone in (view.shown & (view.away < 1.5), view.shown & (view.away >= far))
    )
    return np.asarray((close > 3 * distant)[bins], np.float32)


def _along(ring: Ring) -> Iterator[tuple[Point, Point]]:
    """Evenly spaced points of a ring's sides, each with its side's direction."""
    for start, end in sides(ring):
        count = max(1, round(abs(end - start) / _SPACING))
        for step in range(count):
            yield start + (end - start) * (step + 0.5) / count, unit(end - start)

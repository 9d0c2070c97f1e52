"""A figure's outline, scaled to the area of the pieces."""

import itertools
import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar, cast

import numpy as np
import shapely
from shapely import MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from tangram_tools.errors import TangramError
from tangram_tools.geometry.placement import TOTAL_AREA, Arrangement, Placement, miscovered, moved
from tangram_tools.geometry.plane import Point, Ring, Welder, distance_to_segment, sides, xy
from tangram_tools.geometry.rings import (
    check_points,
    enclosed,
    points_of,
    polygons_of,
    repaired,
    rings_of,
)
from tangram_tools.messages import msg

Fact = TypeVar("Fact")

WELD = 1e-4
"""Points of an exact figure within this many units are merged. Files hold six decimals or more."""
MAX_SPAN = 100.0
"""The greatest width or height of an outline, in units. The classic pieces laid end to end reach
14; the rest allows for gaps between separate parts."""


@dataclass(frozen=True)
class Outline:
    """The area that the pieces must cover. It may have holes and separate parts."""

    shape: MultiPolygon
    """The polygons, in units (so their area is 8), touching both axes, with y up."""
    scale: float = 1.0
    """The length of one unit in the coordinates that the outline was given in."""
    origin: Point = 0j
    """Where the shape's (0, 0) is in those coordinates."""
    worked_out: dict[Hashable, Any] = field(
        default_factory=dict, init=False, compare=False, repr=False
    )
    """The cache of `recall`. The library's index fills it in advance."""

    @classmethod
    def from_points(cls, *rings: Iterable[Sequence[float]]) -> "Outline":
        """The outline within rings of (x, y) points. A ring inside another is a hole."""
        return cls.from_shape(enclosed([points_of(ring) for ring in rings]))

    @classmethod
    def from_shape(cls, shape: BaseGeometry) -> "Outline":
        """The outline of a shapely polygon or multipolygon, at any scale."""
        check_points([complex(x, y) for x, y in shapely.get_coordinates(shape).tolist()])
        whole = repaired(shape)
        if not whole.area > 0:
            raise TangramError(
                msg("the outline has no area"),
                msg("Give three or more points that are not in a line."),
            )
        scale = math.sqrt(whole.area / TOTAL_AREA)
        left, bottom, right, top = whole.bounds
        if max(right - left, top - bottom) > MAX_SPAN * scale:
            raise TangramError(
                msg(
                    "the outline is over {most:g} small pieces across, with almost no area",
                    most=MAX_SPAN,
                ),
                msg("Look for a mistyped point or a stray mark."),
            )
        # Rounded, because shapely's overlays can fail where 0 lies beside 1e-17.
        sized = shapely.transform(whole, lambda at: ((at - (left, bottom)) / scale).round(12))
        return cls(repaired(sized), scale, complex(left, bottom))

    @classmethod
    def around(cls, pieces: Arrangement) -> "Outline":
        """The outline of an exact arrangement, without a seam between its pieces."""
        return cls.from_shape(silhouette(pieces))

    def recall(self, what: Hashable, work_out: Callable[[], Fact]) -> Fact:
        """The result of `work_out`, cached under `what`. It must depend only on the shape."""
        if what not in self.worked_out:
            self.worked_out[what] = work_out()
        return cast(Fact, self.worked_out[what])

    @cached_property
    def rings(self) -> tuple[Ring, ...]:
        """The corners of each ring, with the inside on the left. Mid-side points are dropped."""
        rings = (corners_of(ring) for ring in rings_of(self.shape))
        return tuple(ring for ring in rings if len(ring) >= 3)

    @property
    def edges(self) -> list[tuple[Point, Point]]:
        return [side for ring in self.rings for side in sides(ring)]

    @property
    def centre(self) -> Point:
        centroid = self.shape.centroid
        return complex(centroid.x, centroid.y)

    @property
    def compactness(self) -> float:
        """The share of its convex hull that the outline fills."""
        return self.shape.area / self.shape.convex_hull.area

    def misfit(self, pieces: Arrangement) -> float:
        """The misfit of these pieces, given in units, on this outline."""
        return miscovered(self.shape, [piece.points for piece in pieces])

    def as_given(self, pieces: Iterable[Placement]) -> Arrangement:
        """Convert pieces from units to the coordinates that the outline was given in."""
        return moved(pieces, self.scale, self.origin)

    def in_units(self, pieces: Iterable[Placement]) -> Arrangement:
        """The reverse of `as_given`."""
        return moved(pieces, 1 / self.scale, -self.origin / self.scale)


def corners_of(ring: Ring, keep: Iterable[Point] = (), reach: float = WELD) -> Ring:
    """The ring without repeated points or points along a straight side, except those in `keep`."""
    kept = set(keep)
    # The point farthest from the first is sure to be a corner, so start there.
    start = max(range(len(ring)), key=lambda index: abs(ring[index] - ring[0]))
    path = ring[start:] + ring[: start + 1]
    corners = [path[0]]
    for point, after in itertools.pairwise(path[1:]):
        if point in kept or distance_to_segment(point, corners[-1], after) > reach:
            corners.append(point)
    return tuple(corners)


def silhouette(pieces: Arrangement) -> MultiPolygon:
    """The union of an exact arrangement's pieces, neither moved nor scaled.

    A plain union keeps hairline cracks where rounding separates two edges. So every corner that
    lies on a piece's boundary is first added to that piece; shared edges then match exactly.
    """
    welder = Welder(WELD)
    rings = [[welder.welded(corner) for corner in piece.corners] for piece in pieces]
    union = shapely.union_all([repaired(Polygon(_through(ring, welder.points))) for ring in rings])
    uses = Counter(point for ring in rings_of(union) for point in ring)
    touching = [point for point, count in uses.items() if count > 1]
    parts = (
        [[xy(point) for point in corners_of(ring, touching)] for ring in rings_of(part)]
        for part in polygons_of(union)
    )
    return MultiPolygon(
        [Polygon(shell, [hole for hole in holes if len(hole) >= 3]) for shell, *holes in parts]
    )


def _through(ring: Sequence[Point], points: Sequence[Point]) -> list[tuple[float, float]]:
    """The ring, with each of `points` that lies on one of its sides inserted there."""
    starts, ends = np.array(list(sides(ring))).T[:, :, None]
    spots, lengths = np.array(points), np.abs(ends - starts)
    seen = (spots - starts) * (lengths / (ends - starts))
    is_on = (abs(seen.imag) <= WELD) & (seen.real >= 0) & (seen.real < lengths) & (spots != ends)
    side, spot = np.nonzero(is_on)
    return list(map(xy, spots[spot[np.lexsort((seen.real[is_on], side))]].tolist()))

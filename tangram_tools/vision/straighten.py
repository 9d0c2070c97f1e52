"""From a traced or rounded outline to straight sides and sharp corners.

Blur and rounding spoil an outline most at its corners. So each side is fitted as a line to the
middle of its stretch, and a corner is put where two such lines meet.
"""

import cmath
import functools
import itertools
import operator
from typing import NamedTuple

import numpy as np
import shapely
from shapely import LinearRing, Polygon
from shapely.geometry.base import BaseGeometry

from tangram_tools.geometry.curves import Contour, as_pairs, chord_ends, sampled
from tangram_tools.geometry.plane import Point, cross, dot, heading, meeting, sides
from tangram_tools.geometry.rings import polygons_of, repaired

WOBBLE = 0.02
"""How far a straight side may wander, in units. At least one pixel is always allowed."""
FIRM_SIDE = 0.28
"""A stretch shorter than this many units is a side only if the corner is wrong without it."""
CORNER_AREA = 0.012
"""Square units that sharpening may add or take at one corner: 0.15% of a figure."""
CORNER_REACH = 0.35
"""Units by which a sharpened corner may lie beyond the traced one."""
SMALLEST_HOLE = 0.012
"""A hole smaller than this many square units is a speck."""


class _FittedSide(NamedTuple):
    """The line that fits a stretch of the path."""

    first: int
    last: int
    middle: Point
    direction: Point

    def foot(self, point: Point) -> Point:
        return self.middle + self.direction * dot(point - self.middle, self.direction)


def straightened(shape: BaseGeometry, unit: float, pixel: float) -> BaseGeometry:
    """Straighten the shape's sides. `unit` and `pixel` are lengths in its own coordinates."""
    wobble = max(WOBBLE, pixel / unit)

    def within(ring: LinearRing) -> BaseGeometry:
        corners = _corners(sampled(ring, wobble * unit / 3) / unit, wobble)
        return repaired(Polygon(as_pairs(np.array(corners) * unit) if len(corners) > 2 else None))

    parts = []
    for part in polygons_of(shape):
        holes = [hole for hole in part.interiors if Polygon(hole).area > SMALLEST_HOLE * unit**2]
        parts.append(functools.reduce(operator.sub, map(within, holes), within(part.exterior)))
    return parts[0] if len(parts) == 1 else repaired(shapely.union_all(parts))


def _corners(ring: Contour, wobble: float) -> list[Point]:
    path = np.tile(ring, 3)  # so that a stretch can run on past the start
    ends = chord_ends(ring, wobble)
    stretches = [_fitted(path, *pair) for pair in itertools.pairwise(ends)]
    firm = [side for side in stretches if abs(path[side.last] - path[side.first]) > FIRM_SIDE]
    firm = _merged(path, firm, wobble)
    if len(firm) < 2:
        return [complex(path[end]) for end in ends[:-1]]

    def next_lap(side: _FittedSide) -> _FittedSide:
        return side._replace(first=side.first + len(ring), last=side.last + len(ring))

    stretches += [next_lap(side) for side in stretches]
    corners = []
    for before, after in itertools.pairwise([*firm, next_lap(firm[0])]):
        between = [side for side in stretches if before.last <= side.first < after.first]
        corners += _joint(path, [before, *between, after], wobble)
    return corners


def _fitted(path: Contour, first: int, last: int) -> _FittedSide:
    trim = int((last - first) * 0.15)  # the ends are rounded, and would bend the fit
    points = path[first + trim : last + 1 - trim]
    middle = complex(points.sum()) / len(points)
    arms = points - middle
    # Squaring doubles each angle, so that points either side of the middle agree on the axis.
    return _FittedSide(first, last, middle, heading(cmath.phase(arms @ arms) / 2))


def _merged(path: Contour, stretches: list[_FittedSide], wobble: float) -> list[_FittedSide]:
    """Merge each run of stretches that lie on one line into one side."""
    merged = stretches[:1]
    for side in stretches[1:]:
        if abs(cross(merged[-1].direction, side.direction)) > 0.6:  # bent by over 37°
            merged.append(side)
            continue
        whole = _fitted(path, merged[-1].first, side.last)
        points = path[whole.first : whole.last + 1]
        strays = np.abs(((points - whole.middle) / whole.direction).imag)
        if np.median(strays) < wobble / 3 and strays.max() < 2 * wobble:
            merged[-1] = whole
        else:
            merged.append(side)
    return merged


def _joint(path: Contour, chain: list[_FittedSide], wobble: float) -> list[Point]:
    """The fewest corners that lead faithfully from the first side of a chain to its last."""
    before, *between, after = chain
    traced = path[before.last : after.first + 1].tolist()
    start, end = before.foot(traced[0]), after.foot(traced[-1])
    leeway = max(CORNER_AREA, (4 * wobble) ** 2)
    if slant := cross(before.direction, after.direction):
        corner = meeting(before.middle, before.direction, after.middle, after.direction)
        reach = min(abs(corner - point) for point in traced)
        if reach < CORNER_REACH and _is_near(traced, [start, corner, end], leeway):
            return [corner]
    if not between:
        return [start, end]
    longest = max(range(1, len(chain) - 1), key=lambda i: chain[i].last - chain[i].first)
    if abs(cross(end - start, before.direction)) < wobble > abs(slant) / 2 and (
        _is_near(traced, [start, end], leeway)
    ):
        return [start, end]  # only a nick or a whisker parts two stretches of one side
    return _joint(path, chain[: longest + 1], wobble) + _joint(path, chain[longest:], wobble)


def _is_near(traced: list[Point], drawn: list[Point], leeway: float) -> bool:
    """Whether the area between two paths is less than `leeway`."""
    loop = [*traced, *reversed(drawn)]
    # A cheap upper bound on that area.
    fan = sum(abs(cross(a - drawn[1], b - drawn[1])) for a, b in sides(loop)) / 2
    return (
        fan < leeway
        or shapely.make_valid(Polygon(as_pairs(np.array(loop + loop[:1])))).area < leeway
    )

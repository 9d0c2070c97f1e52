"""What can be trusted in a damaged outline: its main directions, and its likely corners."""

import itertools

import shapely
from shapely.geometry.base import BaseGeometry

from tangram_tools.geometry.grids import grids_of
from tangram_tools.geometry.plane import Point, Welder, cross, meeting, sides, unit
from tangram_tools.geometry.rings import rings_of

_SMOOTHING = 0.04
"""Wobbles of up to this many units are smoothed away, so that they do not count as corners."""
_GRID_SLACK = 0.09
_MIN_GRID_LENGTH = 0.8
_MAX_GRIDS = 5
_SIDE = 0.3
"""An edge of at least this many units is a side. A shorter one may be part of a rounded corner."""
_LOST_TIP = 0.8
"""The most, in units, that may be missing from a side where its corner is worn away."""
_SAME_ANCHOR = 0.08
_MAX_ANCHORS = 80
_MAX_POINTS = 400
"""A shape with more points than this is not mended or trimmed, as that would take too long."""
_CHIP = 0.25
"""Half the width, in units, of the widest notch or bump that may be damage and not design."""


def _edges(shape: BaseGeometry) -> list[tuple[Point, Point]]:
    """The edges of the smoothed shape, longest first."""
    smooth = shapely.simplify(shape, _SMOOTHING, preserve_topology=False)
    edges = (side for ring in rings_of(smooth) for side in sides(ring) if side[0] != side[1])
    return sorted(edges, key=lambda edge: -abs(edge[1] - edge[0]))[: 3 * _MAX_ANCHORS]


def main_grids(shape: BaseGeometry, fold: int) -> list[Point]:
    grids = grids_of(_edges(shape), _GRID_SLACK, fold)[:_MAX_GRIDS]
    return [grid.direction for grid in grids if grid.length >= _MIN_GRID_LENGTH] or [1 + 0j]


def anchors(shape: BaseGeometry) -> list[Point]:
    """Likely places for pieces' corners: the ends of sides, and where worn sides would meet."""
    edges = _edges(shape)
    long = [(a, b) for a, b in edges if abs(b - a) >= _SIDE]
    tips = []
    for (a, b), (c, d) in itertools.permutations(long[:_MAX_ANCHORS], 2):
        arriving, leaving = unit(b - a), unit(d - c)
        if cross(arriving, leaving) > 0.4:  # a convex corner, of 25° to 155°
            tip = meeting(b, arriving, c, leaving)
            if max(abs(tip - b), abs(tip - c)) <= _LOST_TIP:
                tips.append(tip)
    welder = Welder(_SAME_ANCHOR)
    for point in itertools.chain(tips, *(long or edges), [0j] * (not edges)):
        welder.welded(point)
    return welder.points[:_MAX_ANCHORS]


def mended(shape: BaseGeometry) -> BaseGeometry:
    """The shape with its narrow notches and cracks filled, and its corners still sharp."""
    return _there_and_back(shape, _CHIP)


def trimmed(shape: BaseGeometry) -> BaseGeometry:
    """The shape without its narrow bumps, and with its corners made sharp."""
    return _there_and_back(shape, -_CHIP)


def _there_and_back(shape: BaseGeometry, depth: float) -> BaseGeometry:
    smooth = shapely.simplify(shape, _SMOOTHING / 2)
    if shapely.get_num_coordinates(smooth) > _MAX_POINTS:
        return shape
    result = smooth.buffer(depth, join_style="mitre").buffer(-depth, join_style="mitre")
    return shape if result.is_empty else result

"""Curved pieces in the corner search, which knows only polygons.

The *skeleton* of a curved shape has each arc replaced by a few long chords, all of one angle. Every
arc of the set is a whole number of such chords. An arc of the outline is a row of whole arcs of
pieces, so it is cut at the very same points, and so is an arc that two pieces share. A dissection
of the outline is therefore also a dissection of its skeleton by the pieces' skeletons, and for
polygons the corner search misses none. The chords also give it corners to start from, where the
outline, like the egg's, has none. The reverse does not hold, as a chord could lie against a
straight side, but the checker measures the true shapes and rejects that.

This module finds the outline's skeleton, which means finding its arcs.
"""

import cmath
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from tangram_tools.geometry.arcs import Stretch, ring_along, stretches_of
from tangram_tools.geometry.curves import Contour, chord_ends, sampled
from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.plane import Point, Ring, cross, heading, meeting, sides, unit, xy
from tangram_tools.geometry.rings import ground_of
from tangram_tools.geometry.symmetry import Motion, symmetries
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.solver.search import EXACT_SLACK

Floats = NDArray[np.float64]

_SPACING = 0.01
"""The distance, in units, between the points to which lines and circles are fitted."""
_MAX_BREAKS = 200
"""The most points on one ring at which a side may end. The work grows with their number squared."""
_ARC_PENALTY = 1.2
"""The cost of an arc relative to a line, so that a short side that fits both is taken as a line."""
_BLUNT = 3
"""A side shorter than this many times the slack is only a blunt corner, and is dropped."""
_SAME_CENTRE = 0.15
"""Two arcs of one radius lie on one circle if their centres are within this many units."""
_FARTHEST_JOINT = 0.5
"""How far, in units, a corner may be moved to where its two sides meet. It is large because a
picture fills in the narrow gap between an arc and its tangent."""


class _Curve(NamedTuple):
    """A line or a circle that a part of a ring follows."""

    radius: float
    """0 for a line, and below 0 for a circle that the ring goes round clockwise."""
    centre: Point
    """The circle's centre, or any point on the line."""
    direction: Point
    """The line's direction. A circle does not use it."""
    start: Point
    end: Point

    def sweep(self, start: Point, end: Point) -> float:
        """The angle swept from `start` to `end`, taken via the middle as it may be over 180°."""
        if not self.radius:
            return 0.0
        middle = (self.start + self.end) / 2 - self.centre
        return cmath.phase(middle / (start - self.centre)) + cmath.phase(
            (end - self.centre) / middle
        )


class _Joint(NamedTuple):
    at: Point
    is_sharp: bool
    """Whether the curves cross there rather than touch, so that the point is known accurately."""


def skeleton_of(outline: Outline, piece_set: PieceSet, slack: float = EXACT_SLACK) -> Outline:
    """The outline with its arcs replaced by chords. `slack` is how rough the outline may be.

    The result is not rescaled, so its area is not 8.
    """
    if not piece_set.is_curved:
        return outline
    stretches = [stretch for ring in outline.rings for stretch in stretches_of(ring)]
    # An outline that was made from the pieces themselves needs no fitting.
    if slack > EXACT_SLACK or not any(stretch.sweep for stretch in stretches):
        stretches = [each for ring in outline.rings for each in _fitted(ring, piece_set, slack)]
    whole = _rejoined(stretches, reach=4 * slack)
    return Outline(ground_of([ring_along(loop, piece_set.chord_angle) for loop in _loops(whole)]))


def symmetries_for(outline: Outline, piece_set: PieceSet, within: float = 0.002) -> list[Motion]:
    """The outline's symmetries, sought among the directions in which these pieces lie."""
    fold = math.lcm(piece_set.skeleton.fold or 8, 8)
    if piece_set.is_curved:
        outline = skeleton_of(outline, piece_set, max(EXACT_SLACK, 2 * within))
    return symmetries(outline, within, fold) if outline.edges else []


def _fitted(ring: Ring, piece_set: PieceSet, slack: float) -> list[Stretch]:
    """The few lines, and arcs of the set's radii, that a ring follows."""
    points = sampled(shapely.LinearRing(list(map(xy, ring))), _SPACING)
    curves = [
        curve
        for curve in _cheapest_curves(points, piece_set.radii, slack)
        if abs(curve.end - curve.start) > _BLUNT * slack
    ]
    if len(curves) < 2:
        return []
    joints = [_joint(curves[index - 1], curve, slack) for index, curve in enumerate(curves)]
    # Where an arc runs on smoothly, its end is hard to see. But it is a whole number of chords
    # from its other end, so sharp joints fix vague ones: first forwards, and then backwards.
    count, step = len(curves), piece_set.chord_angle
    for index in (*range(2 * count), *range(2 * count - 1, -1, -1)):
        curve, ends = curves[index % count], (index % count, (index + 1) % count)
        start, end = (joints[each] for each in ends)
        if curve.radius and start.is_sharp != end.is_sharp:
            turn = heading(round(curve.sweep(start.at, end.at) / step) * step)
            known, vague, turn = (
                (start, ends[1], turn) if start.is_sharp else (end, ends[0], 1 / turn)
            )
            way = unit(known.at - curve.centre) * turn
            joints[vague] = _Joint(curve.centre + way * abs(curve.radius), is_sharp=True)
    return [
        Stretch(start, end, curve.sweep(start, end))
        for curve, (start, end) in zip(curves, sides([joint.at for joint in joints]), strict=True)
    ]


def _cheapest_curves(points: Contour, radii: Sequence[float], slack: float) -> list[_Curve]:
    """Split a ring into curves, minimising the squared error plus a fixed cost for each curve.

    This is segmented least squares, by dynamic programming over the likely breaks.
    """
    sag = slack / 4
    while len(breaks := np.array(chord_ends(points, sag))) > _MAX_BREAKS:
        sag *= 2
    at = points[breaks % len(points)]
    first, last = np.triu_indices(len(breaks), 1)
    # Line and circle errors are sums of products of these terms, so prefix sums give any part's.
    terms = np.column_stack([np.abs(points) ** 2, points.real, points.imag, np.ones(len(points))])
    totals = np.cumsum([np.zeros((4, 4)), *(terms[:, :, None] * terms[:, None])], axis=0)[breaks]
    moments = (totals[last] - totals[first]) * _SPACING
    line_errors, means, directions = _lines(moments)
    circles = [_circles(moments, at[first], at[last], radius) for radius in radii]
    price = slack**2 / 4
    costs = np.array([line_errors + price, *(e + _ARC_PENALTY * price for e, _ in circles)])
    centres, shape, cost = [means, *(c for _, c in circles)], costs.argmin(0), costs.min(0)

    least, chosen = np.zeros(len(breaks)), np.zeros(len(breaks), int)
    for end in range(1, len(breaks)):
        parts = np.flatnonzero(last == end)
        chosen[end] = part = parts[np.argmin(least[:end] + cost[parts])]
        least[end] = least[first[part]] + cost[part]
    curves, end = [], len(breaks) - 1
    while end:
        part, start = chosen[end], first[chosen[end]]
        ends = (centres[shape[part]][part], directions[part], at[start], at[end])
        curves.append(_Curve((0, *radii)[shape[part]], *map(complex, ends)))
        end = start
    return curves[::-1]


def _lines(moments: Floats) -> tuple[Floats, Contour, Contour]:
    """Fit a line to each part of the ring: its squared error, a point on it, and its direction."""
    length = moments[:, 3, 3]
    mean = np.asarray(moments[:, 1:3, 3] @ (1, 1j) / length, complex)
    spread = moments[:, 0, 3] - length * np.abs(mean) ** 2
    skew = moments[:, 1, 1] - moments[:, 2, 2] + 2j * moments[:, 1, 2] - length * mean**2
    return (spread - np.abs(skew)) / 2, mean, np.exp(0.5j * np.angle(skew))


def _circles(
    moments: Floats, start: Contour, end: Contour, radius: float
) -> tuple[Floats, Contour]:
    """Fit an arc of this radius, under a semicircle, to each part: its squared error and centre."""
    half = (end - start) / 2
    is_possible = (moments[:, 3, 3] < 0.9 * math.pi * abs(radius)) & (np.abs(half) < abs(radius))
    height = np.sqrt(np.maximum(1 - (np.abs(half) / radius) ** 2, 0)) * radius
    centre = (start + half + 1j * height * np.exp(1j * np.angle(half)))[is_possible]
    moments, one = moments[is_possible], np.ones(len(centre))
    for _ in range(3):  # Gauss-Newton steps on |point - centre|² - radius²
        x, y = centre.real, centre.imag
        error = np.column_stack([one, -2 * x, -2 * y, x**2 + y**2 - radius**2])[:, :, None]
        rates = 2 * np.array([[0 * x, -one, 0 * x, x], [0 * x, 0 * x, -one, y]]).transpose(2, 0, 1)
        normal = rates @ moments @ rates.mT + 1e-6 * np.eye(2)
        centre = centre - np.linalg.solve(normal, rates @ moments @ error)[:, :, 0] @ (1, 1j)
    errors, centres = np.full(len(start), np.inf), np.zeros(len(start), complex)
    errors[is_possible] = (error.mT @ moments @ error)[:, 0, 0] / (2 * radius) ** 2
    centres[is_possible] = centre
    return errors, centres


def _joint(before: _Curve, after: _Curve, slack: float) -> _Joint:
    """Where two curves cross or touch, which is more accurate than the break between their fits."""
    seen = (before.end + after.start) / 2
    larger, other = sorted((before, after), key=lambda curve: -abs(curve.radius))
    radius, centre, meetings, is_sharp = abs(larger.radius), larger.centre, [], True
    if not radius:
        if abs(cross(larger.direction, other.direction)) > 0.1:
            meetings = [meeting(centre, larger.direction, other.centre, other.direction)]
    elif not other.radius or abs(other.centre - centre) > _SAME_CENTRE:
        if other.radius:
            apart, way = abs(other.centre - centre), unit(other.centre - centre)
            depth = (apart**2 + radius**2 - other.radius**2) / (2 * apart)
            gap = abs(abs(apart - radius) - abs(other.radius))
        else:
            way = 1j * other.direction
            depth = ((other.centre - centre) / way).real
            gap = abs(abs(depth) - radius)
        if gap <= 4 * slack or abs(depth) >= radius:  # they touch
            meetings, is_sharp = [centre + way * math.copysign(radius, depth)], False
        else:
            across = math.sqrt(radius**2 - depth**2)
            meetings = [centre + way * complex(depth, side * across) for side in (1, -1)]
    near = [point for point in meetings if abs(point - seen) <= _FARTHEST_JOINT]
    return _Joint(min(near, key=lambda at: abs(at - seen), default=seen), is_sharp and bool(near))


def _rejoined(stretches: list[Stretch], reach: float) -> list[Stretch]:
    """Rejoin the parts of any arc that was split where something touches it."""
    whole = [each for each in stretches if not each.sweep]
    arcs = [each for each in stretches if each.sweep and each.start != each.end]

    def goes_on(a: Stretch, b: Stretch) -> bool:
        is_one_circle = abs(a.centre - b.centre) + abs(a.radius - b.radius) <= 2 * _SAME_CENTRE
        is_open = abs(a.sweep + b.sweep) < math.tau - 0.1
        return abs(a.end - b.start) <= reach and is_one_circle and is_open

    while arcs:
        arc = arcs.pop()
        other = next((each for each in arcs if goes_on(arc, each) or goes_on(each, arc)), None)
        if other is None:
            whole.append(arc)
        else:
            a, b = (arc, other) if goes_on(arc, other) else (other, arc)
            arcs[arcs.index(other)] = Stretch(a.start, b.end, a.sweep + b.sweep)
    return whole


def _loops(stretches: list[Stretch]) -> list[list[Stretch]]:
    """Chain the stretches, end to start, into closed loops."""
    left, loops = list(stretches), []
    while left:
        loop = [left.pop()]
        while True:
            end = loop[-1].end
            following = min([loop[0], *left], key=lambda each: abs(each.start - end))
            if following is loop[0]:
                break
            left.remove(following)
            loop.append(following)
        loops.append(loop)
    return loops

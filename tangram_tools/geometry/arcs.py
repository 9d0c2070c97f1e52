"""Circular arcs in a polygon.

An arc is held as a run of equal chords, each of which turns by `ARC_STEP` from the last. So a
curved piece is a plain polygon to all the code that moves, measures or stores it, and its arcs can
be read back from its points alone, at any scale.
"""

import cmath
import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from tangram_tools.geometry.plane import Point, Ring, bends, heading, sides

ARC_STEP = math.radians(5)
"""The angle of each chord of an arc. Such chords stray by less than a thousandth of the radius."""
_FEWEST_CHORDS = 3
_UNEVEN = 0.01
"""The rounding error allowed in an arc: radians for a turn, and a share for a chord's length."""


class Stretch(NamedTuple):
    """One side of a ring: a straight line, or an arc."""

    start: Point
    end: Point
    sweep: float = 0.0
    """The angle through which the side turns left, in radians: 0 if it is straight."""

    @property
    def centre(self) -> Point:
        """The centre of the arc's circle. A straight side has none."""
        return self.start + (self.end - self.start) / (1 - heading(self.sweep))

    @property
    def radius(self) -> float:
        """The arc's radius, negative if the arc turns right."""
        return math.copysign(abs(self.start - self.centre), self.sweep)

    def points(self, step: float) -> Ring:
        """Split the side into equal chords of about `step` radians, and return their starts."""
        count = round(abs(self.sweep) / step)
        if count <= 1:
            return (self.start,)
        centre, turn = self.centre, heading(self.sweep / count)
        return (self.start, *(centre + (self.start - centre) * turn**n for n in range(1, count)))


def ring_along(stretches: Iterable[Stretch], step: float = ARC_STEP) -> Ring:
    """The polygon made by replacing each arc with chords of about `step` radians."""
    return tuple(point for stretch in stretches for point in stretch.points(step))


def stretches_of(ring: Sequence[Point]) -> list[Stretch]:
    """A ring's straight sides and arcs: the reverse of `ring_along`. A circle gives two halves."""
    turns = [_arc_turn(*bend) for bend in bends(ring)] if len(ring) > _FEWEST_CHORDS else []
    if not any(turns):
        return [Stretch(*side) for side in sides(ring)]
    ends = [index for index, turn in enumerate(turns) if not turn] or [0, len(ring) // 2]
    stretches = []
    for first, last in zip(ends, [*ends[1:], ends[0] + len(ring)], strict=True):
        run = [ring[index % len(ring)] for index in range(first, last + 1)]
        ways = {turns[index % len(ring)] for index in range(first + 1, last)}
        if last - first >= _FEWEST_CHORDS and len(ways) == 1:
            stretches.append(Stretch(run[0], run[-1], ways.pop() * (last - first) * ARC_STEP))
        else:
            stretches += map(Stretch, run, run[1:])
    return stretches


@lru_cache(maxsize=512)
def true_corners(ring: Ring) -> Ring:
    """The ring's corners, without the points along its arcs."""
    return tuple(stretch.start for stretch in stretches_of(ring))


def true_bends(ring: Ring) -> list[tuple[Point, Point, Point]]:
    """Each true corner between its neighbouring points, which give its sides' directions."""
    corners = set(true_corners(ring))
    return [bend for bend in bends(ring) if bend[1] in corners]


@lru_cache(maxsize=512)
def straight_sides(ring: Ring) -> tuple[tuple[Point, Point], ...]:
    return tuple((start, end) for start, end, sweep in stretches_of(ring) if not sweep)


def points_on_arcs(ring: Sequence[Point]) -> set[Point]:
    """The ring's points that lie along an arc or at either end of one."""
    ends = {end for each in stretches_of(ring) if each.sweep for end in (each.start, each.end)}
    return ends | set(ring).difference(true_corners(tuple(ring)))


def _arc_turn(before: Point, point: Point, after: Point) -> int:
    """1 at a point within an arc that turns left, -1 if it turns right, and otherwise 0."""
    if before == point:
        return 0
    onward = (after - point) / (point - before)
    turn = cmath.phase(onward)
    if abs(abs(turn) - ARC_STEP) > _UNEVEN or abs(abs(onward) - 1) > _UNEVEN:
        return 0
    return 1 if turn > 0 else -1

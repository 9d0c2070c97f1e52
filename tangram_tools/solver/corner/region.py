"""The ground still to be covered, as directed edges with the ground on their left.

No polygon is ever subtracted from another, so no sliver can build up: laying a piece cancels the
stretches of edge that it shares, and adds its other sides reversed. These functions are the
solver's inner loop, which is why they use plain tuples and spell their arithmetic out.
"""

from cmath import phase
from collections.abc import Iterable, Iterator
from math import pi
from typing import NamedTuple

from tangram_tools.geometry.placement import Placement
from tangram_tools.geometry.plane import Point
from tangram_tools.solver.corner.moves import Core, Move, Rules
from tangram_tools.solver.tidy import Edge

Region = list[Edge]

OPEN = 999.0
"""The value of `Corner.room` for a side that does not end at another convex corner."""


class Corner(NamedTuple):
    """A convex corner. Corners that fewer pieces are likely to fit sort first."""

    sharpness: int
    """The angle in whole tenths of a radian, so that nearly equal angles tie."""
    room: float
    """The length of the side that leaves the corner, if it ends at a convex corner; else `OPEN`."""
    angle: float
    edge: int
    """The index in the region of the side that leaves the corner."""


def corners(region: Region, give: float) -> list[Corner]:
    """The convex corners. Where parts touch at a point, an angle ends at the nearest edge."""
    arriving: dict[Point, list[Point]] = {}
    for _, end, direction in region:
        arriving.setdefault(end, []).append(direction)
    angles = {}
    ends = set()
    for index, (start, _, direction) in enumerate(region):
        angle, wall = pi - give, None
        for incoming in arriving[start]:
            opening = phase(-incoming / direction)
            if give < opening < angle:
                angle, wall = opening, incoming
        if wall is not None:
            angles[index] = angle
            ends.add((start, wall))
    found = []
    for index, angle in angles.items():
        start, end, direction = region[index]
        room = abs(end - start) if (end, direction) in ends else OPEN
        found.append(Corner(int(10 * angle), room, angle, index))
    return found


def part_areas(region: Region) -> list[float]:
    """The area of each separate part of the region. Empty if the region has a hole."""
    leaving: dict[Point, list[Edge]] = {}
    for edge in region:
        leaving.setdefault(edge[0], []).append(edge)
    areas, left = [], set(region)
    for edge in region:
        twice = 0.0
        while edge in left:
            left.remove(edge)
            start, end, back = edge
            twice += start.real * end.imag - start.imag * end.real
            onward = leaving[end]
            edge = onward[0]
            # Parts touch here. Taking the sharpest turn stays on the same part.
            if len(onward) > 1:
                edge = max((phase(other[2] / back), n, other) for n, other in enumerate(onward))[2]
        if twice < 0:
            return []
        areas.append(twice / 2)
    return areas


def fitting(region: Region, corner: Corner, moves: Iterable[Move], rules: Rules) -> Iterator[Move]:
    """The moves that fit at a corner: those whose cores no edge of the region cuts."""
    origin, _, direction = region[corner.edge]
    turn, floor = direction.conjugate(), rules.floor
    walls = []
    for start, end, _ in region:
        a, b = (start - origin) * turn, (end - origin) * turn
        if a.imag > floor or b.imag > floor:
            walls.append((a.real, a.imag, b.real, b.imag))
    for move in moves:
        for core in move.cores:
            if _is_cut(core, walls):
                break
        else:
            yield move


def _is_cut(core: Core, walls: list[tuple[float, float, float, float]]) -> bool:
    """Whether any wall cuts the core, by the separating-axis test."""
    ring, (left, right, bottom, top, sum_low, sum_high, gap_low, gap_high), slanted = core
    for ax, ay, bx, by in walls:
        if (
            (ax >= right and bx >= right)
            or (ay >= top and by >= top)
            or (ax <= left and bx <= left)
            or (ax + ay >= sum_high and bx + by >= sum_high)
            or (ax - ay <= gap_low and bx - by <= gap_low)
            or (ax - ay >= gap_high and bx - by >= gap_high)
            or (ax + ay <= sum_low and bx + by <= sum_low)
            or (ay <= bottom and by <= bottom)
        ):
            continue
        for a, b, c in slanted:
            if a * ax + b * ay >= c and a * bx + b * by >= c:
                break
        else:
            dx, dy = bx - ax, by - ay
            heights = [dx * (p.imag - ay) - dy * (p.real - ax) for p in ring]
            if min(heights) < 0 < max(heights):
                return True
    return False


def laid(region: Region, corner: Corner, move: Move) -> Placement:
    origin, _, direction = region[corner.edge]
    return move.piece.moved(direction, origin)


def without(region: Region, corner: Corner, move: Move, rules: Rules) -> Region:
    """The region left when a move is made at a corner."""
    origin, _, turn = region[corner.edge]
    points = []
    for local in move.piece.corners:
        point = exact = origin + local * turn
        reach = 2 * rules.slack
        for edge in region:
            if abs(edge[0] - exact) < reach:
                point = edge[0]
                reach = abs(point - exact)
        points.append(point)
    added: Region = []
    first = points[0]
    for last, (local, length) in zip((*points[1:], first), move.sides, strict=True):
        region = _cancel(region, (first, last, local * turn), length, rules, added)
        first = last
    return region + added


def _cancel(region: Region, side: Edge, length: float, rules: Rules, added: Region) -> Region:
    """Cancel a piece's side against the edges that it lies along, and return the other edges.

    The parts of the side and of those edges that do not cancel are appended to `added`.
    """
    first, last, direction = side
    turn, slack, parallel = direction.conjugate(), rules.slack, rules.parallel
    kept = []
    shared: list[tuple[float, float, int, Edge]] = []
    for edge in region:
        if (edge[2] * turn).real > parallel:
            a, b = (edge[0] - first) * turn, (edge[1] - first) * turn
            if a.real < length - slack and b.real > slack and _level(a, b, length, slack):
                shared.append((a.real, b.real, len(shared), edge))
                continue
        kept.append(edge)
    shared.sort()
    point, reached, onward = first, 0.0, direction
    for begin, finish, _, (start, end, onward) in shared:
        if start != point:
            added.append((start, point, onward if begin < reached else -direction))
        point, reached = end, finish
    if point != last:
        added.append((last, point, onward if reached > length else -direction))
    return kept


def _level(a: Point, b: Point, length: float, slack: float) -> bool:
    """Whether segment ab keeps near the x axis, between x = 0 and x = `length`."""
    if abs(a.imag) <= slack and abs(b.imag) <= slack:
        return True
    if b.real <= a.real:
        return False
    slope = (b.imag - a.imag) / (b.real - a.real)
    near = a.imag - slope * min(a.real, 0)
    far = b.imag - slope * max(b.real - length, 0)
    return abs(near) <= 2 * slack and abs(far) <= 2 * slack

"""The ground still to be covered, as directed edges with the ground on their left.

No polygon is ever subtracted from another, so no sliver can build up: laying a piece cancels the
stretches of edge that it shares, and adds its other sides reversed. These functions are the
solver's inner loop, which is why they use plain tuples and spell their arithmetic out.
"""

from cmath import phase
from collections.abc import Iterable, Iterator
from math import pi
from typing import NamedTuple

from tangram_tools.geometry.plane import EIGHTH, Point
from tangram_tools.geometry.tidy import Edge
from tangram_tools.solver.corner.moves import SHORTEST_SIDE, Move

Region = list[Edge]

_PARALLEL = 0.98
"""The cosine above which two directions are one, if the edges also lie within the slack."""


class Corner(NamedTuple):
    """A convex corner. Corners sort by how few pieces are likely to fit them."""

    eighths: int
    """The widest angle that fits, in eighths of a turn."""
    room: float
    """The length of the side that leaves the corner, if another convex corner ends it."""
    edge: int
    """That side's index in the region."""


def corners(region: Region, slack: float) -> list[Corner]:
    """The convex corners.

    Where parts touch at a point, the angle reaches to the nearest incoming edge. An edge that only
    passes through the point can make the true angle smaller, which `fitting` then finds.
    """
    arriving: dict[Point, list[Point]] = {}
    for _, end, direction in region:
        arriving.setdefault(end, []).append(direction)
    give = 2 * slack  # radians: the slack at both ends of the shortest side of a piece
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
        room = abs(end - start) if (end, direction) in ends else 99.0
        eighths = int((angle + give) / EIGHTH) if room > SHORTEST_SIDE - 4 * slack else 0
        found.append(Corner(eighths, room, index))
    return found


def fitting(region: Region, corner: Corner, moves: Iterable[Move], slack: float) -> Iterator[Move]:
    """The moves at a corner whose core no edge cuts, by the separating-axis test."""
    origin, _, direction = region[corner.edge]
    turn = direction.conjugate()
    walls = []
    for start, end, _ in region:
        a, b = (start - origin) * turn, (end - origin) * turn
        if a.imag > slack or b.imag > slack:
            walls.append((a.real, a.imag, b.real, b.imag))
    for move in moves:
        if move.eighths > corner.eighths or move.base > corner.room + 4 * slack:
            continue
        left, right, _, top, sum_low, sum_high, gap_low, gap_high = move.bounds
        for ax, ay, bx, by in walls:
            if (
                (ax >= right and bx >= right)
                or (ay >= top and by >= top)
                or (ax <= left and bx <= left)
                or (ax + ay >= sum_high and bx + by >= sum_high)
                or (ax - ay <= gap_low and bx - by <= gap_low)
                or (ax - ay >= gap_high and bx - by >= gap_high)
                or (ax + ay <= sum_low and bx + by <= sum_low)
            ):
                continue
            dx, dy = bx - ax, by - ay
            heights = [dx * (p.imag - ay) - dy * (p.real - ax) for p in move.core]
            if min(heights) < 0 < max(heights):
                break
        else:
            yield move


def without(region: Region, corner: Corner, move: Move, slack: float) -> Region:
    """The region left when a move is made at a corner."""
    origin, _, turn = region[corner.edge]
    points = []
    for local in move.piece.corners:
        point = exact = origin + local * turn
        reach = 2 * slack
        for edge in region:
            if abs(edge[0] - exact) < reach:
                point = edge[0]
                reach = abs(point - exact)
        points.append(point)
    added: Region = []
    first = points[0]
    for last, (local, length) in zip((*points[1:], first), move.sides, strict=True):
        region = _cancel(region, (first, last, local * turn), length, slack, added)
        first = last
    return region + added


def _cancel(region: Region, side: Edge, length: float, slack: float, added: Region) -> Region:
    """The edges that a piece's side does not lie along. What is left of the rest joins `added`."""
    first, last, direction = side
    turn = direction.conjugate()
    kept = []
    shared: list[tuple[float, float, int, Edge]] = []
    for edge in region:
        if (edge[2] * turn).real > _PARALLEL:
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

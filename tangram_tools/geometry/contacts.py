"""How the pieces of an arrangement touch each other."""

import itertools
from collections.abc import Iterable, Sequence

from tangram_tools.geometry.convex import convex_parts
from tangram_tools.geometry.placement import Placement
from tangram_tools.geometry.plane import Point, Ring, distance_to_segment, sides


def widest_gap(a: Ring, b: Ring) -> tuple[float, Point]:
    """The gap between two rings across the side that best separates them, and that side's normal.

    The normal points from `a` to `b`. A gap below zero is the depth of their overlap. Concave rings
    are as far apart as their nearest convex parts.
    """
    gaps = (_convex_gap(p, q) for p in convex_parts(a) for q in convex_parts(b))
    return min(gaps, key=lambda gap: gap[0])


def _convex_gap(a: Ring, b: Ring) -> tuple[float, Point]:
    best = (-float("inf"), 0j)
    for ring, other, sign in ((a, b, 1), (b, a, -1)):
        for start, end in sides(ring):
            turn = abs(end - start) / (end - start)
            gap = -max([((point - start) * turn).imag for point in other])
            if gap > best[0]:
                best = (gap, sign * -1j / turn)
    return best


def distance(a: Ring, b: Ring) -> float:
    """The distance between the boundaries of two rings that do not cross."""
    return min(
        distance_to_segment(point, *side)
        for ring, other in ((a, b), (b, a))
        for point in ring
        for side in sides(other)
    )


def shared_length(a: Ring, b: Ring, reach: float) -> float:
    """The length over which a side of one ring faces a side of the other, within `reach`."""
    total = 0.0
    for start, end in sides(a):
        length = abs(end - start)
        turn = length / (end - start)
        for p, q in sides([(point - start) * turn for point in b]):
            if abs(p.imag) <= reach and abs(q.imag) <= reach:
                total += max(0.0, min(p.real, length) - max(q.real, 0.0))
    return total


def groups(count: int, links: Iterable[tuple[int, int]]) -> list[list[int]]:
    """The connected components of nodes 0 to `count` - 1, joined by `links`, largest first."""
    group_of = list(range(count))
    for i, j in links:
        old, new = group_of[j], group_of[i]
        group_of = [new if group == old else group for group in group_of]
    found = [[i for i in range(count) if group_of[i] == group] for group in sorted(set(group_of))]
    return sorted(found, key=len, reverse=True)


def touching_groups(pieces: Sequence[Placement], reach: float) -> list[list[int]]:
    """The pieces' indexes, in groups that are connected by touching, largest group first."""
    pairs = itertools.combinations(range(len(pieces)), 2)
    return groups(
        len(pieces),
        ((i, j) for i, j in pairs if distance(pieces[i].corners, pieces[j].corners) <= reach),
    )


def overlapping_pair(pieces: Sequence[Placement], depth: float) -> tuple[Placement, ...]:
    """The first two pieces that overlap by more than `depth`, or nothing."""
    pairs = itertools.combinations(pieces, 2)
    return next(((a, b) for a, b in pairs if widest_gap(a.corners, b.corners)[0] < -depth), ())

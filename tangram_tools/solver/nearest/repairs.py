"""Guesses at what a damaged outline was, for the exhaustive search to try.

The loose search is weakest on compact figures, where wrong pieces sit as snugly as right ones.
Those have long sides, so a bump or a chip stands out and can be undone.
"""

import itertools
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import shapely
from shapely.errors import GEOSException
from shapely.geometry.base import BaseGeometry

from tangram_tools.geometry.plane import Point, Ring, cross, meeting, signed_area, unit
from tangram_tools.geometry.rings import ground_of, rings_of
from tangram_tools.solver.nearest.landmarks import mended, trimmed

_SMOOTHING = 0.02
"""Wobbles of up to this many units are smoothed away, so that they do not count as corners."""
_MAX_EDGES = 60
"""The most edges for which bumps and chips are tried. A more ragged outline has too many."""
_MAX_RUN = 5
"""The most edges in one bump or chip."""
_LEAST_TRADE = 0.03
"""The least area, in square units, of a moved corner to repair. Less causes too little misfit."""
_MAX_TRADES = 40
_IN_LINE = 0.05
"""Two edges are in line if the sine of their angle, and their offset in units, are within this."""


class _Repair(NamedTuple):
    """A few edges cut out of a ring, with the edges on either side extended until they meet."""

    points: dict[tuple[int, int], Ring]
    """The points that replace each changed point, keyed by (ring index, point index)."""
    gain: float
    """The area that the repair adds, or removes if negative."""


def repairs(shape: BaseGeometry, most: float) -> Iterator[BaseGeometry]:
    """Shapes that differ from this one by at most `most` square units, the least changed first."""
    rings = rings_of(shapely.simplify(shape, _SMOOTHING))
    whole = mended(shape)
    guesses = [rings_of(guess) for guess in (whole, trimmed(shape), trimmed(whole))]
    if sum(map(len, rings)) <= _MAX_EDGES:
        edits = [edit for edit in _edits(rings) if abs(edit.gain) <= most]
        guesses += [_edited(rings, edit) for edit in (*edits, *_trades(edits, most))]
    by_change = {}
    for guess in guesses:
        with suppress(GEOSException):  # a guess too tangled to measure is no loss
            ground = ground_of(guess)
            change = ground.symmetric_difference(shape)
            if 0 < (size := round(change.area, 4)) <= most:
                centre = change.centroid
                by_change[size, round(centre.x, 2), round(centre.y, 2)] = ground
    return (by_change[key] for key in sorted(by_change))


def _edits(rings: list[Ring]) -> Iterator[_Repair]:
    for index, ring in enumerate(rings):
        # The whole ring may be a stray part, or a stray hole.
        yield _Repair({(index, place): () for place in range(len(ring))}, -signed_area(ring))
        for start, run in itertools.product(range(len(ring)), range(1, _MAX_RUN + 1)):
            if run + 3 <= len(ring):
                a, *cut, d = (ring[start:] + ring[:start])[: run + 3]
                places = [(index, (start + 1 + step) % len(ring)) for step in range(len(cut))]
                for joint in _joint(a, cut[0], cut[-1], d):
                    gain = signed_area((a, *joint, d)) - signed_area((a, *cut, d))
                    yield _Repair(dict.fromkeys(places, ()) | {places[0]: joint}, gain)


def _trades(edits: list[_Repair], most: float) -> Iterator[_Repair]:
    """Pairs of edits, one adding the area that the other removes, as when a corner was moved."""
    gains = sorted((e for e in edits if _LEAST_TRADE <= e.gain <= most / 2), key=lambda e: e.gain)
    trades = (
        _Repair(more.points | less.points, more.gain + less.gain)
        for more, less in itertools.product(gains, edits)
        if abs(more.gain + less.gain) <= more.gain / 4
        and more.points.keys().isdisjoint(less.points)
    )
    return itertools.islice(trades, _MAX_TRADES)


def _edited(rings: list[Ring], edit: _Repair) -> list[Ring]:
    return [
        tuple(
            new for place, old in enumerate(ring) for new in edit.points.get((index, place), [old])
        )
        for index, ring in enumerate(rings)
    ]


def _joint(a: Point, b: Point, c: Point, d: Point) -> Iterator[Ring]:
    """Yield the points between a and d that join the lines ab and cd, if they can be joined."""
    arriving, leaving = unit(b - a), unit(d - c)
    if abs(cross(arriving, leaving)) > _IN_LINE:
        yield (meeting(b, arriving, c, leaving),)
    elif abs(cross(arriving, c - b)) <= _IN_LINE:
        yield (b, c)

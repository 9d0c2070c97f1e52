"""The corners of a patch whose sides may be arcs, for the sets that have curved pieces.

Each side is fitted with a parabola, which a short arc follows closely from any point of view.
"""

import math
from collections.abc import Callable

import numpy as np
import shapely
from numpy.typing import NDArray

from tangram_tools.geometry.curves import Contour, as_pairs, sampled
from tangram_tools.geometry.plane import Point, cross, meeting, sides, signed_area

_SAMPLES, _REACH = 160, 6
"""Points round a patch, and how many of them either way a turn is measured over."""
_CORNER = math.radians(26)
"""The least turn of a corner, even a worn one. An arc turns by about 10° over the same length."""
_MOST_CORNERS = 10
_ROUND = 0.04
"""The height of a side over its length, from which it is an arc. An arc of 45° has 0.1."""
_WORST_ERROR = 0.05
"""The share of a patch's size by which its rim may stray from the fitted sides."""

RoundShape = tuple[Contour, tuple[float, ...]]
"""Its corners, and the radians of the arc that leaves each: 0 for a straight side."""
Refine = Callable[[Contour, Contour], Contour | None]
"""Takes rows of points along each side, with their outward normals, to where the edge really is."""


def with_round_sides(rim: Contour, refine: Refine | None = None) -> list[RoundShape]:
    """Each shape that an anticlockwise rim may be. With its weakest corners, or without."""
    ring = shapely.LinearRing(as_pairs(rim))
    path = sampled(ring, ring.length / _SAMPLES)
    smooth = (np.roll(path, 1) + path + np.roll(path, -1)) / 3
    ahead = np.roll(smooth, -_REACH) - smooth
    turns = abs(np.angle(ahead * np.roll(ahead, _REACH).conj()))
    nearby = [np.roll(turns, shift) for shift in range(-_REACH - 1, _REACH + 2)]
    peaks = np.flatnonzero((turns > _CORNER) & (np.argmax(nearby, axis=0) == _REACH + 1))
    strongest = peaks[np.argsort(-turns[peaks])]
    counts = range(max(3, len(peaks) - 2), len(peaks) + 1) if len(peaks) <= _MOST_CORNERS else ()
    return list(filter(None, (_fitted(path, np.sort(strongest[:n]), refine) for n in counts)))


def _fitted(path: Contour, found: NDArray[np.intp], refine: Refine | None) -> RoundShape | None:
    ends = np.append(found, found[0] + len(path))
    # The ends of a side are worn, and lie too close to other edges.
    along = (ends[:-1, None] + np.diff(ends)[:, None] * np.linspace(0.14, 0.86, 13)).astype(int)
    points: Contour | None = path[along % len(path)]
    if refine:
        ways = path[(along + 3) % len(path)] - path[(along - 3) % len(path)]
        points = refine(path[along % len(path)], -1j * np.exp(1j * np.angle(ways)))
    if points is None:
        return None
    fitted = [
        _RoundSide(*chord, row)
        for chord, row in zip(sides(path[found].tolist()), points, strict=True)
    ]
    size = math.sqrt(abs(signed_area(path.tolist())))
    pairs = list(zip(fitted[-1:] + fitted[:-1], fitted, strict=True))
    if any(
        b.error > _WORST_ERROR * size or abs(cross(a.end[1], b.start[1])) < 0.1 for a, b in pairs
    ):
        return None
    return np.array([meeting(*a.end, *b.start) for a, b in pairs]), tuple(s.sweep for s in fitted)


class _RoundSide:
    """The line or parabola through some points, which lie along the chord between two corners."""

    def __init__(self, start: Point, end: Point, points: Contour) -> None:
        chord = end - start
        seen = (points - start) / chord
        curve = _polynomial(seen, 2)
        height = (curve(0) + curve(1)) / 2 - curve(0.5)
        if abs(height) < _ROUND:
            curve, height = _polynomial(seen, 1), 0
        self.sweep = 4 * math.atan(2 * height)
        self.error = float(np.abs(curve(seen.real) - seen.imag).max() * abs(chord))
        self.start, self.end = (
            (
                start + chord * complex(at, curve(at)),
                chord * complex(1, curve.deriv()(at)) / abs(chord),
            )
            for at in (0, 1)
        )
        """At either end, a point and the direction there."""


def _polynomial(points: Contour, degree: int) -> np.poly1d:
    return np.poly1d(np.linalg.lstsq(np.vander(points.real, degree + 1), points.imag)[0])

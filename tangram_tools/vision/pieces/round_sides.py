"""The corners of a patch whose sides may be arcs, for the sets that have curved pieces.

Each side is fitted with a parabola, which a short arc follows closely from any point of view.
"""

import math
from collections.abc import Callable

import numpy as np
import shapely

from tangram_tools.geometry.curves import Contour, as_pairs, sampled

_SAMPLES, _REACH = 160, 6
"""The points sampled round a patch, and how many of them either way a turn is measured over."""
_CORNER = math.radians(26)
"""The least turn of a corner, even a worn one. An arc turns by about 10° over the same length."""
_FALSE_CORNERS = 4
"""The most false corners that noise may add to a small patch."""
_ROUND = 0.04
"""A side is an arc if its height over its length is at least this. An arc of 45° has 0.1."""
_WORST_ERROR = 0.05
"""The share of a patch's size by which its rim may stray from the fitted sides."""

RoundShape = tuple[Contour, tuple[float, ...]]
"""A shape's corners, and the radians of the arc that leaves each: 0 for a straight side."""
Refine = Callable[[Contour, Contour], Contour | None]
"""Moves rows of points along each side, given their outward normals, onto the real edge."""


def with_round_sides(
    rim: Contour, most_corners: int, refine: Refine | None = None
) -> list[RoundShape]:
    """Each shape that an anticlockwise rim may be: with its weakest corners, or without."""
    ring = shapely.LinearRing(as_pairs(rim))
    path = sampled(ring, ring.length / _SAMPLES)
    smooth = (np.roll(path, 1) + path + np.roll(path, -1)) / 3
    ahead = np.roll(smooth, -_REACH) - smooth
    turns = abs(np.angle(ahead * np.roll(ahead, _REACH).conj()))
    nearby = turns[(np.arange(len(path)) + np.arange(-_REACH - 1, _REACH + 2)[:, None]) % len(path)]
    peaks = np.flatnonzero((turns > _CORNER) & (nearby.argmax(axis=0) == _REACH + 1))
    strongest, size = peaks[np.argsort(-turns[peaks])], math.sqrt(shapely.Polygon(ring).area)
    shapes = []
    for count in range(max(3, len(peaks) - _FALSE_CORNERS), min(most_corners, len(peaks)) + 1):
        found = np.sort(strongest[:count])
        # The ends of a side are worn, and lie too close to other edges.
        spans = np.diff(found, append=found[0] + len(path))[:, None] * np.linspace(0.14, 0.86, 13)
        along = found[:, None] + spans.astype(int)
        points, behind, beyond = (path[(along + by) % len(path)] for by in (0, -3, 3))
        shape = _fitted(path[found], points, size * (2 if refine else 1))  # a patch is ragged
        if shape and refine:
            edges = refine(points, -1j * np.exp(1j * np.angle(beyond - behind)))
            shape = None if edges is None else _fitted(path[found], edges, size)
        shapes += [shape] if shape else []
    return shapes


def _fitted(corners: Contour, points: Contour, size: float) -> RoundShape | None:
    """Fit a shape to rough corners and a row of points along each side. None if it fits badly."""
    chords = np.roll(corners, -1) - corners
    if not chords.all():
        return None
    seen = (points - corners[:, None]) / chords[:, None]
    # Along its chord, a side is y = start + slope * x + 4 * height * x * (x - 1).
    x, y = seen.real, seen.imag[..., None]
    terms = np.stack([np.ones_like(x), x, 4 * x * (x - 1)], axis=-1)
    terms[..., 2] *= abs((np.linalg.pinv(terms) @ y)[:, 2]) >= _ROUND
    numbers = np.linalg.pinv(terms) @ y
    if (abs(terms @ numbers - y).max(axis=(1, 2)) * abs(chords)).max() > _WORST_ERROR * size:
        return None
    start, slope, height = numbers[..., 0].T
    height = np.where(abs(height) < _ROUND, 0, height)
    # Each corner is where the tangents at the ends of its two sides meet.
    first, leaving = corners + chords * 1j * start, chords * (1 + 1j * (slope - 4 * height))
    last = np.roll(corners + chords * (1 + 1j * (start + slope)), 1)
    arriving = np.roll(chords * (1 + 1j * (slope + 4 * height)), 1)
    slants = (leaving.conj() * arriving).imag
    if (abs(slants) < 0.1 * abs(leaving * arriving)).any():
        return None
    true = first + leaving * ((last - first).conj() * arriving).imag / slants
    return true, tuple((4 * np.arctan(2 * height)).tolist())

"""Close the lines and gaps between the pieces of a drawn figure.

Artists part the pieces in three ways: they shave every side of every piece, or draw a line where
two pieces meet, or move whole pieces apart. Each piece is a whole number of sixteenths of the
figure, so the areas of the parts tell which it was, and what to undo.
"""

import itertools
from typing import NamedTuple

import numpy as np
import shapely
from shapely import MultiPolygon, Polygon
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from tangram_tools.geometry.contacts import widest_gap
from tangram_tools.geometry.curves import unit_of
from tangram_tools.geometry.plane import Point, sides
from tangram_tools.geometry.rings import polygons_of, repaired, rings_of
from tangram_tools.pieces.classic import CLASSIC

WIDEST_SEAM = 0.3
"""Units. A wider gap between two parts belongs to the figure."""
HAIRLINE = 0.04
"""Units. A narrower crack is closed wherever it is; the pieces' own slits start at 0.086."""
_SHORTEST_SEAM = 0.3
"""Units along which two sides must face each other."""
_SLANT = 0.1
"""Radians by which two facing sides may be out of parallel."""
_SIXTEENTHS = 16
_CLEARLY_BETTER = 0.7
"""Parts are enlarged only if that cuts the error in their areas to this share."""
_TOO_FINE = 3.5
"""Pixels. Traced areas cannot tell how a finer seam was made; shaving is the usual way."""
_MITRE_LIMIT = 6.0
"""Keeps corners sharp down to 20°."""


class _Seam(NamedTuple):
    part: int
    length: float
    width: float


def grown(shape: BaseGeometry, depth: float) -> MultiPolygon:
    """With every side moved outwards by `depth`, and corners still sharp."""
    return repaired(shape.buffer(depth, join_style="mitre", mitre_limit=_MITRE_LIMIT))


def without_cracks(shape: BaseGeometry, width: float) -> BaseGeometry:
    """With the gaps narrower than `width` filled, and everything else as it was."""
    closed = grown(grown(shape, width / 2), -width / 2)
    # Sharp tips reach far when they are grown, and must not bridge what they merely come near.
    return repaired(shapely.union(closed & shape.buffer(width * 0.75), shape))


def without_seams(shape: BaseGeometry, pixel: float = 0.0) -> BaseGeometry:
    """The figure that these straight-sided parts stand for."""
    parts, unit = polygons_of(shape), unit_of(shape)
    hairline = max(HAIRLINE * unit, 2 * pixel)
    seams = _seams(parts, unit)
    if len(parts) < 3 or not seams:
        return without_cracks(shape, hairline)
    width = _usual_width(seams)
    areas = np.array([part.area for part in parts])
    shaved = [grown(part, width / 2) for part in parts]
    lined = areas.copy()
    for seam in seams:
        lined[seam.part] += seam.length * width / 2 if seam.width < 1.5 * width else 0
    if width < _TOO_FINE * pixel:
        return without_cracks(shapely.union_all(shaved), hairline)
    if_shaved, if_lined = _oddness(shapely.area(shaved)), _oddness(lined)
    if min(if_shaved, if_lined) < _CLEARLY_BETTER * _oddness(areas):
        if if_shaved < if_lined:
            return without_cracks(shapely.union_all(shaved), hairline)
        return without_cracks(shape, max(hairline, 1.5 * width))
    if len(parts) == CLASSIC.count:
        shape = shapely.union_all(_pushed_together(parts, unit))
    return without_cracks(shape, hairline)


def _seams(parts: list[Polygon], unit: float) -> list[_Seam]:
    """Each stretch where a side faces another across a narrow gap, once from either side."""
    edges = [
        (index, start, end)
        for index, part in enumerate(parts)
        for ring in rings_of(part)
        for start, end in sides(ring)
        if abs(end - start) > _SHORTEST_SEAM * unit
    ]
    seams = []
    for (index, start, end), (_, *other) in itertools.permutations(edges, 2):
        length = abs(end - start)
        p, q = ((point - start) * length / (end - start) for point in other)
        low, high = max(q.real, 0), min(p.real, length)
        if high - low > _SHORTEST_SEAM * unit and abs(p.imag - q.imag) < _SLANT * abs(p - q):
            width = -float(np.interp((low + high) / 2, [q.real, p.real], [q.imag, p.imag]))
            if 0 < width < WIDEST_SEAM * unit:
                seams.append(_Seam(index, high - low, width))
    return seams


def _usual_width(seams: list[_Seam]) -> float:
    widths, lengths = [seam.width for seam in seams], [seam.length for seam in seams]
    return float(np.quantile(widths, 0.5, weights=lengths, method="inverted_cdf"))


def _oddness(areas: np.ndarray) -> float:
    """How far parts with these areas are from being made of pieces."""
    shares = _SIXTEENTHS * areas / areas.sum()
    return float(np.abs(shares - np.maximum(1, shares.round())).sum())


def _pushed_together(pieces: list[Polygon], unit: float) -> list[Polygon]:
    """Seven separate pieces, moved as little as will close their gaps; or else as they were."""
    rings = [rings_of(piece.convex_hull)[0] for piece in pieces]
    rows, gaps = [], []
    for i, j in itertools.combinations(range(len(pieces)), 2):
        if pieces[i].distance(pieces[j]) < WIDEST_SEAM * unit:
            gap, normal = widest_gap(rings[i], rings[j])
            row = np.zeros(len(pieces), complex)
            row[i], row[j] = normal, -normal
            rows.append(row.view(float))
            gaps.append(gap)
    if not gaps or min(gaps) < max(gaps) / 100:  # some already touch, so the gaps are meant
        return pieces
    shifts: list[Point] = np.linalg.lstsq(rows, gaps, rcond=0.02)[0].view(complex).tolist()
    moved = [translate(p, shift.real, shift.imag) for p, shift in zip(pieces, shifts, strict=True)]
    overlap = sum(piece.area for piece in moved) - shapely.union_all(moved).area
    return moved if overlap < HAIRLINE * unit**2 else pieces

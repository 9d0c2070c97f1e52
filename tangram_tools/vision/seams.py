"""Close the lines and gaps between the pieces of a drawn figure.

Artists part the pieces in three ways: they shave every side of every piece, or draw a line where
two pieces meet, or move whole pieces apart. Each part of a figure is made of whole pieces, so the
areas of the parts tell which it was, and what to undo. The last is undone in `closing`.
"""

import itertools
from typing import NamedTuple

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from tangram_tools.geometry.cracks import HAIRLINE, grown
from tangram_tools.geometry.curves import unit_of
from tangram_tools.geometry.placement import TOTAL_AREA
from tangram_tools.geometry.plane import sides
from tangram_tools.geometry.rings import polygons_of, repaired, rings_of
from tangram_tools.pieces.piece_set import PieceSet

WIDEST_SEAM = 0.3
"""The widest seam, in units; a wider gap belongs to the figure. Also a seam's least length."""
_SLANT = 0.1
"""Radians by which two facing sides may be out of parallel."""
_CLEARLY_BETTER = 0.7
"""Parts are enlarged only if that cuts the error in their areas to this share."""
_TOO_FINE = 3.5
"""For seams under this many pixels wide, the parts' areas cannot tell how the seams were drawn.
Every piece is then taken to have been trimmed all round."""


class _Seam(NamedTuple):
    part: int
    length: float
    width: float


def without_cracks(shape: BaseGeometry, width: float) -> BaseGeometry:
    """Fill the gaps narrower than `width`, and leave the rest of the shape as it is."""
    closed = grown(grown(shape, width / 2), -width / 2)
    if closed.area - shape.area < width**2 / 100 and shape.length - closed.length < width:
        return shape
    # Sharp tips reach far when they are grown, and must not bridge what they merely come near.
    return repaired(shapely.union(closed & shape.buffer(width * 0.75), shape))


def without_seams(shape: BaseGeometry, piece_set: PieceSet, pixel: float = 0.0) -> BaseGeometry:
    """Close the seams between straight-sided parts, to give the figure that they stand for."""
    parts, unit = polygons_of(shape), unit_of(shape)
    hairline = max(HAIRLINE * unit, 2 * pixel)
    if len(parts) < 3 or not (seams := _seams(parts, unit)):
        return without_cracks(shape, hairline)
    width = _usual_width(seams)
    areas = np.array([part.area for part in parts])
    shaved = [grown(part, width / 2) for part in parts]
    lined = areas.copy()
    for seam in seams:
        lined[seam.part] += seam.length * width / 2 if seam.width < 1.5 * width else 0
    if width < _TOO_FINE * pixel:
        return without_cracks(shapely.union_all(shaved), hairline)
    if_shaved, if_lined = (_area_error(a, piece_set) for a in (shapely.area(shaved), lined))
    if min(if_shaved, if_lined) < _CLEARLY_BETTER * _area_error(areas, piece_set):
        if if_shaved < if_lined:
            return without_cracks(shapely.union_all(shaved), hairline)
        return without_cracks(shape, max(hairline, 1.5 * width))
    return without_cracks(shape, hairline)


def _seams(parts: list[Polygon], unit: float) -> list[_Seam]:
    """Each stretch where a side faces another across a narrow gap, once from either side."""
    edges = [
        (index, start, end)
        for index, part in enumerate(parts)
        for ring in rings_of(part)
        for start, end in sides(ring)
        if abs(end - start) > WIDEST_SEAM * unit
    ]
    seams = []
    for (index, start, end), (_, *other) in itertools.permutations(edges, 2):
        length = abs(end - start)
        p, q = ((point - start) * length / (end - start) for point in other)
        low, high = max(q.real, 0), min(p.real, length)
        if high - low > WIDEST_SEAM * unit and abs(p.imag - q.imag) < _SLANT * abs(p - q):
            width = -float(np.interp((low + high) / 2, [q.real, p.real], [q.imag, p.imag]))
            if 0 < width < WIDEST_SEAM * unit:
                seams.append(_Seam(index, high - low, width))
    return seams


def _usual_width(seams: list[_Seam]) -> float:
    widths, lengths = [seam.width for seam in seams], [seam.length for seam in seams]
    return float(np.quantile(widths, 0.5, weights=lengths, method="inverted_cdf"))


def _area_error(areas: np.ndarray, piece_set: PieceSet) -> float:
    """How far these areas are, in all, from sums of the pieces' areas."""
    sums = np.zeros(1)
    for kind in piece_set.box:
        sums = np.unique(np.append(sums, sums + kind.area).round(3))
    sized = TOTAL_AREA * areas / areas.sum()
    return float(np.abs(sized[:, None] - sums[1:]).min(axis=1).sum())

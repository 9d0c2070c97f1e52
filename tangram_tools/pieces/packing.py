"""Lay a set's pieces close together, for cutting out."""

import math

import shapely

from tangram_tools.geometry.contacts import overlapping_pair
from tangram_tools.geometry.placement import TOTAL_AREA, Arrangement, Placement, at_origin
from tangram_tools.geometry.plane import Point, sides, unit
from tangram_tools.pieces.kinds import SAME_SHAPE

_COMPACT = 0.5
"""The share of their bounding box that pieces must fill to be kept as they were drawn."""
_GAP = 0.1
"""The gap, in units, between pieces that are laid in rows."""


def packed(pieces: Arrangement) -> Arrangement:
    """The pieces as they lie, if that is compact and none overlap; otherwise laid out in rows."""
    size = extent(pieces)
    if _COMPACT * size.real * size.imag <= TOTAL_AREA and not overlapping_pair(pieces, SAME_SHAPE):
        return at_origin(pieces)
    flat = [_flattest(piece) for piece in pieces]
    sizes = [extent((piece,)) + complex(_GAP, _GAP) for piece in flat]
    width = max(math.sqrt(sum(s.real * s.imag for s in sizes)), *(s.real for s in sizes))
    places, at, top = {}, 0j, 0.0
    for index in sorted(range(len(flat)), key=lambda index: -round(sizes[index].imag, 6)):
        if at.real + sizes[index].real > 1.1 * width:
            at = top * 1j
        places[index], top = at, max(top, at.imag + sizes[index].imag)
        at += sizes[index].real
    return tuple(piece.moved(shift=places[index]) for index, piece in enumerate(flat))


def extent(pieces: Arrangement) -> Point:
    """The size of the pieces' bounding box, as the point (width, height)."""
    left, bottom, right, top = shapely.total_bounds([piece.polygon for piece in pieces])
    return complex(right - left, top - bottom)


def _flattest(piece: Placement) -> Placement:
    lying = (at_origin((piece.moved(1 / unit(b - a)),)) for a, b in sides(piece.corners))
    return min(lying, key=lambda one: round(extent(one).imag, 6))[0]

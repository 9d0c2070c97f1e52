"""How carefully an outline was drawn, which decides how much of a misfit is only roughness."""

import math
from collections.abc import Iterable, Iterator

from tangram_tools.geometry.grids import grids_of
from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.plane import Point, Ring, bends, inner_angle, sides
from tangram_tools.pieces.checker import DEFAULT_TOLERANCE
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.pieces.sums import nearest_row
from tangram_tools.solver.search import EXACT_SLACK
from tangram_tools.solver.tidy import most_edges, tidy_edges

TO_MEASURE_TOLERANCE = 0.02
"""The commonest real mistake, a side of √2 where the piece has 1, costs (√2 - 1)² / 8 = 2.1%."""
MEASURING_ERROR = 0.02
"""Units by which a side may be off, in length or across, and still be to measure. Sides that are
off by this much add about 1% of misfit, so a rougher drawing needs the extra 1% that it gets.
Coordinates with two decimals are off by 0.014 at most."""
_MOSTLY = 0.75
"""The share of the sides' length that must be true. The mistake itself may spoil a side or two."""
_STRETCH = 0.004
"""The share by which all sides may be too long or too short. Damage of 2% makes it 1%."""
_BLUNTEST = math.radians(170)
"""A wider corner may be a wobble in a straight side."""


def default_tolerance(outline: Outline, piece_set: PieceSet) -> float:
    return TO_MEASURE_TOLERANCE if is_to_measure(outline, piece_set) else DEFAULT_TOLERANCE


def full_sides(ring: Ring) -> Iterator[tuple[Point, Point]]:
    """The sides between two convex corners. Each must be a row of whole sides of pieces."""
    convex = {bend[1] for bend in bends(ring) if inner_angle(*bend) < _BLUNTEST}
    return ((start, end) for start, end in sides(ring) if start in convex and end in convex)


def length_error(edges: Iterable[tuple[Point, Point]], piece_set: PieceSet) -> float:
    """The most by which any of these edges differs from a row of whole sides of pieces."""
    lengths = (abs(end - start) for start, end in edges)
    return max((abs(length - nearest_row(length, piece_set)) for length in lengths), default=0)


def is_clean(outline: Outline, piece_set: PieceSet) -> bool:
    """Whether it has sharp corners, and straight sides in the pieces' directions."""
    if piece_set.is_curved or not piece_set.fold or len(outline.edges) > most_edges(piece_set):
        return False
    edges = [(a, b) for a, b, _ in tidy_edges(outline, MEASURING_ERROR / 4, piece_set)]
    # A piece that lies at its own angle brings at least two of its sides into the outline.
    least = 2 * piece_set.lengths[0] + MEASURING_ERROR
    return all(grid.length >= least for grid in grids_of(edges, MEASURING_ERROR, piece_set.fold))


def has_only_true_sides(outline: Outline, piece_set: PieceSet) -> bool:
    """Whether it is clean, and every edge is a row of whole sides, as on squared paper."""
    return is_clean(outline, piece_set) and length_error(outline.edges, piece_set) <= EXACT_SLACK


def is_to_measure(outline: Outline, piece_set: PieceSet) -> bool:
    """Whether it is clean, and nearly all its sides have lengths that the pieces make."""
    if not is_clean(outline, piece_set):
        return False
    lengths = [abs(end - start) for ring in outline.rings for start, end in full_sides(ring)]
    errors = [(length, length - nearest_row(length, piece_set)) for length in lengths]
    true = [(length, error) for length, error in errors if abs(error) <= MEASURING_ERROR]
    total, bias = sum(length for length, _ in true), sum(error for _, error in true)
    # Rounding errs both ways. Damage changes the area, and so puts every length out the same way.
    return total >= _MOSTLY * sum(lengths) and abs(bias) <= MEASURING_ERROR / 2 + _STRETCH * total

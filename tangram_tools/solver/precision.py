"""Judge how carefully an outline was drawn, which decides how much misfit to tolerate."""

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
"""The default tolerance for an outline that is drawn to measure. It is just below the misfit of the
commonest real mistake, a side of √2 where the piece has 1: (√2 - 1)² / 8 = 2.1%."""
MEASURING_ERROR = 0.02
"""The error, in units, allowed in a side's length or position in an outline drawn to measure.
Errors of this size add about 1% of misfit, which is why rougher drawings get 1% more tolerance.
Coordinates with two decimals are off by 0.014 at most."""
_MOSTLY = 0.75
"""The share of the sides, by length, that must be accurate. A mistake may spoil one or two."""
_STRETCH = 0.004
"""The share by which all sides together may be too long or too short. Damage to 2% of the area
rescales them by 1%."""
_BLUNTEST = math.radians(170)
"""The widest angle that counts as a convex corner. A wider one may be a wobble in a side."""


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
    """Whether the outline has sharp corners, and straight sides in the pieces' directions."""
    if piece_set.is_curved or not piece_set.fold or len(outline.edges) > most_edges(piece_set):
        return False
    edges = [(a, b) for a, b, _ in tidy_edges(outline, MEASURING_ERROR / 4, piece_set)]
    # A piece that lies at its own angle brings at least two of its sides into the outline.
    least = 2 * piece_set.lengths[0] + MEASURING_ERROR
    return all(grid.length >= least for grid in grids_of(edges, MEASURING_ERROR, piece_set.fold))


def has_only_true_sides(outline: Outline, piece_set: PieceSet) -> bool:
    """Whether the outline is clean and each edge is a sum of pieces' sides, as on squared paper."""
    return is_clean(outline, piece_set) and length_error(outline.edges, piece_set) <= EXACT_SLACK


def is_to_measure(outline: Outline, piece_set: PieceSet) -> bool:
    """Whether the outline is drawn to measure: clean, and mostly of lengths that pieces make."""
    if not is_clean(outline, piece_set):
        return False
    lengths = [abs(end - start) for ring in outline.rings for start, end in full_sides(ring)]
    errors = [(length, length - nearest_row(length, piece_set)) for length in lengths]
    true = [(length, error) for length, error in errors if abs(error) <= MEASURING_ERROR]
    total, bias = sum(length for length, _ in true), sum(error for _, error in true)
    # Rounding errors cancel out. Damage changes the area, so scaling puts all lengths off one way.
    return total >= _MOSTLY * sum(lengths) and abs(bias) <= MEASURING_ERROR / 2 + _STRETCH * total

"""How carefully an outline was drawn, which decides how much of a misfit is only roughness."""

import math
from collections.abc import Iterator

from tangram_tools.geometry.grids import grids_of
from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.plane import SQRT2, Point, Ring, bends, inner_angle, sides
from tangram_tools.geometry.tidy import tidy_edges
from tangram_tools.solver.search import EXACT_SLACK

_STRAIGHT = 0.01
"""Units by which the end of a clean edge may stray from its grid."""
_GRID_LENGTH = 2.1
"""Units of edge that a grid must have to be the figure's own, and not that of a chip or a bump."""
_ROUGHLY_STRAIGHT = 0.12
"""Units by which the end of an edge drawn by eye may stray from its grid."""
_MAIN_GRID_SHARE = 0.6
_DETAIL = 0.3
"""Units. A shorter edge may be a flaw."""
_TRUE_LENGTH = 0.002
"""Units by which a measured side may be off."""
_ROWS = [ones + roots * SQRT2 for ones in range(10) for roots in range(8) if ones or roots]


def nearest_row(length: float) -> float:
    """The nearest length that a row of whole sides of pieces can have."""
    return min(_ROWS, key=lambda row: abs(row - length))


def full_sides(ring: Ring) -> Iterator[tuple[Point, Point]]:
    """The sides between two convex corners. Each must be a row of whole sides of pieces."""
    convex = {bend[1] for bend in bends(ring) if inner_angle(*bend) < math.radians(150)}
    return ((start, end) for start, end in sides(ring) if start in convex and end in convex)


def is_clean(outline: Outline) -> bool:
    """Whether the outline is free of chips, bumps, rounding and wobble."""
    edges = [(start, end) for start, end, _ in tidy_edges(outline, EXACT_SLACK)]
    return bool(edges) and all(grid.length >= _GRID_LENGTH for grid in grids_of(edges, _STRAIGHT))


def is_to_measure(outline: Outline) -> bool:
    """Whether the outline is clean, and has just the lengths that pieces of its area have.

    Damage changes the area, and so puts every length out. An outline to measure has none: it was
    meant exactly as it is.
    """
    lengths = [abs(end - start) for ring in outline.rings for start, end in full_sides(ring)]
    true = [length for length in lengths if abs(nearest_row(length) - length) <= _TRUE_LENGTH]
    return sum(true) > 0.75 * sum(lengths) and is_clean(outline)


def may_be_damaged(outline: Outline) -> bool:
    """Whether an outline that is not clean could be a tangram figure under its flaws.

    A plain polygon whose long sides point every which way is not damaged: it is another shape.
    """
    edges = outline.edges
    on_main_grid = grids_of(edges, _ROUGHLY_STRAIGHT)[0].length / outline.shape.length
    has_detail = any(abs(end - start) < _DETAIL for start, end in edges)
    return not is_clean(outline) and (has_detail or on_main_grid >= _MAIN_GRID_SHARE)

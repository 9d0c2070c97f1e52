"""What makes an exact figure hard, as a person meets it.

Each measure looks at every solution or at every first move, from both sides of every corner. So
none depends on the order of a search, or on how the figure lies.
"""

import itertools
import statistics
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from tangram_tools.geometry.contacts import shared_length
from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import Arrangement, Placement
from tangram_tools.geometry.plane import sides
from tangram_tools.geometry.tidy import tidy_edges
from tangram_tools.pieces.classic import CLASSIC
from tangram_tools.solver.corner.exact import FULL_BOX, Box, dissections, laid, less
from tangram_tools.solver.corner.moves import moves
from tangram_tools.solver.corner.region import Region, corners, fitting, without
from tangram_tools.solver.search import EXACT_SLACK, Search

_TOUCH = 0.01
"""Units within which two edges lie against each other."""
_SEAM = 0.05
"""The length, in units, from which a contact is a seam and not a point."""
_GIVEN_AWAY = 0.55
"""A piece with this share of its edge on the outline can be seen in the silhouette."""

Spot = tuple[str, frozenset[tuple[int, int]]]
"""A piece and its place, rounded so that equal placements are equal."""


class Measures(NamedTuple):
    compactness: float
    """The share of its convex hull that the figure fills."""
    seams: float
    """Pairs of pieces that share an edge, on average over the solutions."""
    given_away: float
    """Pieces that the outline shows, on average over the solutions."""
    footholds: int
    """Places where a small triangle sits flush in a corner: the outline's handles."""
    longest_side: float
    """In units. A long side is a base to line pieces up on."""
    traps: int
    """First moves, other than with a small triangle, that are wrong but do not fail at once."""
    solutions: int
    one_sided: bool
    """Whether every solution has the parallelogram the same way up, so that it may need turning."""


def measure(outline: Outline, known: Arrangement = ()) -> Measures:
    solutions = list(dissections(outline, Search())) or [known]
    right = {_spot(piece) for solution in solutions for piece in solution}
    first_moves = _first_moves(outline)
    smallest = CLASSIC.kinds[-1].name
    backwards = [ring[::-1] for ring in outline.rings]

    @cache
    def is_given_away(piece: Placement) -> bool:
        shown = sum(shared_length(piece.corners, ring, _TOUCH) for ring in backwards)
        return shown >= _GIVEN_AWAY * sum(abs(b - a) for a, b in sides(piece.corners))

    @cache
    def share_a_seam(a: Placement, b: Placement) -> bool:
        return shared_length(a.corners, b.corners, _TOUCH) > _SEAM

    return Measures(
        compactness=outline.compactness,
        seams=statistics.fmean(
            sum(share_a_seam(a, b) for a, b in itertools.combinations(solution, 2))
            for solution in solutions
        ),
        given_away=statistics.fmean(sum(map(is_given_away, pieces)) for pieces in solutions),
        footholds=sum(kind == smallest for kind, _ in first_moves),
        longest_side=max(abs(end - start) for start, end in outline.edges),
        traps=sum(
            spot not in right and spot[0] != smallest and _can_go_on(*after)
            for spot, after in first_moves.items()
        ),
        solutions=len(solutions),
        one_sided=len(set(map(CLASSIC.is_turned_over, solutions))) == 1,
    )


def _spot(piece: Placement) -> Spot:
    # The odd offset keeps the usual coordinates away from where rounding changes.
    cells = ((round(c.real * 10 + 0.2718), round(c.imag * 10 + 0.2718)) for c in piece.corners)
    return piece.kind, frozenset(cells)


def _first_moves(outline: Outline) -> dict[Spot, tuple[Region, Box]]:
    """Each piece that fits flush in some corner, with what it leaves."""
    found = {}
    for region, mirror in _both_ways(tidy_edges(outline, EXACT_SLACK)):
        for corner in corners(region, EXACT_SLACK):
            for move in fitting(region, corner, moves(EXACT_SLACK, True), EXACT_SLACK):
                piece = laid(region, corner, move)
                spot = _spot(piece.mirrored() if mirror else piece)
                if spot not in found:
                    found[spot] = (without(region, corner, move, EXACT_SLACK), less(FULL_BOX, move))
    return found


def _can_go_on(region: Region, box: Box) -> bool:
    """Whether some piece still fits each corner, along each of its sides."""
    at_hand = [move for move in reversed(moves(EXACT_SLACK, True)) if box[move.kind]]
    return all(
        any(fitting(way, corner, at_hand, EXACT_SLACK))
        for way, _ in _both_ways(region)
        for corner in sorted(corners(way, EXACT_SLACK))
    )


def _both_ways(region: Region) -> Iterator[tuple[Region, bool]]:
    """The region and its mirror image, in which pieces lie flush with each corner's other side."""
    yield region, False
    yield [(b.conjugate(), a.conjugate(), -way.conjugate()) for a, b, way in region], True

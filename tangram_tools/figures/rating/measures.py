"""What makes an exact figure hard, as a person meets it.

Each measure looks at all the solutions, or at both sides of every corner. So none depends on the
order of a search, or on how the figure lies.

The number of solutions, wrong first moves, pieces that the outline gives away, and having to turn
a piece over predict nothing beyond these four. The longest side helps only beside compactness,
because compact figures have long sides.
"""

import itertools
import statistics
from functools import cache
from typing import NamedTuple

from tangram_tools.geometry.contacts import shared_length
from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import Arrangement, PlaceIndex, Placement
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.solver.corner.choice import FEW_PIECES
from tangram_tools.solver.corner.moves import rules_of
from tangram_tools.solver.corner.region import corners, fitting, laid
from tangram_tools.solver.engines import dissections
from tangram_tools.solver.search import EXACT_SLACK, Search, within_steps
from tangram_tools.solver.skeleton import skeleton_of
from tangram_tools.solver.tidy import tidy_edges

_TOUCH = 0.01
"""Units within which two edges lie against each other."""
_SEAM = 0.05
"""The length, in units, from which a contact is a seam and not a point."""
_MAX_STEPS = (10_000, 200)
"""Search steps for a small set and for a large one. The first finds every solution. A large set
can have millions, so it is rated on those that are found early."""
_MOST_SOLUTIONS = 30


class Measures(NamedTuple):
    compactness: float
    """The share of its convex hull that the figure fills."""
    seams: float
    """Pairs of pieces that share an edge, on average over the solutions."""
    footholds: int
    """The number of ways to lay the smallest piece flush in a corner of the outline."""
    longest_side: float
    """In units. A long side is a base to line pieces up on."""


def measure(
    outline: Outline, piece_set: PieceSet, known: Arrangement = (), *, search: bool = True
) -> Measures:
    """`known` is a solution, in any pose, for when there is no search or it finds none."""
    is_large = piece_set.count > FEW_PIECES
    limits = Search(piece_set=piece_set, steps=_MAX_STEPS[is_large])
    found = within_steps(dissections(outline, limits)) if search else ()
    solutions = list(itertools.islice(found, _MOST_SOLUTIONS if is_large else None)) or [known]

    @cache
    def share_a_seam(a: Placement, b: Placement) -> bool:
        return shared_length(a.corners, b.corners, _TOUCH) > _SEAM

    skeleton = skeleton_of(outline, piece_set)
    return Measures(
        compactness=outline.compactness,
        seams=statistics.fmean(
            sum(share_a_seam(a, b) for a, b in itertools.combinations(solution, 2))
            for solution in solutions
        ),
        footholds=_footholds(skeleton, piece_set.skeleton),
        longest_side=max(abs(end - start) for start, end in skeleton.edges),
    )


def _footholds(outline: Outline, piece_set: PieceSet) -> int:
    rules = rules_of(piece_set, EXACT_SLACK, True)
    smallest = [move for move in rules.moves if move.kind == len(piece_set.kinds) - 1]
    region = tidy_edges(outline, EXACT_SLACK, piece_set)
    # In the mirror image, pieces lie flush with each corner's other side.
    mirror = [(b.conjugate(), a.conjugate(), -way.conjugate()) for a, b, way in region]
    places = PlaceIndex(_TOUCH)
    for seen in (region, mirror):
        for corner in corners(seen, rules.give):
            moves = (move for move in smallest if move.angle <= corner.angle + rules.give)
            for move in fitting(seen, corner, moves, rules):
                piece = laid(seen, corner, move)
                places.number(piece.mirrored() if seen is mirror else piece)
    return len(places.places)

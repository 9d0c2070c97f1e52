"""The four measures of how hard an exact figure is for a person.

Each measure looks at all the solutions, or at both sides of every corner. So none depends on the
order of a search, or on the figure's orientation.

These other measures do not improve the prediction: the number of solutions, wrong first moves,
pieces that the outline gives away, and having to flip a piece. The longest side is useful only
together with compactness, because compact figures have long sides.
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
"""Two edges touch if they are within this many units of each other."""
_SEAM = 0.05
"""A contact longer than this many units is a seam, and a shorter one is a point."""
_MAX_STEPS = (10_000, 200)
"""The search's step limits for a small set and for a large one. The first is enough to find every
solution. A large set can have millions, so it is rated on those that are found early."""
_MOST_SOLUTIONS = 30


class Measures(NamedTuple):
    compactness: float
    """The share of its convex hull that the figure fills."""
    seams: float
    """The number of pairs of pieces that share an edge, averaged over the solutions."""
    footholds: int
    """The number of ways to lay the smallest piece flush in a corner of the outline."""
    longest_side: float
    """The outline's longest side, in units. Players line pieces up along a long side."""


def measure(
    outline: Outline, piece_set: PieceSet, known: Arrangement = (), *, search: bool = True
) -> Measures:
    """Measure an outline. The solution `known` is used if `search` is off or finds nothing.

    `known` may be in any position or orientation.
    """
    is_large = piece_set.count > FEW_PIECES
    limits = Search(piece_set=piece_set, steps=_MAX_STEPS[is_large])
    found = within_steps(dissections(outline, limits)) if search else ()
    solutions = list(itertools.islice(found, _MOST_SOLUTIONS if is_large else None)) or [known]

    @cache
    def bounds(piece: Placement) -> tuple[float, ...]:
        xs, ys = zip(*piece.points, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    @cache
    def share_a_seam(a: Placement, b: Placement) -> bool:
        p, q = bounds(a), bounds(b)
        is_near = max(p[0] - q[2], q[0] - p[2], p[1] - q[3], q[1] - p[3]) <= 2 * _TOUCH
        return is_near and shared_length(a.corners, b.corners, _TOUCH) > _SEAM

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

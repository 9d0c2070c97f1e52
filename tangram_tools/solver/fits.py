"""From an engine's dissections to checked fits."""

import itertools
import math
from collections.abc import Iterable
from typing import NamedTuple

from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import Arrangement
from tangram_tools.pieces.checker import EXACT_MISFIT, misfit, overlap
from tangram_tools.solver.precision import full_sides, length_error
from tangram_tools.solver.search import EXACT_SLACK, Search

FLAWLESS = 1e-4
"""A misfit that polishing would not visibly improve."""
_CLOSE = 0.003
"""The misfit of a clean picture. If no exact dissection exists, no rival can do much better."""
_NEAR = 0.01
"""A misfit from which light polishing does nearly as well as full, in a third of the time."""
RIVALS = 8
"""Dissections that are compared, at one slack, to find the best fit of a rough figure."""
_SAME_PLACE = 0.25
"""A share of the shortest side. Pieces that lie this near each other are in the same place."""


class Fit(NamedTuple):
    misfit: float
    pieces: Arrangement


NO_FIT = Fit(math.inf, ())


def better(*fits: Fit) -> Fit:
    return min(fits, key=lambda fit: fit.misfit)


def measured(outline: Outline, pieces: Arrangement, search: Search) -> Fit:
    """These pieces, with their misfit as the checker measures it."""
    return Fit(misfit(outline.shape, [piece.points for piece in pieces], search.piece_set), pieces)


def checked(outline: Outline, pieces: Arrangement, search: Search) -> Fit:
    """The pieces, polished if that helps, and measured."""
    fit = measured(outline, pieces, search)
    if fit.misfit <= FLAWLESS:
        return fit
    from tangram_tools.solver.nearest.polish import FULLY, LIGHTLY, polished

    search.seconds_left()
    rounds = LIGHTLY if fit.misfit <= _NEAR else FULLY
    return better(fit, measured(outline, polished(outline, pieces, rounds), search))


def without_overlap(outline: Outline, fit: Fit, search: Search) -> Fit:
    """The nearest fit to this one that real pieces could make. `NO_FIT` if none is found."""
    if fit.misfit <= FLAWLESS or not overlap([piece.points for piece in fit.pieces]):
        return fit
    from tangram_tools.solver.nearest.polish import FULLY, LIGHTLY, polished

    for rounds in (LIGHTLY, FULLY)[fit.misfit > _NEAR :]:
        search.seconds_left()
        pieces = polished(outline, fit.pieces, rounds, apart=True)
        if not overlap([piece.points for piece in pieces]):
            return measured(outline, pieces, search)
    return NO_FIT


def close_fit(outline: Outline, candidates: Iterable[Arrangement], search: Search) -> Fit:
    """The first candidate, if one light polish that keeps its pieces apart leaves it close."""
    from tangram_tools.solver.nearest.polish import LIGHTLY, polished

    for pieces in itertools.islice(candidates, 1):
        fit = measured(outline, polished(outline, pieces, LIGHTLY, apart=True), search)
        if fit.misfit <= _CLOSE:
            return fit
    return NO_FIT


def best_of(outline: Outline, candidates: Iterable[Arrangement], search: Search) -> Fit:
    """The best of the first few candidates, or the first that is as good as can be expected."""
    best, rivals = NO_FIT, itertools.islice(candidates, RIVALS)
    for pieces in rivals:
        best = better(best, checked(outline, pieces, search))
        if best.misfit <= _CLOSE:
            break
    if EXACT_MISFIT < best.misfit <= _CLOSE and _may_be_exact(outline, search):
        best = better(best, *(measured(outline, pieces, search) for pieces in rivals))
    return best


def _may_be_exact(outline: Outline, search: Search) -> bool:
    """Whether its sides are too true to be traced, so that a rival may fit it exactly."""
    edges = (side for ring in outline.rings for side in full_sides(ring))
    return search.slack == EXACT_SLACK and length_error(edges, search.piece_set) <= EXACT_SLACK / 4


def same_place(search: Search) -> float:
    return _SAME_PLACE * min(1.0, search.piece_set.lengths[0])

"""Polish and measure an engine's dissections, and pick the best fit."""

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
"""A misfit so small that polishing would not visibly improve the fit."""
_CLOSE = 0.003
"""A misfit so low that only an exact dissection could do much better."""
_TRACED = 0.005
"""The misfit that tracing may add to a clean picture: a third of a pixel all round the outline."""
_NEAR = 0.01
"""Below this misfit, light polishing does nearly as well as full, in a third of the time."""
RIVALS = 8
"""How many dissections are compared, at each slack, to find the best fit of a rough figure."""
_SAME_PLACE = 0.25
"""Two pieces are in the same place if they are within this share of the shortest side."""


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
    """The nearest fit to this one in which no pieces overlap, or `NO_FIT` if none is found."""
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
    """The first candidate, briefly polished without overlap, if it fits closely; else `NO_FIT`."""
    from tangram_tools.solver.nearest.polish import BRIEFLY, polished

    for pieces in itertools.islice(candidates, 1):
        fit = measured(outline, polished(outline, pieces, BRIEFLY, apart=True), search)
        if fit.misfit <= _TRACED:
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
    """Whether the sides are too accurate to be traced, so that a dissection may fit exactly."""
    edges = (side for ring in outline.rings for side in full_sides(ring))
    return search.slack == EXACT_SLACK and length_error(edges, search.piece_set) <= EXACT_SLACK / 4


def same_place(search: Search) -> float:
    return _SAME_PLACE * min(1.0, search.piece_set.lengths[0])

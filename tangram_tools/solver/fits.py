"""From an engine's dissections to checked fits."""

import itertools
import math
from collections.abc import Iterable
from typing import NamedTuple

from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import Arrangement
from tangram_tools.pieces.checker import EXACT_MISFIT, misfit
from tangram_tools.solver.search import EXACT_SLACK, Search

FLAWLESS = 1e-4
"""A misfit that polishing would not visibly improve."""
_CLOSE = 0.003
"""The misfit of a clean picture. If no exact dissection exists, no rival can do much better."""
RIVALS = 8
"""Dissections that are compared, at one slack, to find the best fit of a rough figure."""
_SAME_PLACE = 0.25
"""Of the shortest side: how near two solutions' pieces are in one place, however rough the fit."""


class Fit(NamedTuple):
    misfit: float
    pieces: Arrangement


NO_FIT = Fit(math.inf, ())


def better(*fits: Fit) -> Fit:
    return min(fits, key=lambda fit: fit.misfit)


def measured(outline: Outline, pieces: Arrangement, search: Search) -> Fit:
    """The checker's word on some pieces."""
    return Fit(misfit(outline.shape, [piece.points for piece in pieces], search.piece_set), pieces)


def checked(outline: Outline, pieces: Arrangement, search: Search) -> Fit:
    """The pieces, polished if that helps, and measured."""
    fit = measured(outline, pieces, search)
    if fit.misfit <= FLAWLESS:
        return fit
    from tangram_tools.solver.nearest.polish import polished

    search.seconds_left()
    return better(fit, measured(outline, polished(outline, pieces), search))


def best_of(outline: Outline, candidates: Iterable[Arrangement], search: Search) -> Fit:
    """The best of the first few candidates, or the first that is as good as can be expected."""
    best, enough = NO_FIT, EXACT_MISFIT if search.slack == EXACT_SLACK else _CLOSE
    for pieces in itertools.islice(candidates, RIVALS):
        best = better(best, checked(outline, pieces, search))
        if best.misfit <= enough:
            break
    return best


def same_place(search: Search) -> float:
    return _SAME_PLACE * min(1.0, search.piece_set.lengths[0])

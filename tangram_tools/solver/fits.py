"""From an engine's dissections to checked fits."""

import itertools
import math
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import Arrangement, coincide
from tangram_tools.pieces.checker import EXACT_MISFIT, misfit
from tangram_tools.solver.search import Engine, Search

FLAWLESS = 1e-4
"""A misfit that polishing would not visibly improve."""
RIVALS = 8
"""Dissections that are compared, at one slack, to find the best fit of a rough figure."""
_SAME_PLACE = 0.25
"""Of the shortest side: how near two solutions' pieces are in one place, however rough the fit."""
_AS_WELL = 0.004
"""Misfit beyond the best within which another dissection is a solution too: about what rounding an
outline to two decimals adds, so that this does not change the count."""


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
    """The best of the first few candidates, or the first that is exact."""
    best = NO_FIT
    for pieces in itertools.islice(candidates, RIVALS):
        best = better(best, checked(outline, pieces, search))
        if best.misfit <= EXACT_MISFIT:
            break
    return best


def same_place(search: Search) -> float:
    return _SAME_PLACE * min(1.0, search.piece_set.lengths[0])


def every_fit(
    outline: Outline, engine: Engine, searches: list[Search], first: Fit, tolerance: float
) -> list[Arrangement]:
    """`first`, and each other dissection that the searches find to fit about as well."""
    limit = min(tolerance, 2 * first.misfit + _AS_WELL)
    found = _Solutions(same_place(searches[0]))
    found.add(first.pieces)
    for search in searches:
        for pieces in engine(outline, replace(search, steps=math.inf)):
            if pieces not in found and (fit := checked(outline, pieces, search)).misfit <= limit:
                found.add(fit.pieces)
    return found.all


class _Solutions:
    """Arrangements, in which to look one up without comparing it with every other."""

    def __init__(self, reach: float) -> None:
        self.all: list[Arrangement] = []
        self._reach = reach
        self._places: Arrangement = ()
        self._keys: set[frozenset[int]] = set()

    def add(self, pieces: Arrangement) -> None:
        if pieces not in self:
            self._keys.add(self._key(pieces))
            self.all.append(pieces)

    def __contains__(self, pieces: Arrangement) -> bool:
        return self._key(pieces) in self._keys

    def _key(self, pieces: Arrangement) -> frozenset[int]:
        """The numbers of the places that its pieces take."""
        numbers = []
        for piece in pieces:
            known = (n for n, p in enumerate(self._places) if coincide(piece, p, self._reach))
            numbers.append(next(known, len(self._places)))
            self._places += (piece,) * (numbers[-1] == len(self._places))
        return frozenset(numbers)

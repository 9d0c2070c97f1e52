"""Every solution of an outline, each once."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import replace

from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import Arrangement, coincide, motion_onto, moved
from tangram_tools.pieces.checker import EXACT_MISFIT
from tangram_tools.solver.engines import dissections
from tangram_tools.solver.fits import FLAWLESS, checked, same_place
from tangram_tools.solver.search import EXACT_SLACK
from tangram_tools.solver.stages import Finding

_AS_WELL = 2.0
"""Times the best misfit within which another dissection is a solution too."""
_SETTLING_REACH = 0.03
"""Units: enough to close what rounding has opened."""


def every_fit(best: Finding, tolerance: float) -> list[Arrangement]:
    """The best fit and each other that is about as good, on the outline as it was searched."""
    outline, search = best.outline, replace(best.search, steps=math.inf)
    limit = min(tolerance, max(EXACT_MISFIT, _AS_WELL * best.in_view.misfit))
    found = _Solutions(same_place(search))
    found.add(best.in_view.pieces)
    candidates = dissections(outline, search, best.engine)
    if best.fit.misfit > FLAWLESS:
        candidates = itertools.chain(candidates, _of_the_figure_meant(best))
    for pieces in candidates:
        if pieces not in found and (fit := checked(outline, pieces, search)).misfit <= limit:
            found.add(fit.pieces)
    return found.all


def _of_the_figure_meant(best: Finding) -> Iterator[Arrangement]:
    """The dissections of the exact figure that a rough fit settles into, laid over that fit."""
    from tangram_tools.solver.nearest.settle import settled

    search, rough = replace(best.search, slack=EXACT_SLACK, steps=math.inf), best.in_view.pieces
    if exact := settled(rough, _SETTLING_REACH * search.piece_set.fineness, search.piece_set):
        meant, motion = Outline.around(exact), motion_onto(exact, rough)
        for pieces in dissections(meant, search, best.engine):
            yield moved(meant.as_given(pieces), *motion)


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

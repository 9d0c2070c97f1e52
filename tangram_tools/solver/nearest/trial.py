"""Try loose layouts on an outline, none of them twice, and keep the best fit."""

import itertools
from collections.abc import Iterable

import shapely

from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import TOTAL_AREA, Arrangement, same_dissection
from tangram_tools.pieces.checker import DEFAULT_TOLERANCE
from tangram_tools.solver.fits import Fit, better, checked, same_place
from tangram_tools.solver.nearest.polish import QUICKLY, polished
from tangram_tools.solver.search import Search

_FINALISTS = 4
_STILL_TO_GAIN = 0.01
"""The misfit that full polishing may take off a layout that has had a first rub."""


class Trial:
    def __init__(self, outline: Outline, search: Search, best: Fit) -> None:
        self.best = best
        self._outline, self._search = outline, search
        self._tried: list[Arrangement] = []

    def after(self, layouts: Iterable[Arrangement], most: int) -> Fit:
        """The best fit, once the first `most` new layouts have been tried too.

        How well one fits shows only once it is polished, so each gets a first rub. It is polished
        fully if it is the best yet, or may still come within the default tolerance.
        """
        rubbed: list[Fit] = []
        for pieces in itertools.islice(filter(self._is_new, layouts), most):
            self._search.seconds_left()
            self._tried.append(pieces)
            pieces = polished(self._outline, pieces, QUICKLY)
            rubbed.append(Fit(round(self._rough_misfit(pieces), 5), pieces))
        for misfit, pieces in sorted(rubbed, key=lambda fit: fit.misfit)[:_FINALISTS]:
            if misfit < max(self.best.misfit, DEFAULT_TOLERANCE + _STILL_TO_GAIN):
                self.best = better(self.best, checked(self._outline, pieces, self._search))
        return self.best

    def _is_new(self, pieces: Arrangement) -> bool:
        last_first, near = pieces[::-1], same_place(self._search)  # they differ in their last
        return not any(same_dissection(last_first, other, near) for other in self._tried)

    def _rough_misfit(self, pieces: Arrangement) -> float:
        """Without the checker's care."""
        covered = shapely.union_all([piece.polygon for piece in pieces])
        bare = self._outline.shape.difference(covered).area
        return (2 * bare + sum(piece.area for piece in pieces)) / TOTAL_AREA - 1

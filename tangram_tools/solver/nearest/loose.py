"""Ever more thorough searches for the nearest fit to an outline that no engine can dissect."""

import itertools
from collections.abc import Iterable, Iterator

import shapely

from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import TOTAL_AREA, Arrangement, same_dissection
from tangram_tools.pieces.checker import DEFAULT_TOLERANCE
from tangram_tools.solver.engines import dissections
from tangram_tools.solver.fits import Fit, best_of, better, checked, same_place
from tangram_tools.solver.nearest.beam import BeamSearch
from tangram_tools.solver.nearest.landmarks import mended, trimmed
from tangram_tools.solver.nearest.polish import QUICKLY, polished
from tangram_tools.solver.nearest.repairs import repairs
from tangram_tools.solver.search import Search, within_steps

_BEAM, _WARY_BEAM, _REWORK_BEAM, _WIDE_BEAM = 200, 100, 40, 600
_LIFTED = 4
"""How many pieces of the best fit are taken out and laid again."""
_SHORTLIST, _SECOND_SHORTLIST = 24, 8
"""How many layouts are tried on the outline from the first beam search, and from a narrower one."""
_REPAIR_SLACK = 0.04
_MOST_DAMAGE = 0.3
"""The most area, in square units, that a repair may change: a little over the default tolerance."""
_HOPELESS = 0.16
"""Give up above this misfit: no wider search has been seen to bring it within default tolerance."""
_FINALISTS = 4
_STILL_TO_GAIN = 0.01
"""How much more misfit a full polish may remove after a quick one."""


def loose_fits(outline: Outline, search: Search, *, is_damaged: bool) -> Iterator[Fit]:
    """Yield the best fit so far after each of several searches, which fail in different ways.

    Fewer are run unless the outline `is_damaged`, as the corners of one that is drawn to measure
    can be trusted.
    """
    trial = Trial(outline, search, best_of(outline, _after_repairs(outline, search), search))
    yield trial.best
    beam = BeamSearch(outline.shape, search)
    yield trial.after(beam.attempts(_BEAM), _SHORTLIST)
    if not DEFAULT_TOLERANCE < trial.best.misfit <= _HOPELESS:
        return
    yield trial.after(beam.attempts(_WARY_BEAM, warily=True), _SECOND_SHORTLIST)
    pieces = sorted(trial.best.pieces, key=lambda piece: -(piece.polygon - outline.shape).area)
    reworked = beam.reworked(pieces, min(_LIFTED, len(pieces)), _REWORK_BEAM)
    yield trial.after(reworked, _SECOND_SHORTLIST)
    if not is_damaged or trial.best.misfit <= DEFAULT_TOLERANCE:
        return
    for shape in (mended(outline.shape), trimmed(outline.shape)):
        if 0.005 < abs(shape.area / TOTAL_AREA - 1) < 0.1:
            guess = Outline.from_shape(shape)
            attempts = BeamSearch(guess.shape, search).attempts(_BEAM)
            yield trial.after(map(guess.as_given, attempts), _SHORTLIST)
    yield trial.after(beam.attempts(_WIDE_BEAM), 2 * _SHORTLIST)


def _after_repairs(outline: Outline, search: Search) -> Iterator[Arrangement]:
    """A dissection of each repaired outline that has one."""
    for shape in repairs(outline.shape, _MOST_DAMAGE):
        guess = Outline.from_shape(shape)
        found = within_steps(dissections(guess, search.roughly(_REPAIR_SLACK)))
        yield from map(guess.as_given, itertools.islice(found, 1))


class Trial:
    """Tries loose layouts on an outline, none of them twice, and keeps the best fit."""

    def __init__(self, outline: Outline, search: Search, best: Fit) -> None:
        self.best = best
        self._outline, self._search = outline, search
        self._tried: list[Arrangement] = []

    def after(self, layouts: Iterable[Arrangement], most: int) -> Fit:
        """Try the first `most` new layouts, and return the best fit so far.

        How well a layout fits shows only after polishing, so each is polished quickly. The best few
        are polished fully if they beat the best yet, or may still come within the default
        tolerance.
        """
        rough: list[Fit] = []
        for pieces in itertools.islice(filter(self._is_new, layouts), most):
            self._search.seconds_left()
            self._tried.append(pieces)
            pieces = polished(self._outline, pieces, QUICKLY)
            rough.append(Fit(round(self._rough_misfit(pieces), 5), pieces))
        for misfit, pieces in sorted(rough, key=lambda fit: fit.misfit)[:_FINALISTS]:
            if misfit < max(self.best.misfit, DEFAULT_TOLERANCE + _STILL_TO_GAIN):
                self.best = better(self.best, checked(self._outline, pieces, self._search))
        return self.best

    def _is_new(self, pieces: Arrangement) -> bool:
        # Compare the last pieces first, as that is where layouts differ.
        last_first, near = pieces[::-1], same_place(self._search)
        return not any(same_dissection(last_first, other, near) for other in self._tried)

    def _rough_misfit(self, pieces: Arrangement) -> float:
        """An estimate of the misfit: quicker than the checker, and good enough for ranking."""
        covered = shapely.union_all([piece.polygon for piece in pieces])
        bare = self._outline.shape.difference(covered).area
        return (2 * bare + sum(piece.area for piece in pieces)) / TOTAL_AREA - 1

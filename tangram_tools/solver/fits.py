"""From an engine's dissections to checked fits, with ever more slack for rough figures."""

import itertools
import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import TOTAL_AREA, Arrangement, same_dissection
from tangram_tools.pieces.checker import DEFAULT_TOLERANCE, EXACT_MISFIT
from tangram_tools.solver.precision import is_to_measure
from tangram_tools.solver.search import Engine, Search

SAME_PLACE = 0.25
"""Units within which two solutions' pieces are in the same place, however rough the figure."""
_FLAWLESS = 2e-4
"""A misfit that polishing would not visibly improve."""
_ABOUT_AS_WELL = 5.0
"""Times the best misfit, within which another dissection counts as a solution too."""
_RIVALS = 8
"""Dissections that are compared, at one slack, to find the best fit of a rough figure."""
_REPAIR_SLACK = 0.04
_BEAM_WIDTHS, _LAST_WIDTH = (6, 40), 160
_HOPELESS = 0.3
"""A first attempt that misses the tolerance by this much is not worth improving."""
_PROMISING = 2.0
"""Within this many times the tolerance, a damaged figure is worth a last, wide search."""
_CHIP_AREA = 0.04
"""Square units of notches from which a search of the mended outline is worth its time."""
_SPARE_WASTE = 0.06
"""Square units of waste allowed beyond the tolerance, as polishing wins some back."""


class Fit(NamedTuple):
    misfit: float
    pieces: Arrangement


NO_FIT = Fit(math.inf, ())


def better(*fits: Fit) -> Fit:
    return min(fits, key=lambda fit: fit.misfit)


def checked(outline: Outline, pieces: Arrangement) -> Fit:
    """The pieces, polished if that helps, with the checker's word on them."""
    fit = Fit(outline.misfit(pieces), pieces)
    if fit.misfit <= _FLAWLESS:
        return fit
    from tangram_tools.solver.nearest.polish import polished

    pieces = polished(outline, pieces)
    return better(fit, Fit(outline.misfit(pieces), pieces))


def best_of(outline: Outline, candidates: Iterable[Arrangement], tolerance: float) -> Fit:
    """The best of the first few candidates, or the first that is exact and within tolerance."""
    best = NO_FIT
    for pieces in itertools.islice(candidates, _RIVALS):
        best = better(best, checked(outline, pieces))
        if best.misfit <= min(EXACT_MISFIT, tolerance):
            break
    return best


def every_fit(
    outline: Outline, engine: Engine, search: Search, first: Fit, tolerance: float
) -> list[Arrangement]:
    """`first`, and each other dissection that fits about as well."""
    limit = min(tolerance, max(EXACT_MISFIT, _ABOUT_AS_WELL * first.misfit))
    # The first was found at the least slack that gave one. On a rough figure, others need more.
    wider = [] if first.misfit <= _FLAWLESS else [replace(search, slack=min(3 * search.slack, 0.1))]
    found = [first.pieces]
    for pieces in itertools.chain.from_iterable(engine(outline, s) for s in (search, *wider)):
        if not any(same_dissection(pieces, other, SAME_PLACE) for other in found):
            fit = checked(outline, pieces)
            if fit.misfit <= limit:
                found.append(fit.pieces)
    return found


def loose_fits(outline: Outline, search: Search, tolerance: float) -> Iterator[Fit]:
    """The best fit of each of several loose searches, from the quickest to the most thorough."""
    from tangram_tools.solver.nearest.beam import LooseSearch
    from tangram_tools.solver.nearest.landmarks import mended

    waste = max(tolerance, DEFAULT_TOLERANCE) * TOTAL_AREA + _SPARE_WASTE
    damaged = not is_to_measure(outline)
    if damaged:
        yield best_of(outline, _after_repairs(outline, search, waste), tolerance)
    loose = LooseSearch(outline.shape, search)
    # With no limit on waste there is always an attempt, to show if nothing better turns up.
    first = loose.attempts(_BEAM_WIDTHS[0], waste) or loose.attempts(width=2)
    best = best_of(outline, first, tolerance)
    yield best
    if best.misfit > tolerance + _HOPELESS:
        return
    rounds = [(loose, width) for width in _BEAM_WIDTHS[1:]]
    if damaged and (whole := mended(outline.shape)).area > TOTAL_AREA + _CHIP_AREA:
        rounds += itertools.product([LooseSearch(whole, search)], _BEAM_WIDTHS)
    for each, width in rounds:
        best = better(best, best_of(outline, each.attempts(width, waste), tolerance))
        yield best
    if damaged and best.misfit <= _PROMISING * tolerance:
        yield best_of(outline, loose.attempts(_LAST_WIDTH, waste), tolerance)


def _after_repairs(outline: Outline, search: Search, most: float) -> Iterator[Arrangement]:
    """A dissection of each repaired outline that has one."""
    from tangram_tools.solver.corner.exact import dissections
    from tangram_tools.solver.nearest.repairs import repairs

    for shape in repairs(outline.shape, most):
        guess = Outline.from_shape(shape)
        found = dissections(guess, replace(search, slack=_REPAIR_SLACK))
        yield from map(guess.as_given, itertools.islice(found, 1))

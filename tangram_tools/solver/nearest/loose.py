"""Ever more thorough searches for the nearest fit to an outline that no engine can dissect."""

import itertools
from collections.abc import Iterator

import shapely

from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import TOTAL_AREA, Arrangement, same_dissection
from tangram_tools.pieces.checker import DEFAULT_TOLERANCE
from tangram_tools.solver.corner.exact import dissections
from tangram_tools.solver.fits import Fit, best_of, better, checked, same_place
from tangram_tools.solver.nearest.beam import BeamSearch
from tangram_tools.solver.nearest.landmarks import mended, trimmed
from tangram_tools.solver.nearest.polish import QUICKLY, polished
from tangram_tools.solver.nearest.repairs import repairs
from tangram_tools.solver.search import Search, within_steps

_BEAM, _WIDE_BEAM = 200, 600
_SHORTLIST, _FINALISTS = 36, 4
"""Layouts of a narrow beam that are polished quickly, and of those, polished fully."""
_REPAIR_SLACK = 0.04
_MOST_DAMAGE = 0.3
"""Square units that a repair may change: a little over the default tolerance."""
_HOPELESS = 0.16
"""A misfit from which no wider search has been seen to reach the default tolerance."""


def loose_fits(outline: Outline, search: Search, *, is_damaged: bool) -> Iterator[Fit]:
    """The corners of an outline that is drawn to measure can be trusted, so it needs fewer."""
    best = best_of(outline, _after_repairs(outline, search), search)
    yield best
    beam = BeamSearch(outline.shape, search)
    best = better(best, _best_polished(outline, beam.attempts(_BEAM), _SHORTLIST, search))
    yield best
    if not is_damaged or not DEFAULT_TOLERANCE < best.misfit <= _HOPELESS:
        return
    for shape in (mended(outline.shape), trimmed(outline.shape)):
        if 0.005 < abs(shape.area / TOTAL_AREA - 1) < 0.1:
            guess = Outline.from_shape(shape)
            attempts = map(guess.as_given, BeamSearch(guess.shape, search).attempts(_BEAM))
            yield _best_polished(outline, list(attempts), _SHORTLIST, search)
    yield _best_polished(outline, beam.attempts(_WIDE_BEAM), 2 * _SHORTLIST, search)


def _best_polished(outline: Outline, layouts: list[Arrangement], most: int, search: Search) -> Fit:
    """How well a layout will fit shows only once it is polished, so many get a first rub."""
    shortlist: list[Arrangement] = []
    for pieces in layouts:
        if len(shortlist) < most and not any(
            same_dissection(pieces, other, same_place(search)) for other in shortlist
        ):
            shortlist.append(pieces)
    rubbed: list[tuple[float, int, Arrangement]] = []
    for pieces in shortlist:
        search.seconds_left()
        pieces = polished(outline, pieces, QUICKLY)
        rubbed.append((round(_bare_or_wasted(outline, pieces), 4), len(rubbed), pieces))
    return better(*(checked(outline, pieces, search) for *_, pieces in sorted(rubbed)[:_FINALISTS]))


def _bare_or_wasted(outline: Outline, pieces: Arrangement) -> float:
    """The misfit's area, without the checker's care."""
    polygons = [piece.polygon for piece in pieces]
    bare = outline.shape.difference(shapely.union_all(polygons)).area
    return 2 * bare + sum(piece.area for piece in pieces) - TOTAL_AREA


def _after_repairs(outline: Outline, search: Search) -> Iterator[Arrangement]:
    """A dissection of each repaired outline that has one."""
    for shape in repairs(outline.shape, _MOST_DAMAGE):
        guess = Outline.from_shape(shape)
        found = within_steps(dissections(guess, search.roughly(_REPAIR_SLACK)))
        yield from map(guess.as_given, itertools.islice(found, 1))

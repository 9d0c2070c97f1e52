"""Which searches run, and in which order: from the quickest to the most thorough.

An outline with no flawless fit is searched in its canonical pose. The searches then see the same
numbers however it was turned, mirrored or scaled, and so give the same result.
"""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import Arrangement
from tangram_tools.solver.engines import dissections
from tangram_tools.solver.fits import (
    FLAWLESS,
    NO_FIT,
    Fit,
    best_of,
    checked,
    close_fit,
    measured,
    without_overlap,
)
from tangram_tools.solver.precision import is_to_measure
from tangram_tools.solver.search import Search, within_steps

ROUGH_SLACKS = {"corner": (0.015, 0.04, 0.1), "cpsat": (0.02, 0.06)}
"""The slacks, in units, that each engine tries in turn on a rough outline. The corner engine's suit
coordinates with two decimals, a careful drawing, and a drawing made by eye."""
_FINE_SLACK = 3e-4
_POSE_STEP = 1e-4
"""The step, in units, to which a canonical outline is rounded: 100 times six decimals' noise."""
_SECOND_OPINION_STEPS = 10_000


class Finding(NamedTuple):
    fit: Fit
    """The fit on the caller's outline, in units."""
    engine: str
    outline: Outline
    """The outline that was searched, which may be the caller's in its canonical pose."""
    search: Search
    in_view: Fit
    """The fit on the outline that was searched."""
    back: Callable[[Arrangement], Arrangement] = tuple
    """Moves pieces from the outline that was searched onto the caller's."""
    is_as_laid: bool = False

    def without_overlap(self, asked: Outline) -> "Finding":
        """This finding with the pieces of `fit` pushed apart, and measured on `asked`."""
        apart = without_overlap(self.outline, self.in_view, self.search)
        if apart is self.in_view:
            return self
        return self._replace(
            fit=measured(asked, self.back(apart.pieces), self.search) if apart.pieces else NO_FIT
        )


def exact_searches(search: Search) -> tuple[Search, Search]:
    """The search, and one with a finer slack for real steps or tilts that the usual slack hides."""
    return search, replace(search, slack=_FINE_SLACK)


def findings(
    outline: Outline, search: Search, engine: str, laid: Arrangement = (), traced: bool = False
) -> Iterator[Finding]:
    """Yield fits from ever more thorough searches. The caller stops when one is good enough."""
    first = "cpsat" if engine == "cpsat" else "corner"
    if laid and engine != "cpsat" and (search.flip or not search.piece_set.is_turned_over(laid)):
        fit = checked(outline, tuple(map(search.piece_set.trued, laid)), search)
        yield Finding(fit, "corner", outline, search, fit, is_as_laid=True)
    # A traced outline is never flawless, but is usually very close, so try a rough search first.
    if traced and first == "corner":
        rough = search.roughly(ROUGH_SLACKS[first][0])
        if (fit := close_fit(outline, within_steps(dissections(outline, rough)), search)).pieces:
            yield Finding(fit, first, outline, rough, fit)
    exact: Arrangement = ()
    for each in exact_searches(search):
        exact = next(dissections(outline, each, first), exact)
        if exact and (fit := measured(outline, exact, search)).misfit <= FLAWLESS:
            yield Finding(fit, first, outline, each, fit)

    view, back = _canonical(outline, search)
    best = NO_FIT
    for name, used, fit in _fits(view, search, engine, may_be_exact=bool(exact)):
        if fit.misfit < best.misfit:
            best = fit
            true = measured(outline, back(fit.pieces), search)
            yield Finding(true, name, view, used, fit, back)


def _fits(
    outline: Outline, search: Search, engine: str, may_be_exact: bool
) -> Iterator[tuple[str, Search, Fit]]:
    name = "cpsat" if engine == "cpsat" else "corner"
    if may_be_exact:
        yield name, search, best_of(outline, dissections(outline, search, name), search)
    for rough in map(search.roughly, ROUGH_SLACKS[name]):
        yield name, rough, best_of(outline, within_steps(dissections(outline, rough, name)), search)

    from tangram_tools.solver.nearest.loose import loose_fits

    is_measured = is_to_measure(outline, search.piece_set)
    for fit in loose_fits(outline, search, is_damaged=not is_measured):
        yield "corner", rough, fit
    # Only an outline that is drawn to measure can have an exact solution for CP-SAT to find.
    if engine == "auto" and is_measured:
        brief = replace(search, steps=_SECOND_OPINION_STEPS)
        found = within_steps(dissections(outline, brief, "cpsat"))
        yield "cpsat", brief, best_of(outline, itertools.islice(found, 1), search)


def _canonical(
    outline: Outline, search: Search
) -> tuple[Outline, Callable[[Arrangement], Arrangement]]:
    from tangram_tools.geometry.canonical import canonical_pose, posed

    pose = canonical_pose(outline, may_mirror=search.flip)
    view = posed(outline, pose, _POSE_STEP)
    return view, lambda pieces: pose.back(view.as_given(pieces))

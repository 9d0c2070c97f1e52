"""Every solution of an outline, each once."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import Arrangement, PlaceIndex, motion_onto, moved
from tangram_tools.geometry.symmetry import Motion
from tangram_tools.parallel import in_parallel
from tangram_tools.pieces.checker import EXACT_MISFIT, SpotCheck
from tangram_tools.progress import tracked
from tangram_tools.solver.engines import branches, dissections
from tangram_tools.solver.fits import FLAWLESS, checked, same_place, without_overlap
from tangram_tools.solver.search import EXACT_SLACK, Branch, OutOfTimeError
from tangram_tools.solver.skeleton import symmetries_for
from tangram_tools.solver.stages import Finding

MAX_SOLUTIONS = 500_000
"""Counting stops here, as it does when time runs out, because each solution is kept."""
_AS_WELL = 2.0
"""Another dissection counts as a solution if its misfit is within this many times the best."""
_SETTLING_REACH = 0.03
"""The widest gap, in units, that settling closes here: enough for the gaps that rounding opens."""
_ASKEW = 0.006
"""The share by which a rough outline may differ from its image, as its axes are known roughly."""
_FULLY_CHECKED = 30
"""How many solutions get the full check before the quicker `SpotCheck` is worth setting up."""
_OVERTIME = 1.0
"""Extra seconds, after the time limit, for collecting solutions that were found before it."""


class Count(NamedTuple):
    solutions: list[Arrangement]
    """The solutions, placed on the outline that was searched (`Finding.outline`)."""
    families: list[int]
    """Each solution's family number, from 1. Rotations and mirror images share a number."""
    is_complete: bool


def count(best: Finding, tolerance: float, jobs: int | None = 1) -> Count:
    """Collect the best fit and all others that are about as good, or as many as time allows."""
    outline, search = best.outline, replace(best.search, steps=math.inf)
    lopsided = 2 * EXACT_MISFIT if best.fit.misfit <= FLAWLESS else 2 * best.fit.misfit + _ASKEW
    motions = symmetries_for(outline, search.piece_set, lopsided)
    # A rough outline's symmetry groups its solutions, but is not exact enough to make new ones.
    exact_motions = symmetries_for(outline, search.piece_set, FLAWLESS) if motions else []
    if not search.flip and search.piece_set.chiral_kinds:
        exact_motions = [motion for motion in exact_motions if not motion.mirror]
    parts = branches(outline, search, best.engine, exact_motions)
    found = _Solutions(best, tolerance, exact_motions)
    try:
        found.add([best.in_view.pieces], with_images=False)
        if len(parts) == 1:
            found.add(parts[0]())
        else:
            _add_branches(found, parts, jobs)
        if best.fit.misfit > FLAWLESS:
            found.add(_of_the_figure_meant(best))
    except OutOfTimeError:
        return Count(list(found.by_places.values()), [], is_complete=False)
    return Count(list(found.by_places.values()), found.families(motions), is_complete=True)


def _add_branches(found: "_Solutions", parts: Sequence[Branch], jobs: int | None) -> None:
    with closing(in_parallel(_run, parts, jobs)) as results:
        for arrangements, is_complete in tracked(results, len(parts), "counting"):
            found.add(arrangements)
            if not is_complete:
                raise OutOfTimeError


def _run(branch: Branch) -> tuple[list[Arrangement], bool]:
    """The dissections that a branch finds, and whether it finished."""
    found: list[Arrangement] = []
    try:
        for pieces in itertools.islice(branch(), MAX_SOLUTIONS):
            found.append(pieces)  # one by one, to keep those that come before an error
    except OutOfTimeError:
        return found, False
    return found, len(found) < MAX_SOLUTIONS


def _of_the_figure_meant(best: Finding) -> Iterator[Arrangement]:
    """The dissections of the exact figure that a rough fit settles into, laid over that fit."""
    from tangram_tools.solver.nearest.settle import settled

    search, rough = replace(best.search, slack=EXACT_SLACK, steps=math.inf), best.in_view.pieces
    if exact := settled(rough, _SETTLING_REACH * search.piece_set.fineness, search.piece_set):
        meant, motion = Outline.around(exact), motion_onto(exact, rough)
        for pieces in dissections(meant, search, best.engine):
            yield moved(meant.as_given(pieces), *motion)


class _Solutions:
    """Checked solutions, each keyed by the numbers of its pieces' places."""

    def __init__(self, best: Finding, tolerance: float, motions: Sequence[Motion]) -> None:
        self.by_places: dict[frozenset[int], Arrangement] = {}
        self._outline, self._tolerance, self._motions = best.outline, tolerance, motions
        self._search = replace(best.search, deadline=best.search.deadline + _OVERTIME)
        self._limit = min(tolerance, max(EXACT_MISFIT, _AS_WELL * best.in_view.misfit))
        self._index = PlaceIndex(same_place(best.search))
        self._place = lru_cache(maxsize=20_000)(self._index.number)
        self._spot_check = cache(lambda: SpotCheck(best.outline.shape, best.search.piece_set))
        self._image = cache(
            lambda motion, place: self._index.number(*motion.of((self._index.places[place],)))
        )

    def add(self, candidates: Iterable[Arrangement], *, with_images: bool = True) -> None:
        """Keep the candidates that are new and fit, and likewise their images under the motions."""
        for pieces in candidates:
            self._search.seconds_left()
            if len(self.by_places) >= MAX_SOLUTIONS:
                raise OutOfTimeError
            places = list(map(self._place, pieces))
            self._add(places, pieces, None)
            for motion in self._motions if with_images else ():
                self._add([self._image(motion, place) for place in places], pieces, motion)

    def _add(self, places: list[int], pieces: Arrangement, motion: Motion | None) -> None:
        if (key := frozenset(places)) in self.by_places:
            return
        if len(self.by_places) >= _FULLY_CHECKED and self._limit <= EXACT_MISFIT:
            shared = tuple(self._index.places[place] for place in places)
            if self._spot_check().passes(places, self._index.places):
                self.by_places[key] = shared
                return
        fit = checked(self._outline, motion.of(pieces) if motion else pieces, self._search)
        if fit.misfit <= self._limit:
            fit = without_overlap(self._outline, fit, self._search)
            if fit.misfit <= self._tolerance:
                self.by_places[key] = fit.pieces

    def families(self, motions: Sequence[Motion]) -> list[int]:
        family_of: dict[frozenset[int], int] = {}
        numbers = itertools.count(1)
        for key in self.by_places:
            if key not in family_of:
                family_of[key] = next(numbers)
                for motion in motions:
                    image = frozenset(self._image(motion, place) for place in key)
                    family_of.setdefault(image, family_of[key])
        return [family_of[key] for key in self.by_places]

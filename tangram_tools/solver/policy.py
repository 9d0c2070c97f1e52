"""Which searches run, in which order, and what their results allow us to say."""

import math
import time
from dataclasses import replace
from functools import cached_property

from shapely.errors import GEOSException

from tangram_tools.errors import TangramError, option, unknown
from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import Arrangement
from tangram_tools.pieces.checker import DEFAULT_TOLERANCE, EXACT_MISFIT
from tangram_tools.pieces.classic import CLASSIC
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.solver.answer import Answer, Verdict
from tangram_tools.solver.fits import (
    NO_FIT,
    SAME_PLACE,
    Fit,
    best_of,
    better,
    checked,
    every_fit,
    loose_fits,
)
from tangram_tools.solver.precision import is_to_measure, may_be_damaged
from tangram_tools.solver.search import EXACT_SLACK, Engine, OutOfTimeError, Search

ENGINES = ("auto", "corner", "cpsat")
DEFAULT_TIME_LIMIT = 60.0
TO_MEASURE_TOLERANCE = 0.02
"""The default for an outline drawn to measure. Nothing in it is roughness, and the commonest real
fault, a side of √2 where the piece has 1, costs only (√2 - 1)² / 8 = 2.1%."""
MIN_TOLERANCE, MAX_TOLERANCE = 1e-4, 0.2

_SLACKS = {"corner": (EXACT_SLACK, 0.015, 0.04, 0.1), "cpsat": (EXACT_SLACK, 0.02, 0.06)}
# A best attempt within this many times the tolerance leaves the verdict open. The more damaged the
# outline, the further off a search can be that has missed its fit.
_DOUBT_TO_MEASURE, _DOUBT_PLAIN, _DOUBT_DAMAGED = 1.03, 1.5, 4.0


def solve(
    outline: Outline,
    *,
    engine: str = "auto",
    tolerance: float | None = None,
    all_solutions: bool = False,
    flip: bool = True,
    time_limit: float = DEFAULT_TIME_LIMIT,
    piece_set: PieceSet = CLASSIC,
    laid: Arrangement = (),
) -> Answer:
    """Whether the seven pieces can cover an outline with at most `tolerance` of misfit.

    The tolerance is 3% by default, or 2% for an outline that is drawn exactly to measure.
    Without `flip`, the parallelogram may not be turned over. `time_limit` is in seconds.
    """
    check_options(engine, tolerance, time_limit)
    started = time.monotonic()
    inquiry = _Inquiry(
        outline, tolerance, Search(flip=flip, deadline=started + time_limit, piece_set=piece_set)
    )
    inquiry.best = checked(outline, tuple(map(piece_set.trued, laid))) if laid else NO_FIT
    try:
        answer = inquiry.answer(engine, all_solutions)
    except OutOfTimeError:
        counting = " before all solutions were counted" if inquiry.is_solved else ""
        answer = inquiry.failure(Verdict.UNDECIDED, f"the search ran out of time{counting}")
    except GEOSException:
        answer = inquiry.failure(Verdict.UNDECIDED, "the outline is too tangled to measure")
    return replace(answer, seconds=time.monotonic() - started)


def check_options(
    engine: str = "auto", tolerance: float | None = None, time_limit: float = 0
) -> None:
    if engine not in ENGINES:
        raise unknown("engine", engine, ENGINES)
    if tolerance is not None and not MIN_TOLERANCE <= tolerance <= MAX_TOLERANCE:
        raise TangramError(
            f"the tolerance is {tolerance:g}",
            f"Give a share from {MIN_TOLERANCE:g} to {MAX_TOLERANCE:g}: 0.03 is 3%.",
        )
    if not time_limit >= 0:
        raise TangramError(f"the time limit is {time_limit:g}", "Give a number of seconds.")


def _engine(name: str) -> Engine:
    """Loaded on demand, because importing OR-Tools takes longer than most searches."""
    if name == "cpsat":
        from tangram_tools.solver.cpsat.engine import dissections
    else:
        from tangram_tools.solver.corner.exact import dissections
    return dissections


class _Inquiry:
    """One outline's way through the searches, and the best fit met on it."""

    def __init__(self, outline: Outline, tolerance: float | None, search: Search) -> None:
        self.outline, self.search, self._asked = outline, search, tolerance
        self.best: Fit = NO_FIT
        self.engine = ""

    @property
    def tolerance(self) -> float:
        return self._asked or self._default_tolerance

    @cached_property
    def _default_tolerance(self) -> float:
        return TO_MEASURE_TOLERANCE if is_to_measure(self.outline) else DEFAULT_TOLERANCE

    @property
    def is_solved(self) -> bool:
        # The first test spares most figures the work of finding their default tolerance.
        return self.best.misfit <= MIN_TOLERANCE or self.best.misfit <= self.tolerance

    def answer(self, engine: str, all_solutions: bool) -> Answer:
        first = "cpsat" if engine == "cpsat" else "corner"
        self.engine = first
        if self.is_solved or self._ask(first, _SLACKS[first]):
            return self._success(all_solutions)
        if self._ask_loosely():
            if engine != "cpsat":
                return self._success(all_solutions)
            reason = "it is too rough for cpsat, but the corner engine finds a fit"
            return self.failure(Verdict.UNDECIDED, reason)
        if engine == "auto" and self._ask("cpsat", (EXACT_SLACK,)):
            return self._success(all_solutions)
        return self._refusal()

    def _ask(self, engine: str, slacks: tuple[float, ...]) -> bool:
        self.engine = engine
        for slack in slacks:
            self.search = replace(self.search, slack=slack)
            found = _engine(engine)(self.outline, self.search)
            self.best = better(self.best, best_of(self.outline, found, self._asked or EXACT_MISFIT))
            if self.is_solved:
                return True
        return False

    def _ask_loosely(self) -> bool:
        for fit in loose_fits(self.outline, self.search, self.tolerance):
            self.best = better(self.best, fit)
            if self.is_solved:
                return True
        return False

    def _success(self, all_solutions: bool) -> Answer:
        outline, best = self.outline, self.best
        answer = Answer(
            verdict=Verdict.SOLVABLE,
            engine=self.engine,
            pieces=outline.as_given(best.pieces),
            misfit=best.misfit,
        )
        if not all_solutions:
            return answer
        from tangram_tools.geometry.symmetry import families, symmetries

        found = every_fit(outline, _engine(self.engine), self.search, best, self.tolerance)
        motions = symmetries(outline, within=2 * max(best.misfit, EXACT_MISFIT))
        numbers = families(found, motions, SAME_PLACE)
        return replace(
            answer,
            solutions=tuple(map(outline.as_given, found)),
            distinct=max(numbers),
            families=tuple(numbers),
            must_flip=all(map(CLASSIC.is_turned_over, found)),
        )

    def _refusal(self) -> Answer:
        from tangram_tools.solver.explain import why_not

        reason = why_not(self.outline, self.best.pieces)
        if self.best.misfit <= self.tolerance * self._margin_of_doubt():
            reason = f"no fit was found, but one may exist; {reason}"
            return self.failure(Verdict.UNDECIDED, reason)
        if not self.search.flip and self._fits_turned_over():
            reason = "the parallelogram must be turned over"
        elif self._asked is None and self.best.misfit <= DEFAULT_TOLERANCE:
            reason += (
                f"; it is drawn to measure, so only {option('tolerance')} 3% would let this pass"
            )
        return self.failure(Verdict.UNSOLVABLE, reason)

    def _margin_of_doubt(self) -> float:
        from tangram_tools.geometry.curves import is_curve

        if self.tolerance > DEFAULT_TOLERANCE:
            return _DOUBT_DAMAGED
        if is_to_measure(self.outline) or is_curve(self.outline.shape):
            return _DOUBT_TO_MEASURE
        return _DOUBT_DAMAGED if may_be_damaged(self.outline) else _DOUBT_PLAIN

    def _fits_turned_over(self) -> bool:
        other = _Inquiry(self.outline, self.tolerance, replace(self.search, flip=True))
        return other._ask("corner", _SLACKS["corner"])

    def failure(self, verdict: Verdict, reason: str) -> Answer:
        return Answer(
            verdict=verdict,
            engine=self.engine,
            reason=reason,
            misfit=self.best.misfit if math.isfinite(self.best.misfit) else None,
            attempt=self.outline.as_given(self.best.pieces),
        )

"""Solve an outline: run the searches, and turn what they find into a verdict."""

import math
import time
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from numbers import Real

from shapely.errors import GEOSException

from tangram_tools.errors import TangramError, unknown
from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import Arrangement, Placement
from tangram_tools.messages import Message, msg, option, quoted
from tangram_tools.pieces.checker import DEFAULT_TOLERANCE
from tangram_tools.pieces.piece_set import CLASSIC, PieceSet
from tangram_tools.solver.answer import Answer, Verdict
from tangram_tools.solver.corner.choice import FEW_PIECES
from tangram_tools.solver.engines import dissections
from tangram_tools.solver.fits import FLAWLESS, measured
from tangram_tools.solver.precision import (
    TO_MEASURE_TOLERANCE,
    default_tolerance,
    has_only_true_sides,
    is_clean,
)
from tangram_tools.solver.search import OutOfTimeError, Search, within_steps
from tangram_tools.solver.stages import ROUGH_SLACKS, Finding, findings
from tangram_tools.solver.tidy import smoothed

ENGINES = ("auto", "corner", "cpsat")
DEFAULT_TIME_LIMIT = 60.0
MIN_TOLERANCE, MAX_TOLERANCE = FLAWLESS, 0.2

_GOOD = 0.01
"""Searching stops at this misfit, which is half the least that a misplaced piece costs. A looser
tolerance does not stop it sooner, and so never gives a worse fit."""
_MARGIN_IF_TO_MEASURE, _MARGIN_IF_CLEAN, _MARGIN_IF_DAMAGED = 1.05, 1.5, 2.0
"""The searches can miss a rough fit. So if the best attempt is within this many times the
tolerance, the verdict is "undecided". Each margin is above the worst miss on such outlines: 1.04,
1.44 and 1.71 times, from scripts/measure_misses.py and from real figures with a mistake."""
_MARGIN_IF_MANY, _MARGIN_IF_MANY_OFF_GRID = 3.0, 10.0
"""The same margins for a set of many pieces, and for such a set with no grid of directions. The
worst misses were 2.6 times the tolerance for the pentominoes, and 8.2 for the Stomachion."""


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
    traced: bool = False,
    jobs: int | None = 1,
) -> Answer:
    """Decide whether the pieces, without overlapping, can cover an outline within `tolerance`.

    The tolerance is 3% by default, or 2% for an outline that is drawn to measure. Without `flip`,
    no piece may be turned over. `laid` is an arrangement, in units, to try first: if it fits, it is
    the answer. If the outline was `traced` from a picture, the reason for a failure names no
    coordinates. Counting all solutions uses `jobs` cores (None: all).
    """
    check_options(engine, tolerance, time_limit)
    if engine == "cpsat" and (piece_set.is_curved or not piece_set.fold):
        reason = msg(
            "cpsat does not apply to curved pieces, or to pieces whose angles share no step; "
            "the other engines do"
        )
        return Answer(verdict=Verdict.UNDECIDED, engine=engine, reason=reason)
    started = time.monotonic()
    search = Search(flip=flip, deadline=started + time_limit, piece_set=piece_set)
    given, best = outline, _Best(tolerance)
    try:
        outline = smoothed(given, search)
        best.take(outline, findings(outline, search, engine, laid, traced))
        if not (solution := best.solution):
            answer = _refusal(outline, best, search, engine, traced)
        elif engine == "cpsat" and solution.engine != engine:
            reason = msg("it is too rough for cpsat, but the corner engine finds a fit")
            answer = replace(_failure(outline, solution, Verdict.UNDECIDED, reason), engine=engine)
        else:
            answer = _success(outline, solution)
            if outline is not given:
                answer = _confirmed(given, answer, search, best.loosest)
            if all_solutions and answer.pieces:
                answer = _with_all(outline, solution, answer, best.loosest, jobs)
    except OutOfTimeError:
        answer = _unfinished(outline, best, engine, is_smoothed=outline is not given)
        if all_solutions and answer.pieces:
            answer = replace(answer, at_least=1)
    except GEOSException:
        reason = msg("the outline is too tangled to measure")
        answer = _failure(outline, best.closest, Verdict.UNDECIDED, reason)
    return replace(answer, seconds=time.monotonic() - started)


class _Best:
    """The best fits that the searches have found so far.

    The searches let pieces overlap, which is quicker. Only in a fit that may be good enough are the
    pieces then pushed apart.
    """

    def __init__(self, tolerance: float | None) -> None:
        self.tolerance = tolerance
        self.loosest = tolerance or DEFAULT_TOLERANCE
        self.closest: Finding | None = None
        """The best fit, in which pieces may overlap."""
        self.apart: Finding | None = None
        """The best fit in which no pieces overlap."""

    def take(self, outline: Outline, found: Iterable[Finding]) -> None:
        """Read findings and keep the best, until one is good enough or there are no more."""
        for each in found:
            self.closest = _closer(self.closest, each)
            if self._is_close_enough(each):
                self.apart = _closer(self.apart, each.without_overlap(outline))
                if self.solution and (each.fit.misfit <= _GOOD or each.is_as_laid):
                    return

    def _is_close_enough(self, found: Finding) -> bool:
        misfit = found.fit.misfit
        if self.tolerance or found.is_as_laid or not _GOOD < misfit <= self.loosest:
            return misfit <= self.loosest
        return misfit <= default_tolerance(found.outline, found.search.piece_set)

    @property
    def solution(self) -> Finding | None:
        return self.apart if self.apart and self.apart.fit.misfit <= self.loosest else None


def _closer(best: Finding | None, other: Finding) -> Finding:
    return best if best and best.fit.misfit <= other.fit.misfit else other


def fits_readily(outline: Outline, piece_set: PieceSet) -> bool:
    """Whether the corner search finds a dissection within a few steps. False proves nothing."""
    search = Search(piece_set=piece_set)
    rough = (search.roughly(slack) for slack in (0, *ROUGH_SLACKS["corner"]))
    return any(any(within_steps(dissections(outline, each))) for each in rough)


def check_options(
    engine: str = "auto", tolerance: float | None = None, time_limit: float = 0
) -> None:
    if engine not in ENGINES:
        raise unknown(msg("engine"), engine, ENGINES)
    if tolerance is not None and not _is_within(tolerance, MIN_TOLERANCE, MAX_TOLERANCE):
        raise TangramError(
            msg("the tolerance is {value}", value=quoted(tolerance)),
            msg(
                "Give a share from {least:g} to {most:g}: 0.03 is 3%.",
                least=MIN_TOLERANCE,
                most=MAX_TOLERANCE,
            ),
        )
    if not _is_within(time_limit, 0, math.inf):
        raise TangramError(
            msg("the time limit is {value}", value=quoted(time_limit)),
            msg("Give a number of seconds."),
        )


def _is_within(value: object, least: float, most: float) -> bool:
    return isinstance(value, Real) and least <= float(value) <= most


def _refusal(outline: Outline, best: _Best, search: Search, engine: str, traced: bool) -> Answer:
    from tangram_tools.solver.explain import about_turning_over, why_not

    assert best.closest, "the last stage always has an attempt"
    pieces, nearest = search.piece_set, best.closest
    allowed = best.tolerance or default_tolerance(nearest.outline, pieces)
    margin = _margin(nearest.outline, pieces, allowed)
    if best.apart:
        reason = msg("the pieces fit it only by overlapping")
        # The fit was found and only its overlap fails, so a narrower margin of doubt will do.
        if best.apart.fit.pieces:
            nearest, allowed, margin = best.apart, best.loosest, _MARGIN_IF_CLEAN
    else:
        reason = why_not(outline, nearest.fit.pieces, pieces, traced=traced)
    if nearest.fit.misfit <= allowed * margin:
        reason = msg("no fit was found, but one may exist; {reason}", reason=reason)
        return _failure(outline, nearest, Verdict.UNDECIDED, reason)
    if not search.flip and _fits_turned_over(outline, search, best.tolerance):
        reason = about_turning_over(pieces)
    elif (
        nearest.fit.misfit <= best.loosest
        and nearest.without_overlap(outline).fit.misfit <= best.loosest
    ):
        reason = msg(
            "{reason}; it is drawn to measure, so only {option} 3% would let this pass",
            reason=reason,
            option=option("tolerance"),
        )
    refusal = _failure(outline, nearest, Verdict.UNSOLVABLE, reason)
    return replace(refusal, engine="cpsat" if engine == "cpsat" else "corner")


def _margin(outline: Outline, pieces: PieceSet, tolerance: float) -> float:
    if pieces.count > FEW_PIECES and not has_only_true_sides(outline, pieces):
        return _MARGIN_IF_MANY if pieces.fold else _MARGIN_IF_MANY_OFF_GRID
    if tolerance > DEFAULT_TOLERANCE or not is_clean(outline, pieces):
        return _MARGIN_IF_DAMAGED
    return _MARGIN_IF_TO_MEASURE if tolerance <= TO_MEASURE_TOLERANCE else _MARGIN_IF_CLEAN


def _confirmed(ragged: Outline, answer: Answer, search: Search, tolerance: float) -> Answer:
    """Measure a smoothed outline's solution on the original. If it fails there, it is undecided."""
    search.seconds_left()
    misfit = measured(ragged, ragged.in_units(answer.pieces), search).misfit
    if misfit <= tolerance:
        return replace(answer, misfit=misfit)
    reason = msg("the pieces fit it only once its ragged edge is smoothed")
    unsure = replace(answer, verdict=Verdict.UNDECIDED, reason=reason, misfit=misfit)
    return replace(unsure, pieces=(), attempt=answer.pieces)


def _fits_turned_over(outline: Outline, search: Search, tolerance: float | None) -> bool:
    best = _Best(tolerance)
    if search.piece_set.chiral_kinds:
        best.take(outline, findings(outline, replace(search, flip=True), "corner"))
    return best.solution is not None


def _with_all(
    outline: Outline, best: Finding, answer: Answer, tolerance: float, jobs: int | None
) -> Answer:
    from tangram_tools.solver.counting import count

    found, families, is_complete = count(best, tolerance, jobs)
    if not is_complete:
        return replace(answer, at_least=max(1, len(found)))

    @cache  # solutions share their pieces
    def as_given(piece: Placement) -> Placement:
        return outline.as_given(best.back((piece,)))[0]

    @cache
    def is_turned_over(piece: Placement) -> bool:
        return best.search.piece_set.is_turned_over(best.back((piece,)))

    return replace(
        answer,
        solutions=tuple(tuple(map(as_given, pieces)) for pieces in found),
        distinct=max(families),
        families=tuple(families),
        must_flip=all(any(map(is_turned_over, pieces)) for pieces in found),
    )


def _unfinished(outline: Outline, best: _Best, engine: str, is_smoothed: bool) -> Answer:
    """The answer when time runs out: a solution if a usable one was found, or else undecided."""
    if best.solution and not is_smoothed and engine in ("auto", best.solution.engine):
        return _success(outline, best.solution)
    answer = _failure(outline, best.closest, Verdict.UNDECIDED, msg("the search ran out of time"))
    return replace(answer, engine="cpsat" if engine == "cpsat" else "corner")


def _success(outline: Outline, best: Finding) -> Answer:
    misfit, pieces = best.fit
    return Answer(
        verdict=Verdict.SOLVABLE, engine=best.engine, pieces=outline.as_given(pieces), misfit=misfit
    )


def _failure(outline: Outline, best: Finding | None, verdict: Verdict, reason: Message) -> Answer:
    if best is None:
        return Answer(verdict=verdict, engine="corner", reason=reason)
    misfit, pieces = best.fit
    attempt = outline.as_given(pieces)
    return Answer(
        verdict=verdict, engine=best.engine, reason=reason, misfit=misfit, attempt=attempt
    )

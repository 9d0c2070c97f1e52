"""What the searches' results allow us to say."""

import math
import time
from dataclasses import replace
from numbers import Real

from shapely.errors import GEOSException

from tangram_tools.errors import TangramError, unknown
from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import Arrangement
from tangram_tools.messages import Message, msg, option, quoted
from tangram_tools.pieces.checker import DEFAULT_TOLERANCE, EXACT_MISFIT
from tangram_tools.pieces.piece_set import CLASSIC, PieceSet
from tangram_tools.solver.answer import Answer, Verdict
from tangram_tools.solver.corner.choice import FEW_PIECES
from tangram_tools.solver.engines import dissections
from tangram_tools.solver.fits import FLAWLESS, measured, same_place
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
"""A misfit at which searching stops: half of the least that a misplaced piece costs. No looser
tolerance stops it sooner, so none can give a worse fit."""
_MARGIN_IF_TO_MEASURE, _MARGIN_IF_CLEAN, _MARGIN_IF_DAMAGED = 1.05, 1.5, 2.0
"""The searches can miss a rough fit. So if the best attempt is within this many times the
tolerance, the verdict is "undecided". Each margin is above the worst miss that
scripts/measure_misses.py finds on such outlines."""
_MARGIN_IF_MANY, _MARGIN_IF_MANY_OFF_GRID = 3.0, 10.0
"""Likewise for a set of many pieces, and for one whose angles also share no step."""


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
) -> Answer:
    """Whether the pieces can cover an outline with at most `tolerance` of misfit.

    The tolerance is 3% by default, or 2% for an outline that is drawn to measure. Without `flip`,
    no piece may be turned over. If the pieces fit as they are `laid`, in units, that is the answer.
    If the outline was `traced` from a picture, a reason names no coordinates.
    """
    check_options(engine, tolerance, time_limit)
    started = time.monotonic()
    search = Search(flip=flip, deadline=started + time_limit, piece_set=piece_set)
    given, best = outline, None
    try:
        if engine == "cpsat" and (piece_set.is_curved or not piece_set.fold):
            reason = msg(
                "cpsat does not apply to curved pieces, or to pieces whose angles share no "
                "step; the other engines do"
            )
            return Answer(verdict=Verdict.UNDECIDED, engine=engine, reason=reason)
        outline = smoothed(given, search)
        for found in findings(outline, search, engine, laid):
            if best is None or found.fit.misfit < best.fit.misfit:
                best = found
            if best.fit.misfit <= min(_GOOD, tolerance or 1):
                break
            if found.is_as_laid and found.fit.misfit <= (tolerance or DEFAULT_TOLERANCE):
                break
        assert best, "the last stage always has an attempt"
        answer = _judged(outline, best, search, engine, tolerance, traced)
        if answer.pieces and outline is not given:
            answer = _confirmed(given, answer, search, tolerance or DEFAULT_TOLERANCE)
        if all_solutions and answer.pieces:
            answer = _with_all(outline, best, answer, tolerance or DEFAULT_TOLERANCE)
    except OutOfTimeError:
        is_solved = best is not None and outline is given and _fits(best, tolerance)
        answer = _unfinished(outline, best, engine, may_pass=is_solved and not all_solutions)
        if is_solved and all_solutions:
            answer = replace(
                answer, reason=msg("the search ran out of time before all solutions were counted")
            )
    except GEOSException:
        answer = _failure(
            outline, best, Verdict.UNDECIDED, msg("the outline is too tangled to measure")
        )
    return replace(answer, seconds=time.monotonic() - started)


def fits_readily(outline: Outline, piece_set: PieceSet) -> bool:
    """Whether the corner search finds a dissection within a few steps. A no proves nothing."""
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


def _fits(best: Finding, tolerance: float | None) -> bool:
    if tolerance or best.fit.misfit <= _GOOD or best.is_as_laid:
        return best.fit.misfit <= (tolerance or DEFAULT_TOLERANCE)
    return best.fit.misfit <= default_tolerance(best.outline, best.search.piece_set)


def _judged(
    outline: Outline,
    best: Finding,
    search: Search,
    engine: str,
    tolerance: float | None,
    traced: bool,
) -> Answer:
    if _fits(best, tolerance):
        if engine == "cpsat" and best.engine != engine and not best.is_as_laid:
            reason = msg("it is too rough for cpsat, but the corner engine finds a fit")
            return replace(_failure(outline, best, Verdict.UNDECIDED, reason), engine=engine)
        return _success(outline, best)
    from tangram_tools.solver.explain import about_turning_over, why_not

    pieces = search.piece_set
    reason = why_not(outline, best.fit.pieces, pieces, traced=traced)
    allowed = tolerance or default_tolerance(best.outline, pieces)
    if best.fit.misfit <= allowed * _margin(best.outline, pieces, allowed):
        reason = msg("no fit was found, but one may exist; {reason}", reason=reason)
        return _failure(outline, best, Verdict.UNDECIDED, reason)
    if not search.flip and _fits_turned_over(outline, search, tolerance):
        reason = about_turning_over(pieces)
    elif tolerance is None and best.fit.misfit <= DEFAULT_TOLERANCE:
        reason = msg(
            "{reason}; it is drawn to measure, so only {option} 3% would let this pass",
            reason=reason,
            option=option("tolerance"),
        )
    refusal = _failure(outline, best, Verdict.UNSOLVABLE, reason)
    return replace(refusal, engine="cpsat" if engine == "cpsat" else "corner")


def _margin(outline: Outline, pieces: PieceSet, tolerance: float) -> float:
    if pieces.count > FEW_PIECES and not has_only_true_sides(outline, pieces):
        return _MARGIN_IF_MANY if pieces.fold else _MARGIN_IF_MANY_OFF_GRID
    if tolerance > DEFAULT_TOLERANCE or not is_clean(outline, pieces):
        return _MARGIN_IF_DAMAGED
    return _MARGIN_IF_TO_MEASURE if tolerance <= TO_MEASURE_TOLERANCE else _MARGIN_IF_CLEAN


def _confirmed(ragged: Outline, answer: Answer, search: Search, tolerance: float) -> Answer:
    """A fit to a smoothed outline, measured against the one that was given."""
    search.seconds_left()
    misfit = measured(ragged, ragged.in_units(answer.pieces), search).misfit
    if misfit <= tolerance:
        return replace(answer, misfit=misfit)
    reason = msg("the pieces fit it only once its ragged edge is smoothed")
    unsure = replace(answer, verdict=Verdict.UNDECIDED, reason=reason, misfit=misfit)
    return replace(unsure, pieces=(), attempt=answer.pieces)


def _fits_turned_over(outline: Outline, search: Search, tolerance: float | None) -> bool:
    found = findings(outline, replace(search, flip=True), "corner")
    return bool(search.piece_set.chiral_kinds) and any(_fits(each, tolerance) for each in found)


def _with_all(outline: Outline, best: Finding, answer: Answer, tolerance: float) -> Answer:
    from tangram_tools.geometry.symmetry import families
    from tangram_tools.solver.counting import every_fit
    from tangram_tools.solver.skeleton import symmetries_for

    found, search = every_fit(best, tolerance), best.search
    motions = symmetries_for(
        best.outline, search.piece_set, within=2 * max(best.fit.misfit, EXACT_MISFIT)
    )
    numbers = families(found, motions, same_place(search))
    solutions = [best.back(pieces) for pieces in found]
    return replace(
        answer,
        solutions=tuple(map(outline.as_given, solutions)),
        distinct=max(numbers),
        families=tuple(numbers),
        must_flip=all(map(search.piece_set.is_turned_over, solutions)),
    )


def _unfinished(outline: Outline, best: Finding | None, engine: str, may_pass: bool) -> Answer:
    if best and may_pass and engine in ("auto", best.engine):
        return _success(outline, best)
    answer = _failure(outline, best, Verdict.UNDECIDED, msg("the search ran out of time"))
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

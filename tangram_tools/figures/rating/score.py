"""A figure's difficulty: a weighted sum of its measures. See docs/rating.md."""

import math
import random
import statistics
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from tangram_tools.figures.exact import settled_fit
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.rating.measures import Measures, measure
from tangram_tools.geometry.canonical import canonical
from tangram_tools.geometry.outline import Outline
from tangram_tools.messages import Message, msg
from tangram_tools.pieces.piece_set import CLASSIC, PieceSet

LEVELS = range(1, 6)
_NOTABLE = 0.04
"""A measure is given as a reason if it moves the score by at least this, in log-odds."""
_SAMPLE = 24
"""For a set other than the classic one, typical values come from this many random figures."""


@dataclass(frozen=True)
class Rating:
    score: float
    """From 0 to 100; higher is harder."""
    level: int
    """From 1 to 5: one level for each 20 points."""
    reasons: tuple[Message, ...]
    """What raises or lowers the score most, strongest first."""


class Term(NamedTuple):
    value: Callable[[Measures], float]
    """Computes the term from the measures. A higher value means a harder figure."""
    easier: Message
    harder: Message
    """What to say when the value is below the typical one, and when it is above."""


TERMS = {
    "compactness": Term(
        lambda m: m.compactness,
        msg("easier: it is more spread out than most figures"),
        msg("harder: it is more compact than most figures"),
    ),
    "seams": Term(
        lambda m: m.seams,
        msg("easier: it hides few joins between pieces"),
        msg("harder: it hides many joins between pieces"),
    ),
    "footholds": Term(
        lambda m: -math.log1p(m.footholds),
        msg("easier: its corners offer many places to start"),
        msg("harder: its corners offer few places to start"),
    ),
    "longest_side": Term(
        lambda m: -m.longest_side,
        msg("easier: it has a long side to line pieces up on"),
        msg("harder: its longest side is shorter than in most figures"),
    ),
}

REASONS = {
    reason.key.english: reason for term in TERMS.values() for reason in (term.easier, term.harder)
}
"""The reasons by their English wording, which is how the library's index stores them."""

# From scripts/fit_rating.py: each term's weight, and its typical value in the library.
WEIGHTS = {
    "compactness": (6.365, 0.651),
    "seams": (0.395, 6.508),
    "footholds": (1.718, -3.148),
    "longest_side": (0.329, -3.229),
}
_STEEPNESS = 1.35
"""The slope of the score's logistic curve, chosen to spread the library evenly over the levels."""


def rate(figure: Figure, *, tolerance: float | None = None) -> Rating:
    """Rate a figure's difficulty, whatever its scale, rotation or mirror image.

    Scores are comparable only within one piece set. Raises `TangramError` if no solution is found.
    """

    def rated() -> Rating:
        return _rating(measures_of(figure, tolerance), _typical(figure.piece_set))

    # Only an exact figure's rating is cached: a rough one's depends on the tolerance.
    return (
        figure.outline.recall(("rating", figure.piece_set), rated) if figure.solution else rated()
    )


def _rating(measures: Measures, typical: dict[str, float]) -> Rating:
    effects = {
        name: weight * (TERMS[name].value(measures) - typical[name])
        for name, (weight, _) in WEIGHTS.items()
    }
    score = round(100 / (1 + math.exp(-_STEEPNESS * sum(effects.values()))), 1)
    strongest = sorted(effects, key=lambda name: -abs(effects[name]))
    reasons = (
        TERMS[name].harder if effects[name] > 0 else TERMS[name].easier
        for name in strongest
        if abs(effects[name]) >= _NOTABLE or name == strongest[0]
    )
    return Rating(score, level_of(score), tuple(reasons))


def level_of(score: float) -> int:
    return min(LEVELS[-1], max(LEVELS[0], 1 + int(score // 20)))


def measures_of(figure: Figure, tolerance: float | None = None) -> Measures:
    """Measure a figure. A rough figure is first settled into an exact one."""
    if not figure.solution:
        figure = figure.with_pieces(settled_fit(figure, tolerance).pieces)
    return measure(canonical(figure.outline), figure.piece_set, figure.solution or ())


@lru_cache(maxsize=16)
def _typical(pieces: PieceSet) -> dict[str, float]:
    """Each term's typical value: in the library for the classic set, or else in random figures."""
    if pieces == CLASSIC:
        return {name: typical for name, (_, typical) in WEIGHTS.items()}
    from tangram_tools.figures.generate.growth import AVERAGE_GROWTH, grown

    rng = random.Random(0)
    sample = [
        measure(Outline.around(laid), pieces, laid, search=False)
        for _ in range(_SAMPLE)
        if (laid := grown(pieces, AVERAGE_GROWTH, rng))
    ]
    if not sample:
        return _typical(CLASSIC)
    return {name: statistics.fmean(map(term.value, sample)) for name, term in TERMS.items()}

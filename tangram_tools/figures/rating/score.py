"""A figure's difficulty: a weighted sum of its measures. See docs/rating.md."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from tangram_tools.errors import TangramError
from tangram_tools.figures.exact import make_exact
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.rating.measures import Measures, measure
from tangram_tools.geometry.canonical import canonical

LEVELS = range(1, 6)
_NOTABLE = 0.04
"""The pull on the score, in log-odds, from which a measure is worth a sentence."""
_MAX_REASONS = 4


@dataclass(frozen=True)
class Rating:
    score: float
    """From 0 to 100; higher is harder."""
    level: int
    """From 1 to 5: one level for each 20 points."""
    reasons: tuple[str, ...]
    """What raises or lowers the score most, strongest first."""


class Term(NamedTuple):
    value: Callable[[Measures], float]
    """Rises with difficulty."""
    easier: str
    harder: str
    """What to say when the value is below the typical one, and when it is above."""


TERMS = {
    "compactness": Term(
        lambda m: m.compactness,
        "it sprawls, filling {compactness:.0%} of a band stretched round it",
        "it is compact, filling {compactness:.0%} of a band stretched round it",
    ),
    "seams": Term(
        lambda m: m.seams,
        "few seams between pieces are hidden in it ({seams:.0f})",
        "many seams between pieces are hidden in it ({seams:.0f})",
    ),
    "given_away": Term(
        lambda m: -m.given_away,
        "the outline gives away {given_away:.0f} of the 7 pieces",
        "the outline gives away only {given_away:.0f} of the 7 pieces",
    ),
    "footholds": Term(
        lambda m: -math.log1p(m.footholds),
        "its corners offer many places to start ({footholds})",
        "its corners offer few places to start ({footholds})",
    ),
    "longest_side": Term(
        lambda m: -m.longest_side,
        "it has a long side to line pieces up on",
        "it has no long side to line pieces up on",
    ),
    "traps": Term(
        lambda m: math.log1p(m.traps),
        "few wrong first moves look right ({traps})",
        "many wrong first moves look right, and fail only later ({traps})",
    ),
    "solutions": Term(
        lambda m: -math.log(m.solutions),
        "it has {solutions} solutions",
        "it has few solutions ({solutions})",
    ),
    "one_sided": Term(
        lambda m: m.one_sided,
        "the parallelogram can lie either way up",
        "the parallelogram may have to be turned over",
    ),
}

# From scripts/fit_rating.py: each term's weight, and its typical value in the library.
WEIGHTS = {
    "compactness": (6.428, 0.653),
    "seams": (0.365, 6.507),
    "given_away": (0.041, -3.607),
    "footholds": (1.742, -3.150),
    "longest_side": (0.312, -3.222),
    "traps": (0.177, 2.885),
    "solutions": (0.056, -0.959),
    "one_sided": (0.105, 0.581),
}
_STEEPNESS = 1.35
"""Chosen so that the library spreads about evenly over the levels."""


def rate(figure: Figure, *, tolerance: float | None = None) -> Rating:
    """The same for any scale, turn or mirror image. Raises `TangramError` if it is unsolvable."""
    measures = measures_of(figure, tolerance)
    pulls = {
        name: weight * (TERMS[name].value(measures) - typical)
        for name, (weight, typical) in WEIGHTS.items()
    }
    score = round(100 / (1 + math.exp(-_STEEPNESS * sum(pulls.values()))), 1)
    strongest = sorted(pulls, key=lambda name: -abs(pulls[name]))[:_MAX_REASONS]
    reasons = (
        f"harder: {TERMS[name].harder}" if pulls[name] > 0 else f"easier: {TERMS[name].easier}"
        for name in strongest
        if abs(pulls[name]) >= _NOTABLE or name == strongest[0]
    )
    return Rating(
        score, level_of(score), tuple(text.format(**measures._asdict()) for text in reasons)
    )


def level_of(score: float) -> int:
    return min(LEVELS[-1], max(LEVELS[0], 1 + int(score // 20)))


def measures_of(figure: Figure, tolerance: float | None = None) -> Measures:
    """A rough figure is measured as the exact one that it settles into."""
    if not figure.solution:
        try:
            figure = make_exact(
                replace(figure, outline=canonical(figure.outline)), tolerance=tolerance
            )
        except TangramError:
            figure = make_exact(figure, tolerance=tolerance)  # to fail in the user's coordinates
    return measure(canonical(figure.outline), figure.solution or ())

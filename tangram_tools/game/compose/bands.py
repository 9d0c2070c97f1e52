"""Cut the pool into five bands of difficulty that do not overlap."""

import itertools
import statistics
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tangram_tools.game.compose.pool import Candidate
from tangram_tools.game.deck import Colour

Row = list[Candidate]
"""The figures of one card, in five columns: one for each band."""

_TIE_COST = 100
"""Places that a cut may move, so that two figures of one score stay in one band."""
_STRAY_COST = 100_000
"""Places that it may move so that a chosen figure lies within its band: more than any pool has."""


class Band(NamedTuple):
    centre: float
    candidates: list[Candidate]
    """For its free places: required ones first, and then the nearest to the centre."""


def bands_of(
    pool: Sequence[Candidate], cards: int, chosen: Sequence[Sequence[float]]
) -> list[Band]:
    """Each band has a figure for every free place. `chosen` has the scores in its other places."""
    ranked = sorted(pool, key=lambda candidate: candidate.score)
    bands = []
    cuts = itertools.pairwise(_cuts(ranked, cards, chosen))
    for (start, end), given in zip(cuts, chosen, strict=True):
        members = ranked[start:end]
        # The band gathers round the figures that it must have, as far as they fill it.
        fixed = [*given, *(member.score for member in members if member.required)]
        middle = statistics.median([member.score for member in members] or fixed)
        centre = statistics.fmean(fixed + [middle] * (cards - len(fixed)))
        members.sort(key=lambda c: (not c.required, abs(c.score - centre)))
        bands.append(Band(centre, members))
    return bands


def _cuts(ranked: Sequence[Candidate], cards: int, chosen: Sequence[Sequence[float]]) -> list[int]:
    """Cuts as even as can be, such that no band has too few figures or too many required ones.

    Band by band, it finds the cheapest way to each place where that band could end.
    """
    size = len(ranked)
    ends = np.arange(size + 1)
    scores = np.array([-np.inf, *(candidate.score for candidate in ranked), np.inf])
    below, above = scores[:-1], scores[1:]
    required_before = np.cumsum([0, *(candidate.required for candidate in ranked)])
    best: list[tuple[float, list[int]]] = [(0 if end == 0 else np.inf, [0]) for end in ends]
    for band, given in enumerate(chosen, 1):
        free = cards - len(given)
        easier, harder = (np.sort([*itertools.chain(*s)]) for s in (chosen[:band], chosen[band:]))
        strays = len(easier) - easier.searchsorted(above, "right") + harder.searchsorted(below)
        costs = abs(ends - band * size // len(Colour)) + _TIE_COST * (below == above)
        costs += _STRAY_COST * strays
        earliest = np.searchsorted(required_before, required_before - free)
        so_far, ways = np.array([cost for cost, _ in best]), [way for _, way in best]
        for end in range(size + 1):
            starts = so_far[earliest[end] : max(0, end - free + 1)]
            if len(starts):
                start = earliest[end] + starts.argmin()
                best[end] = (so_far[start] + costs[end], [*ways[start], end])
            else:
                best[end] = (np.inf, [])
    return best[size][1]

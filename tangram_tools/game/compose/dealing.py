"""Deal a pool of figures to cards that are equally hard.

1. The pool is cut, in order of score, into five bands.
2. A quick deal gives each card one figure from near the centre of each band.
3. The cards trade figures until their totals are level (`levelling`).
4. For mixed colours, each card's figures are then given their colours anew (`mixing`).
"""

import itertools
import random
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tangram_tools.game.compose.candidates import Band, Candidate, Row
from tangram_tools.game.compose.levelling import levelled
from tangram_tools.game.compose.mixing import mixed
from tangram_tools.game.deck import Colour, Colouring
from tangram_tools.game.fairness import EVEN_SPREAD

Seats = dict[int, Candidate]
"""The figures dealt to one card so far, by column.

A column is one of a card's five places, numbered by band of difficulty from 0, the easiest, to 4.
"""

_COLUMNS = range(len(Colour))
# Costs of a cut between two bands. A cut costs 1 for each figure by which it misses equal fifths.
_TIE_COST = 100
"""The cost of a cut between two figures of the same score."""
_REPEAT_COST = 1_000
"""The cost of each place that a band can fill only by repeating a subject."""
_STRAY_COST = 100_000
"""The cost of each figure, chosen by hand or in the base deck, that a cut puts outside its band."""
_FEWEST_DRAWN = 20
"""The smallest random sample to take of a band, so that small decks vary with the seed."""


class Target(NamedTuple):
    """The total and the bands that the new cards should match, if any."""

    total: float | None = None
    bands: Sequence[Sequence[float]] = ((),) * len(Colour)
    """For an expansion, the scores in each band of its base deck."""


def deal(
    pool: Sequence[Candidate],
    chosen: Sequence[Row],
    colouring: Colouring,
    rng: random.Random,
    target: Target | None = None,
) -> list[Row]:
    """Fill each row of `chosen` figures from the pool, and return the rows in colour order."""
    deals = []
    for some in _trimmed(pool, sum(len(Colour) - len(row) for row in chosen)):
        rows = _deal(list(map(replace, some)), chosen, colouring, rng, target or Target())
        totals = [sum(candidate.score for candidate in row) for row in rows]
        deals.append((max(totals) - min(totals), rows))
        if deals[-1][0] <= EVEN_SPREAD or any(chosen):
            break
    return min(deals, key=lambda each: each[0])[1]


def _trimmed(pool: Sequence[Candidate], places: int) -> Iterator[Sequence[Candidate]]:
    """Yield the whole pool, and then the pool with more and more of its outliers removed.

    Where scores are sparse, a band is too wide for the other bands to make up for its extremes.
    """
    yield pool
    middle, spare = statistics.median(c.score for c in pool), len(pool) - places
    optional = sorted((c for c in pool if not c.required), key=lambda c: -abs(c.score - middle))
    for count in sorted({spare // 3, 2 * spare // 3, spare} - {0}):
        outliers = set(optional[:count])
        yield [candidate for candidate in pool if candidate not in outliers]


def _deal(
    pool: Row, chosen: Sequence[Row], colouring: Colouring, rng: random.Random, target: Target
) -> list[Row]:
    banded = colouring == Colouring.BANDED
    middles = band_quantiles([*pool, *itertools.chain(*chosen)], 0.5)
    seats = [_seated(figures, middles, banded) for figures in chosen]
    taken = [[card[column] for card in seats if column in card] for column in _COLUMNS]
    free = [len(seats) - len(figures) for figures in taken]
    anchors = [
        [*base, *(candidate.score for candidate in figures if not candidate.letter)]
        for base, figures in zip(target.bands, taken, strict=True)
    ]
    members = _cut_into_bands(pool, free, anchors)
    centres = list(map(_centre, members, free, anchors, middles))
    if target.total is not None:
        centres = [centre + (target.total - sum(centres)) / len(Colour) for centre in centres]
    is_narrow = target.total is None and not any(candidate.required for candidate in pool)
    bands = list(map(_band, members, free, centres))
    if all(candidate.letter for candidate in itertools.chain(*chosen)):
        # Sample the bands, unless a figure was chosen by hand: balancing that needs them whole.
        bands = [_sample(*each, is_narrow) for each in zip(bands, free, strict=True)]
    bands = [Band(centre, _nearest_first(some, centre)) for centre, some in bands]
    rows = _quick_deal(bands, seats, rng)
    if any(chosen) and not banded:  # with mixed colours, any figure may go in any column
        everyone = [candidate for band in bands for candidate in band.candidates]
        bands = [Band(band.centre, everyone) for band in bands]
    rows = levelled(rows, bands, rng, aim=target.total)
    return rows if banded else mixed(rows, rng)


def band_quantiles(candidates: Sequence[Candidate], share: float) -> list[float]:
    """For each fifth of the candidates by score, the score that lies `share` of the way up it."""
    shares = [(column + share) / len(Colour) for column in _COLUMNS]
    return [float(score) for score in np.quantile([c.score for c in candidates], shares)]


def _seated(figures: Row, middles: Sequence[float], banded: bool) -> Seats:
    """Give each of a card's chosen figures a column, as near to its score's band as possible.

    In a banded deck, a figure that has a colour takes that colour's column.
    """
    seats = {c.colour.rank: c for c in figures if c.colour and banded}
    others = sorted((c for c in figures if c not in seats.values()), key=lambda c: c.score)
    ways = itertools.combinations(sorted(set(_COLUMNS) - set(seats)), len(others))
    return seats | min(
        (dict(zip(way, others, strict=True)) for way in ways),
        key=lambda way: sum((c.score - middles[column]) ** 2 for column, c in way.items()),
    )


def _cut_into_bands(
    pool: Sequence[Candidate], free: Sequence[int], anchors: Sequence[Sequence[float]]
) -> list[list[Candidate]]:
    """Split the pool by score into five bands, each of which keeps the pool's order.

    A band needs a figure for each of its `free` places, and may not have more required ones than
    that. Its `anchors` are scores that should fall within it. Dynamic programming finds, band by
    band, the cheapest cuts that end at each position in the pool.
    """
    ranked = sorted(pool, key=lambda candidate: candidate.score)
    size, ends = len(ranked), np.arange(len(ranked) + 1)
    scores = np.array([-np.inf, *(candidate.score for candidate in ranked), np.inf])
    below, above = scores[:-1], scores[1:]
    required_before = np.cumsum([0, *(candidate.required for candidate in ranked)])
    subjects_before = np.cumsum([0, *(not candidate.repeat for candidate in ranked)])
    best: list[tuple[float, list[int]]] = [(0 if end == 0 else np.inf, [0]) for end in ends]
    for band, places in enumerate(free, 1):
        easier, harder = (np.sort([*itertools.chain(*s)]) for s in (anchors[:band], anchors[band:]))
        strays = len(easier) - easier.searchsorted(above, "right") + harder.searchsorted(below)
        costs = abs(ends - band * size // len(Colour)) + _TIE_COST * (below == above)
        costs += _STRAY_COST * strays
        earliest = np.searchsorted(required_before, required_before - places)
        so_far, ways = np.array([cost for cost, _ in best]), [way for _, way in best]
        for end in range(size + 1):
            starts = slice(earliest[end], max(0, end - places + 1))
            repeats = np.maximum(0, subjects_before[starts] + (places - subjects_before[end]))
            if len(totals := so_far[starts] + _REPEAT_COST * repeats):
                start = int(totals.argmin())
                best[end] = (totals[start] + costs[end], [*ways[earliest[end] + start], end])
            else:
                best[end] = (np.inf, [])
    bands = (set(ranked[start:end]) for start, end in itertools.pairwise(best[size][1]))
    return [[candidate for candidate in pool if candidate in band] for band in bands]


def _centre(members: Row, places: int, anchors: Sequence[float], otherwise: float) -> float:
    """The score to centre a band on: its mean, weighted towards its required figures and anchors.

    Dealing a deck around the mean leaves unused figures with the same mean, for its expansions.
    """
    required = [member.score for member in members if member.required]
    middle = statistics.fmean([member.score for member in members] or [otherwise])
    return statistics.fmean([*anchors, *required, *[middle] * (places - len(required))] or [middle])


def _band(members: Row, places: int, centre: float) -> Band:
    """Make a band, with its required members first and no more repeated subjects than it needs.

    If subjects must repeat, the less repeated members are marked as required.
    """
    ranked = sorted(members, key=lambda member: (not member.required, member.repeat))
    worst = max((member.repeat for member in ranked[:places] if not member.required), default=0)
    for member in ranked:
        member.required |= member.repeat < worst
    return Band(centre, [member for member in ranked if member.required or member.repeat <= worst])


def _sample(band: Band, places: int, is_narrow: bool) -> Band:
    """Sample a band by taking its first candidates, which are already in random order.

    With `is_narrow`, keep only enough for the places and a few spares, the nearest to the centre.
    """
    drawn = _nearest_first(band.candidates[: max(_FEWEST_DRAWN, 2 * places)], band.centre)
    return Band(band.centre, drawn[: places + max(4, places // 5)] if is_narrow else drawn)


def _nearest_first(members: Row, centre: float) -> Row:
    return sorted(members, key=lambda member: (not member.required, abs(member.score - centre)))


def _quick_deal(bands: Sequence[Band], seats: Sequence[Seats], rng: random.Random) -> list[Row]:
    """Fill the free places band by band, giving the hardest figure to the easiest card so far."""

    def lead(card: Seats) -> float:
        return sum(candidate.score - bands[column].centre for column, candidate in card.items())

    cards = [dict(card) for card in seats]
    for column, band in enumerate(bands):
        free = [card for card in rng.sample(cards, len(cards)) if column not in card]
        dealt = sorted(band.candidates[: len(free)], key=lambda candidate: -candidate.score)
        for card, candidate in zip(sorted(free, key=lead), dealt, strict=True):
            card[column] = candidate
    return [[card[column] for column in _COLUMNS] for card in cards]

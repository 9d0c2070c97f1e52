"""Deal figures to cards, round those that a person chose for them."""

import itertools
import random
from collections.abc import Sequence

import numpy as np

from tangram_tools.game.compose.bands import Band, Row, bands_of
from tangram_tools.game.compose.levelling import levelled
from tangram_tools.game.compose.mixing import mixed
from tangram_tools.game.compose.pool import Candidate
from tangram_tools.game.deck import Card, Colour, Colouring

Seats = dict[int, Candidate]
"""The figures of one card so far, by column."""

_COLUMNS = range(len(Colour))


def deal(
    pool: Sequence[Candidate],
    chosen: Sequence[Sequence[Candidate]],
    colouring: Colouring,
    rng: random.Random,
) -> list[Row]:
    """A card for each list of `chosen` figures, filled up from the pool, in the colours' order."""
    cards, banded = len(chosen), colouring == Colouring.BANDED
    scores = [candidate.score for candidate in itertools.chain(pool, *chosen)]
    middles = np.quantile(scores, [(column + 0.5) / len(Colour) for column in _COLUMNS]).tolist()
    seats = [_seated(figures, middles, banded) for figures in chosen]
    given = [[card[column].score for card in seats if column in card] for column in _COLUMNS]
    bands = bands_of(pool, cards, given)
    rows = _quick_deal(bands, seats, rng)
    if not any(chosen):  # a few spares are enough, and keep the bands narrow
        bands = [Band(centre, some[: cards + max(4, cards // 5)]) for centre, some in bands]
    elif not banded:  # to match the chosen cards, any figure may go anywhere
        bands = [Band(band.centre, list(pool)) for band in bands]
    rows = levelled(rows, bands, rng)
    return rows if banded else mixed(rows, rng)


def card_of(number: int, row: Row) -> Card:
    return Card(number, tuple(map(Candidate.as_cell, row, Colour)))


def _seated(figures: Sequence[Candidate], middles: Sequence[float], banded: bool) -> Seats:
    """Each figure in its colour's column, or else as near to its own band as the others allow."""
    seats = {c.colour.rank: c for c in figures if c.colour and banded}
    others = [figure for figure in figures if figure not in seats.values()]
    ways = itertools.permutations(set(_COLUMNS) - set(seats), len(others))
    return seats | min(
        (dict(zip(way, others, strict=True)) for way in ways),
        key=lambda way: sum((c.score - middles[column]) ** 2 for column, c in way.items()),
    )


def _quick_deal(bands: Sequence[Band], seats: Sequence[Seats], rng: random.Random) -> list[Row]:
    """Band by band, the card that is easiest so far gets the hardest figure."""

    def lead(card: Seats) -> float:
        return sum(candidate.score - bands[column].centre for column, candidate in card.items())

    cards = [dict(card) for card in seats]
    for column, band in enumerate(bands):
        free = [card for card in rng.sample(cards, len(cards)) if column not in card]
        dealt = sorted(band.candidates[: len(free)], key=lambda candidate: -candidate.score)
        for card, candidate in zip(sorted(free, key=lead), dealt, strict=True):
            card[column] = candidate
    return [[card[column] for column in _COLUMNS] for card in cards]

"""Colour dealt cards so that colour says nothing about difficulty."""

import itertools
import random
from collections.abc import Sequence

import numpy as np

from tangram_tools.game.compose.candidates import Row
from tangram_tools.game.compose.flaws import Integers, tenths
from tangram_tools.game.deck import Colour

_SIZE = len(Colour)
_ORDERS = np.array(list(itertools.permutations(range(_SIZE))))
_RANK = 150
"""Weight of an even spread of ranks (easiest to hardest on a card) over the colours.

One figure in a colour's count of a rank weighs as much as this many tenths of a point of score.
"""
_TURNS = 8
"""How many random pairs of cards are recoloured together, for each card in the deck."""


def mixed(rows: Sequence[Row], rng: random.Random) -> list[Row]:
    """Reorder each card's figures to mix the colours. A figure whose colour was chosen keeps it.

    Each colour should be a card's easiest about as often as its hardest, and the colours' totals
    should be equal. These counts and totals have a fixed sum, so they are most even when the sum of
    their squares is least, and that is what is minimised.
    """
    ranked = [sorted(row, key=lambda candidate: candidate.score) for row in rows]
    orders = [_allowed_orders(row, rng) for row in ranked]
    effects = [_effects(*card) for card in zip(ranked, orders, strict=True)]
    picks, whole = [], np.zeros_like(effects[0][0])
    for effect in effects:
        picks.append(int(((whole + effect) ** 2).sum(1).argmin()))
        whole += effect[picks[-1]]
    for _ in range(_TURNS * (len(rows) - 1)):
        a, b = rng.sample(range(len(rows)), 2)
        first, second = whole - effects[a][picks[a]] - effects[b][picks[b]] + effects[a], effects[b]
        lengths = (first**2).sum(1)[:, None] + 2 * first @ second.T + (second**2).sum(1)
        picks[a], picks[b] = divmod(int(lengths.argmin()), len(second))
        whole = first[picks[a]] + second[picks[b]]
    return [[row[rank] for rank in orders[card][picks[card]]] for card, row in enumerate(ranked)]


def _allowed_orders(row: Row, rng: random.Random) -> Integers:
    """List, shuffled, the ways to colour a card that keep its chosen colours.

    Each way gives, for each colour, the rank by score of the figure that takes it.
    """
    orders = _ORDERS[rng.sample(range(len(_ORDERS)), len(_ORDERS))]
    for rank, candidate in enumerate(row):
        if candidate.colour:
            orders = orders[orders[:, candidate.colour.rank] == rank]
    return orders


def _effects(row: Row, orders: Integers) -> Integers:
    """What each order adds to the colours' totals, and to their counts of each rank."""
    scores = np.array([tenths(candidate.score) for candidate in row], np.int64)
    ranks = np.eye(_SIZE, dtype=np.int64)[orders].reshape(len(orders), -1)
    return np.hstack([scores[orders], _RANK * ranks])

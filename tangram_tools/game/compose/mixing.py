"""Colour dealt cards so that colour says nothing about difficulty."""

import itertools
import random
from collections.abc import Sequence

import numpy as np

from tangram_tools.game.compose.bands import Row
from tangram_tools.game.compose.flaws import Integers, tenths
from tangram_tools.game.deck import Colour

_SIZE = len(Colour)
_ORDERS = np.array(list(itertools.permutations(range(_SIZE))))
_RANK = 150
"""Tenths of a point in a colour's total that matter as much as its taking one rank once more."""
_TURNS = 8
"""How often a card is coloured again, together with another."""


def mixed(rows: Sequence[Row], rng: random.Random) -> list[Row]:
    """Each card's figures in a new order. A figure whose colour was chosen keeps it.

    Each colour is a card's easiest about as often as its hardest, and the colours' totals are
    level. Those are vectors with a fixed sum, so the most even is the shortest.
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
    """Each is the rank that each colour takes."""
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

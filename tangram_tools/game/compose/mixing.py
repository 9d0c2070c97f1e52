"""Colour dealt cards so that colour says nothing about difficulty."""

import itertools
import random
from collections.abc import Sequence

from ortools.sat.python.cp_model import CpModel

from tangram_tools.game.compose.dealing import Row
from tangram_tools.game.compose.optimise import distance, optimised, tenths
from tangram_tools.game.deck import Colour

_SIZE = len(Colour)


def mixed(rows: Sequence[Row], rng: random.Random) -> list[Row]:
    """Each card's figures in a new order, five cards at a time.

    Within five cards each colour takes each band once, and the colours' totals stay level.
    """
    done: list[Row] = []
    odd = len(rows) % _SIZE  # these go first, so that the rest can make up for them
    for start, end in itertools.pairwise(sorted({0, *range(odd, len(rows) + 1, _SIZE)})):
        totals = [sum(tenths(row[colour].score) for row in done) for colour in range(_SIZE)]
        done += _recoloured(rows[start:end], totals, rng)
    return done


def _recoloured(rows: Sequence[Row], totals: list[int], rng: random.Random) -> list[Row]:
    model, cards, five = CpModel(), range(len(rows)), range(_SIZE)
    takes = {key: model.new_bool_var("") for key in itertools.product(cards, five, five)}
    """Whether, on a card, a colour takes a band."""
    for card, one in itertools.product(cards, five):
        model.add_exactly_one(takes[card, one, band] for band in five)
        model.add_exactly_one(takes[card, colour, one] for colour in five)
    for colour, band in itertools.product(five, five):
        model.add_at_most_one(takes[card, colour, band] for card in cards)
    whole = sum(totals) + sum(tenths(candidate.score) for row in rows for candidate in row)
    errors = []
    for colour in five:
        added = sum(tenths(rows[c][b].score) * takes[c, colour, b] for c in cards for b in five)
        errors.append(distance(model, totals[colour] + added - whole // _SIZE, whole))
    model.minimize(sum(errors))
    order = rng.sample(five, _SIZE)
    rotated = [
        [row[order[(card + colour) % _SIZE]] for colour in five] for card, row in enumerate(rows)
    ]
    for (card, colour, band), chosen in takes.items():
        model.add_hint(chosen, rotated[card][colour] is rows[card][band])
    if not (solver := optimised(model, effort=0.1)):
        return rotated
    return [
        [
            rows[card][band]
            for colour in five
            for band in five
            if solver.value(takes[card, colour, band])
        ]
        for card in cards
    ]

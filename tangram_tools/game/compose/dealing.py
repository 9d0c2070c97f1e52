"""Choose the figures of each band, and deal them to cards.

One model of a whole deck would take ever longer for each card added. So a quick deal comes first,
and CP-SAT then deals a few cards at a time again, with some spare figures to choose from. The
time grows in step with the number of cards.
"""

import itertools
import math
import random
import statistics
from collections import Counter
from collections.abc import Sequence

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExprT

from tangram_tools.game.compose.bands import Band
from tangram_tools.game.compose.optimise import distance, optimised, tenths
from tangram_tools.game.compose.pool import Candidate
from tangram_tools.geometry.likeness import LOOK_ALIKE, LikenessIndex

Row = list[Candidate]
"""The figures of one card: one from each band."""

# What each flaw costs. A tenth of a point between a figure and its band's centre costs 1.
_UNEVEN = 30
"""For each tenth of a point between a card's total and the deck's mean."""
_SAME_THEME = 250
_LOOK_ALIKE = 1500
_SWEEPS, _GROUP, _SPARES = 4, 3, 2
_EFFORT = 0.03


def deal(bands: Sequence[Band], cards: int, rng: random.Random) -> list[Row]:
    rows = _quick_deal(bands, cards, rng)
    for _ in range(_SWEEPS):
        target = round(statistics.fmean(map(_total, rows)))
        # Each group takes some of the easiest cards and some of the hardest.
        order = sorted(rng.sample(range(cards), cards), key=lambda index: _total(rows[index]))
        groups = math.ceil(cards / _GROUP)
        tiers = [order[start : start + groups] for start in range(0, cards, groups)]
        for group in itertools.zip_longest(*(rng.sample(tier, len(tier)) for tier in tiers)):
            indexes = [index for index in group if index is not None]
            used = {candidate for row in rows for candidate in row}
            unused = ([c for c in band.candidates if c not in used] for band in bands)
            spares = [rng.sample(some, min(_SPARES, len(some))) for some in unused]
            redeal = _Redeal([rows[index] for index in indexes], spares, bands, target)
            for index, row in zip(indexes, redeal.best(), strict=True):
                rows[index] = row
    return rng.sample(rows, cards)


def _total(row: Row) -> int:
    return sum(tenths(candidate.score) for candidate in row)


def _quick_deal(bands: Sequence[Band], cards: int, rng: random.Random) -> list[Row]:
    """Band by band, the card that is easiest so far gets the hardest figure."""
    rows: list[Row] = [[] for _ in range(cards)]
    for band in bands:
        chosen = sorted(rng.sample(band.candidates[:cards], cards), key=lambda c: -c.score)
        for row, candidate in zip(sorted(rows, key=_total), chosen, strict=True):
            row.append(candidate)
    return rows


class _Redeal:
    """The model of a few cards. Each rule and each goal is one method."""

    def __init__(
        self, rows: list[Row], spares: list[Row], bands: Sequence[Band], target: int
    ) -> None:
        self.rows, self.target = rows, target
        self.choices = [[row[i] for row in rows] + spare for i, spare in enumerate(spares)]
        self.off_centre = {
            candidate: abs(tenths(candidate.score - band.centre))
            for band, choice in zip(bands, self.choices, strict=True)
            for candidate in choice
        }
        self.look_alikes = _look_alikes(list(self.off_centre))
        self.model = CpModel()
        self.cards = [{c: self.model.new_bool_var("") for c in self.off_centre} for _ in rows]
        """For each card, whether each candidate is on it."""

    def best(self) -> list[Row]:
        """The cards dealt again, or as they were if that is no worse."""
        self.no_repeats()
        costs: list[LinearExprT] = []
        for card, row in zip(self.cards, self.rows, strict=True):
            self.one_of_each_band(card)
            costs += [self.uneven(card), self.wide(card), self.same_theme(card), self.alike(card)]
            for candidate, is_on in card.items():
                self.model.add_hint(is_on, candidate in row)
        self.model.minimize(sum(costs))
        solver = optimised(self.model, _EFFORT)
        if solver is None or solver.objective_value >= sum(map(self.cost_of, self.rows)):
            return self.rows
        return [[c for c, is_on in card.items() if solver.value(is_on)] for card in self.cards]

    def one_of_each_band(self, card: dict[Candidate, IntVar]) -> None:
        for choice in self.choices:
            self.model.add_exactly_one(card[candidate] for candidate in choice)

    def no_repeats(self) -> None:
        """A figure is on one card at most, and a required one on exactly one."""
        for candidate in self.off_centre:
            uses = sum(card[candidate] for card in self.cards)
            self.model.add_linear_constraint(uses, int(candidate.required), 1)

    def uneven(self, card: dict[Candidate, IntVar]) -> LinearExprT:
        total = sum(tenths(candidate.score) * is_on for candidate, is_on in card.items())
        return _UNEVEN * distance(self.model, total - self.target, tenths(500))

    def wide(self, card: dict[Candidate, IntVar]) -> LinearExprT:
        return sum(self.off_centre[candidate] * is_on for candidate, is_on in card.items())

    def same_theme(self, card: dict[Candidate, IntVar]) -> LinearExprT:
        themes = dict.fromkeys(c.figure.theme for c in card if c.figure.theme)
        members = ([on for c, on in card.items() if c.figure.theme == theme] for theme in themes)
        return _SAME_THEME * sum(map(self._beyond_one, members))

    def alike(self, card: dict[Candidate, IntVar]) -> LinearExprT:
        return _LOOK_ALIKE * sum(self._beyond_one([card[a], card[b]]) for a, b in self.look_alikes)

    def _beyond_one(self, chosen: list[IntVar]) -> IntVar:
        excess = self.model.new_int_var(0, len(chosen) - 1, "")
        self.model.add(excess >= sum(chosen) - 1)
        return excess

    def cost_of(self, row: Row) -> int:
        """What the objective gives for one card."""
        themes = Counter(c.figure.theme for c in row if c.figure.theme)
        return (
            _UNEVEN * abs(_total(row) - self.target)
            + sum(self.off_centre[candidate] for candidate in row)
            + _SAME_THEME * (themes.total() - len(themes))
            + _LOOK_ALIKE * sum(a in row and b in row for a, b in self.look_alikes)
        )


def _look_alikes(candidates: Sequence[Candidate]) -> list[tuple[Candidate, Candidate]]:
    known: LikenessIndex[Candidate] = LikenessIndex()
    pairs = []
    for candidate in candidates:
        pairs += [(other, candidate) for other in known.like(candidate.views, LOOK_ALIKE)]
        known.add(candidate.views, candidate)
    return pairs

"""Improve dealt cards, by trading figures between two cards, or between a card and the spares.

Each card in turn makes the best of about a thousand trades, until none helps. That gives a good
deck, not a provably best one, in a time that grows in step with the number of cards.
"""

import itertools
import random
from collections.abc import Sequence

import numpy as np

from tangram_tools.game.compose.candidates import Band, Row
from tangram_tools.game.compose.flaws import Flaws, Integers, cost_of_missing_by, tenths
from tangram_tools.game.deck import Colour
from tangram_tools.progress import checkpoint

_SWEEPS = 12
_PARTNERS = 30
"""How many other cards a card may trade with in one turn."""
_DRAWS = 400
"""How many random exchanges with the spares a card tries in one turn."""
_WORTH_A_REPRINT = (48, 24, 12, 6, 3)
"""Points by which a card must miss its total for a change to be worth printing it again. The limit
is lowered in stages, so that the worst cards trade with each other before good ones are changed."""
_PARTS = np.array(list(itertools.product((False, True), repeat=len(Colour)))[1:])
"""Every non-empty subset of a card's places, as a mask."""
_SMALL_PARTS = _PARTS[_PARTS.sum(1) <= 2]


def levelled(
    rows: Sequence[Row],
    bands: Sequence[Band],
    rng: random.Random,
    *,
    aim: float | None = None,
    sparing: bool = False,
) -> list[Row]:
    """Trade figures to lower the cards' costs. Each keeps its column, and a chosen one its card.

    `aim` is the total that each card should have: by default, their mean. With `sparing`, a card is
    changed only for a gain that is worth printing it again.
    """
    trading = _Trading(rows, bands, rng)
    for points in _WORTH_A_REPRINT if sparing else (0,):
        trading.reprint = cost_of_missing_by(points)
        for _ in range(_SWEEPS):
            total = trading.usual_total() if sparing else trading.reachable_total(aim)
            if not sum(trading.improve(card, total) for card in trading.worst_first(total)):
                break
    return [[trading.candidates[index] for index in card] for card in trading.cards]


class _Trading:
    """The cards as trades change them. Each figure is held as its index in `candidates`."""

    def __init__(self, rows: Sequence[Row], bands: Sequence[Band], rng: random.Random) -> None:
        everyone = itertools.chain(*rows, *(band.candidates for band in bands))
        index = {candidate: number for number, candidate in enumerate(dict.fromkeys(everyone))}
        self.candidates = list(index)
        self.reprint = 0
        """The cost of changing a card at all."""
        self.flaws = Flaws(self.candidates, [band.centre for band in bands])
        self.cards = np.array([[index[candidate] for candidate in row] for row in rows], np.int64)
        self.as_dealt = self.cards.copy()
        self.bands = [np.array([index[c] for c in band.candidates], np.int64) for band in bands]
        self.chosen = np.array([candidate.chosen for candidate in index])
        self.required = self.chosen | [candidate.required for candidate in index]
        # Unlike numpy's newer generators, this one is the same in every release.
        self.random = np.random.RandomState(rng.getrandbits(32))

    def usual_total(self) -> int:
        return int(np.median(self.flaws.scores[self.cards].sum(1)))

    def reachable_total(self, aim: float | None) -> int:
        """The total to aim for, in tenths: `aim` or the mean, kept to what every card can reach."""
        scores = self.flaws.scores
        totals = scores[self.cards].sum(1)
        ends = np.array([np.sort(scores[b])[[0, -1]] if len(b) else [0, 0] for b in self.bands])
        least, most = (
            np.where(self.chosen[self.cards], scores[self.cards], end).sum(1) for end in ends.T
        )
        low, high = least.max(), most.min()
        wanted = totals.mean().round() if aim is None else tenths(aim)
        return int(np.clip(wanted, low, high) if low <= high else (low + high) / 2)

    def worst_first(self, total: int) -> list[int]:
        """The cards whose cost is high enough for a trade to be worth a reprint."""
        costs = self.cost(np.arange(len(self.cards)), self.cards, total)
        order = np.argsort(-costs, kind="stable")
        return [int(card) for card in order if costs[card] >= self.reprint]

    def improve(self, card: int, total: int) -> bool:
        """Make the card's best trade, if any helps."""
        checkpoint()
        others = np.delete(np.arange(len(self.cards)), card)
        partners = self.random.permutation(others)[:_PARTNERS, None]
        mine, theirs = self.cards[card], self.cards[partners]
        traded = _PARTS & ~self.chosen[mine] & ~self.chosen[theirs]
        mine_after, theirs_after = np.where(traded, theirs, mine), np.where(traded, mine, theirs)
        with_spares = self.with_spares(mine)

        def gain(which: int | Integers, after: Integers) -> Integers:
            return self.cost(which, self.cards[which], total) - self.cost(which, after, total)

        by_trade = gain(card, mine_after) + gain(partners, theirs_after)
        by_spares = gain(card, with_spares)
        if by_trade.max(initial=0) > by_spares.max(initial=0):
            best = np.unravel_index(by_trade.argmax(), by_trade.shape)
            self.cards[card], self.cards[partners[best[0]]] = mine_after[best], theirs_after[best]
        elif by_spares.max(initial=0) > 0:
            self.cards[card] = with_spares[by_spares.argmax()]
        else:
            return False
        return True

    def with_spares(self, card: Integers) -> Integers:
        """Random variants of the card, each with spares in one or two of its places."""
        unused = np.ones(len(self.candidates), bool)
        unused[self.cards] = False
        drawn = np.tile(card, (_DRAWS, 1))
        for column, band in enumerate(self.bands):
            spares = band[unused[band]]
            if len(spares) and not self.required[card[column]]:
                drawn[:, column] = self.random.choice(spares, _DRAWS)
        return np.where(np.resize(_SMALL_PARTS, drawn.shape), drawn, card)

    def cost(self, which: int | Integers, cards: Integers, total: int) -> Integers:
        costs = self.flaws.of(cards, total)
        if self.reprint:
            costs += self.reprint * (cards != self.as_dealt[which]).any(-1)
        return costs

"""Find the simplest handicap that gives every player a fair share of wins.

Handicaps are tried in order of their fuss, and the first that is even is the answer. A head start
has a length to find, so there is nearly always one that works, which bounds the search.
"""

import itertools
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from tangram_tools.game.rules import HAND_SIZES
from tangram_tools.game.simulate.handicap import Handicap, kinds_of, no_handicap
from tangram_tools.game.simulate.odds import Floats, Odds
from tangram_tools.game.simulate.players import Player

NEAR_ENOUGH = 0.05
"""How far a player's share of wins may be from an equal one, in a game that feels even."""
_AIM, _GAMES = 0.03, 5000
"""What the search demands, and of how many games. The rest is room for their sampling error."""
_HOPELESS, _FEW_GAMES = 0.12, 300
"""A miss that so few games are enough to show."""
_ROUNDS = 1500
"""Those from which a first guess at a head start is made."""
_UNLIKE = 1.5
"""Of two equal hands, one that wins a round this many times as often wins far too many games."""
_MORE_CARDS = 3
"""The most that a hand may grow by."""
_STEPS, _WELL_TUNED = (5, 5, 2, 2), 0.02
"""Seconds that waits are rounded to in each try, and the miss at which to stop trying."""
_SWEEPS = 5


def even_handicap(
    odds: Odds, game: str, *, keep_sides: bool = False, like: Handicap | None = None
) -> Handicap:
    """The simplest that is even, or else the nearest. It leans to the kinds of help of `like`."""
    search = _Search(odds, game)
    if len(search.groups) == 1:
        return search.plain
    liked = kinds_of(like, odds.players) if like else None

    def rank(handicap: Handicap) -> float:
        return fuss(handicap, odds.players) - (kinds_of(handicap, odds.players) == liked)

    misses = {}
    for draft in sorted(search.drafts(keep_sides), key=rank):
        handicap = search.tuned(draft) if any(terms.wait for terms in draft) else draft
        misses[handicap] = search.miss(handicap)
        if misses[handicap] <= _AIM:
            return handicap
    return min(misses, key=misses.__getitem__)


def fuss(handicap: Handicap, players: Sequence[Player]) -> float:
    """About one for each thing to remember, and more for whatever spoils the game."""
    kinds = kinds_of(handicap, players)
    hands, waits = [terms.cards for terms in handicap], {terms.wait for terms in handicap}
    _, slowest = min(zip(players, handicap, strict=True), key=lambda seat: seat[0].skill)
    return (
        len(kinds)
        - 0.1 * ("sides" in kinds)  # the cards are made for it
        + 0.1 * (max(hands) - min(hands))
        + 0.7 * (min(hands) == 1)  # one lucky round would end the game
        + max(waits) / 120  # two idle minutes are as bad as another rule
        + 0.3 * max(0, len(waits) - 2)
        + 0.5 * (slowest.wait > 0)  # it was meant to help them
    )


def miss(shares: Sequence[float] | Floats) -> float:
    """The furthest that any share is from an equal one."""
    return float(np.abs(np.subtract(shares, 1 / len(shares))).max())


class _Search:
    def __init__(self, odds: Odds, game: str) -> None:
        self.odds, self.hand = odds, HAND_SIZES[game]
        self.shares = cache(odds.shares)
        self.plain = no_handicap(odds.players, game)
        alike = sorted(
            dict.fromkeys(odds.players), key=lambda p: -odds.assumed.pace(p.side, p.skill)[0]
        )
        self.ranks = np.array([alike.index(player) for player in odds.players])
        self.groups = [self.ranks == rank for rank in range(len(alike))]
        """Players who are alike get the same terms. The slowest come first."""

    def drafts(self, keep_sides: bool) -> Iterator[Handicap]:
        """The handicaps worth trying. Each help goes to the slowest group, or the slowest few."""
        few = range(len(self.groups))
        yield self.plain
        for white, free in itertools.product([0] if keep_sides else few, few):
            helped = tuple(
                terms._replace(
                    side="white" if rank < white else terms.side, free_colour=rank < free
                )
                for terms, rank in zip(self.plain, self.ranks.tolist(), strict=True)
            )
            seconds = self.odds.first_rounds(helped, _ROUNDS)
            yield self._with_waits(helped, seconds, np.ones(len(helped)), min(_STEPS))
            firsts = np.bincount(seconds.argmin(1), minlength=len(helped))
            for hands in self._hands():
                equals = (firsts[hands == size] for size in set(hands))
                if all(some.max() <= _UNLIKE * some.min() for some in equals):
                    yield tuple(
                        t._replace(cards=int(n)) for t, n in zip(helped, hands, strict=True)
                    )

    def _hands(self) -> Iterator[Floats]:
        """Equal ones, and then two sizes."""
        yield np.full(len(self.ranks), self.hand)
        small, large = range(1, self.hand + 1), range(self.hand, self.hand + _MORE_CARDS + 1)
        for few, less, more in itertools.product(range(1, len(self.groups)), small, large):
            hands = np.where(self.ranks < few, less, more)
            if less < more and hands.sum() <= self.odds.cards:
                yield hands

    def miss(self, handicap: Handicap) -> float:
        rough = miss(self.shares(handicap, _FEW_GAMES))
        return rough if rough > _HOPELESS else miss(self.shares(handicap, _GAMES))

    def tuned(self, draft: Handicap) -> Handicap:
        """The draft with its best waits.

        Equal chances in a round nearly give equal shares of games. What is left, from the cards
        that each comes to hold, is corrected by giving whoever wins too often fewer rounds.
        """
        seconds, chances = self.odds.first_rounds(draft, 4 * _GAMES), np.ones(len(draft))
        tries = []
        for step in _STEPS:
            tries.append(self._with_waits(draft, seconds, chances, step))
            if miss(shares := self.shares(tries[-1], _GAMES)) <= _WELL_TUNED:
                break
            # A small lead in a round is about as many times larger in a game as a hand has cards.
            chances *= np.maximum(shares, 0.01) ** (-1 / (self.hand + 1))
        return min(tries, key=self.miss)

    def _with_waits(self, draft: Handicap, seconds: Floats, chances: Floats, step: int) -> Handicap:
        """With the waits that share out the rounds in proportion to `chances`."""
        fastest = np.array([seconds[:, group].min(1) for group in self.groups])
        waits = np.zeros(len(self.groups))
        for _, (rank, group) in itertools.product(range(_SWEEPS), enumerate(self.groups)):
            leads = np.delete(fastest + waits[:, None], rank, 0).min(0) - fastest[rank]
            waits[rank] = np.quantile(leads, 1 - chances[group].sum() / chances.sum())
        waits -= waits.min()
        whole = np.round(waits / step)[self.ranks] * step
        return tuple(terms._replace(wait=int(w)) for terms, w in zip(draft, whole, strict=True))

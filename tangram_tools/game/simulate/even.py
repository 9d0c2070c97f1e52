"""Find the simplest handicap that gives every player a fair share of wins.

Handicaps that keep everyone building are tried first, the least awkward first, until one gives an
even game. They come in coarse steps, so with several different skills none may fit. The last resort
is a wait after each roll, which can have any length.
"""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from tangram_tools.game.rules import HAND_SIZES
from tangram_tools.game.simulate.handicap import (
    MOST_FIGURES,
    Handicap,
    Terms,
    kinds_of,
    no_handicap,
)
from tangram_tools.game.simulate.odds import Floats, Integers, Odds
from tangram_tools.game.simulate.players import Player

NEAR_ENOUGH = 0.05
"""How far a player's share of wins may be from an equal one, in a game that feels even."""
_AIM, _GAMES = 0.033, 10_000
"""The search accepts a handicap if, over `_GAMES` games, all shares are within `_AIM` of equal.

`_AIM` is less than `NEAR_ENOUGH`, to leave room for sampling error.
"""
_SHORTER_TRIALS = (300, 1500)
"""Numbers of games after which a handicap is dropped if it is more uneven than chance explains."""
_SAMPLED_ROUNDS = 1500
"""How many first rounds are sampled to estimate each player's chance of winning a round."""
_USUAL_MINUTES = {"quick": 15, "long": 42}
"""About how long a game between equals takes."""
_MORE_CARDS = 3
"""The most cards that a handicap may add to a hand."""
_MOST_PACES = 40
"""Roughly the most combinations of faster players' terms to try against one set for the slowest."""
_MOST_TRIALS, _MOST_WAITING_TRIALS = 60, 8
"""The most handicaps to simulate: those without a wait, and those with one."""
_WAIT_STEPS, _WELL_TUNED = (5, 5, 2, 2), 0.02
"""The seconds that waits are rounded to in each try, and the unevenness at which tuning stops."""
_WAIT_PASSES = 5
"""Each group's best wait depends on the others', so all are adjusted this many times."""


class _Trial(NamedTuple):
    handicap: Handicap
    round_seconds: float


def even_handicap(
    odds: Odds, game: str, *, keep_sides: bool = False, like: Handicap | None = None
) -> Handicap:
    """Return the simplest handicap that gives an even game, or else the most even one tried.

    Handicaps with the same kinds of help as `like` are preferred. With `keep_sides`, no player is
    moved to the other side of the cards.
    """
    if len(set(odds.players)) == 1:
        return no_handicap(odds.players, game)
    search = _HandicapSearch(odds, game, keep_sides)
    liked = kinds_of(like, odds.players, game) if like else None

    def by_fuss(trials: Iterable[_Trial]) -> list[Handicap]:
        def rank(trial: _Trial) -> float:
            is_liked = kinds_of(trial.handicap, odds.players, game) == liked
            return _fuss(trial, odds.players, game) - is_liked

        return [trial.handicap for trial in sorted(trials, key=rank)]

    def candidates() -> Iterator[Handicap]:
        yield search.plain
        yield from by_fuss(search.without_waits())
        yield from map(search.tuned, by_fuss(search.with_waits())[:_MOST_WAITING_TRIALS])

    tried = {}
    for handicap in candidates():
        tried[handicap] = search.unevenness(handicap)
        if tried[handicap] <= _AIM:
            return handicap
    return min(tried, key=tried.__getitem__)


def _fuss(trial: _Trial, players: Sequence[Player], game: str) -> float:
    """Score how awkward a handicap is: about 1 a rule to remember, more if it spoils the game."""
    handicap, kinds = trial.handicap, kinds_of(trial.handicap, players, game)
    hands, waits = [terms.cards for terms in handicap], {terms.wait for terms in handicap}
    _, slowest = min(zip(players, handicap, strict=True), key=lambda seat: seat[0].skill)
    # As in the gambler's ruin problem, the number of rounds is about the product of the hand sizes.
    minutes = min(hands) * max(hands) * trial.round_seconds / 60
    overrun = max(0, minutes / _USUAL_MINUTES[game] - 1)
    return (
        len(kinds)
        - 0.3 * ("sides" in kinds)  # the cards are made for it
        + 1.5 * ("free_colour" in kinds)  # a player could learn one easy figure by heart
        + 0.4 * max(0, max(terms.figures for terms in handicap) - 2)
        + 0.1 * (max(hands) - min(hands))
        + 3.0 * (min(hands) == 1)  # one lucky round would end the game
        + 1.5 * overrun
        + 2 * overrun**2
        + max(waits) / 30
        + 0.3 * max(0, len(waits) - 2)
        + 0.5 * (slowest.wait > 0 or slowest.cards > min(hands))  # it was meant to help them
    )


def unevenness(shares: Sequence[float] | Floats) -> float:
    """The furthest that any share is from an equal one."""
    return float(np.abs(np.subtract(shares, 1 / len(shares))).max())


def _estimated_shares(chances: Floats, hands: Integers) -> Floats:
    """Estimate the shares of wins for each row of `hands`, from the chances in one round.

    Each hand is modelled as a gambler's ruin: it loses a card when its player wins a round, and
    gains one when the winner picks that player. For two players this is exact.
    """
    others, chances = len(chances) - 1, np.clip(chances, 1e-3, 1 - 1e-3)
    ratio = others * chances / (1 - chances) + 1e-6  # the offset avoids 0 / 0 at equal chances
    ruin = hands + (hands.sum(1, keepdims=True) - hands) / others
    wins = (ratio**hands - ratio**ruin) / (1 - ratio**ruin)
    shares: Floats = wins / wins.sum(1, keepdims=True)
    return shares


class _HandicapSearch:
    def __init__(self, odds: Odds, game: str, keep_sides: bool) -> None:
        self.odds, self.hand = odds, HAND_SIZES[game]
        self.shares = cache(odds.shares)
        self.plain = no_handicap(odds.players, game)
        alike = sorted(
            dict.fromkeys(odds.players), key=lambda p: -odds.assumed.pace(p.side, p.skill)[0]
        )
        self.ranks = np.array([alike.index(player) for player in odds.players])
        self.groups = [self.ranks == rank for rank in range(len(alike))]
        """A mask for each group of identical players, slowest first. A group shares its terms."""
        self.paces = dict(self._paces(keep_sides))

    def _paces(self, keep_sides: bool) -> Iterator[tuple[Handicap, Floats]]:
        """Yield handicaps that make the players about equally fast, with sampled round times.

        The slowest group builds one figure. Each other group tries the few terms that bring its
        time nearest to the slowest group's.
        """
        samples = {}
        for white, free, figures in itertools.product(
            [False] if keep_sides else [False, True], [False, True], range(1, MOST_FIGURES + 1)
        ):
            for_all = tuple(
                Terms("white" if white else terms.side, terms.cards, free, figures=figures)
                for terms in self.plain
            )
            samples[for_all] = self.odds.first_rounds(for_all, _SAMPLED_ROUNDS)
        typical = {for_all: np.median(np.log(times), 0) for for_all, times in samples.items()}
        slowest, *others = (int(group.argmax()) for group in self.groups)
        few = min(4, round(_MOST_PACES ** (1 / len(others))))

        def nearest(seat: int, pace: Handicap) -> list[Handicap]:
            """The few handicaps that bring this seat's time nearest to the slowest's in `pace`.

            A faster player is given the white side, or a single figure of any colour, only if the
            slowest is too.
            """
            fair = (
                each
                for each in samples
                if each[seat].side in (pace[seat].side, self.plain[seat].side)
                and (pace[seat].free_colour or not each[seat].free_colour or each[seat].figures > 1)
            )
            return sorted(fair, key=lambda h: abs(typical[h][seat] - typical[pace][slowest]))[:few]

        for pace in (each for each in samples if each[slowest].figures == 1):
            for matched in itertools.product([pace], *(nearest(seat, pace) for seat in others)):
                seats = [(seat, matched[rank]) for seat, rank in enumerate(self.ranks)]
                handicap = tuple(for_all[seat] for seat, for_all in seats)
                if not all(terms.free_colour for terms in handicap):
                    yield handicap, np.stack([samples[h][:, seat] for seat, h in seats], 1)

    def without_waits(self) -> Iterator[_Trial]:
        """Yield the handicaps with no wait whose estimated shares of wins are most even.

        Their hands are all equal, or of two sizes.
        """
        hands, paces, errors = np.array(list(self._hands())), list(self.paces.items()), []
        for handicap, seconds in paces:
            firsts = np.bincount(seconds.argmin(1), minlength=len(handicap)) / len(seconds)
            errors.append(np.abs(_estimated_shares(firsts, hands) - 1 / len(handicap)).max(1))
        for index in np.argsort(errors, None, kind="stable")[:_MOST_TRIALS]:
            (handicap, seconds), sizes = paces[index // len(hands)], hands[index % len(hands)]
            dealt = (t._replace(cards=int(n)) for t, n in zip(handicap, sizes, strict=True))
            yield _Trial(tuple(dealt), seconds.min(1).mean())

    def _hands(self) -> Iterator[Integers]:
        """Yield the hand sizes to try, each as an array with a size for every player.

        The largest hand is at most one card short of the usual, so that a long game stays long.
        """
        yield from (np.full(len(self.ranks), size) for size in (self.hand - 1, self.hand))
        sizes = range(1, self.hand + _MORE_CARDS + 1)
        for has_more in itertools.product((False, True), repeat=len(self.groups)):
            for less, more in itertools.combinations(sizes, 2):
                hands = np.where(has_more, more, less)[self.ranks]
                # The slowest must not be the ones who lose a game in a single round.
                is_sound = hands.min() < hands.max() and (hands.min() > 1 or not has_more[0])
                if is_sound and more >= self.hand - 1 and hands.sum() <= self.odds.cards:
                    yield hands

    def with_waits(self) -> Iterator[_Trial]:
        """Yield each handicap in `paces`, with a first guess at the waits that make it even."""
        for handicap, seconds in self.paces.items():
            guess = self._waiting(handicap, seconds, np.ones(len(handicap)), min(_WAIT_STEPS))
            yield _Trial(guess, (seconds + [terms.wait for terms in guess]).min(1).mean())

    def unevenness(self, handicap: Handicap) -> float:
        equal = 1 / len(handicap)
        for games in _SHORTER_TRIALS:
            rough = unevenness(self.shares(handicap, games))
            if rough > _AIM + 1.5 * math.sqrt(equal * (1 - equal) / games):
                return rough
        return unevenness(self.shares(handicap, _GAMES))

    def tuned(self, guess: Handicap) -> Handicap:
        """Return the handicap with its waits tuned to give the most even game.

        Equal chances in a round give nearly equal shares of wins. The remaining bias comes from the
        cards that each player comes to hold, and is corrected by letting whoever wins too often win
        fewer rounds.
        """
        seconds, chances = self.odds.first_rounds(guess, 2 * _GAMES), np.ones(len(guess))
        tries = []
        for step in _WAIT_STEPS:
            tries.append(self._waiting(guess, seconds, chances, step))
            if unevenness(shares := self.shares(tries[-1], _GAMES)) <= _WELL_TUNED:
                break
            # A game multiplies a small lead in each round by about the number of cards in a hand.
            chances *= np.maximum(shares, 0.01) ** (-1 / (self.hand + 1))
        return min(tries, key=self.unevenness)

    def _waiting(self, handicap: Handicap, seconds: Floats, chances: Floats, step: int) -> Handicap:
        """Return the handicap with waits that share out the rounds in proportion to `chances`."""
        fastest = np.array([seconds[:, group].min(1) for group in self.groups])
        waits = np.zeros(len(self.groups))
        for _, (rank, group) in itertools.product(range(_WAIT_PASSES), enumerate(self.groups)):
            leads = np.delete(fastest + waits[:, None], rank, 0).min(0) - fastest[rank]
            waits[rank] = np.quantile(leads, 1 - chances[group].sum() / chances.sum())
        waits -= waits.min()
        whole = np.round(waits / step)[self.ranks] * step
        return tuple(terms._replace(wait=int(w)) for terms, w in zip(handicap, whole, strict=True))

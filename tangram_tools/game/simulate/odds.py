"""Who wins under a handicap, from thousands of games at once.

It plays the game of `simulation.py` in arrays, and keeps only the winners: a search for a handicap
needs too many games to play them one by one. A test holds the two to the same shares.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tangram_tools.game.deck import Cell, Deck
from tangram_tools.game.rules import DIE, JOKER, Roll
from tangram_tools.game.simulate.handicap import Handicap
from tangram_tools.game.simulate.players import Assumptions, Player
from tangram_tools.game.simulate.simulation import MAX_ROUNDS
from tangram_tools.progress import checkpoint

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

_OTHER_COLOUR = 1000
"""More than any score, so that adding it ranks a figure after all those of the colour rolled."""


def _rank(cell: Cell, roll: Roll) -> float:
    return cell.score + _OTHER_COLOUR * (roll not in (JOKER, cell.colour))


class Odds:
    def __init__(
        self, deck: Deck, players: Sequence[Player], assumed: Assumptions, seed: int
    ) -> None:
        self.players, self.assumed, self.cards = players, assumed, len(deck.cards)
        self._seed = seed % 2**32
        self._ranks = np.array(
            [[[_rank(cell, roll) for cell in card.cells] for roll in DIE] for card in deck.cards]
        )
        """Difficulty by [card, roll, figure], plus a penalty for a figure that is not of the colour
        rolled. Players pick the lowest."""
        self._easiest = self._ranks.min(2)

    def shares(self, handicap: Handicap, games: int) -> Floats:
        """Each player's share of wins."""
        random, seats = np.random.RandomState(self._seed), np.arange(len(handicap))
        dealt, holders = self._deal(handicap, games, random)
        wins, waits = np.zeros(len(seats)), [terms.wait for terms in handicap]
        for _ in range(MAX_ROUNDS):
            checkpoint()
            holds, game = holders[:, None, :] == seats[:, None], np.arange(len(holders))
            picks, seconds = self._race(handicap, dealt, holds, random)
            caller = (seconds + waits).argmin(1)
            right = random.random_sample(len(game)) >= self.assumed.error_rate
            opponent = self._opponents(holds.sum(2), caller, right, random)
            taken = (holds[game, opponent] * (1 + random.random_sample(holders.shape))).argmax(1)
            card = np.where(right, picks[game, caller], taken)
            holders[game, card] = np.where(right, opponent, caller)
            giver = np.where(right, caller, opponent)
            goes_on = (holders == giver[:, None]).any(1)
            wins += np.bincount(giver[~goes_on], minlength=len(seats))
            dealt, holders = dealt[goes_on], holders[goes_on]
            if not len(holders):
                break
        shares: Floats = wins / max(1, wins.sum())
        return shares

    def first_rounds(self, handicap: Handicap, games: int) -> Floats:
        """Sample the seconds that a first round takes, without waits: a row for each game."""
        random = np.random.RandomState(self._seed)
        dealt, holders = self._deal(handicap, games, random)
        holds = holders[:, None, :] == np.arange(len(handicap))[:, None]
        return self._race(handicap, dealt, holds, random)[1]

    def _deal(
        self, handicap: Handicap, games: int, random: np.random.RandomState
    ) -> tuple[Integers, Integers]:
        """Deal many games. Return the cards in play and their holders, a row for each game."""
        holders = np.repeat(np.arange(len(handicap)), [terms.cards for terms in handicap])
        dealt = random.random_sample((games, self.cards)).argsort(1)[:, : len(holders)]
        return dealt, np.tile(holders, (games, 1))

    def _race(
        self,
        handicap: Handicap,
        dealt: Integers,
        holds: NDArray[np.bool_],
        random: np.random.RandomState,
    ) -> tuple[Integers, Floats]:
        """Roll once in each game. Return each player's chosen card and seconds, a row a game."""
        rolled = random.randint(len(DIE), size=(len(dealt), 1))
        rolls = np.where([terms.free_colour for terms in handicap], DIE.index(JOKER), rolled)
        scores = np.where(holds, self._easiest[dealt[:, None, :], rolls[:, :, None]], np.inf)
        seconds = np.empty(rolls.shape)
        for seat, (terms, player) in enumerate(zip(handicap, self.players, strict=True)):
            if terms.figures == 1:
                built = scores[:, seat].min(1, keepdims=True)
            else:
                held = holds[:, seat, :, None]
                ranks = np.where(held, self._ranks[dealt, rolls[:, [seat]]], np.inf)
                built = np.sort(ranks.reshape(len(dealt), -1))[:, : terms.figures] % _OTHER_COLOUR
            median, slope = self.assumed.pace(terms.side, player.skill)
            luck = random.normal(0, self.assumed.luck, built.shape)
            seconds[:, seat] = median * np.exp(slope * (built - 50) / 100 + luck).sum(1)
        return scores.argmin(2), seconds

    def _opponents(
        self,
        sizes: Integers,
        caller: Integers,
        right: NDArray[np.bool_],
        random: np.random.RandomState,
    ) -> Integers:
        appeal = random.random_sample(sizes.shape)
        if self.assumed.giving == "leader":
            appeal += np.where(right[:, None], -sizes, sizes)
        appeal[np.arange(len(caller)), caller] = -np.inf
        opponents: Integers = appeal.argmax(1)
        return opponents

"""Play-test a deck: play it many times by the rules, and sum up. See docs/simulation.md."""

import math
import random
import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tangram_tools.errors import TangramError
from tangram_tools.game import rules
from tangram_tools.game.deck import Card, Cell, Deck
from tangram_tools.game.simulate.handicap import Handicap
from tangram_tools.game.simulate.players import Assumptions, Player
from tangram_tools.messages import msg
from tangram_tools.progress import tracked

MAX_ROUNDS = 500
"""Rounds after which a game is abandoned: always giving to the leader can make it endless."""
_GAMES_A_DEAL = 10
"""How many games are played from each deal, to measure how much the deal decides."""
_Z95 = 1.96


class Outcome(NamedTuple):
    winner: int | None
    rounds: int
    """How many rounds were played, not counting the void ones."""
    minutes: float


@dataclass(frozen=True, kw_only=True)
class Report:
    """The results of a simulation. Every field but `abandoned` counts only games that ended."""

    win_share: tuple[float, ...]
    win_interval: tuple[tuple[float, float], ...]
    """A 95% confidence interval for each player's share."""
    deal_effect: float
    """The share of the variance in who wins that the deal explains."""
    easiest_hand_wins: float
    """How often the player whose cards have the lowest total at the deal wins."""
    rounds: tuple[int, ...]
    minutes: tuple[float, ...]
    abandoned: int

    @property
    def mean_rounds(self) -> float:
        return statistics.fmean(self.rounds)

    @property
    def mean_minutes(self) -> float:
        return statistics.fmean(self.minutes)


def simulate(
    deck: Deck,
    players: Sequence[Player],
    handicap: Handicap,
    assumed: Assumptions,
    *,
    game: str,
    games: int,
    seed: int,
) -> Report:
    players = [replace(p, side=terms.side) for p, terms in zip(players, handicap, strict=True)]
    rng, sizes = random.Random(seed), [terms.cards for terms in handicap]
    deals, firsts = [], range(0, games, _GAMES_A_DEAL)
    for first in tracked(firsts, len(firsts), "playing"):
        table = rules.deal(deck.cards, len(players), game, rng, sizes)
        count = min(_GAMES_A_DEAL, games - first)
        deals.append((table, [play(table, players, handicap, assumed, rng) for _ in range(count)]))
        if len(deals) == 10 and all(g.winner is None for _, played in deals for g in played):
            break  # these games never end, which `summary` will say
    return summary(deals, len(players))


def play(
    table: rules.Position,
    players: Sequence[Player],
    handicap: Handicap,
    assumed: Assumptions,
    rng: random.Random,
) -> Outcome:
    rounds, seconds = 0, 0.0
    while table.winner is None and rounds < MAX_ROUNDS:
        roll = rng.choice(rules.DIE)
        rolls = [rules.JOKER if terms.free_colour else roll for terms in handicap]
        picks = [
            _easiest(hand, allowed, terms.figures)
            for hand, allowed, terms in zip(table.hands, rolls, handicap, strict=True)
        ]
        times = (
            sum(assumed.seconds(player, cell.score, rng) for _, cell in figures) + terms.wait
            for player, figures, terms in zip(players, picks, handicap, strict=True)
        )
        finishes = sorted((time, seat) for seat, time in enumerate(times))
        well_built = rng.random() >= assumed.error_rate
        callers = finishes[: 2 if rng.random() < assumed.tie_rate else 1]
        calls = [rules.Claim(seat, *picks[seat][0], well_built) for _, seat in callers]
        opponent = _opponent(table, calls[0], assumed.giving, rng)
        taken = rng.choice(table.hands[opponent])
        table = rules.after_round(table, rolls[calls[0].player], calls, opponent, taken)
        rounds += len(calls) == 1
        seconds += finishes[0][0] + assumed.pause_seconds
    return Outcome(table.winner, rounds, seconds / 60)


def _easiest(hand: rules.Hand, roll: rules.Roll, count: int) -> list[tuple[Card, Cell]]:
    """Pick the `count` easiest figures of the colour rolled, adding other colours if too few."""
    picks = sorted(rules.choices(hand, roll), key=lambda pick: pick[1].score)
    if len(picks) < count:
        others = (pick for pick in rules.choices(hand, rules.JOKER) if pick[1].colour != roll)
        picks += sorted(others, key=lambda pick: pick[1].score)
    return picks[:count]


def _opponent(table: rules.Position, call: rules.Claim, giving: str, rng: random.Random) -> int:
    """Choose the opponent who gets the caller's card, or gives one up after a wrong call.

    If `giving` is "leader", a right caller picks whoever has fewest cards, and a wrong caller
    whoever has most.
    """
    sizes = {seat: len(hand) for seat, hand in enumerate(table.hands) if seat != call.player}
    wanted = min(sizes.values()) if call.well_built else max(sizes.values())
    return rng.choice([seat for seat in sizes if giving == "random" or sizes[seat] == wanted])


def summary(deals: list[tuple[rules.Position, list[Outcome]]], players: int) -> Report:
    """Make a report from some deals, each with the games that were played from it."""
    played = [game for _, games in deals for game in games]
    ended = [game for game in played if game.winner is not None]
    if not ended:
        raise TangramError(
            msg("no game ended within {rounds} rounds", rounds=MAX_ROUNDS),
            msg("Players who all give to the leader hold each other back: give at random."),
        )
    wins = [Counter(g.winner for g in games if g.winner is not None) for _, games in deals]
    shares = [sum(counts[seat] for counts in wins) / len(ended) for seat in range(players)]
    effect = _deal_effect(wins, shares)
    # Games of one deal are alike, so they count for less than independent ones.
    effective_games = len(ended) / (1 + (_GAMES_A_DEAL - 1) * effect)
    easiest = 0.0
    for (table, _), counts in zip(deals, wins, strict=True):
        totals = [round(sum(card.total for card in hand), 1) for hand in table.hands]
        easiest += statistics.fmean(counts[s] for s in range(players) if totals[s] == min(totals))
    return Report(
        win_share=tuple(shares),
        win_interval=tuple(_wilson(share, effective_games) for share in shares),
        deal_effect=effect,
        easiest_hand_wins=easiest / len(ended),
        rounds=tuple(game.rounds for game in ended),
        minutes=tuple(game.minutes for game in ended),
        abandoned=len(played) - len(ended),
    )


def _deal_effect(wins: list[Counter[int]], shares: list[float]) -> float:
    """How far the deal decides the winner, from 0 (not at all) to 1 (wholly).

    It measures how much more often than by chance two games from one deal have the same winner.
    """
    pairs = sum(math.comb(counts.total(), 2) for counts in wins)
    alike = sum(math.comb(count, 2) for counts in wins for count in counts.values())
    by_chance = sum(share**2 for share in shares)
    return (
        max(0.0, (alike / pairs - by_chance) / (1 - by_chance)) if pairs and by_chance < 1 else 0.0
    )


def _wilson(share: float, games: float) -> tuple[float, float]:
    """The Wilson score interval, at 95%."""
    pull = _Z95**2 / games
    spread = math.sqrt(pull * share * (1 - share) + pull**2 / 4)
    low, high = ((share + pull / 2 + sign * spread) / (1 + pull) for sign in (-1, 1))
    return max(0.0, low), min(1.0, high)


def shuffled(deck: Deck, seed: int = 0) -> Deck:
    """Deal the deck's figures to random cards and colours, as a baseline for its fairness."""
    cells = [cell for _, cell in deck.cells()]
    random.Random(seed).shuffle(cells)
    cards = (
        Card(card.number, tuple(replace(cells.pop(), colour=cell.colour) for cell in card.cells))
        for card in deck.cards
    )
    return replace(deck, cards=tuple(cards))

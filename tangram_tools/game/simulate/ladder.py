"""A ladder of handicaps, which evens out a series of games without knowing anyone's skill.

It moves between games only. Moved after each round, it makes the lead swing to and fro, and a game
can then last for hours.
"""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tangram_tools.game import rules
from tangram_tools.game.deck import Deck
from tangram_tools.game.simulate.handicap import Handicap, no_handicap
from tangram_tools.game.simulate.players import Assumptions, Player
from tangram_tools.game.simulate.simulation import Outcome, Report, play, summary
from tangram_tools.messages import Message, msg
from tangram_tools.progress import tracked


class Rung(NamedTuple):
    figures: int
    extra_card: bool

    @property
    def words(self) -> Message:
        if self.figures == 1:
            return msg("an extra card") if self.extra_card else msg("no handicap")
        if self.extra_card:
            return msg("{figures} figures and an extra card", figures=self.figures)
        return msg("{figures} figures", figures=self.figures)


RUNGS = tuple(Rung(figures, extra) for figures in (1, 2, 3, 4) for extra in (False, True))
"""The rungs, lowest first. The rules that players read number them from 1."""
CLIMBING = msg(
    "Everyone starts on rung 1. Whoever wins a game climbs a rung for the next, or two if they got "
    "rid of a card in every round. If nobody is left on rung 1, everyone steps down."
)
EXTRA_CARD = msg("Extra card: take it at the deal, from a player on rung 1 who has more than one.")
SEVERAL_FIGURES = msg(
    "Several figures: build and show one after the other, then shout with the first one’s card. "
    "Use the colour rolled, and others only if you hold too few cards."
)

SERIES, FIRST, SETTLED = 20, 5, 10
"""Games in a simulated series, and how many of its first and of its last games are reported.

By the last games, the players' rungs have settled.
"""


def climbed(rungs: Sequence[int], winner: int, steps: int) -> list[int]:
    """Return each player's index in `RUNGS` after the winner climbs `steps` rungs.

    If that leaves the bottom rung empty, everyone steps down.
    """
    raised = [rung + steps * (seat == winner) for seat, rung in enumerate(rungs)]
    return [min(rung - min(raised), len(RUNGS) - 1) for rung in raised]


def handicap_on(rungs: Sequence[int], players: Sequence[Player], game: str) -> Handicap:
    usual = no_handicap(players, game)
    cards = [terms.cards for terms in usual]
    lowest = [seat for seat, rung in enumerate(rungs) if rung == 0]
    for seat, rung in enumerate(rungs):
        giver = max(lowest, key=cards.__getitem__)
        if RUNGS[rung].extra_card and cards[giver] > 1:
            cards[giver] -= 1
            cards[seat] += 1
    return tuple(
        terms._replace(cards=count, figures=RUNGS[rung].figures)
        for terms, count, rung in zip(usual, cards, rungs, strict=True)
    )


class LadderReport(NamedTuple):
    first: Report
    settled: Report


def simulate_ladder(
    deck: Deck, players: Sequence[Player], assumed: Assumptions, *, game: str, games: int, seed: int
) -> LadderReport:
    """Simulate about `games` games, in whole series; report on the first and the settled games."""
    rng, count = random.Random(seed), max(1, games // SERIES)

    def series() -> Iterator[tuple[rules.Position, list[Outcome]]]:
        rungs = [0] * len(players)
        for _ in range(SERIES):
            handicap = handicap_on(rungs, players, game)
            table = rules.deal(deck.cards, len(players), game, rng, [t.cards for t in handicap])
            outcome = play(table, players, handicap, assumed, rng)
            yield table, [outcome]
            if (winner := outcome.winner) is not None:
                rungs = climbed(rungs, winner, 2 if outcome.rounds == handicap[winner].cards else 1)

    first, settled = [], []
    for _ in tracked(range(count), count, "playing"):
        played = list(series())
        first += played[:FIRST]
        settled += played[-SETTLED:]
        if all(outcome.winner is None for _, [outcome] in played):
            break  # these games never end, which `summary` will say
    return LadderReport(summary(first, len(players)), summary(settled, len(players)))

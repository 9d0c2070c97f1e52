"""Play-test a deck, and judge whether the game is even."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum

import numpy as np

from tangram_tools.errors import TangramError, option
from tangram_tools.game.check import refuse_unplayable
from tangram_tools.game.deck import Deck
from tangram_tools.game.rules import cards_needed
from tangram_tools.game.simulate.players import Assumptions, Player
from tangram_tools.game.simulate.simulation import Report, shuffled, simulate

_NEAR_ENOUGH = 0.05
"""How far a player's share of wins may be from an equal one, in a game that feels even."""


class Evenness(StrEnum):
    EVEN = "even"
    UNEVEN = "uneven"
    UNCLEAR = "unclear"
    """It would take more games to tell."""


@dataclass(frozen=True)
class PlayTest:
    report: Report
    players: Sequence[Player]
    assumptions: Assumptions

    @property
    def evenness(self) -> Evenness:
        equal = 1 / len(self.players)
        errors = [(low - equal, high - equal) for low, high in self.report.win_interval]
        if any(low > _NEAR_ENOUGH / 2 or high < -_NEAR_ENOUGH / 2 for low, high in errors):
            return Evenness.UNEVEN
        if all(low > -_NEAR_ENOUGH and high < _NEAR_ENOUGH for low, high in errors):
            return Evenness.EVEN
        return Evenness.UNCLEAR

    def as_json(self) -> dict[str, object]:
        report = self.report
        return {
            "win_share": report.win_share,
            "win_interval": report.win_interval,
            "evenness": self.evenness,
            "mean_rounds": report.mean_rounds,
            "rounds_percentiles": percentiles(report.rounds),
            "mean_minutes": report.mean_minutes,
            "minutes_percentiles": percentiles(report.minutes),
            "deal_effect": report.deal_effect,
            "easiest_hand_wins": report.easiest_hand_wins,
            "games": len(report.rounds),
            "abandoned": report.abandoned,
            "players": list(map(asdict, self.players)),
            "assumptions": asdict(self.assumptions),
        }

    def picture(self, kind: str) -> bytes:
        from tangram_tools.drawing.charts import plot_games

        return plot_games(self.report, self.players, kind)


def play_test(
    deck: Deck,
    players: Sequence[Player],
    assumptions: Assumptions,
    *,
    game: str = "quick",
    games: int = 5000,
    seed: int = 0,
    shuffle: bool = False,
) -> PlayTest:
    """With `shuffle`, the same figures are played on random cards and colours."""
    refuse_unplayable(deck)
    deck = shuffled(deck, seed) if shuffle else deck
    report = simulate(deck, players, game=game, games=games, seed=seed, assumptions=assumptions)
    return PlayTest(report, players, assumptions)


def seated(
    count: int | None, sides: Sequence[str], skills: Sequence[float], game: str
) -> list[Player]:
    """Players from one side and one skill for all, or one each."""
    count = max(2, len(sides), len(skills)) if count is None else count
    cards_needed(count, game)
    for name, given in (("sides", len(sides)), ("skills", len(skills))):
        if given not in (1, count):
            raise TangramError(
                f"{option(name)} has {given} values for {count} players", "Give one, or one each."
            )
    return [Player(sides[seat % len(sides)], skills[seat % len(skills)]) for seat in range(count)]


def percentiles(values: Sequence[float]) -> dict[str, float]:
    return {str(rank): round(float(np.percentile(values, rank)), 1) for rank in (10, 50, 90)}

"""Play-test a deck, and judge whether the game is even."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from enum import StrEnum

import numpy as np

from tangram_tools.app.house_rules import HouseRule, WhatIf, what_ifs
from tangram_tools.errors import TangramError, option
from tangram_tools.game.check import refuse_unplayable
from tangram_tools.game.deck import Deck
from tangram_tools.game.rules import cards_needed, check_enough
from tangram_tools.game.simulate.even import NEAR_ENOUGH, even_handicap, miss
from tangram_tools.game.simulate.odds import Odds
from tangram_tools.game.simulate.players import Assumptions, Player
from tangram_tools.game.simulate.simulation import Report, shuffled, simulate_with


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
    rule: HouseRule | None = None
    """The handicap that was found and played, if one was asked for."""
    what_ifs: Sequence[WhatIf] = ()

    @property
    def evenness(self) -> Evenness:
        if self.rule and miss(self.report.win_share) <= NEAR_ENOUGH:
            return Evenness.EVEN  # the search has played more games to the same end
        equal = 1 / len(self.players)
        errors = [(low - equal, high - equal) for low, high in self.report.win_interval]
        if any(low > NEAR_ENOUGH / 2 or high < -NEAR_ENOUGH / 2 for low, high in errors):
            return Evenness.UNEVEN
        if all(low > -NEAR_ENOUGH and high < NEAR_ENOUGH for low, high in errors):
            return Evenness.EVEN
        return Evenness.UNCLEAR

    def as_json(self, lang: str = "en") -> dict[str, object]:
        report, advice = self.report, dict[str, object]()
        if self.rule:
            advice["handicap"] = self.rule.as_json(lang)
            advice["what_if"] = [each.as_json(lang) for each in self.what_ifs]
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
            **advice,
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
    even: bool = False,
    keep_sides: bool = False,
) -> PlayTest:
    """With `shuffle`, the same figures are played on random cards and colours.

    With `even`, they are played under the simplest handicap that makes the game even.
    """
    refuse_unplayable(deck)
    deck = shuffled(deck, seed) if shuffle else deck
    if not even:
        report = simulate_with(None, deck, players, game, games, seed, assumptions)
        return PlayTest(report, players, assumptions)
    rule = _even_rule(deck, players, assumptions, game, keep_sides, seed)
    return PlayTest(
        simulate_with(rule.handicap, deck, players, game, games, seed, assumptions),
        [replace(p, side=terms.side) for p, terms in zip(players, rule.handicap, strict=True)],
        assumptions,
        rule,
        list(what_ifs(deck, rule, assumptions, game, keep_sides, seed)),
    )


def house_rule(deck: Deck, skills: Sequence[float], lang: str) -> str:
    """What evens out a quick game between these skills, in words. Empty if nothing is needed."""
    players = seated(None, [Player.side], skills, "quick")
    return _even_rule(deck, players, Assumptions(), "quick", keep_sides=False, seed=0).in_words(
        lang
    )


def _even_rule(
    deck: Deck,
    players: Sequence[Player],
    assumed: Assumptions,
    game: str,
    keep_sides: bool,
    seed: int,
) -> HouseRule:
    check_enough(deck.cards, len(players), game)
    odds = Odds(deck, players, assumed, seed)
    return HouseRule(even_handicap(odds, game, keep_sides=keep_sides), players)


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

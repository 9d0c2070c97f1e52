"""Games with a deck: played on a screen, or simulated to learn who wins and how to even that."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from typing import TYPE_CHECKING

import numpy as np

from tangram_tools.errors import Code, TangramError
from tangram_tools.game.check import refuse_unplayable
from tangram_tools.game.deck import Deck
from tangram_tools.game.rules import cards_needed, check_enough
from tangram_tools.game.simulate import ladder
from tangram_tools.game.simulate.even import NEAR_ENOUGH, even_handicap, unevenness
from tangram_tools.game.simulate.handicap import no_handicap
from tangram_tools.game.simulate.house_rule import HouseRule, WhatIf, what_ifs
from tangram_tools.game.simulate.odds import Odds
from tangram_tools.game.simulate.players import Assumptions, Player
from tangram_tools.game.simulate.simulation import Report, shuffled, simulate
from tangram_tools.messages import Message, msg, option
from tangram_tools.play import data
from tangram_tools.play.data import STATIC as STATIC
from tangram_tools.play.data import hint_order_json as hint_order_json
from tangram_tools.play.data import piece_json as piece_json
from tangram_tools.play.data import ring_json as ring_json
from tangram_tools.play.data import set_json as set_json
from tangram_tools.play.data import shape_json as shape_json

if TYPE_CHECKING:
    from tangram_tools.printing.cards.look import Look

MAX_GAMES = 1_000_000
_BEGINNER = 0.5
"""In ladder play, a player with less than this share of the best skill gets the white side."""


def game_json(deck: Deck, lang: str) -> data.Json:
    """A deck as JSON for the browser game, in the default style."""
    refuse_unplayable(deck)
    return data.game_json(deck, deck.cards, _default_look(lang), hints=False)


def colours_json(lang: str) -> list[data.Json]:
    """The die's colours in the default style, from the easiest to the hardest."""
    return data.colours_json(_default_look(lang))


def _default_look(lang: str) -> "Look":
    from tangram_tools.printing.cards.look import Look
    from tangram_tools.printing.options import PrintOptions
    from tangram_tools.storage.style_toml import read_style

    return Look(read_style(PrintOptions.style), "", lang)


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
    """The handicap that the games were played with, if one was asked for."""
    what_ifs: Sequence[WhatIf] = ()
    first_games: Report | None = None
    """In ladder play, the results of each series' first games. `report` then covers the later
    games, when the handicaps have settled."""

    @property
    def evenness(self) -> Evenness:
        if self.rule and unevenness(self.report.win_share) <= NEAR_ENOUGH:
            # The handicap search judged it even, from more games than were played here.
            return Evenness.EVEN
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
        if self.first_games:
            advice["ladder"] = {
                "rungs": [rung._asdict() for rung in ladder.RUNGS],
                "rule": "\n".join(line.in_language(lang) for line in ladder_rules()),
                "first_win_share": self.first_games.win_share,
            }
        return {
            "win_share": report.win_share,
            "win_interval": report.win_interval,
            "evenness": self.evenness,
            "mean_rounds": report.mean_rounds,
            "rounds_percentiles": percentiles(report.rounds),
            "mean_minutes": report.mean_minutes,
            "minutes_percentiles": percentiles(report.minutes),
            "deal_effect": None if self.first_games else report.deal_effect,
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
    assumed: Assumptions,
    *,
    game: str = "quick",
    games: int = 5000,
    seed: int = 0,
    shuffle: bool = False,
    even: bool = False,
    on_ladder: bool = False,
    keep_sides: bool = False,
    with_what_ifs: bool = False,
) -> PlayTest:
    """Simulate many games. With `shuffle`, the figures are first put on random cards and colours.

    With `even`, the games use the simplest handicap that makes them even. With `on_ladder`, they
    are played in series, in which each win raises the winner's handicap. Both may change a player's
    side, unless `keep_sides` is set.
    """
    if even and on_ladder:
        both = {"one": option("even"), "other": option("ladder")}
        cause = msg("{one} and {other} are two ways to make a game even", **both)
        raise TangramError(cause, msg("Choose one."))
    if not 1 <= games <= MAX_GAMES:
        raise TangramError(
            msg("{option} is {value}", option=option("games"), value=games),
            msg("Give a number from {low} to {high:,}.", low=1, high=MAX_GAMES),
            code=Code.OVER_LIMIT if games > 1 else Code.BAD_INPUT,
        )
    refuse_unplayable(deck)
    check_enough(deck.cards, len(players), game)
    deck = shuffled(deck, seed) if shuffle else deck

    if on_ladder:
        players = players if keep_sides else _with_beginners_on_white(players)
        series = ladder.simulate_ladder(deck, players, assumed, game=game, games=games, seed=seed)
        return PlayTest(series.settled, players, assumed, first_games=series.first)

    handicap, rule, cases = no_handicap(players, game), None, []
    if even:
        handicap = even_handicap(Odds(deck, players, assumed, seed), game, keep_sides=keep_sides)
        rule = HouseRule(handicap, players, game)
        cases = list(what_ifs(deck, rule, assumed, keep_sides, seed)) if with_what_ifs else []
    report = simulate(deck, players, handicap, assumed, game=game, games=games, seed=seed)
    sided = [replace(p, side=terms.side) for p, terms in zip(players, handicap, strict=True)]
    return PlayTest(report, sided, assumed, rule, cases)


def house_rule(deck: Deck, skills: Sequence[float]) -> Message:
    """The house rule that evens out a quick game between these skills. Empty if none is needed."""
    players = seated(None, [Player.side], skills, "quick")
    check_enough(deck.cards, len(players), "quick")
    return HouseRule(even_handicap(Odds(deck, players, Assumptions(), 0), "quick"), players).words


def ladder_rules() -> list[Message]:
    """The rules of ladder play, in which each win raises the winner's handicap, line by line."""
    rungs = (
        msg("Rung {number}: {handicap}", number=number, handicap=rung.words)
        for number, rung in enumerate(ladder.RUNGS, 1)
    )
    return [ladder.CLIMBING, *rungs, ladder.EXTRA_CARD, ladder.SEVERAL_FIGURES]


def _with_beginners_on_white(players: Sequence[Player]) -> list[Player]:
    best = max(player.skill for player in players)
    return [replace(p, side="white") if p.skill < _BEGINNER * best else p for p in players]


def seated(
    count: int | None, sides: Sequence[str], skills: Sequence[float], game: str
) -> list[Player]:
    """Make the players. `sides` and `skills` hold one value for all, or one per player."""
    count = max(2, len(sides), len(skills)) if count is None else count
    cards_needed(count, game)
    for name, given in (("sides", len(sides)), ("skills", len(skills))):
        if given not in (1, count):
            counts = {"option": option(name), "values": given, "players": count}
            cause = msg("{option} has {values} values for {players} players", **counts)
            raise TangramError(cause, msg("Give one, or one each."))
    return [Player(sides[seat % len(sides)], skills[seat % len(skills)]) for seat in range(count)]


def percentiles(values: Sequence[float]) -> dict[str, float]:
    return {str(rank): round(float(np.percentile(values, rank)), 1) for rank in (10, 50, 90)}

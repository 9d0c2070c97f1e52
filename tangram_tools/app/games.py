"""Games with a deck: played on a screen, or simulated to learn who wins and how to even that."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from typing import TYPE_CHECKING

import numpy as np

from tangram_tools.errors import TangramError
from tangram_tools.game.check import refuse_unplayable
from tangram_tools.game.deck import Deck
from tangram_tools.game.rules import cards_needed, check_enough
from tangram_tools.game.simulate.even import NEAR_ENOUGH, even_handicap, miss
from tangram_tools.game.simulate.handicap import Handicap, kinds_of
from tangram_tools.game.simulate.odds import Odds
from tangram_tools.game.simulate.players import SIDES, Assumptions, Player
from tangram_tools.game.simulate.simulation import Report, shuffled, simulate_with
from tangram_tools.languages.phrases import say
from tangram_tools.messages import option
from tangram_tools.play import data
from tangram_tools.play.data import STATIC as STATIC
from tangram_tools.play.data import hints_json as hints_json
from tangram_tools.play.data import piece_json as piece_json
from tangram_tools.play.data import ring_json as ring_json
from tangram_tools.play.data import set_json as set_json
from tangram_tools.play.data import shape_json as shape_json
from tangram_tools.progress import tracked

if TYPE_CHECKING:
    from tangram_tools.printing.cards.look import Look

_GAMES = 3000


def game_json(deck: Deck, lang: str) -> data.Json:
    """A deck for the browser to play, in the default style."""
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


@dataclass(frozen=True)
class HouseRule:
    handicap: Handicap
    players: Sequence[Player]
    """As they were before it."""

    def in_words(self, lang: str = "en", known: "HouseRule | None" = None) -> str:
        """To read out; empty if there is no handicap. It need not repeat a `known` rule."""
        sentences = list(self._sentences(lang))
        if known and known.kinds == self.kinds:
            said = set(known._sentences(lang))
            sentences = list(itertools.dropwhile(said.__contains__, sentences)) or sentences
        return " ".join(sentence[0].upper() + sentence[1:] for sentence in sentences)

    @property
    def kinds(self) -> list[str]:
        return kinds_of(self.handicap, self.players)

    def as_json(self, lang: str = "en") -> dict[str, object]:
        return {
            "kinds": self.kinds,
            "sides": [terms.side for terms in self.handicap],
            "hands": [terms.cards for terms in self.handicap],
            "free_colour": [terms.free_colour for terms in self.handicap],
            "wait_seconds": [terms.wait for terms in self.handicap],
            "rule": self.in_words(lang),
        }

    def _sentences(self, lang: str) -> Iterator[str]:
        kinds = self.kinds
        for side in SIDES if "sides" in kinds else ():
            yield self._said(lang, side, "side", side)
        for size in sorted({terms.cards for terms in self.handicap}) if "hands" in kinds else ():
            cards = say(lang, "handicap.one_card" if size == 1 else "handicap.cards", count=size)
            yield self._said(lang, "hand", "cards", size, cards=cards)
        if "free_colour" in kinds:
            yield self._said(lang, "colour", "free_colour", True)
        for index, wait in enumerate(sorted({terms.wait for terms in self.handicap} - {0})):
            yield self._said(lang, "also_wait" if index else "wait", "wait", wait, seconds=wait)

    def _said(self, lang: str, phrase: str, term: str, value: object, **values: object) -> str:
        """A phrase about the players for whom a term has this value."""
        seats = [seat for seat, terms in enumerate(self.handicap) if getattr(terms, term) == value]
        number = "one" if len(seats) == 1 else "many"
        return say(lang, f"handicap.{phrase}_{number}", who=self._who(lang, seats), **values)

    def _who(self, lang: str, seats: Sequence[int]) -> str:
        """By speed if that tells them from the others, and else by number."""
        skills, number = {p.skill for p in self.players}, "one" if len(seats) == 1 else "many"
        if len(skills) == 2 and len({p.side for p in self.players}) == 1:
            speed = "slower" if self.players[seats[0]].skill == min(skills) else "faster"
            return say(lang, f"handicap.{speed}_{number}")
        *first, last = (str(seat + 1) for seat in seats)
        return say(lang, f"handicap.player_{number}", first=", ".join(first), last=last)


@dataclass(frozen=True)
class WhatIf:
    case: str
    win_share: Sequence[float]
    """Under the rule that was advised."""
    rule: HouseRule | None
    """The one to use instead, if that no longer gives an even game."""

    def as_json(self, lang: str = "en") -> dict[str, object]:
        instead = self.rule and self.rule.as_json(lang)
        return {"case": self.case, "win_share": self.win_share, "handicap": instead}


def what_ifs(
    deck: Deck, rule: HouseRule, assumed: Assumptions, game: str, keep_sides: bool, seed: int
) -> Iterator[WhatIf]:
    """What becomes of a rule if one assumption is wrong."""
    cases = list(_cases(rule, assumed))
    for case, players, assumptions in tracked(cases, len(cases), "doubting"):
        odds, instead = Odds(deck, players, assumptions, seed), None
        shares = odds.shares(rule.handicap, _GAMES)
        if round(miss(shares), 2) > NEAR_ENOUGH:
            better = even_handicap(odds, game, keep_sides=keep_sides, like=rule.handicap)
            instead = HouseRule(better, rule.players)
        yield WhatIf(case, shares.tolist(), instead)


def _cases(
    rule: HouseRule, assumed: Assumptions
) -> Iterator[tuple[str, Sequence[Player], Assumptions]]:
    players, slowest = rule.players, min(player.skill for player in rule.players)
    if any(player.skill != slowest for player in players):
        for words, factor in (("a quarter faster", 1.25), ("a fifth slower", 0.8)):
            changed = [p.hastened(factor) if p.skill == slowest else p for p in players]
            yield f"the slowest is {words}", changed, assumed
    if any(terms.wait for terms in rule.handicap):
        for words, factor in (("twice", 2), ("half", 0.5)):
            yield f"figures take {words} as long", players, assumed.slowed(factor, factor)
    if len({terms.side for terms in rule.handicap}) > 1:
        for words, factor in (("half as long again", 1.5), ("a third less time", 2 / 3)):
            yield f"the white side takes {words}", players, assumed.slowed(1, factor)
    if rule.kinds:
        for words, factor in (("more", 4 / 3), ("less", 2 / 3)):
            yield f"times vary a third {words}", players, assumed.varied(factor)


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

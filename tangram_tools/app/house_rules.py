"""A handicap in words, and how far it can be trusted."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tangram_tools.game.deck import Deck
from tangram_tools.game.simulate.even import NEAR_ENOUGH, even_handicap, miss
from tangram_tools.game.simulate.handicap import Handicap, kinds_of
from tangram_tools.game.simulate.odds import Odds
from tangram_tools.game.simulate.players import SIDES, Assumptions, Player
from tangram_tools.languages.phrases import say
from tangram_tools.progress import tracked

_GAMES = 3000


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

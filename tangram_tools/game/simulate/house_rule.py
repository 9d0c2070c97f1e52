"""A handicap in words to read out, and what becomes of it if an assumption is wrong."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from tangram_tools.game.deck import Deck
from tangram_tools.game.simulate.even import NEAR_ENOUGH, even_handicap, unevenness
from tangram_tools.game.simulate.handicap import Handicap, kinds_of
from tangram_tools.game.simulate.odds import Odds
from tangram_tools.game.simulate.players import Assumptions, Player
from tangram_tools.messages import Message, joined, listed, msg, plural
from tangram_tools.progress import tracked

T = TypeVar("T")

_WHAT_IF_GAMES = 3000


@dataclass(frozen=True)
class HouseRule:
    handicap: Handicap
    players: Sequence[Player]
    """The players, each with the side that they would use without the rule."""
    game: str = "quick"

    @property
    def kinds(self) -> list[str]:
        return kinds_of(self.handicap, self.players, self.game)

    @property
    def words(self) -> Message:
        """The rule as sentences to read out; empty if there is no handicap."""
        return joined(" ", self.sentences())

    def as_json(self, lang: str) -> dict[str, object]:
        return {
            "kinds": self.kinds,
            "sides": [terms.side for terms in self.handicap],
            "figures": [terms.figures for terms in self.handicap],
            "hands": [terms.cards for terms in self.handicap],
            "free_colour": [terms.free_colour for terms in self.handicap],
            "wait_seconds": [terms.wait for terms in self.handicap],
            "rule": self.words.in_language(lang),
        }

    def sentences(self) -> Iterator[Message]:
        kinds, handicap = self.kinds, self.handicap
        if kinds:  # any handicap is even only on the sides that it was found for
            for side, count, who in self._groups([terms.side for terms in handicap]):
                yield plural(
                    "{who} plays with the {side} up.",
                    "{who} play with the {side} up.",
                    count,
                    who=who,
                    side=msg("white side") if side == "white" else msg("black side"),
                )
        if "hands" in kinds:
            for cards, count, who in self._groups([terms.cards for terms in handicap]):
                yield plural(
                    "{who} starts with {cards}.",
                    "{who} start with {cards} each.",
                    count,
                    who=who,
                    cards=plural("{count} card", "{count} cards", cards),
                )
        for is_free, count, who in self._groups([terms.free_colour for terms in handicap]):
            if is_free:
                yield plural(
                    "{who} picks a figure of any colour, whatever the die shows.",
                    "{who} pick figures of any colour, whatever the die shows.",
                    count,
                    who=who,
                )
        for figures, count, who in self._groups([terms.figures for terms in handicap]):
            if figures > 1:
                yield plural(
                    "{who} builds {figures} figures, one after the other, before shouting.",
                    "{who} build {figures} figures each, one after the other, before shouting.",
                    count,
                    who=who,
                    figures=figures,
                )
        if any(terms.figures > 1 and not terms.free_colour for terms in handicap):
            yield msg("These have the colour rolled, unless the player holds too few cards.")
        for seconds, count, who in self._groups([terms.wait for terms in handicap]):
            if seconds:
                yield plural(
                    "{who} looks away for {seconds} seconds after each roll.",
                    "{who} look away for {seconds} seconds after each roll.",
                    count,
                    who=who,
                    seconds=seconds,
                )

    def _groups(self, values: Sequence[T]) -> Iterator[tuple[T, int, Message]]:
        """Each different value, with how many players have it and what to call them."""
        for value in dict.fromkeys(values):
            seats = [seat for seat, each in enumerate(values) if each == value]
            if len(seats) == len(values):
                yield value, 1, msg("Everyone")
            else:
                yield value, len(seats), self._who(seats)

    def _who(self, seats: Sequence[int]) -> Message:
        """Name these players: as slower or faster if only speed sets them apart, or by number."""
        skills, count = {player.skill for player in self.players}, len(seats)
        if len(skills) == 2 and len({player.side for player in self.players}) == 1:
            if self.players[seats[0]].skill == min(skills):
                return plural("The slower player", "The slower players", count)
            return plural("The faster player", "The faster players", count)
        numbers = listed(str(seat + 1) for seat in seats)
        return plural("Player {numbers}", "Players {numbers}", count, numbers=numbers)


@dataclass(frozen=True)
class WhatIf:
    case: Message
    win_share: Sequence[float]
    """Each player's share of wins in this case, under the rule that was advised."""
    rule: HouseRule | None
    """The rule to use instead; None if the advised rule still gives an even game."""

    def as_json(self, lang: str) -> dict[str, object]:
        instead = self.rule and self.rule.as_json(lang)
        return {"case": self.case, "win_share": self.win_share, "handicap": instead}


def what_ifs(
    deck: Deck, rule: HouseRule, assumed: Assumptions, keep_sides: bool, seed: int
) -> Iterator[WhatIf]:
    """Play the rule again, with one assumption changed at a time."""
    cases = list(_cases(rule, assumed))
    for case, players, assumptions in tracked(cases, len(cases), "checking"):
        odds, instead = Odds(deck, players, assumptions, seed), None
        shares = odds.shares(rule.handicap, _WHAT_IF_GAMES)
        if round(unevenness(shares), 2) > NEAR_ENOUGH:
            better = even_handicap(odds, rule.game, keep_sides=keep_sides, like=rule.handicap)
            instead = replace(rule, handicap=better)
        yield WhatIf(case, shares.tolist(), instead)


def _cases(
    rule: HouseRule, assumed: Assumptions
) -> Iterator[tuple[Message, Sequence[Player], Assumptions]]:
    """Yield the changed assumptions that could affect this rule, each with its description."""
    players, slowest = rule.players, min(player.skill for player in rule.players)

    def hastened(factor: float) -> list[Player]:
        return [each.hastened(factor) if each.skill == slowest else each for each in players]

    if any(player.skill != slowest for player in players):
        yield msg("the slowest is a quarter faster"), hastened(1.25), assumed
        yield msg("the slowest is a fifth slower"), hastened(0.8), assumed
    if any(terms.wait for terms in rule.handicap):
        yield msg("figures take twice as long"), players, assumed.slowed(2, 2)
        yield msg("figures take half as long"), players, assumed.slowed(0.5, 0.5)
    if len({terms.side for terms in rule.handicap}) > 1:
        yield msg("the white side takes half as long again"), players, assumed.slowed(1, 1.5)
        yield msg("the white side takes a third less time"), players, assumed.slowed(1, 2 / 3)
    if rule.kinds:
        yield msg("times vary a third more"), players, assumed.varied(4 / 3)
        yield msg("times vary a third less"), players, assumed.varied(2 / 3)

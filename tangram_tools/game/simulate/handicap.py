"""The ways to help a slower player."""

from collections.abc import Sequence
from typing import NamedTuple

from tangram_tools.game.rules import HAND_SIZES
from tangram_tools.game.simulate.players import Player

MOST_FIGURES = 5
"""The most figures that a player builds for one roll: a hand of one card has only five."""


class Terms(NamedTuple):
    """How one player plays."""

    side: str
    cards: int
    """How many cards the player is dealt."""
    free_colour: bool = False
    """Whether the player may build a figure of any colour, as if every roll were a joker."""
    wait: int = 0
    """Seconds that the player waits after each roll, to give the others a head start."""
    figures: int = 1
    """How many figures the player builds for each roll, one after the other, before shouting."""


Handicap = tuple[Terms, ...]
"""The terms of each player, in the players' order."""


def no_handicap(players: Sequence[Player], game: str) -> Handicap:
    return tuple(Terms(player.side, HAND_SIZES[game]) for player in players)


def kinds_of(handicap: Handicap, players: Sequence[Player], game: str) -> list[str]:
    """The kinds of help that a handicap uses, by their names in JSON."""
    used = {
        "sides": any(t.side != player.side for t, player in zip(handicap, players, strict=True)),
        "figures": any(terms.figures > 1 for terms in handicap),
        "hands": any(terms.cards != HAND_SIZES[game] for terms in handicap),
        "free_colour": any(terms.free_colour for terms in handicap),
        "head_start": any(terms.wait for terms in handicap),
    }
    return [kind for kind, is_used in used.items() if is_used]

"""The ways to help a slower player."""

from collections.abc import Sequence
from typing import NamedTuple

from tangram_tools.game.rules import HAND_SIZES
from tangram_tools.game.simulate.players import Player

MOST_FIGURES = 5
"""For one roll. A player who holds a single card has no more."""


class Terms(NamedTuple):
    """How one player plays."""

    side: str
    cards: int
    """In their hand at the deal."""
    free_colour: bool = False
    """Every roll is a joker for them."""
    wait: int = 0
    """Seconds after each roll before they start: the others' head start."""
    figures: int = 1
    """How many they build for each roll, one after the other, before they may shout."""


Handicap = tuple[Terms, ...]
"""By player."""


def no_handicap(players: Sequence[Player], game: str) -> Handicap:
    return tuple(Terms(player.side, HAND_SIZES[game]) for player in players)


def kinds_of(handicap: Handicap, players: Sequence[Player], game: str) -> list[str]:
    """The kinds of help that it uses, by their names in JSON."""
    used = {
        "sides": any(t.side != player.side for t, player in zip(handicap, players, strict=True)),
        "figures": any(terms.figures > 1 for terms in handicap),
        "hands": any(terms.cards != HAND_SIZES[game] for terms in handicap),
        "free_colour": any(terms.free_colour for terms in handicap),
        "head_start": any(terms.wait for terms in handicap),
    }
    return [kind for kind, is_used in used.items() if is_used]

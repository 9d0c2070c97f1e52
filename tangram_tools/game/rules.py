"""The rules of the race, as pure functions. The game is Régis Perriot's PRESTO TANGRAM.

Players are numbered from 0, youngest first.
"""

import random
from collections.abc import Sequence
from typing import NamedTuple

from tangram_tools.errors import TangramError, unknown
from tangram_tools.game.deck import Card, Cell, Colour
from tangram_tools.messages import option

HAND_SIZES = {"quick": 3, "long": 5}
PLAYERS = range(2, 7)

Roll = Colour | None
JOKER: Roll = None
DIE: tuple[Roll, ...] = (*Colour, JOKER)

Hand = tuple[Card, ...]


class Table(NamedTuple):
    hands: tuple[Hand, ...]
    roller: int = 0

    @property
    def winner(self) -> int | None:
        """The player with no cards, however the last one went."""
        return next((player for player, hand in enumerate(self.hands) if not hand), None)


class Call(NamedTuple):
    """A player says that they have finished."""

    player: int
    card: Card
    cell: Cell
    well_built: bool
    """Whether the pieces really make that figure."""


def cards_needed(players: int, game: str) -> int:
    if players not in PLAYERS:
        raise TangramError(
            f"the game is for 2 to 6 players, not {players}",
            f"Change {option('players')}: a larger group plays at several tables.",
        )
    if game not in HAND_SIZES:
        raise unknown("game", game, HAND_SIZES)
    return players * HAND_SIZES[game]


def check_enough(cards: Sequence[Card], players: int, game: str) -> None:
    if len(cards) < (needed := cards_needed(players, game)):
        raise TangramError(
            f"a {game} game of {players} players needs {needed} cards; the deck has {len(cards)}",
            f"Make one of {needed} cards or more with `tangram deck new`.",
        )


def deal(
    cards: Sequence[Card], players: int, game: str, rng: random.Random, sizes: Sequence[int] = ()
) -> Table:
    """Each player gets different cards, and the youngest rolls first. `sizes` is a house rule."""
    check_enough(cards, players, game)
    sizes = sizes or [HAND_SIZES[game]] * players
    turns = [seat for turn in range(max(sizes)) for seat in range(players) if turn < sizes[seat]]
    drawn = list(zip(turns, rng.sample(cards, len(turns)), strict=True))
    return Table(tuple(tuple(card for to, card in drawn if to == seat) for seat in range(players)))


def choices(hand: Hand, roll: Roll) -> list[tuple[Card, Cell]]:
    """The figures that a player may build."""
    return [(card, cell) for card in hand for cell in card.cells if roll in (JOKER, cell.colour)]


def is_right(call: Call, roll: Roll) -> bool:
    return call.well_built and roll in (JOKER, call.cell.colour)


def after_round(
    table: Table, roll: Roll, calls: Sequence[Call], opponent: int, taken: Card | None = None
) -> Table:
    """The table after the first calls of a round.

    Two calls at once make the round void. One right call gives its card to `opponent`; a wrong one
    takes a card from them: `taken`, or else their first. Either way, the caller rolls next.
    """
    if table.winner is not None:
        raise TangramError("the game is over", "Deal again.")
    if len(calls) > 1:
        return table
    [call] = calls
    if opponent == call.player:
        raise TangramError("a player chose themselves", "Choose an opponent.")
    if is_right(call, roll):
        giver, receiver, card = call.player, opponent, call.card
    else:
        giver, receiver, card = opponent, call.player, taken or table.hands[opponent][0]
    hands = list(table.hands)
    hands[giver] = tuple(held for held in hands[giver] if held is not card)
    if len(hands[giver]) == len(table.hands[giver]):
        raise TangramError(
            f"player {giver + 1} does not hold card {card.number}", "Check the call."
        )
    hands[receiver] += (card,)
    return Table(tuple(hands), roller=call.player)

"""The rules of the race, as pure functions. The game is Régis Perriot's PRESTO TANGRAM.

Players are numbered from 0, youngest first.
"""

import math
import random
from collections.abc import Sequence, Sized
from typing import NamedTuple

from tangram_tools.errors import TangramError, unknown
from tangram_tools.game.deck import Card, Cell, Colour
from tangram_tools.messages import msg, option

HAND_SIZES = {"quick": 3, "long": 5}
PLAYERS = range(2, 7)

Roll = Colour | None
JOKER: Roll = None
DIE: tuple[Roll, ...] = (*Colour, JOKER)

Hand = tuple[Card, ...]


class Position(NamedTuple):
    """A game between two rounds: each player's cards, and who rolls next."""

    hands: tuple[Hand, ...]
    roller: int = 0

    @property
    def winner(self) -> int | None:
        """The player who has no cards left, even if an opponent's wrong call took the last one."""
        return next((player for player, hand in enumerate(self.hands) if not hand), None)


class Claim(NamedTuple):
    """A player says that they have finished."""

    player: int
    card: Card
    cell: Cell
    well_built: bool
    """Whether the pieces really make that figure."""


def cards_needed(players: int, game: str) -> int:
    if players not in PLAYERS:
        raise TangramError(
            msg("the game is for 2 to 6 players, not {count}", count=players),
            msg(
                "Change {players}: a larger group plays at several tables.",
                players=option("players"),
            ),
        )
    if game not in HAND_SIZES:
        raise unknown(msg("game"), game, HAND_SIZES)
    return players * HAND_SIZES[game]


def check_enough(cards: Sized, players: int, game: str) -> None:
    if len(cards) < (needed := cards_needed(players, game)):
        raise TangramError(
            msg(
                "{game} of {players} players needs {needed} cards; the deck has {count}",
                game=msg("a quick game") if game == "quick" else msg("a long game"),
                players=players,
                needed=needed,
                count=len(cards),
            ),
            msg("Make a deck of {count} cards or more.", count=needed),
        )


def tables_for(players: int) -> int:
    """How many tables this many players need. Each table has its own copy of the deck."""
    return max(1, math.ceil(players / PLAYERS[-1]))


def deal(
    cards: Sequence[Card], players: int, game: str, rng: random.Random, sizes: Sequence[int] = ()
) -> Position:
    """Deal the hands at random; the youngest rolls first. `sizes` overrides each hand's size."""
    check_enough(cards, players, game)
    sizes = sizes or [HAND_SIZES[game]] * players
    turns = [seat for turn in range(max(sizes)) for seat in range(players) if turn < sizes[seat]]
    drawn = list(zip(turns, rng.sample(cards, len(turns)), strict=True))
    return Position(
        tuple(tuple(card for to, card in drawn if to == seat) for seat in range(players))
    )


def choices(hand: Hand, roll: Roll) -> list[tuple[Card, Cell]]:
    """The figures that a player may build."""
    return [(card, cell) for card in hand for cell in card.cells if roll in (JOKER, cell.colour)]


def is_right(call: Claim, roll: Roll) -> bool:
    return call.well_built and roll in (JOKER, call.cell.colour)


def after_round(
    table: Position, roll: Roll, calls: Sequence[Claim], opponent: int, taken: Card | None = None
) -> Position:
    """Return the position after a round, given the call or calls that came first.

    Two calls at once make the round void. One right call gives its card to `opponent`; a wrong one
    takes a card from them: `taken`, or else their first. Either way, the caller rolls next.
    """
    if table.winner is not None:
        raise TangramError(msg("the game is over"), msg("Deal again."))
    if len(calls) > 1:
        return table
    [call] = calls
    if opponent == call.player:
        raise TangramError(msg("a player chose themselves"), msg("Choose an opponent."))
    if is_right(call, roll):
        giver, receiver, card = call.player, opponent, call.card
    else:
        giver, receiver, card = opponent, call.player, taken or table.hands[opponent][0]
    hands = list(table.hands)
    hands[giver] = tuple(held for held in hands[giver] if held is not card)
    if len(hands[giver]) == len(table.hands[giver]):
        raise TangramError(
            msg("player {player} does not hold card {card}", player=giver + 1, card=card.number),
            msg("Check the call."),
        )
    hands[receiver] += (card,)
    return Position(tuple(hands), roller=call.player)

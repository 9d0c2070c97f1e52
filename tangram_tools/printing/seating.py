"""Who plays: the tables, how many sit at each, and how old they are."""

import math
from string import ascii_uppercase
from typing import NamedTuple

from tangram_tools.errors import TangramError, add_note
from tangram_tools.game.rules import HAND_SIZES, PLAYERS
from tangram_tools.messages import msg, option
from tangram_tools.pieces.piece_set import CLASSIC, PieceSet

MAX_TABLES = len(ascii_uppercase)
_MAX_PLAYERS = 60


class Seating(NamedTuple):
    """One table."""

    mark: str
    """The letter printed on everything that belongs to the table; empty if it is the only table."""
    players: int


def seats_for(cards: int) -> int:
    """The most players who can play at once with a deck of this many cards."""
    return max(PLAYERS[0], min(PLAYERS[-1], cards // HAND_SIZES["quick"]))


def most_players(tables: int) -> int:
    """The most players that one print job makes pieces for."""
    return max(_MAX_PLAYERS, tables * PLAYERS[-1])


def seated(players: int | None, tables: int, cards: int) -> tuple[Seating, ...]:
    """Spread the players evenly over the tables. If `players` is None, fill every table."""
    if players is None:
        players = tables * seats_for(cards)
    if tables == 1:
        return (Seating("", players),)
    if players < tables * PLAYERS[0]:
        raise TangramError(
            msg(
                "{players} players at {tables} tables would leave someone with no opponent",
                players=players,
                tables=tables,
            ),
            msg(
                "Use {option} {most} or fewer.",
                option=option("tables"),
                most=max(1, players // PLAYERS[0]),
            ),
        )
    each, more = divmod(players, tables)
    return tuple(Seating(ascii_uppercase[index], each + (index < more)) for index in range(tables))


def warn_of_crowding(tables: tuple[Seating, ...], cards: int) -> None:
    """Warn if a table has more players than its deck serves."""
    seats, players = seats_for(cards), sum(table.players for table in tables)
    if tables[0].players > seats:
        add_note(
            msg(
                "This deck serves {seats} players at a time, not {players}. "
                "With {option} {tables}, everyone can play at once.",
                seats=seats,
                players=tables[0].players,
                option=option("tables"),
                tables=math.ceil(players / seats),
            )
        )


def ages_for(piece_set: PieceSet, given: str | int | None) -> str:
    """The ages to print on the box, such as "6+": those given, or else a guess from the set.

    The guess is 8+ for more than seven pieces, and otherwise 6+. A starter set (`true_size`) gets
    5+ if it has five pieces, and 4+ if it has fewer.
    """
    if piece_set.count > CLASSIC.count:
        usual = 8
    else:
        usual = min(6, max(4, piece_set.count)) if piece_set.true_size else 6
    ages = str(given or usual).strip()
    return f"{ages}+" if ages.isdigit() else ages

"""Who plays: the tables, how many sit at each, and how old they are."""

import math
from string import ascii_uppercase
from typing import NamedTuple

from tangram_tools.errors import TangramError
from tangram_tools.game.rules import HAND_SIZES, PLAYERS
from tangram_tools.messages import option, quoted
from tangram_tools.pieces.classic import CLASSIC
from tangram_tools.pieces.piece_set import PieceSet

MAX_PLAYERS = 60
"""Or as many as the tables seat, if that is more."""
MARKS = ascii_uppercase


class Seating(NamedTuple):
    """One table."""

    mark: str
    """The letter on all that belongs to it. A table on its own needs none."""
    players: int


def seats_for(cards: int) -> int:
    """The most players that a deck of so many cards serves."""
    return max(PLAYERS[0], min(PLAYERS[-1], cards // HAND_SIZES["quick"]))


def seated(players: int | None, tables: int, cards: int) -> tuple[Seating, ...]:
    """The players, spread evenly. If their number is not given, every table is full."""
    check_count(tables, len(MARKS), "tables", option("tables"))
    if players is None:
        players = tables * seats_for(cards)
    check_count(players, max(MAX_PLAYERS, tables * PLAYERS[-1]), "players", option("players"))
    if tables == 1:
        return (Seating("", players),)
    if players < tables * PLAYERS[0]:
        raise TangramError(
            f"{players} players at {tables} tables would leave someone with no opponent",
            f"Use {option('tables')} {max(1, players // PLAYERS[0])} or fewer.",
        )
    each, more = divmod(players, tables)
    return tuple(Seating(MARKS[index], each + (index < more)) for index in range(tables))


def crowding(tables: tuple[Seating, ...], cards: int) -> list[str]:
    """A warning, if a table has more players than its deck serves."""
    seats, players = seats_for(cards), sum(table.players for table in tables)
    if tables[0].players <= seats:
        return []
    return [
        f"This deck serves {seats} players at a time, not {tables[0].players}. "
        f"With {option('tables')} {math.ceil(players / seats)}, everyone can play at once."
    ]


def ages_for(piece_set: PieceSet, given: str | int | None) -> str:
    """The usual ones are a guess. Only a starter set is easy for having few pieces."""
    if piece_set.count > CLASSIC.count:
        usual = 8
    else:
        usual = min(6, max(4, piece_set.count)) if piece_set.true_size else 6
    ages = str(given or usual).strip()
    return f"{ages}+" if ages.isdigit() else ages


def check_count(count: object, most: int, what: str, place: str) -> None:
    if not isinstance(count, int) or not 1 <= count <= most:
        raise TangramError(f"there cannot be {quoted(count)} {what}", f"Give 1 to {most}.", place)

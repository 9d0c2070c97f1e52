"""A deck's places, each a card's number and a colour: finding them, and changing what they hold."""

from collections.abc import Mapping
from dataclasses import replace

from tangram_tools.errors import Code, TangramError, unknown
from tangram_tools.game.deck import Card, Cell, Colour, Deck

Place = tuple[int, str]


def colour_called(word: str) -> Colour:
    if word.lower() not in list(Colour):
        raise unknown("colour", word, Colour)
    return Colour(word.lower())


def find_card(deck: Deck, number: int) -> Card:
    for card in deck.cards:
        if card.number == number:
            return card
    raise TangramError(
        f"there is no card {number}", "`tangram deck show` lists the cards.", code=Code.UNKNOWN_NAME
    )


def find_cell(deck: Deck, card: int, colour: str) -> Cell:
    wanted = colour_called(colour)
    for cell in find_card(deck, card).cells:
        if cell.colour == wanted:
            return cell
    raise TangramError(
        f"card {card} has no {wanted} figure", "Fill its empty places with `tangram deck complete`."
    )


def with_cells(deck: Deck, new: Mapping[Place, Cell]) -> Deck:
    """The deck with these cells in these places, whose colours they take."""
    for (number, colour), cell in new.items():
        holder, old = find_card(deck, number), find_cell(deck, number, colour)
        cells = (replace(cell, colour=old.colour) if c is old else c for c in holder.cells)
        card = replace(holder, cells=tuple(cells))
        deck = replace(deck, cards=tuple(card if c is holder else c for c in deck.cards))
    return deck

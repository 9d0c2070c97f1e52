"""The rules that a deck must keep. People edit deck files, so nothing in one is trusted."""

from collections import Counter
from collections.abc import Iterator

from tangram_tools.errors import TangramError, quoted
from tangram_tools.game.deck import Card, Cell, Colour, Deck
from tangram_tools.geometry.checker import EXACT_MISFIT, is_the_set
from tangram_tools.geometry.contacts import overlapping_pair
from tangram_tools.geometry.outline import WELD

_SWAP = "Undo the edit, or replace the figure with `tangram deck swap`."


def refuse_unplayable(deck: Deck) -> None:
    """Raise the first fault that would spoil a printed card."""
    for fault in _unplayable(deck):
        raise fault


def faults(deck: Deck) -> list[TangramError]:
    return list(_unplayable(deck))


def _unplayable(deck: Deck) -> Iterator[TangramError]:
    if not deck.cards:
        yield TangramError("the deck has no cards", "Make one with `tangram deck new`.")
    for number, count in Counter(card.number for card in deck.cards).items():
        if count > 1 or number < 1:
            cause = f"{count} cards have this number" if count > 1 else "its number is below 1"
            yield TangramError(cause, "Give each card its own number, from 1.", f"card {number}")
    for card in deck.cards:
        yield from _colour_faults(card)
        for cell in card.cells:
            if cause := _why_impossible(cell):
                yield TangramError(cause, _SWAP, _place(card, cell))


def _colour_faults(card: Card) -> Iterator[TangramError]:
    for colour in Colour:
        names = [quoted(cell.figure.name) for cell in card.cells if cell.colour == colour]
        if len(names) != 1:
            yield TangramError(
                f"{' and '.join(names)} are both {colour}" if names else f"no figure is {colour}",
                "Give the card one figure of each colour.",
                f"card {card.number}",
            )


def _why_impossible(cell: Cell) -> str:
    if not is_the_set([piece.points for piece in cell.pieces]):
        return "its solution is not made of the seven pieces"
    if pair := overlapping_pair(cell.pieces, WELD):
        return f"two pieces overlap ({pair[0].kind} and {pair[1].kind})"
    if cell.figure.outline.misfit(cell.pieces) > EXACT_MISFIT:
        return "its solution does not fill its outline"
    return ""


def _place(card: Card, cell: Cell) -> str:
    return f"card {card.number}, figure {quoted(cell.figure.name)}"

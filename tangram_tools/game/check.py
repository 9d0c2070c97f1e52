"""The rules that a deck must keep. People edit deck files, so nothing in one is trusted."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator

from tangram_tools.errors import TangramError
from tangram_tools.figures.figure import Figure
from tangram_tools.game.deck import Card, Cell, Colour, Colouring, Deck
from tangram_tools.geometry.contacts import overlapping_pair
from tangram_tools.geometry.likeness import THE_SAME, LikenessIndex, views
from tangram_tools.geometry.outline import WELD
from tangram_tools.messages import quoted
from tangram_tools.pieces.checker import is_the_set

_SWAP = "Undo the edit, or replace the figure with `tangram deck swap`."


def refuse_unplayable(deck: Deck) -> None:
    """Raise the first fault that would spoil a printed card."""
    for fault in _unplayable(deck):
        raise fault.within(deck.source)


def check_deck(deck: Deck) -> list[TangramError]:
    """Every broken rule, each naming its card and figure. A sound deck has none."""
    figures = ((card.number, cell.figure) for card, cell in deck.cells())
    return [*_unplayable(deck), *repeats(figures), *overlapping_bands(deck)]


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
            if cell.figure.piece_set != deck.piece_set:
                cause = f"it is for another piece set, {quoted(cell.figure.piece_set.name)}"
                yield TangramError(cause, _SWAP, _place(card, cell))
            elif cause := why_impossible(cell):
                yield TangramError(cause, _SWAP, _place(card, cell))
            if not (0 <= cell.score <= 100 and 1 <= cell.level <= 5):
                cause = f"its score is {cell.score:g} and its level is {cell.level}"
                yield TangramError(cause, "Use 0 to 100, and 1 to 5.", _place(card, cell))


def _colour_faults(card: Card) -> Iterator[TangramError]:
    for colour in Colour:
        names = [quoted(cell.figure.name) for cell in card.cells if cell.colour == colour]
        if len(names) != 1:
            yield TangramError(
                f"{' and '.join(names)} are both {colour}" if names else f"no figure is {colour}",
                "Give the card one figure of each colour.",
                f"card {card.number}",
            )


def repeats(figures: Iterable[tuple[int, Figure]]) -> Iterator[TangramError]:
    """Each figure comes with its card's number."""
    known: LikenessIndex[str] = LikenessIndex()
    for number, figure in figures:
        seen, place = views(figure.outline), f"card {number}, figure {quoted(figure.name)}"
        if twins := known.like(seen, THE_SAME):
            yield TangramError(f"it repeats {twins[0]}", _SWAP, place)
        known.add(seen, place)


def overlapping_bands(deck: Deck) -> Iterator[TangramError]:
    """Of two figures on the wrong sides of each other, blame the one further from its band."""
    if deck.colouring != Colouring.BANDED:
        return
    bands = [[(k, cell) for k, cell in deck.cells() if cell.colour == colour] for colour in Colour]
    bands = [sorted(band, key=lambda entry: entry[1].score) for band in bands if band]
    for easier, harder in itertools.pairwise(bands):
        while easier and harder and easier[-1][1].score > harder[0][1].score:
            over = easier[-1][1].score - easier[len(easier) // 2][1].score
            under = harder[len(harder) // 2][1].score - harder[0][1].score
            other = (harder if over >= under else easier)[0][1].colour
            card, cell = easier.pop() if over >= under else harder.pop(0)
            yield TangramError(
                f"it is {cell.colour}, but its score of {cell.score:g} reaches into {other}'s band",
                'Swap it, rebalance the deck, or set colours = "mixed" at the top of the file.',
                _place(card, cell),
            )


def why_impossible(cell: Cell) -> str:
    if fault := cell.figure.piece_set.why_not_whole(cell.pieces):
        return fault
    if not is_the_set([piece.points for piece in cell.pieces], cell.figure.piece_set):
        return "a piece of its solution is out of shape"
    if pair := overlapping_pair(cell.pieces, WELD):
        return f"two pieces overlap ({pair[0].kind} and {pair[1].kind})"
    if cell.figure.outline.misfit(cell.pieces) > WELD:
        return "its solution does not fill its outline"
    return ""


def _place(card: Card, cell: Cell) -> str:
    return f"card {card.number}, figure {quoted(cell.figure.name)}"

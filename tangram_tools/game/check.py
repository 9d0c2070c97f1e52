"""The rules that a deck must keep. People edit deck files, so nothing in one is trusted."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator

from tangram_tools.errors import TangramError
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.rating.score import level_of
from tangram_tools.game.deck import Card, Cell, Colour, Colouring, Deck, missing_colour, on_card
from tangram_tools.game.letters import words_of
from tangram_tools.geometry.contacts import overlapping_pair
from tangram_tools.geometry.cracks import has_hairline
from tangram_tools.geometry.likeness import THE_SAME, LikenessIndex, views
from tangram_tools.geometry.outline import WELD
from tangram_tools.messages import Message, listed, msg, quoted
from tangram_tools.pieces.checker import is_the_set

_SWAP = msg("Undo the edit, or swap the figure for another.")


def check_deck(deck: Deck) -> list[TangramError]:
    """Return an error for each broken rule, naming its card and figure."""
    return [*_unplayable(deck), *playable_faults(deck), *repeats(_pictures(deck))]


def refuse_unplayable(deck: Deck) -> None:
    """Raise the first fault that would spoil a printed card."""
    for fault in _unplayable(deck):
        raise fault.within(deck.source)


def playable_faults(deck: Deck) -> list[TangramError]:
    """Return the faults that leave a deck playable: wrong levels, colours or spelling.

    Repeated figures are not looked for, which keeps this quick.
    """
    return [*_wrong_levels(deck), *wrong_colours(deck), *_wrong_spelling(deck)]


def _unplayable(deck: Deck) -> Iterator[TangramError]:
    if not deck.cards:
        yield TangramError(msg("the deck has no cards"), msg("Compose a new one."))
    renumber = msg("Give each card its own number, from 1.")
    for number, count in Counter(card.number for card in deck.cards).items():
        if count > 1:
            cause = msg("{count} cards have this number", count=count)
            yield TangramError(cause, renumber, on_card(number))
        elif number < 1:
            yield TangramError(msg("its number is below 1"), renumber, on_card(number))
    for card in deck.cards:
        yield from _colour_faults(card)
        for cell in card.cells:
            if fault := _why_unplayable(cell, deck):
                yield TangramError(fault, _SWAP, on_card(card.number, cell.figure))


def _colour_faults(card: Card) -> Iterator[TangramError]:
    if not card.cells:
        cure = missing_colour(card.number, Colour.GREEN).cure
        yield TangramError(msg("it has no figures"), cure, on_card(card.number))
        return
    for colour in Colour:
        figures = [cell.figure for cell in card.cells if cell.colour == colour]
        if not figures:
            yield missing_colour(card.number, colour)
        elif len(figures) > 1:
            yield shared_colour(figures, colour).within(on_card(card.number))


def shared_colour(figures: Iterable[Figure], colour: Colour) -> TangramError:
    names = listed(figure.quoted_name for figure in figures)
    return TangramError(
        msg("{names} are both {colour}", names=names, colour=colour.label),
        msg("Give the card one figure of each colour."),
    )


def _why_unplayable(cell: Cell, deck: Deck) -> Message | None:
    if cell.figure.piece_set != deck.piece_set:
        return msg("it is for another piece set, {name}", name=quoted(cell.figure.piece_set.name))
    if not 0 <= cell.score <= 100:
        return msg("its score is {score}, not from 0 to 100", score=cell.score)
    if not 1 <= cell.level <= 5:
        return msg("its level is {level}, not from 1 to 5", level=cell.level)
    if fault := why_not_solved(cell.figure):
        return fault
    return unfit.cause if (unfit := unfit_for_a_card(cell.figure)) else None


def why_not_solved(figure: Figure) -> Message | None:
    """What is wrong with the solution that a deck file gives for a figure, if anything."""
    pieces = figure.solution or ()
    if fault := figure.piece_set.why_not_whole(pieces):
        return fault
    if not is_the_set([piece.points for piece in pieces], figure.piece_set):
        return msg("a piece of its solution is out of shape")
    if pair := overlapping_pair(pieces, WELD):
        first, second = (piece.kind for piece in pair)
        return msg("two pieces overlap ({first} and {second})", first=first, second=second)
    if figure.outline.misfit(pieces) > WELD:
        return msg("its solution does not fill its outline")
    return None


def unfit_for_a_card(figure: Figure) -> TangramError | None:
    """Why an exact figure would make a poor puzzle in print, if it would."""
    if figure.is_scattered:
        cause, cure = msg("most of its pieces lie apart"), msg("Move them together.")
    elif has_hairline(figure.outline):
        cause = msg("it has a gap so thin that it would print as a line")
        cure = msg("Close the gap, or widen it.")
    else:
        return None
    return TangramError(cause, cure, figure.place)


def _wrong_levels(deck: Deck) -> Iterator[TangramError]:
    for card, cell in deck.cells():
        if cell.level != (due := level_of(cell.score)):
            yield TangramError(
                msg(
                    "its level is {level}, but its score of {score} is level {due}",
                    level=cell.level,
                    score=cell.score,
                    due=due,
                ),
                msg("Correct the wrong one, or delete both lines to have the figure rated again."),
                on_card(card.number, cell.figure),
            )


def _pictures(deck: Deck) -> list[tuple[int, Figure]]:
    """The deck's figures with their card numbers, except its text's letters, which may repeat."""
    return [(card.number, cell.figure) for card, cell in deck.cells() if not cell.letter]


def repeats(figures: Iterable[tuple[int, Figure]]) -> Iterator[TangramError]:
    """Yield an error for each figure that repeats an earlier one, given (card number, figure)."""
    known: LikenessIndex[Message] = LikenessIndex()
    for number, figure in figures:
        seen, place = views(figure.outline), on_card(number, figure)
        if twins := known.like(seen, THE_SAME):
            cause = msg("it repeats {other}", other=twins[0])
            yield TangramError(cause, msg("Replace one of the two."), place)
        known.add(seen, place)


def wrong_colours(deck: Deck) -> Iterator[TangramError]:
    """Yield an error for each unpinned figure of a banded deck that is outside its colour's band.

    Where two colours overlap in score, the figure further from its own colour's median is blamed.
    """
    if deck.colouring != Colouring.BANDED:
        return
    free = sorted((pair for pair in deck.cells() if not pair[1].pinned), key=lambda p: p[1].score)
    bands = [[(card, cell) for card, cell in free if cell.colour == colour] for colour in Colour]
    for easier, harder in itertools.pairwise(filter(None, bands)):
        while easier and harder and easier[-1][1].score > harder[0][1].score:
            over = easier[-1][1].score - easier[len(easier) // 2][1].score
            under = harder[len(harder) // 2][1].score - harder[0][1].score
            if over >= under:
                card, cell = easier.pop()
                cause = msg("it is too hard for {colour}", colour=cell.colour.label)
            else:
                card, cell = harder.pop(0)
                cause = msg("it is too easy for {colour}", colour=cell.colour.label)
            cure = msg("Rebalance the deck, or pin the figure to keep it there.")
            yield TangramError(cause, cure, on_card(card.number, cell.figure))


def _wrong_spelling(deck: Deck) -> Iterator[TangramError]:
    spelt = "".join(cell.letter for card in deck.cards for cell in card.letters)
    if deck.spell and spelt != "".join(words_of(deck.spell)):
        yield TangramError(
            msg(
                "its letters read {spelt}, not {text}", spelt=quoted(spelt), text=quoted(deck.spell)
            ),
            msg("Put the letters back, or change the line “spell” in the deck’s file."),
        )

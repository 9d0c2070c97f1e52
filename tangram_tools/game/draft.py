"""A deck as a person writes it: some figures, on some cards."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tangram_tools.figures.figure import Figure
from tangram_tools.game.deck import Card, Cell, Colour, Deck
from tangram_tools.pieces.classic import CLASSIC
from tangram_tools.pieces.piece_set import PieceSet


class Choice(NamedTuple):
    """A figure for a card, which has yet to be made exact and rated."""

    figure: Figure
    colour: Colour | None = None
    pinned: bool = True


@dataclass(frozen=True)
class Draft:
    head: Deck
    """The title and the other settings, without cards."""
    cards: Sequence[tuple[int, Sequence[Cell | Choice]]]
    """Each one's number, and its figures."""
    given_set: PieceSet | None = None
    colouring_is_given: bool = True

    @classmethod
    def of(cls, deck: Deck) -> "Draft":
        cards = [(card.number, card.cells) for card in deck.cards]
        return cls(replace(deck, cards=()), cards, deck.piece_set)

    @property
    def entries(self) -> list[Cell | Choice]:
        return [entry for _, entries in self.cards for entry in entries]

    @property
    def empty_places(self) -> int:
        return sum(max(0, len(Colour) - len(entries)) for _, entries in self.cards)

    @property
    def piece_set(self) -> PieceSet:
        """The one that it gives, or else that of its first figure."""
        return self.given_set or next((e.figure.piece_set for e in self.entries), CLASSIC)

    def as_saved(self) -> Deck | None:
        """The deck, unless some is written by hand. A saved card that lost a figure is a fault."""
        cards = []
        for number, entries in self.cards:
            cells = tuple(entry for entry in entries if isinstance(entry, Cell))
            if not cells or len(cells) < len(entries):
                return None
            cards.append(Card(number, cells))
        return replace(self.head, cards=tuple(cards))

"""A deck as its file gives it, before its figures are solved and its empty places filled."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tangram_tools.figures.figure import Figure
from tangram_tools.game.deck import Card, Cell, Colour, Deck
from tangram_tools.pieces.piece_set import CLASSIC, PieceSet


@dataclass(frozen=True)
class UnratedCell:
    """A figure that the file gives by name, path or outline. Its colour may be left to us."""

    figure: Figure
    colour: Colour | None = None
    pinned: bool = True
    letter: str = ""


class DraftCard(NamedTuple):
    number: int
    cells: Sequence[Cell | UnratedCell] = ()
    is_by_hand: bool = True
    """Its empty places are to be filled. Those of a saved card are damage, and stay empty."""

    @property
    def places_to_fill(self) -> int:
        return max(0, len(Colour) - len(self.cells)) if self.is_by_hand else 0


@dataclass(frozen=True)
class Draft:
    head: Deck
    """The title and the other settings, without cards."""
    cards: Sequence[DraftCard]
    """Those that the file has, in its order, and then any that it asks for without writing them."""
    given_set: PieceSet | None = None
    colouring_is_given: bool = True
    size_is_given: bool = True

    @classmethod
    def to_refill(cls, deck: Deck) -> "Draft":
        """A saved deck, whose lost places are to be filled."""
        cards = [DraftCard(card.number, card.cells) for card in deck.cards]
        return cls(replace(deck, cards=()), cards, deck.piece_set)

    @property
    def cells(self) -> list[Cell | UnratedCell]:
        return [cell for card in self.cards for cell in card.cells]

    @property
    def piece_set(self) -> PieceSet:
        """The one that it gives, or else that of its first figure."""
        return self.given_set or next((cell.figure.piece_set for cell in self.cells), CLASSIC)

    @property
    def lacks_letters(self) -> bool:
        """Whether it has a text to spell, and no card has begun to spell it."""
        return bool(self.head.spell) and not any(cell.letter for cell in self.cells)

    @property
    def is_saved(self) -> bool:
        """Whether nothing in it is left for us to work out."""
        is_rated = all(isinstance(cell, Cell) for cell in self.cells)
        return is_rated and not self.lacks_letters and not any(c.places_to_fill for c in self.cards)

    def as_saved(self) -> Deck | None:
        """The deck as the file has it, faults and all, unless some of it is written by hand."""
        cards = [
            Card(card.number, tuple(cell for cell in card.cells if isinstance(cell, Cell)))
            for card in sorted(self.cards, key=lambda card: card.number)
        ]
        return replace(self.head, cards=tuple(cards)) if self.is_saved else None

    def with_cards_up_to(self, size: int) -> "Draft":
        """With empty cards added, which take the lowest free numbers."""
        free = sorted(set(range(1, size + 1)) - {card.number for card in self.cards})
        added = free[: max(0, size - len(self.cards))]
        return replace(self, cards=[*self.cards, *map(DraftCard, added)])

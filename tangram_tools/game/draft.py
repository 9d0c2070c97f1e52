"""A deck as its file gives it, before its figures are solved and its empty places filled."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tangram_tools.figures.figure import Figure
from tangram_tools.game.deck import Card, Cell, Colour, Deck
from tangram_tools.pieces.piece_set import CLASSIC, PieceSet


@dataclass(frozen=True)
class UnratedCell:
    """A figure that the file gives by name, path or outline, with no score and maybe no colour."""

    figure: Figure
    colour: Colour | None = None
    pinned: bool = True
    letter: str = ""


class DraftCard(NamedTuple):
    number: int
    cells: Sequence[Cell | UnratedCell] = ()
    is_by_hand: bool = True
    """Whether a person wrote the card, so its empty places are to be filled.

    On a saved card, empty places are damage, and stay empty.
    """

    @property
    def places_to_fill(self) -> int:
        return max(0, len(Colour) - len(self.cells)) if self.is_by_hand else 0


@dataclass(frozen=True)
class Draft:
    head: Deck
    """The title and the other settings, without cards."""
    cards: Sequence[DraftCard]
    """The file's cards in its order, then any empty ones needed to reach the size it asks for."""
    given_set: PieceSet | None = None
    colouring_is_given: bool = True
    size_is_given: bool = True

    @classmethod
    def to_refill(cls, deck: Deck) -> "Draft":
        """Make a draft from a saved deck, so that its empty places can be filled."""
        cards = [DraftCard(card.number, card.cells) for card in deck.cards]
        return cls(replace(deck, cards=()), cards, deck.piece_set)

    @property
    def cells(self) -> list[Cell | UnratedCell]:
        return [cell for card in self.cards for cell in card.cells]

    @property
    def piece_set(self) -> PieceSet:
        """The piece set that the file names, or else that of its first figure, or else classic."""
        return self.given_set or next((cell.figure.piece_set for cell in self.cells), CLASSIC)

    @property
    def lacks_letters(self) -> bool:
        """Whether the draft has a text to spell, but no letters on any card."""
        return bool(self.head.spell) and not any(cell.letter for cell in self.cells)

    @property
    def is_saved(self) -> bool:
        """Whether the draft is complete: nothing is left to rate, spell or fill."""
        is_rated = all(isinstance(cell, Cell) for cell in self.cells)
        return is_rated and not self.lacks_letters and not any(c.places_to_fill for c in self.cards)

    def as_saved(self) -> Deck | None:
        """The deck just as the file has it, faults included; None if it needs completing."""
        cards = [
            Card(card.number, tuple(cell for cell in card.cells if isinstance(cell, Cell)))
            for card in sorted(self.cards, key=lambda card: card.number)
        ]
        return replace(self.head, cards=tuple(cards)) if self.is_saved else None

    def with_cards_up_to(self, size: int) -> "Draft":
        """Pad the draft to `size` with empty cards, which take the lowest free numbers."""
        free = sorted(set(range(1, size + 1)) - {card.number for card in self.cards})
        added = free[: max(0, size - len(self.cards))]
        return replace(self, cards=[*self.cards, *map(DraftCard, added)])

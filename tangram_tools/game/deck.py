"""Cards and decks."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum

from tangram_tools.errors import Code, TangramError
from tangram_tools.figures.figure import Figure
from tangram_tools.geometry.placement import Arrangement
from tangram_tools.pieces.classic import CLASSIC
from tangram_tools.pieces.piece_set import PieceSet

MAX_CARDS = 1000


class Colour(StrEnum):
    """The backgrounds, easiest first in a banded deck. The die's sixth face is the joker."""

    GREEN = "green"
    BLUE = "blue"
    ORANGE = "orange"
    RED = "red"
    PURPLE = "purple"

    @property
    def rank(self) -> int:
        """0 for the easiest."""
        return list(Colour).index(self)


class Colouring(StrEnum):
    BANDED = "banded"
    """Each colour is one band of difficulty."""
    MIXED = "mixed"
    """Colour says nothing about difficulty."""


@dataclass(frozen=True)
class Cell:
    """One figure on a card."""

    colour: Colour
    figure: Figure
    score: float
    level: int
    pinned: bool = field(default=False, kw_only=True)
    """A person chose this place for it, so rebalancing leaves it there."""

    @property
    def pieces(self) -> Arrangement:
        """The solution that the white side shows."""
        return self.figure.solution or ()


@dataclass(frozen=True)
class Card:
    number: int
    cells: tuple[Cell, ...]

    @property
    def total(self) -> float:
        """The sum of its figures' scores."""
        return sum(cell.score for cell in self.cells)


@dataclass(frozen=True)
class Deck:
    cards: tuple[Card, ...]
    title: str = "Tangram"
    colouring: Colouring = Colouring.BANDED
    seed: int = 0
    shout: str = field(default="PRESTO TANGRAM!", kw_only=True)
    """What the first player to finish calls out."""
    source: str = field(default="", compare=False, kw_only=True)
    """The file that it was read from, for messages."""

    @property
    def piece_set(self) -> PieceSet:
        """That of its figures."""
        return next((cell.figure.piece_set for _, cell in self.cells()), CLASSIC)

    def cells(self) -> Iterator[tuple[Card, Cell]]:
        return ((card, cell) for card in self.cards for cell in card.cells)


def by_colour(card: Card) -> list[Cell]:
    """Its cells, the easiest colour first."""
    return sorted(card.cells, key=lambda cell: cell.colour.rank)


def check_size(cards: int) -> None:
    if not 1 <= cards <= MAX_CARDS:
        code = Code.OVER_LIMIT if cards > 0 else Code.BAD_INPUT
        raise TangramError(
            f"{cards} cards were asked for", f"Ask for 1 to {MAX_CARDS:,}.", code=code
        )

"""Cards and decks, and the places on them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from tangram_tools.errors import Code, TangramError, unknown
from tangram_tools.figures.figure import Figure
from tangram_tools.game.edition import Edition
from tangram_tools.geometry.placement import Arrangement
from tangram_tools.messages import Message, command, joined, msg, plural
from tangram_tools.notebook import DrawsItself
from tangram_tools.pieces.piece_set import CLASSIC, PieceSet

MAX_CARDS = 1000

Place = tuple[int, str]
"""A card's number and a colour."""


class Colour(StrEnum):
    """The background colours, easiest first in a banded deck. The die has these and a joker."""

    GREEN = "green"
    BLUE = "blue"
    ORANGE = "orange"
    RED = "red"
    PURPLE = "purple"

    @classmethod
    def called(cls, word: str) -> "Colour":
        if word.lower() not in list(cls):
            raise unknown(msg("colour"), word, cls)
        return cls(word.lower())

    @property
    def rank(self) -> int:
        """The colour's position in the order of difficulty, from 0 for the easiest."""
        return list(Colour).index(self)

    @property
    def label(self) -> Message:
        """The colour's name, as a translatable message."""
        return (msg("green"), msg("blue"), msg("orange"), msg("red"), msg("purple"))[self.rank]


class Colouring(StrEnum):
    BANDED = "banded"
    """Each colour is one band of difficulty."""
    MIXED = "mixed"
    """Colour says nothing about difficulty."""

    @classmethod
    def called(cls, word: str) -> "Colouring":
        if word.lower() not in list(cls):
            raise unknown(msg("colouring"), word, cls)
        return cls(word.lower())


@dataclass(frozen=True)
class Cell:
    """One figure on a card."""

    colour: Colour
    figure: Figure
    score: float
    level: int
    pinned: bool = field(default=False, kw_only=True)
    """Whether a person chose this place. If so, rebalancing leaves it, and any score is allowed."""
    letter: str = field(default="", kw_only=True)
    """The character that the figure stands for, if it is part of the text that the deck spells."""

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

    @property
    def letters(self) -> list[Cell]:
        """The cells that spell this card's part of the deck's text, in reading order."""
        return [cell for cell in by_colour(self) if cell.letter]


@dataclass(frozen=True)
class Deck(DrawsItself):
    cards: tuple[Card, ...]
    title: str = "Tangram"
    colouring: Colouring = Colouring.BANDED
    seed: int = 0
    shout: str = field(default="PRESTO TANGRAM!", kw_only=True)
    """What the first player to finish calls out."""
    spell: str = field(default="", kw_only=True)
    """The text that the deck's tangram letters spell, as the user typed it."""
    mark: str = field(default="", kw_only=True)
    """A sign on every card, such as "+1", that tells an expansion's cards from the base deck's."""
    avoid: tuple[str, ...] = field(default=(), kw_only=True)
    """Names of library figures that no edit may add unasked, such as those of a base deck."""
    edition: Edition = field(default_factory=dict, hash=False, kw_only=True)
    """The deck's own wording for the box, the rules and a book."""
    source: str = field(default="", compare=False, kw_only=True)
    """The file that the deck was read from, for messages."""

    def __repr__(self) -> str:
        size = plural("{count} card", "{count} cards", len(self.cards))
        return f"<Deck {self.title!r}: {size} for the {self.piece_set.name} set>"

    @property
    def piece_set(self) -> PieceSet:
        """The piece set of the deck's figures; the classic set if it has none."""
        return next((cell.figure.piece_set for _, cell in self.cells()), CLASSIC)

    def cells(self) -> Iterator[tuple[Card, Cell]]:
        return ((card, cell) for card in self.cards for cell in card.cells)

    def card(self, number: int) -> Card:
        for card in self.cards:
            if card.number == number:
                return card
        raise TangramError(
            msg("there is no card {number}", number=number),
            msg("Use the number of one of the deck’s cards."),
            code=Code.UNKNOWN_NAME,
        )

    def cell(self, number: int, colour: str) -> Cell:
        wanted = Colour.called(colour)
        for cell in self.card(number).cells:
            if cell.colour == wanted:
                return cell
        raise missing_colour(number, wanted)

    def with_cells(self, new: Mapping[Place, Cell]) -> "Deck":
        """Return a copy with the given places replaced. Each new cell takes its place's colour."""
        deck = self
        for (number, colour), cell in new.items():
            card, old = deck.card(number), deck.cell(number, colour)
            cells = (replace(cell, colour=old.colour) if c is old else c for c in card.cells)
            changed = replace(card, cells=tuple(cells))
            deck = replace(deck, cards=tuple(changed if c is card else c for c in deck.cards))
        return deck


def by_colour(card: Card) -> list[Cell]:
    """The card's cells, the easiest colour first."""
    return sorted(card.cells, key=lambda cell: cell.colour.rank)


def on_card(number: int, figure: Figure | None = None) -> Message:
    """Name a card, or a figure on it, for use in a message."""
    name = msg("figure {name}", name=figure.quoted_name) if figure else ""
    return joined(", ", [msg("card {number}", number=number), name])


def missing_colour(number: int, colour: Colour) -> TangramError:
    return TangramError(
        msg("no figure is {colour}", colour=colour.label),
        msg("Fill the card’s empty places with {complete}.", complete=command("deck complete")),
        on_card(number),
    )


def check_size(cards: int) -> None:
    if not 1 <= cards <= MAX_CARDS:
        raise TangramError(
            msg("{count} cards were asked for", count=cards),
            msg("Ask for 1 to {limit:,}.", limit=MAX_CARDS),
            code=Code.OVER_LIMIT if cards > 0 else Code.BAD_INPUT,
        )

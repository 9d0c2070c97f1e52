"""What a caller may ask of a print job or a book."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from tangram_tools.messages import Message, msg


class Part(StrEnum):
    """The parts of a whole game."""

    CARDS = "cards"
    RULES = "rules"
    SOLUTIONS = "solutions"
    BOX = "box"
    DIE = "die"
    PIECES = "pieces"

    @property
    def heading(self) -> Message:
        return {
            Part.CARDS: msg("Cards"),
            Part.RULES: msg("How to play"),
            Part.SOLUTIONS: msg("Solutions"),
            Part.BOX: msg("The box"),
            Part.DIE: msg("The die"),
            Part.PIECES: msg("The pieces"),
        }[self]


@dataclass(frozen=True, kw_only=True)
class PrintOptions:
    """The options of `tangram print`, under the same names: see docs/printing.md.

    A length is a number of millimetres, or text with a unit, such as "1/8in".
    """

    paper: str = "a4"
    """a4, letter, a3, a5, legal, or a size such as "200x250mm"."""
    card: str | None = None
    """poker, bridge, tarot, square, large, or a size. By default, the style's."""
    margin: float | str = 5
    """The edge of the paper that the printer cannot reach."""
    gap: float | str = 0
    bleed: float | str | None = None
    """By default, 2 mm on sheets and 1/8 inch for a print shop."""

    duplex: str = "long"
    """long, short, manual or fold."""
    reverse_backs: bool = False
    side: str = "both"
    """white, black or both."""
    back_offset: tuple[float, float] | str = (0, 0)
    """How far to move the backs, to the right and down. The saved configuration is not read."""

    style: str | Path = "bright"
    """A preset's name, or a style file."""
    ink: str = "full"
    """full or saver."""
    lang: str = "en"
    """en, fr, es or de."""
    cards: Sequence[int] | str | None = None
    """The numbers of the cards to print, as in [7, 12] or "7,12-14". By default, all."""

    kit: bool = False
    parts: Sequence[str] | str | None = None
    """What the kit or the shop's files hold, as in "cards,rules,die". By default, every part."""
    players: int | None = None
    """In all: each gets a set of pieces. By default, as many as the deck serves."""
    tables: int = 1
    """Each gets its own cards, rules, die and box, marked with its letter."""
    piece_size: float | str = 80
    """The side of the square that the pieces would fill, in the kit and on worksheets."""
    thickness: float | str = 0.35
    """Of one sheet of the card stock, for the depth of the box."""
    ages: str | int | None = None
    """For the box, as in "5+". By default it follows the piece set."""
    house_rule: str = ""
    """Words to print with the rules."""
    even: Sequence[float] | str | None = None
    """The players' skills, as in "0.25,1". The rules get the house rule that evens them out."""

    worksheet: bool = False
    hints: int | Sequence[int] | str | None = None
    """Pieces to draw in, or "all". With a list, each figure has a page for each number."""
    booklet: bool = False
    count: int | None = None
    """Of the figures in a booklet. By default, 6 of a deck, or all that were named."""

    shop: bool = False
    cmyk: bool = False
    """Write the shop's PDF files as PDF/X-1a. It implies `shop`."""
    tabletop: bool = False
    web: bool = False
    """Also write play.html: the deck to play on a screen, with no network."""
    preview: bool = False
    force: bool = False
    """Replace files of the same names that the tool did not write, or that were edited since."""

    @property
    def wants_shop(self) -> bool:
        return self.shop or self.cmyk

    @property
    def wants_kit(self) -> bool:
        """Choosing parts asks for the kit, unless they are for a shop."""
        return self.kit or (self.parts is not None and not self.wants_shop)

    @property
    def wants_worksheets(self) -> bool:
        """Hints ask for worksheets, unless they are for a booklet."""
        return self.worksheet or (self.hints is not None and not self.booklet)


@dataclass(frozen=True, kw_only=True)
class BookOptions:
    """The options of `tangram book`, under the same names: see docs/books.md."""

    paper: str = "a4"
    """A paper's name, or a width and a height, such as "6x9in"."""
    binding: float | str = 8
    """What is added to the margin at the spine."""
    per_page: int = 6
    chapters: str = "level"
    """level or theme."""
    pupils: int = 0
    """Rows in a grid of pupils by figures, to tick. With 0, the book has no such grid."""
    title: str = ""
    """By default, the deck's."""
    style: str | Path = PrintOptions.style
    ink: str = PrintOptions.ink
    lang: str = PrintOptions.lang
    force: bool = False
    """Replace a file of the same name that the tool did not write, or that was edited since."""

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
    """The paper: a4, letter, a3, a5, legal, or a size such as "200x250mm"."""
    card: str | None = None
    """The card: poker, bridge, tarot, square, large, or a size. By default, the style's card."""
    margin: float | str = 5
    """The width of the paper's edge that the printer cannot reach."""
    gap: float | str = 0
    bleed: float | str | None = None
    """How far colour extends past the cut. By default, 2 mm on sheets and 1/8 inch for a shop."""

    duplex: str = "long"
    """How the backs are printed: long or short (the edge to flip on), manual or fold."""
    reverse_backs: bool = False
    side: str = "both"
    """Which side of the cards to print: white, black or both."""
    back_offset: tuple[float, float] | str = (0, 0)
    """How far to move the backs, to the right and down. A saved calibration is not applied."""

    style: str | Path = "bright"
    """A preset's name, or a style file."""
    ink: str = "full"
    """How much ink to use: full or saver."""
    lang: str = "en"
    """The language to print in: en, fr, es or de."""
    cards: Sequence[int] | str | None = None
    """The numbers of the cards to print, as in [7, 12] or "7,12-14". By default, all."""

    kit: bool = False
    parts: Sequence[str] | str | None = None
    """What the kit or the shop's files hold, as in "cards,rules,die". By default, every part."""
    players: int | None = None
    """The number of players at all tables together. Each player gets a set of pieces.

    By default, every table has as many players as the deck serves.
    """
    tables: int = 1
    """The number of tables. Each gets cards, rules, a die and a box, marked with its letter."""
    piece_size: float | str = 80
    """The side of the square that the pieces would fill, in the kit and on worksheets."""
    thickness: float | str = 0.35
    """The thickness of one sheet of the card stock, which sets the depth of the box."""
    ages: str | int | None = None
    """The ages to print on the box, as in "5+". The default depends on the piece set."""
    house_rule: str = ""
    """Words to print with the rules."""
    even: Sequence[float] | str | None = None
    """The players' skills, as in "0.25,1". The rules get the house rule that evens them out."""

    worksheet: bool = False
    hints: int | Sequence[int] | str | None = None
    """How many pieces to show as a hint, or "all". A list gives each figure a page per number."""
    booklet: bool = False
    count: int | None = None
    """The number of figures in a booklet. By default, 6 from a deck, or all the figures named."""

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
        """Whether to make the kit. Giving `parts` implies it, unless the parts are for a shop."""
        return self.kit or (self.parts is not None and not self.wants_shop)

    @property
    def wants_worksheets(self) -> bool:
        """Whether to make worksheets. Giving `hints` implies it, unless they are for a booklet."""
        return self.worksheet or (self.hints is not None and not self.booklet)


@dataclass(frozen=True, kw_only=True)
class BookOptions:
    """The options of `tangram book`, under the same names: see docs/books.md."""

    paper: str = "a4"
    """A paper's name, or a width and a height, such as "6x9in"."""
    binding: float | str = 8
    """The extra margin at the spine."""
    per_page: int = 6
    chapters: str = "level"
    """How figures are grouped into chapters: by level or theme."""
    pupils: int = 0
    """The number of pupils in a table for ticking off figures; 0 leaves the table out."""
    title: str = ""
    """The book's title. By default, the deck's title."""
    style: str | Path = PrintOptions.style
    ink: str = PrintOptions.ink
    lang: str = PrintOptions.lang
    force: bool = False
    """Replace a file of the same name that the tool did not write, or that was edited since."""

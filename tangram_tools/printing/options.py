"""What a caller may ask of a print job."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, kw_only=True)
class PrintOptions:
    """The options of `tangram print`, under the same names: see docs/printing.md.

    A length is a number of millimetres, or text with a unit, such as "1/8in".
    """

    paper: str = "a4"
    """a4, letter, a3, legal, or a size such as "200x250mm"."""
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
    tabletop: bool = False
    web: bool = False
    """Also write play.html: the deck to play on a screen, with no network."""
    preview: bool = False
    force: bool = False
    """Replace files of the same names that the tool did not write, or that were edited since."""

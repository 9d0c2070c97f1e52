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

    style: str | Path = "classic"
    """A preset's name, or a style file."""
    ink: str = "full"
    """full or saver."""
    lang: str = "en"
    """en, fr, es or de."""
    cards: Sequence[int] | str | None = None
    """The numbers of the cards to print, as in [7, 12] or "7,12-14". By default, all."""

    kit: bool = False
    players: int = 4
    """The number of sets of pieces in the kit."""
    piece_size: float | str = 80
    """The side of the square that the seven pieces make, in the kit and on worksheets."""
    thickness: float | str = 0.35
    """Of one sheet of the card stock, for the depth of the box."""

    shop: bool = False
    tabletop: bool = False
    worksheet: bool = False
    preview: bool = False
    force: bool = False
    """Replace files of the same names that the tool did not write, or that were edited since."""

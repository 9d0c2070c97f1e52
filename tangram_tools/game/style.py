"""A style: how the cards look. See docs/styles.md."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from tangram_tools.game.deck import Colour
from tangram_tools.game.edition import Edition
from tangram_tools.notation.colour_codes import BLACK, WHITE, blend
from tangram_tools.notation.lengths import Size
from tangram_tools.pictures import Picture

FONTS = ("source-sans", "fredoka")
"""The names of the built-in fonts."""
TINT = 0.38
"""The share of a colour, mixed with white, in a tint pale enough to lie under coloured pieces."""


class Cmyk(NamedTuple):
    """A colour as percentages of a printing press's four inks."""

    cyan: float
    magenta: float
    yellow: float
    black: float


class Design(StrEnum):
    MOSAIC = "mosaic"
    """A cell for each figure, cut to its size, with its name."""
    GRID = "grid"
    """Six equal cells, the first of which holds the number and the names."""


class Symbol(StrEnum):
    CLOVER = "clover"
    DROP = "drop"
    STAR = "star"
    HEART = "heart"
    MOON = "moon"
    RING = "ring"
    CROSS = "cross"
    BOLT = "bolt"
    CROWN = "crown"
    LEAF = "leaf"


@dataclass(frozen=True, kw_only=True)
class Style:
    """Lengths are in millimetres, and colours are written #RRGGBB."""

    card: Size
    logo: Picture | None

    design: Design
    names: bool
    border: float
    padding: float
    gutter: float
    corner: float
    line: float

    palette: Mapping[Colour, str]
    border_colour: str
    ink: str
    piece_colours: tuple[str, ...]
    """A colour for each kind of piece, largest first. If there are none, pieces are white."""
    colour_names: Mapping[Colour, Mapping[str, str]]
    """Each colour's name by language, where the style replaces its usual name."""
    symbols: Mapping[Colour, Symbol]
    inks: Mapping[str, Cmyk]
    """The CMYK values that the style chooses for a press, keyed by #RRGGBB colour."""

    font: tuple[str | Path, ...]
    """Names in `FONTS`, or font files. Later fonts supply the letters that earlier ones lack."""
    headings: tuple[str | Path, ...]

    edition: Edition

    @property
    def tints(self) -> dict[Colour, str]:
        return {key: blend(colour, WHITE, 1 - TINT) for key, colour in self.palette.items()}

    @property
    def shades(self) -> dict[Colour, str]:
        """The palette, darkened enough for lettering on white."""
        return {key: blend(colour, BLACK, 0.45) for key, colour in self.palette.items()}

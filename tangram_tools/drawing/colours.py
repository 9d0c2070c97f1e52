"""The colours that pictures share, and what a style's palette must allow."""

from collections.abc import Iterator, Sequence

from tangram_tools.game.style import Design, Style
from tangram_tools.notation.colour_codes import BLACK as BLACK
from tangram_tools.notation.colour_codes import WHITE as WHITE
from tangram_tools.notation.colour_codes import blend as blend
from tangram_tools.notation.colour_codes import contrast as contrast
from tangram_tools.pieces.piece_set import PieceSet

INK = "#1B1B22"
GREY = "#62626C"
_PIECE_COLOURS = (
    *("#5B9BD5", "#F2A541", "#9A7BC0", "#F4D35E", "#63B995", "#F28C8C"),
    *("#5CC6D0", "#B5CC5A", "#E59AD0", "#B98B66", "#8794E8", "#A7B0B8"),
)
LEAST_CONTRAST = 3.0
"""The ratio that the Web Content Accessibility Guidelines ask of a shape and its background."""


def piece_colour(piece_set: PieceSet, kind: str, colours: Sequence[str] = _PIECE_COLOURS) -> str:
    """For pictures in which colour tells the kinds of piece apart."""
    return colours[list(piece_set.kind_named).index(kind) % len(colours)]


def legible_on(background: str) -> str:
    return max(WHITE, INK, key=lambda colour: contrast(colour, background))


def palette_warnings(style: Style) -> Iterator[str]:
    """A mosaic's white figures have bold lines, which show on any light colour."""
    sides = [("white", WHITE, "darker")] if style.design is Design.GRID else []
    for name, colour in style.palette.items():
        for figures, fill, cure in (*sides, ("black", BLACK, "lighter")):
            if (ratio := contrast(colour, fill)) < LEAST_CONTRAST:
                yield (
                    f"The style's {name}, {colour}, hides {figures} figures: its contrast is "
                    f"{ratio:.2f}:1, and {LEAST_CONTRAST:g}:1 is needed. Make it {cure}."
                )

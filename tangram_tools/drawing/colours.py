"""The colours that pictures share, and contrast checks for logos and palettes."""

import io
from collections.abc import Iterator, Sequence
from functools import lru_cache

from tangram_tools.drawing.marks import Pen
from tangram_tools.game.style import Design, Style
from tangram_tools.messages import Message, msg
from tangram_tools.notation.colour_codes import BLACK as BLACK
from tangram_tools.notation.colour_codes import WHITE as WHITE
from tangram_tools.notation.colour_codes import blend as blend
from tangram_tools.notation.colour_codes import contrast as contrast
from tangram_tools.pictures import Picture
from tangram_tools.pieces.piece_set import PieceSet

INK = "#1B1B22"
GREY = "#62626C"
FAINT = Pen(blend(INK, WHITE, 0.7), 0.2)
"""The pen for dividing lines."""
PIECE_COLOURS = (
    *("#5B9BD5", "#F2A541", "#9A7BC0", "#F4D35E", "#63B995", "#F28C8C"),
    *("#5CC6D0", "#B5CC5A", "#E59AD0", "#B98B66", "#8794E8", "#A7B0B8"),
)
LEAST_CONTRAST = 3.0
"""The contrast ratio that WCAG, the web accessibility standard, asks of a shape and background."""
_LEAST_LOGO_CONTRAST = 2.0
"""The contrast that a logo needs. It is lower, as brands put colours such as orange on white."""


def piece_colour(piece_set: PieceSet, kind: str, colours: Sequence[str] = PIECE_COLOURS) -> str:
    """The colour of one kind of piece, for pictures that tell the kinds apart by colour."""
    return colours[list(piece_set.kind_named).index(kind) % len(colours)]


def legible_on(background: str) -> str:
    return max(WHITE, INK, key=lambda colour: contrast(colour, background))


@lru_cache(maxsize=16)
def logo_background(logo: Picture, ground: str) -> str:
    """The colour to put behind a logo: `ground` if the logo shows on it, else white or `INK`."""
    from PIL import Image

    sample = Image.open(io.BytesIO(logo.png)).resize((48, 48), Image.Resampling.NEAREST).tobytes()
    pixels = [sample[start : start + 4] for start in range(0, len(sample), 4)]
    opaque = ["#" + pixel[:3].hex() for pixel in pixels if pixel[3] > 127]
    if len(opaque) == len(pixels):  # it has a background of its own
        return ground

    def showing(background: str) -> int:
        return sum(contrast(colour, background) >= _LEAST_LOGO_CONTRAST for colour in opaque)

    best = max(WHITE, INK, key=showing)
    return ground if showing(ground) >= 0.9 * showing(best) else best


def palette_warnings(style: Style) -> Iterator[Message]:
    """Warn of each palette colour that has too little contrast with white or black figures.

    White figures are checked only in the grid design: in a mosaic they have bold outlines.
    """
    for key, colour in style.palette.items():
        facts = {"key": str(key), "colour": colour, "needed": LEAST_CONTRAST}
        if style.design is Design.GRID and contrast(colour, WHITE) < LEAST_CONTRAST:
            yield msg(
                "The style's {key}, {colour}, hides white figures: its contrast is "
                "{ratio:.2f}:1, and {needed}:1 is needed. Make it darker.",
                ratio=contrast(colour, WHITE),
                **facts,
            )
        if contrast(colour, BLACK) < LEAST_CONTRAST:
            yield msg(
                "The style's {key}, {colour}, hides black figures: its contrast is "
                "{ratio:.2f}:1, and {needed}:1 is needed. Make it lighter.",
                ratio=contrast(colour, BLACK),
                **facts,
            )

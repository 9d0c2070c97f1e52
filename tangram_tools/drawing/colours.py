"""Printed colours, written #RRGGBB, and whether one shows on another."""

from collections.abc import Iterator

from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.storage.style_toml import Style

WHITE = "#FFFFFF"
BLACK = "#000000"
INK = "#1B1B22"
GREY = "#62626C"
_PIECE_COLOURS = (
    *("#5B9BD5", "#F2A541", "#9A7BC0", "#F4D35E", "#63B995", "#F28C8C"),
    *("#5CC6D0", "#B5CC5A", "#E59AD0", "#B98B66", "#8794E8", "#A7B0B8"),
)
LEAST_CONTRAST = 3.0
"""The ratio that the Web Content Accessibility Guidelines ask of a shape and its background."""


def piece_colour(piece_set: PieceSet, kind: str) -> str:
    """For pictures in which colour tells the kinds of piece apart."""
    return _PIECE_COLOURS[list(piece_set.kind_named).index(kind) % len(_PIECE_COLOURS)]


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


def _luminance(colour: str) -> float:
    shares = (channel / 255 for channel in _channels(colour))
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def contrast(a: str, b: str) -> float:
    """From 1, for the same lightness, to 21, for black and white."""
    darker, lighter = sorted((_luminance(a), _luminance(b)))
    return (lighter + 0.05) / (darker + 0.05)


def legible_on(background: str) -> str:
    return max(WHITE, INK, key=lambda colour: contrast(colour, background))


def blend(colour: str, other: str, share: float) -> str:
    """`colour`, taken this share of the way to `other`."""
    pairs = zip(_channels(colour), _channels(other), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex().upper()


def palette_warnings(style: Style) -> Iterator[str]:
    for name, colour in style.palette.items():
        for figures, fill, cure in (("white", WHITE, "darker"), ("black", BLACK, "lighter")):
            if (ratio := contrast(colour, fill)) < LEAST_CONTRAST:
                yield (
                    f"The style's {name}, {colour}, hides {figures} figures: its contrast is "
                    f"{ratio:.2f}:1, and {LEAST_CONTRAST:g}:1 is needed. Make it {cure}."
                )

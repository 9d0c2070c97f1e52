"""Printed colours, written #RRGGBB, and whether one shows on another."""

from collections.abc import Iterator

from tangram_tools.storage.style_toml import Style

WHITE = "#FFFFFF"
BLACK = "#000000"
INK = "#1B1B22"
GREY = "#62626C"
PIECE_COLOURS = {
    "large": "#5B9BD5",
    "medium": "#F2A541",
    "parallelogram": "#9A7BC0",
    "square": "#F4D35E",
    "small": "#63B995",
}
"""For pictures that are not cards, where colour tells the kinds of piece apart."""
LEAST_CONTRAST = 3.0
"""The ratio that the Web Content Accessibility Guidelines ask of a shape and its background."""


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

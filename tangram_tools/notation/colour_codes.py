"""Colours, written #RRGGBB: reading one, mixing two, and whether one shows on another."""

import re

from tangram_tools.errors import TangramError
from tangram_tools.messages import msg, quoted

WHITE = "#FFFFFF"
BLACK = "#000000"


def read_colour(text: object) -> str:
    found = re.fullmatch(r"#?([0-9A-F]{6})|#([0-9A-F]{3})", str(text).strip().upper())
    if not found:
        raise TangramError(
            msg("{value} is not a colour", value=quoted(text)), msg('Write one such as "#0F96FF".')
        )
    return "#" + (found[1] or "".join(digit * 2 for digit in found[2]))


def blend(colour: str, other: str, share: float) -> str:
    """A mix of two colours, from `colour` at a share of 0 to `other` at 1."""
    pairs = zip(_channels(colour), _channels(other), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex().upper()


def contrast(a: str, b: str) -> float:
    """The WCAG contrast ratio: from 1, for the same lightness, to 21, for black and white."""
    darker, lighter = sorted((_luminance(a), _luminance(b)))
    return (lighter + 0.05) / (darker + 0.05)


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


def _luminance(colour: str) -> float:
    shares = (channel / 255 for channel in _channels(colour))
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)

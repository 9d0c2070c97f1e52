"""Lengths and sizes as people write them, such as `1/8in` or `60x90mm`, in millimetres."""

import re
from collections.abc import Mapping, Sequence
from string import ascii_lowercase
from typing import NamedTuple
from unicodedata import normalize

from tangram_tools.errors import TangramError
from tangram_tools.messages import msg, quoted
from tangram_tools.notation.numbers import MAX_LENGTH, read_number

INCH = 25.4
MAX_BACK_OFFSET = 10.0
"""The largest back offset, in millimetres. A printer that drifts further is feeding the wrong size
of paper."""
_UNITS = {"mm": 1.0, "cm": 10.0, "in": INCH, "inch": INCH, "inches": INCH, '"': INCH}


class Size(NamedTuple):
    width: float
    height: float

    def __str__(self) -> str:
        return f"{round(self.width, 2):g} × {round(self.height, 2):g} mm"

    def turned(self) -> "Size":
        return Size(self.height, self.width)

    def upright(self) -> "Size":
        return Size(min(self), max(self))

    def holds(self, other: "Size") -> bool:
        return other.width <= self.width and other.height <= self.height


PAPERS = {
    "a4": Size(210, 297),
    "letter": Size(215.9, 279.4),
    "a3": Size(297, 420),
    "legal": Size(215.9, 355.6),
    "a5": Size(148, 210),
}
CARDS = {
    "poker": Size(63.5, 88.9),
    "bridge": Size(57.15, 88.9),
    "tarot": Size(69.85, 120.65),
    "square": Size(70, 70),
    "large": Size(88.9, 127),
}


def read_length(value: object, least: float, most: float, unit: str = "mm") -> float:
    """Read a length from a number, or from text that may end in a unit. Returns millimetres."""
    try:
        number, unit = _split(value, unit)
        length = read_number(number) * _UNITS[unit]
    except (TangramError, KeyError):
        raise TangramError(
            msg("{value} is not a length", value=quoted(value)),
            msg("Write one such as 3, 2.5mm, 1cm or 1/8in."),
        ) from None
    if not least <= length <= most:
        raise TangramError(
            msg("{length:g} mm is out of range", length=length),
            msg("Give a length from {least:g} to {most:g} mm.", least=least, most=most),
        )
    return length


def _split(value: object, unit: str) -> tuple[object, str]:
    """A length's number and its unit, which is `unit` if it has none of its own."""
    if not isinstance(value, str) or len(value) > MAX_LENGTH:
        return value, unit
    spelt = re.sub("[¼-¾⅐-⅞]", lambda sign: " " + normalize("NFKC", sign[0]), value.lower())
    text = spelt.replace("⁄", "/").strip()
    number = text.rstrip(ascii_lowercase + '"')
    # Inches are written as in "2 1/2" or "2-1/2", and both mean a sum.
    summed = re.sub(r"^(-?)([0-9]+)[ -]+([0-9]+/[0-9]+) *$", r"\1(\2+\3)", number)
    return summed, text[len(number) :] or unit


def _read_pair(parts: Sequence[object], least: float, most: float) -> tuple[float, float]:
    """Read two lengths. In text such as 4x6in, the unit at the end applies to both."""
    _, unit = _split(parts[1] if isinstance(parts[0], str) else "", "mm")
    second = read_length(parts[1], least, most)
    return read_length(parts[0], least, most, unit), second


def _read_size(value: object, named: Mapping[str, Size], least: float, most: float) -> Size:
    parts = value
    if isinstance(value, str):
        if (name := value.strip().lower()) in named:
            return named[name]
        parts = re.split("[x×]", name) if re.search("[0-9]", name) else ()
    if not isinstance(parts, list | tuple) or len(parts) != 2:
        raise TangramError(
            msg("there is no size {value}", value=quoted(value)),
            msg(
                "Use one of: {sizes}; or a width and a height, as in 100x150mm or 4x6in.",
                sizes=", ".join(named),
            ),
        )
    return Size(*_read_pair(parts, least, most))


def read_paper(value: object) -> Size:
    """Read a paper size, and return it as portrait. The layout chooses the orientation later."""
    return read_page_size(value).upright()


def read_page_size(value: object) -> Size:
    """Read a page size, keeping the orientation that it is given in."""
    return _read_size(value, PAPERS, 70, 1500)


def read_card_size(value: object) -> Size:
    return _read_size(value, CARDS, 30, 300)


def read_offset(value: object) -> complex:
    """Read a shift to the right and down, in millimetres, from a pair or text such as `1.5,-2`."""
    parts = value.split(";" if ";" in value else ",") if isinstance(value, str) else value
    if not isinstance(parts, list | tuple) or len(parts) != 2:
        raise TangramError(
            msg("{value} is not two lengths", value=quoted(value)),
            msg("Write X,Y with decimal points, as in 1.5,-2."),
        )
    return complex(*_read_pair(parts, -MAX_BACK_OFFSET, MAX_BACK_OFFSET))


def write_offset(offset: complex) -> str:
    return f"{round(offset.real, 2):g},{round(offset.imag, 2):g}"

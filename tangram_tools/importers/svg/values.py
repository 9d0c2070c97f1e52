"""CSS values. A parser raises `InvalidError` where a browser would pass over the declaration."""

import math
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import tinycss2
import tinycss2.color4

from tangram_tools.importers.vector.limits import uninterpreted
from tangram_tools.messages import quoted

Token = Any
"""One of tinycss2's."""
Tokens = Sequence[Token]

NUMBER = r"[-+]?(?:\d*\.\d+|\d+)(?:[eE][-+]?\d+)?"
_PIXELS = {
    "px": 1,
    "in": 96,
    "cm": 96 / 2.54,
    "mm": 96 / 25.4,
    "q": 96 / 101.6,
    "pt": 4 / 3,
    "pc": 16,
}
_RADIANS = {"deg": math.pi / 180, "rad": 1, "grad": math.pi / 200, "turn": math.tau}
_BROWSERS_UNIT = re.compile(r"r?(em|ex|ch|cap|ic|lh)|([sld]?v|cq)(w|h|i|b|min|max)")
_BROWSERS_COLOUR = re.compile(
    r"canvas|field|mark|highlight|accentcolor|selecteditem|button\w+|\w+text|context-(fill|stroke)"
    r"|window\w*|menu|threed\w+|(in)?active\w+|appworkspace|(info)?background|scrollbar"
)


class InvalidError(Exception):
    pass


class Length(NamedTuple):
    number: float
    unit: str = "px"
    """Or "%", or "em"."""

    def resolved(self, whole: float, font_size: float) -> float:
        return self.number * {"px": 1, "%": whole / 100, "em": font_size}[self.unit]


class Colour(NamedTuple):
    code: str
    """As "#rrggbb", or "" for none, or "currentcolor"."""
    alpha: float = 1.0


class Link(NamedTuple):
    address: str
    fallback: Colour = Colour("")


def tokens_of(value: str | Tokens) -> list[Token]:
    tokens: Tokens = tinycss2.parse_component_value_list(value) if isinstance(value, str) else value
    return [token for token in tokens if token.type not in ("whitespace", "comment")]


def between_commas(tokens: Tokens) -> list[list[Token]]:
    parts: list[list[Token]] = [[]]
    for token in tokens_of(tokens):
        if token == ",":
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


def only(tokens: Tokens) -> Token:
    if len(tokens) != 1:
        raise InvalidError
    return tokens[0]


def word(token: Token) -> str:
    return str(token.lower_value) if token.type == "ident" else ""


def number(token: Token) -> float:
    """A plain number, or a percentage of 1."""
    if token.type not in ("number", "percentage"):
        raise InvalidError
    return float(token.value) / (100 if token.type == "percentage" else 1)


def length(token: Token, *, may_be_bare: bool = False) -> Length:
    if token.type == "percentage":
        return Length(token.value, "%")
    if token.type == "number" and (may_be_bare or token.value == 0):
        return Length(token.value)
    unit = token.lower_unit if token.type == "dimension" else ""
    if unit in _PIXELS:
        return Length(token.value * _PIXELS[unit])
    if unit == "em":
        return Length(token.value, unit)
    if _BROWSERS_UNIT.fullmatch(unit):
        raise uninterpreted(f"a length in {quoted(unit)}")
    raise InvalidError


def angle(token: Token) -> float:
    if token.type == "number" and token.value == 0:
        return 0.0
    if token.type != "dimension" or token.lower_unit not in _RADIANS:
        raise InvalidError
    return float(token.value * _RADIANS[token.lower_unit])


def link(token: Token) -> Link | None:
    if token.type == "function" and token.lower_name == "url":
        token = only(tokens_of(token.arguments))
        return Link(str(getattr(token, "value", "")).strip())
    return Link(token.value) if token.type == "url" else None


def colour(token: Token) -> Colour:
    if _BROWSERS_COLOUR.fullmatch(word(token)):
        raise uninterpreted(f"the colour {quoted(token.value)}")
    try:
        parsed = tinycss2.color4.parse_color(token)
    except (LookupError, TypeError, ValueError):
        parsed = None
    if parsed is None:
        raise InvalidError
    if isinstance(parsed, str):
        return Colour("currentcolor")
    if parsed.space in ("srgb", "hsl", "hwb"):
        shares = parsed.to("srgb").coordinates
    else:
        from coloraide import Color  # slow to load, and seldom needed

        space = "xyz-d65" if parsed.space == "xyz" else parsed.space
        shares = Color(space, [each or 0 for each in parsed.coordinates]).convert("srgb").coords()
    levels = (round(255 * max(0, min(1, share or 0))) for share in shares)
    return Colour("#" + bytes(levels).hex(), parsed.alpha or 0)


def paint(tokens: Tokens) -> Colour | Link:
    if tokens and (server := link(tokens[0])):
        fallback = paint(tokens[1:]) if tokens[1:] else Colour("")
        return Link(server.address, fallback) if isinstance(fallback, Colour) else server
    return Colour("") if word(only(tokens)) == "none" else colour(tokens[0])

"""CSS values and variables. A parser raises `InvalidError` where a browser skips a declaration."""

import math
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import tinycss2
import tinycss2.color4

from tangram_tools.messages import msg, quoted
from tangram_tools.shapes import over_limit, unsupported

Token = Any
"""A tinycss2 token."""
Tokens = Sequence[Token]

MAX_VALUE_LENGTH = 2_000
"""The most characters in a value once its variables are substituted."""
MAX_VARIABLE_DEPTH = 12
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


class CssLength(NamedTuple):
    number: float
    unit: str = "px"
    """One of "px", "%" and "em"."""

    def resolved(self, whole: float, font_size: float) -> float:
        return self.number * {"px": 1, "%": whole / 100, "em": font_size}[self.unit]


class CssColour(NamedTuple):
    code: str
    """The colour as "#rrggbb", "currentcolor", or "" for no colour."""
    alpha: float = 1.0


class CssLink(NamedTuple):
    address: str
    fallback: CssColour = CssColour("")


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
    """Parse a number or a percentage, so that 50% gives 0.5."""
    if token.type not in ("number", "percentage"):
        raise InvalidError
    return float(token.value) / (100 if token.type == "percentage" else 1)


def length(token: Token, *, may_be_bare: bool = False) -> CssLength:
    if token.type == "percentage":
        return CssLength(token.value, "%")
    if token.type == "number" and (may_be_bare or token.value == 0):
        return CssLength(token.value)
    unit = token.lower_unit if token.type == "dimension" else ""
    if unit in _PIXELS:
        return CssLength(token.value * _PIXELS[unit])
    if unit == "em":
        return CssLength(token.value, unit)
    if _BROWSERS_UNIT.fullmatch(unit):
        raise unsupported(msg("a length in {unit}", unit=quoted(unit)))
    raise InvalidError


def angle(token: Token) -> float:
    if token.type == "number" and token.value == 0:
        return 0.0
    if token.type != "dimension" or token.lower_unit not in _RADIANS:
        raise InvalidError
    return float(token.value * _RADIANS[token.lower_unit])


def link(token: Token) -> CssLink | None:
    if token.type == "function" and token.lower_name == "url":
        token = only(tokens_of(token.arguments))
        return CssLink(str(getattr(token, "value", "")).strip())
    return CssLink(token.value) if token.type == "url" else None


def colour(token: Token) -> CssColour:
    if _BROWSERS_COLOUR.fullmatch(word(token)):
        raise unsupported(msg("the colour {colour}", colour=quoted(token.value)))
    try:
        parsed = tinycss2.color4.parse_color(token)
    except (LookupError, TypeError, ValueError):
        parsed = None
    if parsed is None:
        raise InvalidError
    if isinstance(parsed, str):
        return CssColour("currentcolor")
    if parsed.space in ("srgb", "hsl", "hwb"):
        shares = parsed.to("srgb").coordinates
    else:
        from coloraide import Color  # slow to load, and seldom needed

        space = "xyz-d65" if parsed.space == "xyz" else parsed.space
        shares = Color(space, [each or 0 for each in parsed.coordinates]).convert("srgb").coords()
    levels = (round(255 * max(0, min(1, share or 0))) for share in shares)
    return CssColour("#" + bytes(levels).hex(), parsed.alpha or 0)


def paint(tokens: Tokens) -> CssColour | CssLink:
    if tokens and (server := link(tokens[0])):
        fallback = paint(tokens[1:]) if tokens[1:] else CssColour("")
        return CssLink(server.address, fallback) if isinstance(fallback, CssColour) else server
    return CssColour("") if word(only(tokens)) == "none" else colour(tokens[0])


def variables_defined(own: Mapping[str, str], inherited: Mapping[str, str]) -> Mapping[str, str]:
    """An element's custom properties. `var()` in them is resolved here, where they are defined."""
    known, settled = {**inherited, **own}, {}
    for name, text in own.items():
        with suppress(InvalidError):
            settled[name] = with_variables(text, known) if "var(" in text.lower() else text
    return {**inherited, **settled}


def with_variables(text: str, variables: Mapping[str, str], depth: int = 0) -> str:
    if depth > MAX_VARIABLE_DEPTH:
        raise over_limit(MAX_VARIABLE_DEPTH, msg("levels of CSS variables"))
    whole = ""
    for token in tinycss2.parse_component_value_list(text):
        if token.type != "function":
            whole += token.serialize()
        elif token.lower_name != "var":
            arguments = with_variables(tinycss2.serialize(token.arguments), variables, depth + 1)
            whole += f"{token.name}({arguments})"
        else:
            name, comma, fallback = tinycss2.serialize(token.arguments).partition(",")
            if name.strip() not in variables and not comma:
                raise InvalidError
            whole += (
                with_variables(variables.get(name.strip(), fallback), variables, depth + 1) + " "
            )
        if len(whole) > MAX_VALUE_LENGTH:
            raise over_limit(MAX_VALUE_LENGTH, msg("characters in a value with CSS variables"))
    return whole

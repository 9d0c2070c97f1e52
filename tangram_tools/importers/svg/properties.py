"""The CSS properties that can change what a drawing shows, and an element's value of each."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import tinycss2

from tangram_tools.importers.svg import transforms, values
from tangram_tools.importers.svg.values import (
    CssColour,
    CssLength,
    InvalidError,
    Tokens,
    only,
    word,
)
from tangram_tools.messages import msg
from tangram_tools.shapes import UNKNOWN_COLOUR, unsupported

ComputedStyle = Mapping[str, Any]
"""The value of every property, and under "variables" the text of each custom one."""
Declared = Mapping[str, Sequence[str]]
"""For each property, the values that are declared, the strongest first."""

_WORKED_OUT = re.compile(
    r"(?<![\w-])(calc|min|max|clamp|round|mod|rem|abs|sign|a?sin|a?cos|a?tan2?|pow|sqrt|hypot|exp"
    r"|log|env|attr|if|color-mix|light-dark|contrast-color|sibling-\w+|--[\w-]+|\w+(?=\(\s*from\b))"
    r"\(",
    re.IGNORECASE,
)
"""Matches the CSS functions that a browser evaluates and we do not."""
_DISPLAYS = (
    "none inline block contents flex grid table list-item flow-root inline-block inline-flex"
    " inline-grid inline-table table-cell table-row"
)


def _one_of(words: str) -> Callable[[Tokens], str]:
    def parse(tokens: Tokens) -> str:
        if word(only(tokens)) not in words.split():
            raise InvalidError
        return word(tokens[0])

    return parse


def _share(tokens: Tokens) -> float:
    return max(0, min(1, values.number(only(tokens))))


def _colour(tokens: Tokens) -> CssColour:
    return values.colour(only(tokens))


def _place(tokens: Tokens) -> CssLength:
    return values.length(only(tokens), may_be_bare=True)


def _size(tokens: Tokens) -> CssLength | None:
    if word(only(tokens)) == "auto":
        return None
    if _place(tokens).number < 0:
        raise InvalidError
    return _place(tokens)


def _font_size(tokens: Tokens) -> CssLength:
    """Parse `font-size` or the `font` shorthand. An odd value is skipped, as it seldom matters."""
    sized = [token for token in tokens if token.type in ("dimension", "percentage")] or tokens
    try:
        return _place(sized[:1])
    except ValueError:
        raise InvalidError from None


def _background(tokens: Tokens) -> CssColour:
    try:
        return CssColour("") if word(tokens[0]) == "none" else _colour(tokens)
    except InvalidError:
        return CssColour(UNKNOWN_COLOUR)


def _effect(tokens: Tokens) -> Tokens:
    """Parse a value made of functions or links, such as a filter. "none" gives no tokens."""
    if word(tokens[0]) == "none":
        return ()
    if not any(token.type in ("function", "url") or "-box" in word(token) for token in tokens):
        raise InvalidError
    return tokens


def _single_step(name: str) -> Callable[[Tokens], list[transforms.TransformStep]]:
    def parse(tokens: Tokens) -> list[transforms.TransformStep]:
        if name == "rotate" and len(tokens) > 1:
            raise unsupported(msg("a 3D turn"))
        return [] if word(tokens[0]) == "none" else [transforms.step(name, tokens[:2])]

    return parse


class _Property(NamedTuple):
    parse: Callable[[Tokens], Any]
    initial: str
    is_inherited: bool = False
    is_attribute: bool = True


UNREAD = {
    "animation-name": "none",
    "offset-path": "none",
    "content-visibility": "visible",
    "perspective": "none",
    "zoom": "1",
    "all": "none",
}
"""Properties that we do not work out, and the value at which each does nothing."""
PROPERTIES = {
    "display": _Property(_one_of(_DISPLAYS), "inline"),
    "font-size": _Property(_font_size, "16px", True),
    "color": _Property(_colour, "black", True),
    "visibility": _Property(_one_of("visible hidden collapse"), "visible", True),
    "opacity": _Property(_share, "1"),
    "fill": _Property(values.paint, "black", True),
    "fill-opacity": _Property(_share, "1", True),
    "fill-rule": _Property(_one_of("nonzero evenodd"), "nonzero", True),
    "stroke": _Property(values.paint, "none", True),
    "stroke-opacity": _Property(_share, "1", True),
    "stroke-width": _Property(_place, "1", True),
    "stroke-linecap": _Property(_one_of("butt round square"), "butt", True),
    "stroke-linejoin": _Property(_one_of("miter round bevel"), "miter", True),
    "stroke-dasharray": _Property(list, "none", True),
    "vector-effect": _Property(_one_of("none non-scaling-stroke"), "none"),
    "stop-color": _Property(_colour, "black"),
    "stop-opacity": _Property(_share, "1"),
    "background-color": _Property(_background, "none", is_attribute=False),
    "overflow": _Property(_one_of("visible auto hidden scroll clip"), "hidden"),
    "clip-path": _Property(_effect, "none"),
    "clip-rule": _Property(_one_of("nonzero evenodd"), "nonzero", True),
    "mask": _Property(_effect, "none"),
    "mask-type": _Property(_one_of("luminance alpha"), "luminance"),
    "filter": _Property(_effect, "none"),
    "mix-blend-mode": _Property(lambda tokens: word(only(tokens)), "normal", is_attribute=False),
    **{f"marker-{at}": _Property(_effect, "none", True) for at in ("start", "mid", "end")},
    "transform": _Property(transforms.steps, "none"),
    "transform-origin": _Property(transforms.origin, "0 0"),
    "transform-box": _Property(
        _one_of("view-box fill-box stroke-box content-box border-box"), "view-box", False, False
    ),
    **{
        n: _Property(_single_step(n), "none", False, False)
        for n in ("translate", "rotate", "scale")
    },
    **{name: _Property(_place, "0") for name in ("x", "y", "cx", "cy")},
    **{name: _Property(_size, "auto") for name in ("width", "height", "r", "rx", "ry")},
    "d": _Property(_effect, "none", is_attribute=False),
    **{name: _Property(tinycss2.serialize, idle, False, False) for name, idle in UNREAD.items()},
}
"""The properties that we read, in the order in which their values are computed."""


@lru_cache(maxsize=4096)
def _parsed(name: str, text: str) -> Any:
    if name != "font-size" and (found := _WORKED_OUT.search(text)):
        raise unsupported(
            msg("the CSS function {function}() in its {name}", function=found[1], name=name)
        )
    tokens = values.tokens_of(text)
    if not tokens:
        raise InvalidError
    return PROPERTIES[name].parse(tokens)


_INITIAL = {name: _parsed(name, each.initial) for name, each in PROPERTIES.items()}
_RESET = {name: _INITIAL[name] for name, each in PROPERTIES.items() if not each.is_inherited}
ROOT_STYLE: ComputedStyle = {**_INITIAL, "variables": {}}


def style_from(declared: Declared, parent: ComputedStyle) -> ComputedStyle:
    """An element's computed style. If it is not displayed, the other properties are skipped."""
    style = {**parent, **_RESET}
    if own := {name: texts[0] for name, texts in declared.items() if name.startswith("--")}:
        style["variables"] = values.variables_defined(own, parent["variables"])
    for name in filter(declared.__contains__, PROPERTIES):
        style[name] = _value(name, declared[name], style, parent)
        if style["display"] == "none":
            break
        if name in UNREAD and style[name] not in (UNREAD[name], "normal"):
            raise unsupported(msg("the CSS property {name}", name=name.removesuffix("-name")))
    if "font-size" in declared and style["font-size"] is not parent["font-size"]:
        outer = parent["font-size"].number
        style["font-size"] = CssLength(style["font-size"].resolved(outer, outer))
    if style["color"].code == "currentcolor":
        style["color"] = parent["color"]
    return style


def _value(name: str, texts: Sequence[str], style: ComputedStyle, parent: ComputedStyle) -> Any:
    """The value of the strongest valid declaration. One that uses `var()` wins even if invalid."""
    for text in texts:
        has_variable = "var(" in text.lower()
        try:
            text = values.with_variables(text, style["variables"]) if has_variable else text
            keyword = text.strip().lower()
            if keyword in ("inherit", "initial", "unset", "revert") and name != "all":
                return {"inherit": parent, "initial": _INITIAL}.get(keyword, style)[name]
            return _parsed(name, text)
        except InvalidError:
            if has_variable:
                break
    return style[name]

"""Transforms, as attributes and as CSS, and the fitting of a `viewBox` to its viewport."""

import math
import re
from collections.abc import Sequence
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from tangram_tools.importers.svg.values import (
    NUMBER,
    CssLength,
    InvalidError,
    Token,
    Tokens,
    angle,
    between_commas,
    length,
    number,
    only,
    word,
)
from tangram_tools.messages import msg
from tangram_tools.shapes import Matrix, matrix_of, unsupported


class Bounds(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        return self.x, self.y, self.x + self.width, self.y + self.height

    @property
    def matrix(self) -> Matrix:
        """The matrix that maps the unit square onto this box."""
        return matrix_of(self.width, 0, 0, self.height, self.x, self.y)


class Translation(NamedTuple):
    """A translation. It becomes a matrix only once we know what its percentages refer to."""

    x: CssLength = CssLength(0)
    y: CssLength = CssLength(0)


TransformStep = Translation | Matrix

_CALL = re.compile(rf"[\s,]*([a-zA-Z]+)\s*\(((?:[\s,]*+(?>{NUMBER})){{1,6}})\s*\)")
_AS_CSS = {
    ("matrix", 6): "matrix({},{},{},{},{},{})",
    ("translate", 1): "translate({}px)",
    ("translate", 2): "translate({}px,{}px)",
    ("scale", 1): "scale({})",
    ("scale", 2): "scale({},{})",
    ("rotate", 1): "rotate({}deg)",
    ("rotate", 3): "translate({1}px,{2}px) rotate({0}deg) translate({4}px,{5}px)",
    ("skewX", 1): "skewX({}deg)",
    ("skewY", 1): "skewY({}deg)",
}
_EDGES = {"left": 0, "top": 0, "center": 50, "right": 100, "bottom": 100}


def attribute_as_css(text: str) -> str:
    """Rewrite a `transform` attribute in CSS syntax. Any fault in it gives "none"."""
    calls, position, text = [], 0, text.rstrip()
    while position < len(text):
        call = _CALL.match(text, position)
        numbers = [float(each) for each in re.findall(NUMBER, call[2])] if call else []
        if not call or (call[1], len(numbers)) not in _AS_CSS:
            return "none"
        calls.append(_AS_CSS[call[1], len(numbers)].format(*numbers, *(-n for n in numbers)))
        position = call.end()
    return " ".join(calls) or "none"


def steps(tokens: Tokens) -> list[TransformStep]:
    if word(tokens[0]) == "none":
        return []
    if any(token.type != "function" for token in tokens):
        raise InvalidError
    return [
        step(t.lower_name, [only(part) for part in between_commas(t.arguments)]) for t in tokens
    ]


def step(name: str, given: Sequence[Token]) -> TransformStep:
    match name, len(given):
        case ("translate", 1 | 2) | ("translatex", 1) | ("translate3d", 3):
            return Translation(*list(map(length, given))[:2])
        case ("translatey", 1):
            return Translation(y=length(given[0]))
        case ("translatez" | "scalez", 1):
            return Translation()
        case ("scale", 1 | 2) | ("scale3d", 3):
            return _stretch(*list(map(number, [*given, *given]))[:2])
        case ("scalex" | "scaley", 1):
            return _stretch(**{name[-1]: number(given[0])})
        case ("matrix", 6):
            return matrix_of(*map(number, given))
        case ("rotate" | "rotatez" | "rotatex" | "rotatey" | "skewx" | "skewy", 1) | (
            "skew",
            1 | 2,
        ):
            return _by_angle(name, *map(angle, given))
        case ("matrix3d" | "rotate3d" | "perspective", _):
            raise unsupported(msg("the 3D transform {name}()", name=name))
    raise InvalidError


def _stretch(x: float = 1, y: float = 1) -> Matrix:
    return matrix_of(x, 0, 0, y, 0, 0)


def _by_angle(name: str, first: float, second: float = 0) -> Matrix:
    if name.startswith("skew"):
        across, down = (0, first) if name == "skewy" else (first, second)
        return matrix_of(1, math.tan(down), math.tan(across), 1, 0, 0)
    cos, sin = round(math.cos(first), 15), round(math.sin(first), 15)
    if name in ("rotate", "rotatez"):
        return matrix_of(cos, sin, -sin, cos, 0, 0)
    if sin:
        raise unsupported(msg("a 3D turn"))
    return _stretch(y=cos) if name == "rotatex" else _stretch(x=cos)


def origin(tokens: Tokens) -> Translation:
    words = [*map(word, tokens[:2]), "center"][:2]
    places = [
        CssLength(_EDGES[word(t)], "%") if word(t) in _EDGES else length(t) for t in tokens[:2]
    ]
    places = [*places, CssLength(50, "%")][:2]
    if words[0] in ("top", "bottom") or words[1] in ("left", "right"):
        if "" in words:
            raise InvalidError
        places.reverse()
    return Translation(*places)


def composed(
    all_steps: Sequence[TransformStep], about: Translation, box: Bounds, font_size: float
) -> Matrix:
    """Combine steps into one matrix. Percentages and the origin `about` refer to `box`."""

    def as_matrix(each: Any) -> Any:
        if not isinstance(each, Translation):
            return each
        return shift(each.x.resolved(box.width, font_size), each.y.resolved(box.height, font_size))

    centre = shift(box.x, box.y) @ as_matrix(about)
    back = shift(*-centre[:2, 2])
    return np.asarray(reduce(np.matmul, [centre, *map(as_matrix, all_steps), back]))


def shift(x: float, y: float) -> Matrix:
    return matrix_of(1, 0, 0, 1, x, y)


def view_box(text: str) -> Bounds | None:
    numbers = [float(each) for each in re.findall(NUMBER, text)]
    is_valid = len(numbers) == 4 and min(numbers[2:]) > 0 and all(map(math.isfinite, numbers))
    return Bounds(*numbers) if is_valid else None


def fitted(view: Bounds, port: Bounds, aspect: str) -> Matrix:
    """The matrix that maps a `viewBox` to its viewport, following `preserveAspectRatio`."""
    scales = np.array([port.width / view.width, port.height / view.height])
    if "none" not in aspect:
        scales[:] = scales.max() if "slice" in aspect else scales.min()
    shares = [
        0 if f"{axis}Min" in aspect else 1 if f"{axis}Max" in aspect else 0.5 for axis in "xY"
    ]
    x, y = port[:2] + (port[2:] - scales * view[2:]) * shares - scales * view[:2]
    return matrix_of(scales[0], 0, 0, scales[1], x, y)

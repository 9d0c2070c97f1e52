"""SVG attributes as PDF operators. Only what the canvas writes is understood."""

import math
import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache

_STEP = re.compile(r"([A-Za-z])([^A-Za-z]*)")
_NUMBER = re.compile(r"-?[0-9.]+")
_HANDLE = 0.5523
"""The handles of a cubic curve that follows a quarter of a circle, as a share of its radius."""


def numbers(*values: float) -> str:
    return " ".join(f"{value:z.5f}".rstrip("0").rstrip(".") for value in values)


@lru_cache(maxsize=256)
def path(data: str) -> str:
    """Path data of absolute M, L, Q, C and Z."""
    steps, pen = [], ["0", "0"]
    for command, text in _STEP.findall(data):
        given = _NUMBER.findall(text)
        if command in "ML":
            steps += [
                f"{given[at]} {given[at + 1]} {'l' if at else command.lower()}"
                for at in range(0, len(given), 2)
            ]
        elif command == "Q":
            middle = [float(value) for value in given[:2]] * 2
            ends = map(float, pen + given[2:])
            handles = ((end + 2 * mid) / 3 for end, mid in zip(ends, middle, strict=True))
            steps.append("{:.2f} {:.2f} {:.2f} {:.2f} {} {} c".format(*handles, *given[2:]))
        else:
            steps.append(" ".join([*given, {"C": "c", "Z": "h"}[command]]))
        pen = given[-2:]
    return " ".join(steps)


def circle(x: float, y: float, radius: float) -> str:
    steps = [f"{numbers(x + radius, y)} m"]
    for start in (1, 1j, -1, -1j):
        arms = (1 + _HANDLE * 1j, _HANDLE + 1j, 1j)
        points = (complex(x, y) + radius * start * arm for arm in arms)
        steps += [*(numbers(point.real, point.imag) for point in points), "c"]
    return " ".join([*steps, "h"])


def painted(outline: str, attributes: Mapping[str, str]) -> str:
    """A path with its fill and its stroke."""
    steps, fill, stroke = [], attributes["fill"], attributes.get("stroke")
    if fill != "none":
        steps.append(f"{rgb(fill)} rg")
    if stroke:
        dashes = attributes.get("stroke-dasharray", "").replace(",", " ")
        steps.append(f"{rgb(stroke)} RG {attributes['stroke-width']} w [{dashes}] 0 d")
    paint = ("n", "f", "S", "B")[(fill != "none") + 2 * bool(stroke)]
    return " ".join([*steps, outline, paint])


def matrices(transform: str) -> Iterator[str]:
    for name, text in re.findall(r"(\w+)\((.*?)\)", transform):
        if name == "rotate":
            cos, sin = math.cos(math.radians(float(text))), math.sin(math.radians(float(text)))
            yield f"{numbers(cos, sin, -sin, cos)} 0 0 cm"
        else:
            yield {"translate": "1 0 0 1 {0} cm", "scale": "{0} 0 0 {0} 0 0 cm"}[name].format(text)


@cache
def rgb(colour: str) -> str:
    """#RRGGBB, in as few digits as give each byte back."""
    shares = (math.ceil(byte / 255 * 1000) / 1000 for byte in bytes.fromhex(colour[1:]))
    return numbers(*shares)

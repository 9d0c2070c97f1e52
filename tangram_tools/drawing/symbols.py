"""The symbols that tell colours apart for colour-blind players and on greyscale printers.

No symbol is shaped like a piece.
"""

import re
from functools import cache

from tangram_tools.drawing.canvas import Canvas
from tangram_tools.drawing.marks import Segment, Stamp, Subpath
from tangram_tools.game.style import Symbol
from tangram_tools.geometry.plane import Point

_SPAN = 100
PATHS = {
    Symbol.CLOVER: "M-18-7C-26.5-16.6-25.8-31.3-16.6-40.2C-7.4-49.1 7.4-49.1 16.6-40.2"
    "C25.8-31.3 26.5-16.6 18-7C30.1-11.9 44.1-6 49.1 6.1C54.1 18.1 48.4 32.2 36.4 37.3"
    "C24.4 42.5 10.3 36.9 5 25Q6 40 16 48L-16 48Q-6 40-5 25C-10.3 36.9-24.4 42.5-36.4 37.3"
    "C-48.4 32.2-54.1 18.1-49.1 6.1C-44.1-6-30.1-11.9-18-7Z",
    Symbol.DROP: "M0-52C12-28 35-8 35 15C35 34.3 19.3 50 0 50"
    "C-19.3 50-35 34.3-35 15C-35-8-12-28 0-52Z",
    Symbol.STAR: "M0-50L15-17 52-13 25 12 32 48 0 30-32 48-25 12-52-13-15-17Z",
    Symbol.HEART: "M0 46C-20 28-48 8-48-17C-48-48-10-52 0-24C10-52 48-48 48-17C48 8 20 28 0 46Z",
    Symbol.MOON: "M8-47C-15.9-49.7-38.3-33.6-43.3-10C-48.3 13.5-34.4 37.3-11.4 44.5"
    "C11.6 51.8 36.6 40.2 46 18C28.5 25.2 8.2 18.4-1.3 2.1C-10.9-14.3-6.9-35.3 8-47Z",
    Symbol.RING: "M46 0C46 25 25 46 0 46C-25 46-46 25-46 0C-46-25-25-46 0-46C25-46 46-25 46 0Z"
    "M22 0C22-12 12-22 0-22C-12-22-22-12-22 0C-22 12-12 22 0 22C12 22 22 12 22 0Z",
    Symbol.CROSS: "M-16-46L16-46 16-16 46-16 46 16 16 16 16 46-16 46-16 16-46 16-46-16-16-16Z",
    Symbol.BOLT: "M16-52L8-12 38-12-16 52-8 12-38 12Z",
    Symbol.CROWN: "M-40 38L-50-30-22-6 0-44 22-6 50-30 40 38Z",
    Symbol.LEAF: "M-44 44C-52-14-14-48 46-46C48 14 14 52-44 44Z",
}
"""Each symbol's SVG path, about 100 wide, centred on (0, 0). The browser game uses them too."""


def draw_symbol(canvas: Canvas, symbol: Symbol, centre: Point, size: float, fill: str) -> None:
    canvas.stamp(_stamp(symbol), centre, size / _SPAN, fill)


@cache
def _stamp(symbol: Symbol) -> Stamp:
    subpaths = []
    for closed in PATHS[symbol].split("Z")[:-1]:
        (_, [start]), *steps = (
            (command, _points(text)) for command, text in re.findall("([MLQC])([^MLQC]+)", closed)
        )
        segments: list[Segment] = []
        for command, points in steps:
            segments += points if command == "L" else [tuple(points)]
        subpaths.append(Subpath(start, tuple(segments)))
    return Stamp(symbol.value, tuple(subpaths))


def _points(text: str) -> list[Point]:
    numbers = [float(number) for number in re.findall("-?[0-9.]+", text)]
    return list(map(complex, numbers[::2], numbers[1::2]))

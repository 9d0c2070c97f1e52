"""Each colour's symbol, for colour-blind players and grey printers. None is like a piece."""

from tangram_tools.drawing.canvas import Canvas
from tangram_tools.game.deck import Colour
from tangram_tools.geometry.plane import Point

_SPAN = 100
"""The paths are this wide, about the origin."""
_CLOVER = "M-18-7A24 24 0 1 1 18-7A24 24 0 1 1 5 25Q6 40 16 48H-16Q-6 40-5 25A24 24 0 1 1-18-7Z"
_DROP = "M0-52C12-28 35-8 35 15A35 35 0 0 1-35 15C-35-8-12-28 0-52Z"
_STAR = "M0-50L15-17 52-13 25 12 32 48 0 30-32 48-25 12-52-13-15-17Z"
_HEART = "M0 46C-20 28-48 8-48-17C-48-48-10-52 0-24C10-52 48-48 48-17C48 8 20 28 0 46Z"
_MOON = "M8-47A47 47 0 1 0 46 18A38 38 0 0 1 8-47Z"
_PATHS = dict(zip(Colour, (_CLOVER, _DROP, _STAR, _HEART, _MOON), strict=True))


def draw_symbol(canvas: Canvas, colour: Colour, centre: Point, size: float, fill: str) -> None:
    with canvas.group(centre, scale=size / _SPAN, fill=fill):
        canvas.stamp(colour.value, _PATHS[colour])

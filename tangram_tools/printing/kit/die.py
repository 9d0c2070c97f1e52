"""A die to fold."""

import math
from functools import partial

from tangram_tools.drawing.canvas import Canvas, Pen
from tangram_tools.drawing.colours import GREY, INK, LEAST_CONTRAST, WHITE, contrast
from tangram_tools.drawing.rect import Rect
from tangram_tools.game.deck import Colour
from tangram_tools.game.rules import DIE, JOKER, Roll
from tangram_tools.geometry.plane import Ring, heading
from tangram_tools.messages import msg
from tangram_tools.notation.lengths import Size
from tangram_tools.printing.kit import net
from tangram_tools.printing.kit.blocks import Block
from tangram_tools.printing.kit.net import BOTTOM, LEFT_SIDE, RIGHT_SIDE, TOP
from tangram_tools.printing.options import Part
from tangram_tools.printing.order import Order

EDGE = 22.0
_PLACES = (1 + 1j, 1 + 0j, 1j, 2 + 1j, 1 + 2j, 1 + 3j)
"""Each face's column and row in the cross-shaped net, as column + row * 1j."""
_TABS = ((1, TOP), (2, TOP), (2, LEFT_SIDE), (2, BOTTOM), (3, TOP), (3, RIGHT_SIDE), (3, BOTTOM))
"""The face and edge of each of the seven glue tabs. The joker's face has no tab, so it is the lid
that closes the cube."""
_TAB = 5.0
_PIPS = ("4", "26", "246", "0268", "02468", "023568")
"""For each number, which of a 3 × 3 grid's places have a pip."""


def die_net() -> tuple[list[Rect], list[Ring]]:
    """The six faces, and the tabs."""
    faces = [Rect.at(place * EDGE, Size(EDGE, EDGE)) for place in _PLACES]
    return faces, [net.flap(faces[face], edge, _TAB, _TAB) for face, edge in _TABS]


def die_blocks(order: Order) -> list[Block]:
    faces, tabs = die_net()
    bounds = Rect.around([face.ring for face in faces] + tabs).inset(-net.HALO.width)
    steps = msg("Die: fold it with the symbols outside, and glue each tab inside.")
    return [
        Block(Part.DIE, steps, bounds, partial(_draw_die, order, table.mark))
        for table in order.tables
    ]


def draw_die_face(canvas: Canvas, order: Order, roll: Roll, face: Rect, radius: float = 0) -> None:
    """Draw one face: a colour with its symbol, or the joker, which has all five symbols."""
    size, style, symbol = face.width, order.style, order.painter.draw_symbol
    edge = Pen(style.ink, 0.25) if radius else None
    if roll is None:
        canvas.rect(face, WHITE, edge, radius)
        for step, colour in enumerate(Colour):
            at = face.centre + size * (0.02j - 0.28j * heading(step * math.tau / 5))
            symbol(canvas, colour, at, 0.25 * size, style.shades[colour])
    elif order.painter.saves_ink:
        canvas.rect(face, WHITE, edge, radius)
        symbol(canvas, roll, face.centre, 0.6 * size, style.shades[roll])
    else:
        canvas.rect(face, style.palette[roll], radius=radius)
        symbol(canvas, roll, face.centre, 0.6 * size, symbol_ink(order))


def draw_pips(canvas: Canvas, number: int, face: Rect) -> None:
    """Draw a face of an ordinary die."""
    canvas.rect(face, pen=Pen(INK, 0.2), radius=0.22 * face.width)
    places = face.inset(face.width / 10).grid(3, 3)
    for pip in _PIPS[number - 1]:
        canvas.disc(places[int(pip)].centre, 0.09 * face.width, INK)


def symbol_ink(order: Order) -> str:
    """The colour of all five symbols: white if it shows on every colour, else the style's ink."""
    deep = all(contrast(WHITE, fill) >= LEAST_CONTRAST for fill in order.style.palette.values())
    return WHITE if deep else order.style.ink


def _draw_die(order: Order, mark: str, canvas: Canvas) -> None:
    faces, tabs = die_net()
    panels = [face.ring for face in faces] + tabs
    for roll, face in zip(DIE, faces, strict=True):
        draw_die_face(canvas, order, roll, face)
    if order.painter.saves_ink:  # with no change of colour, nothing else shows where to fold
        canvas.lines(net.creases(panels), Pen(GREY, 0.1))
    if mark:
        order.painter.draw_badges(canvas, mark, faces[DIE.index(JOKER)].centre + 0.02j * EDGE, 5.5)
    net.draw_glue_words(canvas, tabs)
    net.draw_cut_line(canvas, panels)

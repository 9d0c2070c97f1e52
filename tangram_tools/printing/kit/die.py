"""A die to fold, and a key for playing with an ordinary one."""

import math

from tangram_tools.drawing.canvas import CENTRE, Canvas, Page, Pen
from tangram_tools.drawing.colours import GREY, INK, WHITE
from tangram_tools.drawing.lettering import Font, Weight
from tangram_tools.drawing.rect import Rect
from tangram_tools.game.deck import Colour
from tangram_tools.game.rules import DIE
from tangram_tools.geometry.plane import Ring, heading, mean, xy
from tangram_tools.languages.phrases import say
from tangram_tools.notation.lengths import Size
from tangram_tools.printing.kit.headed_page import body_of, new_page
from tangram_tools.printing.kit.net import BOTTOM, LEFT_SIDE, RIGHT_SIDE, TOP, draw_net_lines, flap
from tangram_tools.printing.order import Order

EDGE = 28.0
_PLACES = (1 + 1j, 1 + 0j, 1j, 2 + 1j, 1 + 2j, 1 + 3j)
"""Each face's column and row in a cross."""
_TABS = ((1, TOP), (2, TOP), (2, LEFT_SIDE), (2, BOTTOM), (3, TOP), (3, RIGHT_SIDE), (3, BOTTOM))
"""A face and its edge, once for each of the seven edges that must be glued. The joker has none,
so it is the lid that closes the cube."""
_TAB = 7.0
_PIPS = ("4", "26", "246", "0268", "02468", "023568")
"""Which of a 3 × 3 grid's places have a pip."""


def die_net() -> tuple[list[Rect], list[Ring]]:
    """The six faces, and the tabs."""
    faces = [Rect.at(place * EDGE, Size(EDGE, EDGE)) for place in _PLACES]
    return faces, [flap(faces[face], edge, _TAB, _TAB) for face, edge in _TABS]


def die_pages(order: Order) -> list[Page]:
    lang, body = order.lang, body_of(order)
    canvas = new_page(order, say(lang, "die.heading"), say(lang, "die.steps", size=EDGE))
    faces, tabs = die_net()
    with canvas.group(body.point(0.5, 0) + complex(-1.5 * EDGE, 8 + _TAB)):
        for colour, face in zip(DIE, faces, strict=True):
            draw_die_face(canvas, order, colour, face)
        for tab in tabs:
            across, down = map(abs, xy(tab[-1] - tab[0]))
            with canvas.group(mean(tab), 90 if down > across else 0):
                canvas.text(say(lang, "kit.glue"), 0j, Font(2.8, GREY, Weight.REGULAR), CENTRE)
        draw_net_lines(canvas, [face.ring for face in faces] + tabs)
    _draw_key(canvas, order, Rect.about(body.point(0.5, 0) + 182j, Size(150, 72)))
    return [canvas.page()]


def draw_die_face(
    canvas: Canvas, order: Order, colour: Colour | None, face: Rect, radius: float = 0
) -> None:
    """A colour with its symbol, or the joker, which has all five."""
    size, palette = face.width, order.style.palette
    if colour is None:
        canvas.rect(face, WHITE, Pen(INK, 0.25) if radius else None, radius)
        for step, each in enumerate(Colour):
            at = face.centre + size * (0.02j - 0.27j * heading(step * math.tau / 5))
            order.painter.draw_symbol(canvas, each, at, 0.25 * size, palette[each])
    elif order.painter.saves_ink:
        frame = Pen(palette[colour], size / 20)
        canvas.rect(face.inset(size / 12), WHITE, frame, size / 10)
        order.painter.draw_symbol(canvas, colour, face.centre, 0.5 * size, palette[colour])
    else:
        canvas.rect(face, palette[colour], radius=radius)
        order.painter.draw_symbol(canvas, colour, face.centre, 0.55 * size, WHITE)


def _draw_key(canvas: Canvas, order: Order, key: Rect) -> None:
    canvas.rect(key, pen=Pen(INK, 0.25), radius=4)
    title = Font(5.5, weight=Weight.BLACK)
    canvas.text(say(order.lang, "die.key"), key.point(0.5, 0) + 10j, title, CENTRE)
    columns = key.inset(6).trimmed(top=12).grid(len(DIE), 1)
    for colour, pips, column in zip(DIE, _PIPS, columns, strict=True):
        top = column.point(0.5, 0)
        ordinary = Rect.about(top + 8j, Size(14, 14))
        canvas.rect(ordinary, pen=Pen(INK, 0.35), radius=3)
        for pip in pips:
            canvas.disc(ordinary.inset(1.5).grid(3, 3)[int(pip)].centre, 1.25, INK)
        canvas.text("=", top + 19j, Font(5), CENTRE)
        draw_die_face(canvas, order, colour, Rect.about(top + 31.5j, Size(17, 17)), 3.5)
        canvas.text(say(order.lang, f"colour.{colour or 'joker'}"), top + 44.5j, Font(3.8), CENTRE)

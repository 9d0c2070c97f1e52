"""An index of solutions: a row for each card."""

import math
from collections.abc import Sequence

from tangram_tools.drawing.artwork import Artwork
from tangram_tools.drawing.canvas import CENTRE, Canvas, Page, Pen
from tangram_tools.drawing.colours import INK, WHITE, blend
from tangram_tools.drawing.lettering import Font, Weight
from tangram_tools.drawing.rect import Rect
from tangram_tools.game.deck import Card, Colour
from tangram_tools.languages.phrases import say
from tangram_tools.printing.kit.headed_page import body_of, new_page
from tangram_tools.printing.order import Order

_LEAST_ROW, _TALLEST_ROW = 23.0, 36.0
_NUMBER = 13.0
"""Millimetres across, for the card's number."""


def solution_pages(order: Order, cards: Sequence[Card]) -> list[Page]:
    body = body_of(order)
    page_count = math.ceil(len(cards) / int(body.height / _LEAST_ROW))
    rows = body.grid(1, max(math.ceil(len(cards) / page_count), int(body.height / _TALLEST_ROW)))
    pages = []
    for start in range(0, len(cards), len(rows)):
        canvas = new_page(
            order, say(order.lang, "solutions.heading"), say(order.lang, "solutions.note")
        )
        for card, row in zip(cards[start : start + len(rows)], rows, strict=False):
            _draw_row(canvas, order, card, row)
        pages.append(canvas.page())
    return pages


def _draw_row(canvas: Canvas, order: Order, card: Card, row: Rect) -> None:
    canvas.lines([row.ring[:2]], Pen(blend(INK, WHITE, 0.7), 0.15))
    canvas.text(str(card.number), row.point(0, 0.5), Font(6, INK, Weight.BLACK), width=_NUMBER - 2)
    places = dict(zip(Colour, row.trimmed(left=_NUMBER).grid(len(Colour), 1, 2), strict=True))
    for cell in card.cells:
        place, colour = places[cell.colour], order.style.palette[cell.colour]
        tint = WHITE if order.painter.saves_ink else blend(colour, WHITE, 0.65)
        artwork = Artwork.of(cell.pieces).fitted(place.trimmed(top=1.2, bottom=4.6))
        canvas.shape(artwork.pieces, tint, Pen(INK, 0.18))
        name, font, room = cell.figure.name_in(order.lang), Font(2.6), place.width - 3.2
        middle = place.point(0.5, 1) + complex(1.6, -2.3)
        order.painter.draw_symbol(
            canvas, cell.colour, middle - min(font.width(name), room) / 2 - 2, 2.3, colour
        )
        canvas.text(name, middle, font, CENTRE, room)

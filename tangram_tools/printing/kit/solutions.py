"""The index of a deck's solutions: a row for each card, headed by its number."""

import math

from tangram_tools.drawing.artwork import Artwork
from tangram_tools.drawing.canvas import CENTRE, Canvas
from tangram_tools.drawing.colours import FAINT
from tangram_tools.drawing.lettering import Font, Weight
from tangram_tools.drawing.marks import Drawing
from tangram_tools.drawing.rect import Rect
from tangram_tools.game.deck import Cell, Colour, by_colour
from tangram_tools.messages import msg
from tangram_tools.printing.cards.look import Look
from tangram_tools.printing.options import Part
from tangram_tools.printing.order import Order
from tangram_tools.printing.pages import draw_head, footed_page
from tangram_tools.progress import tracked

OTHER_WAYS = msg(
    "One way to make each figure. Any other way that fills the same outline is right too."
)
# These lengths are in millimetres.
_GAP = 6.0
_LEAST_ROW = 23.0
_NUMBER_WIDTH = 11.0
_CAPTION = 5.0
_SYMBOL_WIDTH = 3.4


def solution_pages(order: Order) -> list[Drawing]:
    """Draw the solutions, spreading the rows evenly over as few pages as will hold them."""
    cards, body, look = order.deck.cards, order.page_format.body(), order.painter
    page_count = math.ceil(len(cards) / int(body.height / _LEAST_ROW))
    tallest = 1.15 * body.width / len(Colour)
    rows = body.grid(1, max(math.ceil(len(cards) / page_count), math.ceil(body.height / tallest)))
    pages = []
    for start in tracked(range(0, len(cards), len(rows)), page_count, "drawing solutions"):
        canvas = footed_page(look, order.page_format)
        draw_head(canvas, look, Part.SOLUTIONS.heading, OTHER_WAYS, body)
        for card, row in zip(cards[start:], rows, strict=False):
            canvas.lines([row.ring[:2]], FAINT)
            font = Font(5.5, order.style.ink, Weight.BLACK)
            canvas.text(str(card.number), row.point(0, 0.5), font, width=_NUMBER_WIDTH - 2)
            places = row.trimmed(left=_NUMBER_WIDTH).grid(len(Colour), 1, _GAP)
            for cell, place in zip(by_colour(card), places, strict=False):
                _draw_entry(canvas, look, cell, place)
        pages.append(canvas.drawing())
    return pages


def _draw_entry(canvas: Canvas, look: Look, cell: Cell, place: Rect) -> None:
    frame = place.trimmed(top=0.08 * place.height, bottom=_CAPTION + 0.02 * place.height)
    look.draw_solution(canvas, cell, Artwork.of(cell.pieces).fitted(frame))
    name, font = look.name_of(cell.figure), Font(min(3.6, place.width / 11.5))
    middle = place.point(0.5, 1) + complex(_SYMBOL_WIDTH / 2, -2.6)
    room = place.width + _GAP / 2 - _SYMBOL_WIDTH
    canvas.text(name, middle, font, CENTRE, room)
    start = middle - min(canvas.width_of(name, font), room) / 2
    look.draw_symbol(canvas, cell.colour, start - 2, 2.6, look.style.shades[cell.colour])

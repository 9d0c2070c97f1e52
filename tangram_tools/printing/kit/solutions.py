"""Solutions, in rows: the index of a deck, and the answers to worksheets."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from tangram_tools.drawing.artwork import Artwork
from tangram_tools.drawing.canvas import CENTRE, Canvas, Page, Pen
from tangram_tools.drawing.colours import INK
from tangram_tools.drawing.lettering import Font, Weight
from tangram_tools.drawing.rect import Rect
from tangram_tools.game.deck import Card, Cell, Colour, by_colour
from tangram_tools.languages.phrases import say
from tangram_tools.printing.kit.cut_outs import piece_fill
from tangram_tools.printing.kit.headed_page import body_of, new_page
from tangram_tools.printing.kit.rule_pictures import FAINT
from tangram_tools.printing.order import Order
from tangram_tools.progress import tracked

GAP = 6.0
"""The least millimetres between two figures, across or down."""
_LEAST_ROW = 23.0
_NUMBER = 11.0
"""Millimetres across, for the card's number."""
_CAPTION = 5.0


class Answer(NamedTuple):
    cell: Cell
    caption: str


def solution_pages(order: Order, cards: Sequence[Card]) -> list[Page]:
    """The index: a row for each card, headed by its number."""
    name = order.painter.name_of
    rows = [[Answer(cell, name(cell.figure)) for cell in by_colour(card)] for card in cards]
    return _pages(order, rows, len(Colour), [str(card.number) for card in cards])


def answer_pages(order: Order, answers: Sequence[Answer]) -> list[Page]:
    """The key to worksheets. A few answers are drawn larger than many."""
    across = min(len(Colour), max(2, math.ceil(math.sqrt(len(answers) * 2 / 3))))
    rows = [answers[start : start + across] for start in range(0, len(answers), across)]
    return _pages(order, rows, across)


def _pages(
    order: Order, rows: Sequence[Sequence[Answer]], across: int, cards: Sequence[str] = ()
) -> list[Page]:
    body = body_of(order)
    page_count = math.ceil(len(rows) / int(body.height / _LEAST_ROW))
    tallest = 1.15 * body.width / across
    bands = body.grid(1, max(math.ceil(len(rows) / page_count), math.ceil(body.height / tallest)))
    heading, note = say(order.lang, "solutions.heading"), say(order.lang, "solutions.note")
    pages = []
    for start in tracked(range(0, len(rows), len(bands)), page_count, "drawing solutions"):
        canvas = new_page(order, heading, note)
        for index, band in zip(range(start, len(rows)), bands, strict=False):
            canvas.lines([band.ring[:2]], FAINT)
            if cards:
                font = Font(5.5, order.style.ink, Weight.BLACK)
                canvas.text(cards[index], band.point(0, 0.5), font, width=_NUMBER - 2)
            places = band.trimmed(left=_NUMBER if cards else 0).grid(across, 1, GAP)
            for answer, place in zip(rows[index], places, strict=False):
                _draw_answer(canvas, order, answer, place, has_symbol=bool(cards))
        pages.append(canvas.page())
    return pages


def _draw_answer(
    canvas: Canvas, order: Order, answer: Answer, place: Rect, *, has_symbol: bool
) -> None:
    cell, caption = answer
    frame = place.trimmed(top=0.08 * place.height, bottom=_CAPTION + 0.02 * place.height)
    for piece, ring in zip(cell.pieces, Artwork.of(cell.pieces).fitted(frame).pieces, strict=True):
        canvas.shape([ring], piece_fill(order, piece.kind, cell.colour), Pen(INK, 0.18))
    font, symbol = Font(min(3.6, place.width / 11.5)), 3.4 * has_symbol
    middle, room = place.point(0.5, 1) + complex(symbol / 2, -2.6), place.width + GAP / 2 - symbol
    canvas.text(caption, middle, font, CENTRE, room)
    if has_symbol:
        start = middle - min(canvas.font(font).width(caption), room) / 2
        order.painter.draw_symbol(
            canvas, cell.colour, start - 2, 2.6, order.style.shades[cell.colour]
        )

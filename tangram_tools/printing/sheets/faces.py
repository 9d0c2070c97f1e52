"""Sheets of cards, with their cut marks and footers, in the order that a printer needs."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tangram_tools.drawing.canvas import CENTRE, Canvas, Pen
from tangram_tools.drawing.colours import BLACK
from tangram_tools.drawing.lettering import Font
from tangram_tools.drawing.marks import Drawing
from tangram_tools.drawing.rect import Rect
from tangram_tools.game.deck import Card
from tangram_tools.game.style import Design
from tangram_tools.geometry.plane import Point, xy
from tangram_tools.messages import Message, joined, msg
from tangram_tools.printing.cards.look import Side
from tangram_tools.printing.cards.painter import card_id
from tangram_tools.printing.order import Order
from tangram_tools.printing.sheets.footer import draw_footer
from tangram_tools.printing.sheets.layout import FOOTER, SHORTEST_MARK, Duplex, SheetLayout

_MARK = 4.0
"""The length of a cut mark, in millimetres, where there is room for all of it."""
_CROSS = 0.9
"""The arm length, in mm, of the cross at a card's corner. Rounding the corner cuts it off."""


class CardSheet(NamedTuple):
    number: int
    cards: Sequence[Card]


class SheetFace(NamedTuple):
    """One printed face of a sheet."""

    file_name: str
    drawing: Drawing


def sheet_faces(order: Order) -> list[SheetFace]:
    """Every face of every sheet, in the order of the PDF's pages."""
    groups = order.in_groups(order.layout.capacity)
    sheets = [CardSheet(number, cards) for number, cards in enumerate(groups, 1)]
    if order.layout.duplex is Duplex.FOLD:
        return [_folded(order, sheet) for sheet in sheets]
    fronts = [_front(order, sheet, order.sides[0]) for sheet in sheets]
    if len(order.sides) == 1:
        return fronts
    backs = [_back(order, sheet) for sheet in sheets]
    if order.layout.duplex is Duplex.MANUAL:
        return fronts + (backs[::-1] if order.reverse_backs else backs)
    return [face for pair in zip(fronts, backs, strict=True) for face in pair]


def _front(order: Order, sheet: CardSheet, side: Side) -> SheetFace:
    canvas = order.canvas(order.layout.page)
    places = order.layout.fronts[: len(sheet.cards)]
    _draw_ground(canvas, order, places)
    _draw_cards(canvas, order, sheet, side, places)
    _draw_cut_guides(canvas, order, places)
    return _finished(canvas, order, sheet, side)


def _back(order: Order, sheet: CardSheet) -> SheetFace:
    layout = order.layout
    canvas = order.canvas(layout.page)
    places = [layout.behind(front) for front in layout.fronts[: len(sheet.cards)]]
    origin, turn = (complex(*layout.page), 180) if layout.tumbles else (0j, 0)
    with canvas.group(origin + order.back_offset, turn):
        _draw_ground(canvas, order, places)
        _draw_cards(canvas, order, sheet, Side.BLACK, places)
    return _finished(canvas, order, sheet, Side.BLACK, order.back_offset)


def _folded(order: Order, sheet: CardSheet) -> SheetFace:
    layout = order.layout
    canvas = order.canvas(layout.page)
    fronts = layout.fronts[: len(sheet.cards)]
    backs = [layout.behind(front) for front in fronts]
    _draw_ground(canvas, order, fronts + backs)
    _draw_cards(canvas, order, sheet, Side.BLACK, backs, "-black")
    _draw_cards(canvas, order, sheet, Side.WHITE, fronts)
    _draw_cut_guides(canvas, order, fronts)
    block = layout.block.inset(-layout.bleed - 1)
    crease = [complex(layout.page.width / 2, y) for y in (block.top, block.bottom)]
    canvas.lines([crease], Pen(order.painter.guide_colour, 0.25, (2, 1.5)))
    if block.top >= layout.margin + 4:
        canvas.text(msg("fold here"), crease[0] - 2.5j, Font(2.6), CENTRE)
    return _finished(canvas, order, sheet, None)


def _draw_ground(canvas: Canvas, order: Order, places: list[Rect]) -> None:
    """Draw the bleed and cut marks. All borders are one colour, so bleeds may overlap cards."""
    bled = [place.inset(-order.layout.bleed).ring for place in places]
    canvas.shape(bled, order.painter.border_colour)
    canvas.lines(_cut_marks(order.layout, places), Pen(BLACK, 0.15))


def _draw_cards(
    canvas: Canvas, order: Order, sheet: CardSheet, side: Side, places: list[Rect], suffix: str = ""
) -> None:
    for card, place in zip(sheet.cards, places, strict=True):
        order.painter.draw(canvas, card, side, place.corner, card_id(card) + suffix)


def _cut_marks(layout: SheetLayout, places: list[Rect]) -> Iterator[tuple[Point, Point]]:
    """A mark in the margin at each end of each cut, clear of the footer and of the crease."""
    block = layout.block.inset(-layout.bleed)
    across = down = _MARK
    if layout.footer_at_side:
        across = min(_MARK, block.left - layout.margin - FOOTER - SHORTEST_MARK / 3)
    else:
        down = min(_MARK, block.top - layout.margin - FOOTER - SHORTEST_MARK / 3)
    for x in sorted({round(x, 6) for place in places for x in (place.left, place.right)}):
        yield complex(x, block.top - down), complex(x, block.top)
        yield complex(x, block.bottom), complex(x, block.bottom + down)
    for y in sorted({round(y, 6) for place in places for y in (place.top, place.bottom)}):
        yield complex(block.left - across, y), complex(block.left, y)
        yield complex(block.right, y), complex(block.right + across, y)


def _draw_cut_guides(canvas: Canvas, order: Order, places: list[Rect]) -> None:
    """Draw faint guides for scissors, on fronts only: on a back that drifts they would show.

    A grid card gets an outline. A mosaic gets only corner crosses, since an outline stays on the
    card wherever the cut misses it.
    """
    pen = Pen(order.painter.guide_colour, 0.1)
    if order.style.design is Design.GRID:
        canvas.shape([place.ring for place in places], pen=pen)
        return
    corners = (point for place in places for point in place.ring)
    distinct = dict.fromkeys(complex(round(p.real, 6), round(p.imag, 6)) for p in corners)
    canvas.lines([(at - arm, at + arm) for at in distinct for arm in (_CROSS, _CROSS * 1j)], pen)


def _finished(
    canvas: Canvas, order: Order, sheet: CardSheet, side: Side | None, shift: Point = 0j
) -> SheetFace:
    """Add the footer, on the edge away from the cards' `shift`, and return the named face."""
    layout = order.layout
    area = canvas.area.inset(layout.margin)
    right, down = xy(shift)
    if layout.footer_at_side:
        at = complex(area.left if right > 0 else area.right - FOOTER, area.bottom)
        turn, length = -90, area.height
    else:
        at = complex(area.left, area.top if down > 0 else area.bottom - FOOTER)
        turn, length = 0, area.width
    with canvas.group(at, turn):
        draw_footer(canvas, length, order.deck.title, _notes(order, sheet, side))
    return SheetFace(f"sheet-{sheet.number:02}-{side or 'fold'}.svg", canvas.drawing())


def _notes(order: Order, sheet: CardSheet, side: Side | None) -> list[Message]:
    turning = order.layout.duplex.instruction if len(order.sides) == 2 else msg("One-sided")
    which = msg("Sheet {number} of {count}", number=sheet.number, count=order.sheet_count)
    return [turning, joined(", ", [which, side.label if side else ""])]

"""A page with a heading and a ruler, on which the kit and the worksheets are drawn."""

from tangram_tools.drawing.canvas import Canvas
from tangram_tools.drawing.colours import GREY
from tangram_tools.drawing.lettering import Font, Weight
from tangram_tools.drawing.rect import Rect
from tangram_tools.errors import TangramError, option
from tangram_tools.game.deck import Cell
from tangram_tools.languages.phrases import say
from tangram_tools.notation.lengths import Size
from tangram_tools.printing.cards.painter import Side
from tangram_tools.printing.order import Order
from tangram_tools.printing.sheets.footer import draw_footer
from tangram_tools.printing.sheets.layout import FOOTER

HEADING = Font(8, weight=Weight.BLACK)
_HEAD = 21.0
"""Millimetres for the heading and two lines under it."""
_LEAST_BODY = Size(180, 228)
"""What the rule sheet needs. A4 and Letter both have it, with margins of up to 11 mm."""


def body_of(order: Order, *, landscape: bool = False) -> Rect:
    """The part of a page that is below its heading and above its footer."""
    paper, margin = order.layout.page.upright(), order.layout.margin
    edge = max(margin, 10)
    trim = (edge, edge + _HEAD, edge, margin + FOOTER + 3)
    upright = Rect.at(0j, paper).trimmed(*trim)
    if not upright.size.holds(_LEAST_BODY):
        spare = complex(*paper) - complex(*upright.size)
        least = Size(_LEAST_BODY.width + spare.real, _LEAST_BODY.height + spare.imag)
        raise TangramError(
            f"the kit and the worksheets need paper of {least}, and this is {paper}",
            f"Print them on A4, Letter or larger paper, or with less {option('margin')}.",
        )
    return Rect.at(0j, paper.turned()).trimmed(*trim) if landscape else upright


def new_page(
    order: Order, heading: str, steps: str, *, landscape: bool = False, beside: float = 0
) -> Canvas:
    """A page with an empty body. `beside` millimetres stay free to the right of the heading."""
    body, paper = body_of(order, landscape=landscape), order.layout.page.upright()
    canvas = order.canvas(paper.turned() if landscape else paper)
    top = body.corner - _HEAD * 1j
    canvas.text(heading, top + 4j, HEADING, width=body.width - beside)
    canvas.paragraph(steps, top + 12j, Font(3.5, GREY, Weight.REGULAR), body.width)
    area = canvas.area.inset(order.layout.margin)
    with canvas.group(complex(body.left, area.bottom - FOOTER)):
        notes = [say(order.lang, "turning.none")]
        draw_footer(canvas, body.width, order.lang, order.deck.title, notes)
    return canvas


def draw_sample(canvas: Canvas, order: Order, cell: Cell, side: Side, frame: Rect) -> None:
    """One figure on its colour, at any size, as an illustration."""
    order.painter.draw_swatch(canvas, cell, side, frame)

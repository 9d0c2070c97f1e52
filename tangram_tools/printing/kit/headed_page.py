"""A page with a heading and a ruler, on which the kit and the worksheets are drawn."""

from collections.abc import Sequence

from tangram_tools.drawing.canvas import LEADING, LEFT, Canvas
from tangram_tools.drawing.colours import GREY
from tangram_tools.drawing.lettering import Font, Weight
from tangram_tools.drawing.rect import Rect
from tangram_tools.errors import TangramError
from tangram_tools.messages import option
from tangram_tools.notation.lengths import Size
from tangram_tools.printing.order import Order
from tangram_tools.printing.sheets.footer import draw_footer
from tangram_tools.printing.sheets.layout import FOOTER

HEAD = 17.5
"""Millimetres for the heading and two lines under it. Three sets of pieces just fit on Letter."""
_LEAST_BODY = Size(180, 228)
"""What the rule sheet needs. A4 and Letter both have it, with margins of up to 11 mm."""
_SHRINKS = [1 - step / 25 for step in range(19)]


def body_of(order: Order, *, landscape: bool = False) -> Rect:
    """The part of a page that is below its heading and above its footer."""
    paper, margin = order.layout.page.upright(), order.layout.margin
    side = max(margin, 10)
    trim = (side, max(margin, 8) + HEAD, side, margin + FOOTER + 2)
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
    order: Order,
    heading: str,
    steps: str,
    *,
    notes: Sequence[str] = (),
    landscape: bool = False,
    beside: float = 0,
) -> Canvas:
    """A page with an empty body. `beside` millimetres stay free at the right of its head."""
    canvas, body = (
        footed_page(order, notes, landscape=landscape),
        body_of(order, landscape=landscape),
    )
    draw_head(canvas, order, heading, steps, body.trimmed(right=beside))
    return canvas


def footed_page(order: Order, notes: Sequence[str] = (), *, landscape: bool = False) -> Canvas:
    body, paper = body_of(order, landscape=landscape), order.layout.page.upright()
    canvas = order.canvas(paper.turned() if landscape else paper)
    area = canvas.area.inset(order.layout.margin)
    with canvas.group(complex(body.left, area.bottom - FOOTER)):
        draw_footer(canvas, body.width, order.lang, order.deck.title, notes)
    return canvas


def draw_head(canvas: Canvas, order: Order, heading: str, steps: str, body: Rect) -> None:
    """Above the body."""
    head = Rect(body.left, body.top - HEAD, body.width, HEAD)
    font = Font(7.5, order.style.ink, Weight.BLACK)
    canvas.text(heading, head.corner + 3.4j, font, width=head.width)
    draw_prose(canvas, steps, head.trimmed(top=8, bottom=0.8), Font(3.3, GREY, Weight.REGULAR))


def draw_prose(
    canvas: Canvas, text: str, frame: Rect, font: Font, align: float = LEFT, down: float = 0
) -> None:
    """A paragraph in a frame, in smaller letters if that is what it takes to fit.

    `down` is the share of the spare height that goes above it.
    """
    for shrink in _SHRINKS:
        smaller = font._replace(size=font.size * shrink)
        lines = canvas.font(smaller).wrapped(text, frame.width)
        if (spare := frame.height - len(lines) * LEADING * smaller.size) >= 0:
            break
    start = frame.point(align, 0) + 1j * (down * spare + LEADING * smaller.size / 2)
    canvas.paragraph(text, start, smaller, frame.width, align)

"""The rule sheet, illustrated with the deck's own first card."""

from tangram_tools.drawing.artwork import Artwork
from tangram_tools.drawing.canvas import CENTRE, Canvas, Page, Pen
from tangram_tools.drawing.colours import GREY, INK, WHITE, blend
from tangram_tools.drawing.lettering import Font, Weight
from tangram_tools.drawing.rect import Rect
from tangram_tools.game.deck import Colour
from tangram_tools.game.rules import DIE
from tangram_tools.geometry.plane import Point, unit
from tangram_tools.languages.phrases import say
from tangram_tools.notation.lengths import Size
from tangram_tools.printing.cards.painter import Side
from tangram_tools.printing.kit.die import draw_die_face
from tangram_tools.printing.kit.headed_page import body_of, draw_sample, new_page
from tangram_tools.printing.order import Order

_SECTION = Font(5.5, weight=Weight.BLACK)
_STEP = Font(4.4, weight=Weight.BLACK)
_TEXT = Font(3.9, weight=Weight.REGULAR)
_FAINT = Pen(blend(INK, WHITE, 0.7), 0.2)
_LARGEST = Size(200, 255)
"""The rules keep to this part of a larger page."""


def rule_pages(order: Order) -> list[Page]:
    lang, body = order.lang, body_of(order)
    canvas = new_page(order, say(lang, "rules.heading"), say(lang, "rules.aim"))
    body = Rect.at(body.corner, Size(*map(min, body.size, _LARGEST)))
    _draw_set_up(canvas, order, body._replace(height=66))
    _draw_round(canvas, order, body.trimmed(top=68, bottom=34))

    ending = _section(canvas, say(lang, "rules.winning"), body.trimmed(top=body.height - 32))
    canvas.paragraph(say(lang, "rules.win"), ending.corner + 2j, _TEXT, ending.width)
    small = Font(2.9, GREY, Weight.REGULAR)
    canvas.paragraph(say(lang, "kit.credit"), ending.point(0, 1) - 5.5j, small, ending.width)
    return [canvas.page()]


def _section(canvas: Canvas, name: str, area: Rect) -> Rect:
    """Head an area, and return what is left of it."""
    canvas.lines([area.ring[:2]], _FAINT)
    canvas.text(name, area.corner + 5.5j, _SECTION)
    return area.trimmed(top=11)


def _draw_set_up(canvas: Canvas, order: Order, area: Rect) -> None:
    lang, painter = order.lang, order.painter
    text = _section(canvas, say(lang, "rules.set_up"), area).trimmed(right=90)
    at = text.corner + 2j
    for phrase in ("deal", "levels", order.deck.colouring):
        at += 1j * (canvas.paragraph(say(lang, f"rules.{phrase}"), at, _TEXT, text.width) + 2)

    card = Rect.at(0j, order.style.card)
    frames = area.trimmed(left=area.width - 84, top=4, bottom=7).grid(2, 1, 4)
    for side, frame in zip(Side, frames, strict=True):
        scale = card.scale_to_fit(frame)
        with canvas.group(frame.centre - scale * card.centre, scale=scale):
            painter.draw(canvas, order.deck.cards[0], side, name=f"sample-{side}")
            canvas.rect(card, pen=_FAINT)
        caption = say(lang, f"side.{side}")
        canvas.text(caption, frame.point(0.5, 1) + 3j, Font(3.2, GREY), CENTRE)


def _draw_round(canvas: Canvas, order: Order, area: Rect) -> None:
    rows = _section(canvas, say(order.lang, "rules.round"), area).grid(1, 4)
    pictures = (_draw_roll, _draw_race, _draw_giving, _draw_taking)
    for step, draw, row in zip(("roll", "race", "right", "wrong"), pictures, rows, strict=True):
        draw(canvas, order, Rect(row.left, row.top, 56, 24))
        prose = row.trimmed(left=64)
        canvas.text(say(order.lang, f"rules.{step}_heading"), prose.corner + 3j, _STEP)
        canvas.paragraph(say(order.lang, f"rules.{step}"), prose.corner + 9j, _TEXT, prose.width)


def _draw_roll(canvas: Canvas, order: Order, frame: Rect) -> None:
    faces = Rect.about(frame.centre, Size(37, 24)).grid(3, 2, 2)
    for colour, face in zip(DIE, faces, strict=True):
        draw_die_face(canvas, order, colour, face, radius=2.2)


def _draw_race(canvas: Canvas, order: Order, frame: Rect) -> None:
    cell = order.deck.cards[0].cells[0]
    puzzle, answer = frame.grid(2, 1, 10)
    draw_sample(canvas, order, cell, Side.BLACK, puzzle)
    _draw_arrow(canvas, frame.centre - 3.5, frame.centre + 3.5)
    tint = blend(order.style.palette[cell.colour], WHITE, 0.6)
    canvas.shape(Artwork.of(cell.pieces).fitted(answer.inset(2)).pieces, tint, Pen(INK, 0.25))


def _draw_giving(canvas: Canvas, order: Order, frame: Rect) -> None:
    _draw_hands(canvas, order, frame, 2, 4)
    tick = [frame.centre + point for point in (-3 - 5j, -1 - 3j, 3 - 8j)]
    canvas.lines([tick], Pen("#287855", 1.2))
    _draw_arrow(canvas, frame.centre - 4 + 3j, frame.centre + 4 + 3j)


def _draw_taking(canvas: Canvas, order: Order, frame: Rect) -> None:
    _draw_hands(canvas, order, frame, 4, 2)
    middle = frame.centre - 5.5j
    cross = [(middle - arm, middle + arm) for arm in (2.3 + 2.3j, 2.3 - 2.3j)]
    canvas.lines(cross, Pen("#BE0A00", 1.2))
    _draw_arrow(canvas, frame.centre + 4 + 3j, frame.centre - 4 + 3j)


def _draw_hands(canvas: Canvas, order: Order, frame: Rect, callers: int, others: int) -> None:
    """Two fans of small cards: the caller's on the left, and an opponent's on the right."""
    card = Rect(-5, -19, 10, 14)  # above the point that the fan turns about
    fills = [WHITE, *(order.style.palette[colour] for colour in Colour)]
    for count, across in ((callers, 0.19), (others, 0.81)):
        for index in range(count):
            with canvas.group(frame.point(across, 1), 13 * (index - (count - 1) / 2)):
                edge = Pen(blend(INK, WHITE, 0.6), 0.25)
                canvas.rect(card, order.painter.border_colour, edge, 1)
                for cell, fill in zip(card.inset(0.9).grid(2, 3, 0.4), fills, strict=True):
                    canvas.rect(cell, fill, radius=0.5)


def _draw_arrow(canvas: Canvas, start: Point, end: Point) -> None:
    back = 2 * unit(start - end)
    canvas.lines([(start, end), (end + back * (1 + 1j), end, end + back * (1 - 1j))], Pen(INK, 0.7))

"""A rules card and a die card, so that a deck ordered from a shop as cards alone is playable."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tangram_tools.drawing.canvas import CENTRE, LEADING, Canvas
from tangram_tools.drawing.colours import GREY, WHITE
from tangram_tools.drawing.lettering import Font, Weight
from tangram_tools.drawing.marks import Drawing
from tangram_tools.drawing.rect import Rect
from tangram_tools.game.rules import DIE
from tangram_tools.messages import joined, msg
from tangram_tools.notation.lengths import Size
from tangram_tools.printing.kit import rules
from tangram_tools.printing.kit.die import draw_die_face, draw_pips
from tangram_tools.printing.kit.rules import Rule
from tangram_tools.printing.options import Part
from tangram_tools.printing.order import Order

_POKER_AREA = 54 * 79.3
"""The area for contents on a poker card, in square mm. Other cards' contents scale from it."""
_SIZES = [3.2 - step / 20 for step in range(40)]
"""The font sizes to try, largest first, until the text fits the card."""
_BETWEEN_RULES = 0.6
"""The gap between two rules, as a share of the font size."""


def rules_card(order: Order) -> tuple[Drawing, Drawing]:
    """The front and back of the rules card."""
    heading, text = rules.set_up(order)
    steps = [
        Rule(joined(". ", [str(number), rule.heading]), rule.text)
        for number, rule in enumerate([*rules.round_steps(order), rules.CHECK], 1)
    ]
    set_up = Rule(heading, joined(" ", [text, rules.turning_over(order)]))
    ending = [rules.RIGHT, rules.WRONG, rules.TIE, rules.WINNING]
    return (
        _face_of_words(order, Part.RULES.heading, [set_up, *steps[:3]]),
        _face_of_words(order, Part.RULES.heading, [*steps[3:], *ending]),
    )


def die_card(order: Order) -> tuple[Drawing, Drawing]:
    """The die card's front, which maps numbers to colours, and its back, with the ladder rule."""
    with _face(order, Part.DIE.heading) as (canvas, body):
        font = Font(3.2, GREY, Weight.REGULAR)
        canvas.text(
            msg("Roll an ordinary die."), body.point(0.5, 0) + 2.5j, font, CENTRE, body.width
        )
        rows = body.trimmed(top=6).grid(1, len(DIE))
        for number, (roll, row) in enumerate(zip(DIE, rows, strict=True), 1):
            edge = min(0.84 * row.height, 10)
            face = Rect.about(row.centre - min(19, row.width / 2 - 5), Size(edge, edge))
            draw_pips(canvas, number, face)
            canvas.text("=", face.centre + 7.5, Font(4.5, GREY), CENTRE)
            draw_die_face(canvas, order, roll, face.moved(15), edge / 5)
            name, start = order.painter.roll_name(roll), face.centre + 22.5
            canvas.text(
                name, start, Font(4, order.style.ink, Weight.BLACK), width=row.right - start.real
            )
    rungs = (joined(": ", [str(number), words]) for number, words in enumerate(rules.RUNGS, 1))
    others = [Rule(rules.LADDER.heading, joined("\n", [rules.LADDER.text, *rungs]))]
    others += [Rule(rules.HOUSE_RULE, order.house_rule)] if order.house_rule else []
    back = _face_of_words(order, order.deck.title, others, order.painter.small_print)
    return canvas.drawing(), back


@contextmanager
def _face(order: Order, heading: str) -> Iterator[tuple[Canvas, Rect]]:
    """Start a card face with a headed white panel; yield its canvas and the room left below."""
    bleed = order.shop_bleed
    canvas = order.canvas(Size(*(length + 2 * bleed for length in order.style.card)))
    panel = canvas.area.inset(bleed + order.style.border)
    canvas.rect(canvas.area, order.painter.border_colour)
    canvas.rect(panel, WHITE, radius=order.style.corner)
    inner = panel.inset(1.6)
    scale = math.sqrt(math.prod(inner.size) / _POKER_AREA)
    with canvas.group(inner.corner, scale=scale):
        room = Rect(0, 0, inner.width / scale, inner.height / scale)
        font = Font(4.6, order.style.ink, Weight.BLACK)
        canvas.text(heading, room.point(0.5, 0) + 2.8j, font, CENTRE, room.width)
        yield canvas, room.trimmed(top=6.5)


def _face_of_words(
    order: Order, heading: str, shown: Sequence[Rule], small_print: str = ""
) -> Drawing:
    with _face(order, heading) as (canvas, body):
        if small_print:
            canvas.prose(
                small_print, body.band(0.84, 1), Font(2.1, GREY, Weight.REGULAR), CENTRE, 1
            )
            body = body.band(0, 0.84)
        fitting = (s for s in _SIZES if _height(canvas, shown, s, body.width) <= body.height)
        size = next(fitting, _SIZES[-1])
        at, bold = body.corner + 1j * size * LEADING / 2, Font(size, order.style.ink, Weight.BLACK)
        for rule in shown:
            canvas.text(rule.heading, at, bold, width=body.width)
            at += 1j * size * LEADING
            below = canvas.paragraph(rule.text, at, Font(size, weight=Weight.REGULAR), body.width)
            at += 1j * (below + size * _BETWEEN_RULES)
    return canvas.drawing()


def _height(canvas: Canvas, shown: Sequence[Rule], size: float, width: float) -> float:
    font = Font(size, weight=Weight.REGULAR)
    texts = sum(canvas.height_of(rule.text, font, width) for rule in shown)
    return texts + size * (len(shown) * (LEADING + _BETWEEN_RULES) - _BETWEEN_RULES)

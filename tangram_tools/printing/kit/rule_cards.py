"""A rules card and a die card, which make a deck that is ordered as cards alone a whole game."""

from collections.abc import Sequence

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

_WIDTH = 54.0
"""The width that a face's contents are designed at: millimetres, on a poker card."""
_SIZES = [3.2 - step / 20 for step in range(40)]
"""Of the lettering. The largest at which a face's words fit is used."""
_BETWEEN_RULES = 0.6
"""As a share of the lettering's size."""


def rules_card(order: Order) -> tuple[Drawing, Drawing]:
    """Its front and its back."""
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
    """Its front says which number stands for which colour. Its back has the ladder."""
    canvas, panel = _blank_face(order)
    with canvas.group(panel.corner, scale=panel.width / _WIDTH):
        body = _headed(canvas, order, Part.DIE.heading, panel)
        words = msg("Roll an ordinary die.")
        canvas.prose(words, body._replace(height=5), Font(3.2, GREY, Weight.REGULAR), CENTRE, 0.5)
        rows = body.trimmed(top=6).grid(1, len(DIE))
        for number, (roll, row) in enumerate(zip(DIE, rows, strict=True), 1):
            edge = min(0.84 * row.height, 10)
            face = Rect.about(row.point(0, 0.5) + 8, Size(edge, edge))
            draw_pips(canvas, number, face)
            canvas.text("=", face.centre + 7.5, Font(4.5, GREY), CENTRE)
            draw_die_face(canvas, order, roll, face.moved(15), edge / 5)
            name, font = order.painter.roll_name(roll), Font(4, order.style.ink, Weight.BLACK)
            canvas.text(name, face.centre + 22.5, font, width=_WIDTH - 31)
    rungs = (joined(": ", [str(number), words]) for number, words in enumerate(rules.RUNGS, 1))
    others = [Rule(rules.LADDER.heading, joined("\n", [rules.LADDER.text, *rungs]))]
    others += [Rule(rules.HOUSE_RULE, order.house_rule)] if order.house_rule else []
    back = _face_of_words(order, order.deck.title, others, order.painter.small_print)
    return canvas.drawing(), back


def _blank_face(order: Order) -> tuple[Canvas, Rect]:
    """A white panel within the cards' border and their bleed, and the part of it to fill."""
    bleed = order.shop_bleed
    canvas = order.canvas(Size(*(length + 2 * bleed for length in order.style.card)))
    panel = canvas.area.inset(bleed + order.style.border)
    canvas.rect(canvas.area, order.painter.border_colour)
    canvas.rect(panel, WHITE, radius=order.style.corner)
    return canvas, panel.inset(1.6)


def _headed(canvas: Canvas, order: Order, heading: str, panel: Rect) -> Rect:
    """Draw the heading, and return the room under it. Both are at the design's width."""
    font = Font(4.6, order.style.ink, Weight.BLACK)
    canvas.text(heading, complex(_WIDTH / 2, 2.8), font, CENTRE, _WIDTH)
    return Rect(0, 0, _WIDTH, _WIDTH * panel.height / panel.width).trimmed(top=6.5)


def _face_of_words(
    order: Order, heading: str, shown: Sequence[Rule], small_print: str = ""
) -> Drawing:
    canvas, panel = _blank_face(order)
    with canvas.group(panel.corner, scale=panel.width / _WIDTH):
        body = _headed(canvas, order, heading, panel)
        if small_print:
            foot = body.trimmed(top=0.84 * body.height)
            canvas.prose(small_print, foot, Font(2.1, GREY, Weight.REGULAR), CENTRE, down=1)
            body = body.trimmed(bottom=foot.height)
        size = next((s for s in _SIZES if _height(canvas, shown, s) <= body.height), _SIZES[-1])
        at = body.corner + 1j * size * LEADING / 2
        for rule in shown:
            canvas.text(rule.heading, at, Font(size, order.style.ink, Weight.BLACK), width=_WIDTH)
            at += 1j * size * LEADING
            below = canvas.paragraph(rule.text, at, Font(size, weight=Weight.REGULAR), _WIDTH)
            at += 1j * (below + size * _BETWEEN_RULES)
    return canvas.drawing()


def _height(canvas: Canvas, shown: Sequence[Rule], size: float) -> float:
    font = Font(size, weight=Weight.REGULAR)
    texts = sum(canvas.height_of(rule.text, font, _WIDTH) for rule in shown)
    return texts + size * (len(shown) * (LEADING + _BETWEEN_RULES) - _BETWEEN_RULES)

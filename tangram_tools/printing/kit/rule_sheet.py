"""The rule sheet: where its words and its pictures go."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from tangram_tools.drawing.canvas import CENTRE, RIGHT, Canvas, Pen
from tangram_tools.drawing.colours import FAINT, GREY, legible_on
from tangram_tools.drawing.lettering import Font, Weight
from tangram_tools.drawing.marks import Drawing
from tangram_tools.drawing.rect import Rect
from tangram_tools.messages import joined, msg
from tangram_tools.notation.lengths import Size
from tangram_tools.printing.cards.look import Side
from tangram_tools.printing.kit import rule_pictures as pictures
from tangram_tools.printing.kit import rules
from tangram_tools.printing.kit.rules import Rule
from tangram_tools.printing.options import Part
from tangram_tools.printing.order import Order
from tangram_tools.printing.pages import draw_head, footed_page

_SECTION = Font(5.2, weight=Weight.BLACK)
_STEP = Font(4.3, weight=Weight.BLACK)
_TEXT = Font(4, weight=Weight.REGULAR)
_SMALL = _TEXT._replace(size=3.7)
_LARGEST = Size(200, 265)
"""The largest area that the rules fill, in millimetres, however large the page is."""
_BADGE = 14.0
"""The height, in millimetres, of the badge with the table's mark."""

Illustration = Callable[[Canvas, Order, Rect], None]


def rule_pages(order: Order) -> list[Drawing]:
    """A rule sheet for each table."""
    body, pages = order.page_format.body(), []
    for mark, _ in order.tables:
        canvas = footed_page(order.painter, order.page_format)
        draw_rules(canvas, order, Rect.at(body.corner, Size(*map(min, body.size, _LARGEST))), mark)
        pages.append(canvas.drawing())
    return pages


def draw_rules(canvas: Canvas, order: Order, body: Rect, mark: str) -> None:
    """Draw the rules in `body`, with the heading above. `mark` is the table's letter or empty."""
    badge = order.painter.draw_badges(canvas, mark, body.point(1, 0) - 10j, _BADGE, RIGHT)
    beside = body.trimmed(right=badge + 3 if badge else 0)
    draw_head(canvas, order.painter, Part.RULES.heading, rules.AIM, beside)
    house_height = 10 + canvas.height_of(order.house_rule, _SMALL, body.width - 8)
    heights = (43, 61, 51, 18, 27, 40, house_height if order.house_rule else 0, 6)
    set_up, steps, outcomes, winning, die, ladder, house, credit = _bands(body, heights)
    _draw_set_up(canvas, order, set_up, mark)
    _draw_round(canvas, order, _section(canvas, order, msg("A round"), steps))
    _draw_outcomes(canvas, order, outcomes)
    canvas.prose(rules.WINNING.text, _section(canvas, order, rules.WINNING.heading, winning), _TEXT)
    text = _section(canvas, order, Part.DIE.heading, die)._replace(width=0.42 * die.width)
    canvas.prose(
        joined(" ", [rules.colours(order), msg("An ordinary die will do too.")]), text, _TEXT
    )
    key = Rect.about(die.point(0.73, 0.5), Size(0.54 * die.width, min(23, die.height - 2)))
    pictures.draw_die_key(canvas, order, key)
    _draw_ladder(canvas, order, _section(canvas, order, rules.LADDER.heading, ladder))
    if order.house_rule:
        frame = house.trimmed(top=0.5, bottom=1)
        canvas.rect(frame.inset(0.25), pen=Pen(order.style.ink, 0.5), radius=3)
        canvas.text(
            rules.HOUSE_RULE, frame.corner + 4 + 4.2j, _inked(order, _STEP), width=frame.width - 8
        )
        canvas.prose(order.house_rule, frame.trimmed(4, 6.8, 4, 0.7), _SMALL)
    canvas.prose(order.painter.small_print, credit, Font(2.6, GREY, Weight.REGULAR), down=1)


def _bands(area: Rect, heights: Sequence[float]) -> Iterator[Rect]:
    """Split the area into rows, from the top down, in proportion to `heights`."""
    top, stretch = area.top, area.height / sum(heights)
    for height in heights:
        yield area._replace(top=top, height=height * stretch)
        top += height * stretch


def _inked(order: Order, font: Font) -> Font:
    return font._replace(colour=order.style.ink)


def _section(canvas: Canvas, order: Order, heading: str, area: Rect) -> Rect:
    """Draw a dividing line and a heading at the top of an area, and return the rest of it."""
    canvas.lines([area.ring[:2]], FAINT)
    canvas.text(heading, area.corner + 4.5j, _inked(order, _SECTION))
    return area.trimmed(top=8, bottom=0.5)


def _draw_set_up(canvas: Canvas, order: Order, area: Rect, mark: str) -> None:
    heading, words = rules.set_up(order, mark)
    text, turning = (
        _section(canvas, order, heading, area).trimmed(right=76),
        rules.turning_over(order),
    )
    canvas.prose(words, text.trimmed(bottom=13 if turning else 0), _TEXT)
    if turning:
        strip, kind = (
            text.trimmed(top=text.height - 12, bottom=1.5),
            order.deck.piece_set.chiral_kinds[0],
        )
        pictures.draw_turning_over(canvas, order, kind, strip._replace(width=38))
        canvas.prose(turning, strip.trimmed(left=43), Font(_SMALL.size), down=0.5)
    frames = area.trimmed(left=area.width - 72, top=3, bottom=7).grid(2, 1, 4)
    for side, frame in zip(Side, frames, strict=True):
        card = pictures.draw_card(canvas, order, pictures.sample_cards(order)[0], side, frame)
        caption = joined(" · ", [side.level, side.label])
        canvas.text(caption, card.point(0.5, 1) + 3.2j, Font(3.1, GREY), CENTRE, frame.width)


def _draw_round(canvas: Canvas, order: Order, area: Rect) -> None:
    drawings = (pictures.draw_roll, pictures.draw_pick, pictures.draw_building, pictures.draw_shout)
    steps = zip(rules.round_steps(order), drawings, area.grid(4, 1, 5), strict=True)
    for number, (rule, draw, panel) in enumerate(steps, 1):
        picture = panel._replace(height=0.42 * panel.height)
        _draw_to_fit(canvas, order, draw, Size(44, 28), picture)
        words = panel.trimmed(top=picture.height + 1.5)
        canvas.prose(rule.text, _draw_step_heading(canvas, order, rule, words, number), _SMALL)


def _draw_outcomes(canvas: Canvas, order: Order, area: Rect) -> None:
    """Draw the rules for what follows a shout. Checking is numbered, as the round's last step."""
    outcomes: dict[Rule, Illustration] = {
        rules.CHECK: pictures.draw_check,
        rules.TIE: pictures.draw_tie,
        rules.RIGHT: partial(pictures.draw_card_changing_hands, right=True),
        rules.WRONG: partial(pictures.draw_card_changing_hands, right=False),
    }
    quarters = area.trimmed(top=1, bottom=2).grid(2, 2, 3)
    for (rule, draw), quarter in zip(outcomes.items(), quarters, strict=True):
        _draw_to_fit(canvas, order, draw, Size(32, 22), quarter._replace(width=26))
        number = len(rules.round_steps(order)) + 1 if rule is rules.CHECK else 0
        text = _draw_step_heading(canvas, order, rule, quarter.trimmed(left=29), number)
        canvas.prose(rule.text, text, _SMALL)


def _draw_ladder(canvas: Canvas, order: Order, area: Rect) -> None:
    """Draw the text of the ladder (handicap) rule, with its rungs in a row below."""
    canvas.prose(rules.LADDER.text, area.band(0, 0.58), _SMALL)
    rungs = area.band(0.61, 0.96).grid(len(rules.RUNGS), 1, 1)
    for number, (words, rung) in enumerate(zip(rules.RUNGS, rungs, strict=True), 1):
        canvas.rect(rung, pen=Pen(GREY, 0.2), radius=1.5)
        canvas.rect(badge := rung._replace(width=4.6), order.style.ink, radius=1.5)
        white = Font(3.8, legible_on(order.style.ink), Weight.BLACK)
        canvas.text(str(number), badge.centre, white, CENTRE)
        font = _SMALL._replace(size=2.9)
        canvas.prose(words, rung.trimmed(5.6, 0.3, 0.4, 0.3), font, down=0.5)


def _draw_step_heading(canvas: Canvas, order: Order, rule: Rule, area: Rect, number: int) -> Rect:
    """Draw a rule's heading, after its number unless that is 0; return the rest of the area."""
    line, ink, indent = area.corner + 3j, order.style.ink, 7 * bool(number)
    if number:
        canvas.disc(line + 2.6, 2.6, ink)
        canvas.text(str(number), line + 2.6, Font(3.8, legible_on(ink), Weight.BLACK), CENTRE)
    canvas.text(rule.heading, line + indent, _inked(order, _STEP), width=area.width - indent)
    return area.trimmed(top=6.5)


def _draw_to_fit(canvas: Canvas, order: Order, draw: Illustration, size: Size, frame: Rect) -> None:
    """Draw a picture that was designed at `size`, scaled to fit and centred in the frame."""
    designed = Rect.at(0j, size)
    scale = designed.scale_to_fit(frame)
    with canvas.group(frame.centre - scale * designed.centre, scale=scale):
        draw(canvas, order, designed)

"""A tuck box that fits the deck."""

import math
from dataclasses import dataclass

from tangram_tools.drawing.canvas import CENTRE, Canvas, Page, Pen
from tangram_tools.drawing.colours import GREY, WHITE, legible_on
from tangram_tools.drawing.lettering import Font, Weight
from tangram_tools.drawing.rect import Rect
from tangram_tools.errors import TangramError
from tangram_tools.game.deck import Colour
from tangram_tools.geometry.plane import Ring, heading, mean
from tangram_tools.languages.phrases import say
from tangram_tools.notation.lengths import Size
from tangram_tools.printing.cards.painter import Side
from tangram_tools.printing.kit.cut_outs import packed_in
from tangram_tools.printing.kit.headed_page import body_of, draw_sample, new_page
from tangram_tools.printing.kit.net import BOTTOM, RIGHT_SIDE, TOP, draw_net_lines, flap
from tangram_tools.printing.order import Order
from tangram_tools.printing.sheets.layout import Duplex

SLACK = 2.0
"""Millimetres that the box is larger than the deck, each way, for its own folds and for fingers."""
LEAST_DEPTH = 8.0
"""Millimetres. A thinner box is too hard to fold."""
_TUCK = 12.0
_GLUE_TAB = 9.0


@dataclass(frozen=True)
class TuckBox:
    """Front, side, back and side in a row. Both lids hinge on the back and tuck in at the front."""

    face: Size
    depth: float

    @property
    def front(self) -> Rect:
        return Rect.at(0j, self.face)

    @property
    def back(self) -> Rect:
        return self.front.moved(self.face.width + self.depth)

    @property
    def sides(self) -> list[Rect]:
        return [Rect(wall.right, 0, self.depth, wall.height) for wall in (self.front, self.back)]

    @property
    def lids(self) -> list[Rect]:
        lid = self.back._replace(height=self.depth)
        return [lid.moved(-1j * self.depth), lid.moved(1j * self.face.height)]

    @property
    def walls(self) -> list[Ring]:
        """The six that show. The front has a notch for a thumb."""
        first, *others = self.front.ring
        arc = (heading(math.pi * (1 - step / 16)) for step in range(17))
        notch = [self.front.point(0.5, 0) + complex(9 * p.real, 6 * p.imag) for p in arc]
        return [(first, *notch, *others), *(r.ring for r in (self.back, *self.sides, *self.lids))]

    @property
    def glue_tab(self) -> Ring:
        return flap(self.sides[1], RIGHT_SIDE, _GLUE_TAB, 4)

    @property
    def flaps(self) -> list[Ring]:
        """A tongue on each lid, and a dust flap at each end of each side."""
        ends = (TOP, BOTTOM)
        tongues = [flap(lid, end, _TUCK, 4) for lid, end in zip(self.lids, ends, strict=True)]
        return tongues + [flap(side, end, _TUCK, 1.5) for side in self.sides for end in ends]

    @property
    def panels(self) -> list[Ring]:
        return [*self.walls, *self.flaps, self.glue_tab]

    @property
    def net(self) -> Rect:
        return Rect.around(self.panels)


def boxes_for(order: Order) -> tuple[TuckBox, int]:
    """The box, and how many are needed: one, unless the deck is too thick for the paper."""
    room, cards = body_of(order).size.upright(), len(order.deck.cards)
    face = Size(*(length + SLACK for length in order.style.card))
    layers = 2 if order.layout.duplex is Duplex.FOLD else 1
    for count in range(1, cards + 1):
        stack = math.ceil(cards / count) * layers * order.thickness
        box = TuckBox(face, max(LEAST_DEPTH, stack + SLACK))
        if room.holds(box.net.size.upright()):
            return box, count
    raise TangramError(
        f"the box for these cards unfolds to {box.net.size.upright()}, and the page has {room}",
        "Use larger paper, or a smaller card.",
    )


def box_pages(order: Order) -> list[Page]:
    box, count = boxes_for(order)
    if count > 1:
        order.warnings.append(
            f"One box for {len(order.deck.cards)} cards would not fit the paper, "
            f"so the kit has {count}."
        )
    lang, body = order.lang, body_of(order)
    steps = say(lang, "box.steps", depth=box.depth, **box.face._asdict())
    canvas = new_page(order, say(lang, "box.heading"), steps)
    turn = 0 if body.size.holds(box.net.size) else 90
    with canvas.group(body.centre, turn), canvas.group(-box.net.centre):
        canvas.shape(box.walls + box.flaps[:2], order.painter.border_colour)
        _draw_front(canvas, order, box.front)
        _draw_back(canvas, order, box.back)
        _draw_edges(canvas, order, box)
        draw_net_lines(canvas, box.panels)
    return [canvas.page()] * count


def _draw_front(canvas: Canvas, order: Order, front: Rect) -> None:
    paper, palette = order.painter.border_colour, order.style.palette
    ink, step, room = legible_on(paper), _step(front), 0.86 * front.width
    title = Font(10 * step, ink, Weight.BLACK)
    canvas.text(order.deck.title, front.point(0.5, 0.2), title, CENTRE, room)
    tagline = say(order.lang, "box.tagline")
    canvas.text(tagline, front.point(0.5, 0.3), Font(3.8 * step, ink), CENTRE, room)
    logo = packed_in(Rect.about(front.point(0.5, 0.6), Size(40 * step, 40 * step)))
    for piece, colour in zip(logo, [*Colour, Colour.ORANGE, Colour.GREEN], strict=True):
        if order.painter.saves_ink:
            canvas.shape([piece], WHITE, Pen(palette[colour], 0.6 * step))
        else:
            canvas.shape([piece], palette[colour], Pen(paper, step))
    for place, colour in enumerate(Colour, -2):
        order.painter.draw_symbol(
            canvas, colour, front.point(0.5, 0.91) + 8 * step * place, 4 * step, ink
        )


def _draw_back(canvas: Canvas, order: Order, back: Rect) -> None:
    ink, step, room = legible_on(order.painter.border_colour), _step(back), 0.86 * back.width
    lang, cards = order.lang, order.deck.cards
    for side, across in zip(Side, (-13.5, 13.5), strict=True):
        frame = Rect.about(back.point(0.5, 0.23) + across * step, Size(27 * step, 27 * step))
        draw_sample(canvas, order, cards[0].cells[0], side, frame)
    canvas.paragraph(
        say(lang, "box.blurb"), back.point(0.5, 0.47), Font(3.6 * step, ink), room, CENTRE
    )
    contents = say(lang, "box.contents", cards=len(cards), figures=len(cards) * len(Colour))
    canvas.text(contents, back.point(0.5, 0.73), Font(3.3 * step, ink, Weight.BLACK), CENTRE, room)
    small = Font(2.2 * step, ink, Weight.REGULAR)
    canvas.paragraph(say(lang, "kit.credit"), back.point(0.5, 0.83), small, room, CENTRE)


def _draw_edges(canvas: Canvas, order: Order, box: TuckBox) -> None:
    font = Font(min(7, 0.55 * box.depth), legible_on(order.painter.border_colour), Weight.BLACK)
    for edge, turn in zip((*box.sides, *box.lids), (90, 90, 180, 180), strict=True):
        length = edge.height if turn == 90 else edge.width
        with canvas.group(edge.centre, turn):
            canvas.text(order.deck.title, 0j, font, CENTRE, 0.86 * length)
    with canvas.group(mean(box.glue_tab), 90):
        canvas.text(say(order.lang, "kit.glue"), 0j, Font(3.5, GREY, Weight.REGULAR), CENTRE)


def _step(wall: Rect) -> float:
    """About a millimetre, on a box for poker cards."""
    return min(wall.width / 65, wall.height / 90)

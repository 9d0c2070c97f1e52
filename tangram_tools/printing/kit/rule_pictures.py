"""The pictures of the rule sheet, made from the deck's own first card."""

from tangram_tools.drawing.artwork import Artwork
from tangram_tools.drawing.canvas import CENTRE, Canvas, Pen
from tangram_tools.drawing.colours import GREY, INK, WHITE, blend
from tangram_tools.drawing.lettering import Font, Weight
from tangram_tools.drawing.rect import Rect
from tangram_tools.game.deck import Cell
from tangram_tools.game.rules import DIE
from tangram_tools.geometry.plane import Point, unit
from tangram_tools.languages.phrases import say
from tangram_tools.notation.lengths import Size
from tangram_tools.pieces.kinds import Kind
from tangram_tools.printing.cards.painter import Side
from tangram_tools.printing.kit.cut_outs import piece_fill
from tangram_tools.printing.kit.die import draw_die_face
from tangram_tools.printing.kit.headed_page import draw_prose
from tangram_tools.printing.order import Order

FAINT = Pen(blend(INK, WHITE, 0.7), 0.2)
_EDGE = Pen(INK, 0.25)
_PIPS = ("4", "26", "246", "0268", "02468", "023568")
"""Which of a 3 × 3 grid's places have a pip."""


def dullness(cell: Cell) -> tuple[bool, float]:
    """Least for the figures that make the best illustrations: alive, and upright."""
    left, bottom, right, top = cell.figure.outline.shape.bounds
    lifeless = {"animals", "birds", "people"}.isdisjoint(cell.figure.themes)
    return lifeless, round(abs((right - left) / (top - bottom) - 0.65), 3)


def draw_card(canvas: Canvas, order: Order, side: Side, frame: Rect, name: str) -> Rect:
    """Returns where it lies."""
    card = Rect.at(0j, order.style.card)
    scale = card.scale_to_fit(frame)
    with canvas.group(frame.centre - scale * card.centre, scale=scale):
        order.painter.draw(canvas, order.deck.cards[0], side, name=name)
        canvas.rect(card, pen=FAINT._replace(width=FAINT.width / scale))
    return Rect.about(frame.centre, Size(scale * card.width, scale * card.height))


def draw_turning_over(canvas: Canvas, order: Order, kind: Kind, frame: Rect) -> None:
    piece = next(kind.each_way_up())
    fill = piece_fill(order, kind.name, _example(order).colour)
    for face, place in zip((piece, piece.mirrored().moved(-1)), frame.grid(2, 1, 8), strict=True):
        canvas.shape(Artwork.of((face,)).fitted(place).pieces, fill, _EDGE)
    for way in (-2.8, 2.8):
        _draw_arrow(canvas, frame.centre, frame.centre + way, 0.6)


def draw_roll(canvas: Canvas, order: Order, frame: Rect) -> None:
    edge = 0.52 * frame.height
    face, back = Rect.about(0j, Size(edge, edge)), edge * (0.26 - 0.26j)
    corners = face.ring
    with canvas.group(frame.centre + 2 - back / 2, 10):
        for start, end in (corners[:2], corners[1:3]):
            canvas.shape([(start, start + back, end + back, end)], WHITE, _EDGE)
        draw_die_face(canvas, order, _example(order).colour, face)
        canvas.rect(face, pen=_EDGE)
        trails = [face.point(0, down) - 2 for down in (0.25, 0.5, 0.75)]
        canvas.lines([(start, start - 4) for start in trails], Pen(GREY, 0.4))


def draw_pick(canvas: Canvas, order: Order, frame: Rect) -> None:
    card = frame._replace(width=0.4 * frame.width)
    draw_card(canvas, order, Side.BLACK, card, "sample-hand")
    side = 0.43 * frame.width
    swatch = Rect.about(frame.point(1, 0.5) - side / 2, Size(side, side))
    _draw_arrow(canvas, card.point(1, 0.5) + 1, swatch.point(0, 0.5) - 1, 0.8)
    order.painter.draw_swatch(canvas, _example(order), Side.BLACK, swatch)


def draw_building(canvas: Canvas, order: Order, frame: Rect) -> None:
    """The figure with its last piece on the way in."""
    cell, place = _example(order), frame.trimmed(right=0.3 * frame.width)
    rings = list(Artwork.of(cell.pieces).fitted(place).pieces)
    last = max(range(len(rings)), key=lambda index: Rect.around([rings[index]]).left)
    gap = Rect.around([rings[last]])
    canvas.shape([rings[last]], pen=Pen(GREY, 0.2, "0.7 0.5"))
    shift = min(gap.width + 8, frame.right - gap.right)
    rings[last] = tuple(corner + shift for corner in rings[last])
    for piece, ring in zip(cell.pieces, rings, strict=True):
        canvas.shape([ring], piece_fill(order, piece.kind, cell.colour), _EDGE)
    tip = gap.centre + shift / 2 - 2
    _draw_arrow(canvas, tip + 4, tip, 0.6)


def draw_shout(canvas: Canvas, order: Order, frame: Rect) -> None:
    """A player with both arms up, under a speech bubble."""
    ink, foot = order.style.ink, frame.point(0.3, 1)
    neck = foot - 7j
    canvas.disc(neck - 3.4j, 2.8, ink)
    canvas.shape([(neck - 2.4, neck + 2.4, foot + 3.4, foot - 3.4)], ink, radius=1.2)
    arm = (1.6 + 1.6j, 5.6 - 0.4j, 6.4 - 4j)
    canvas.lines([[neck + at for at in arm], [neck - at.conjugate() for at in arm]], Pen(ink, 1.3))
    bubble = frame.trimmed(0.3, 0.3, 0.3, 16)
    *corners, last = bubble.ring
    tail = (bubble.point(0.7, 1), bubble.point(0.47, 1) + 5j, bubble.point(0.54, 1))
    canvas.shape([(*corners, *tail, last)], WHITE, Pen(ink, 0.45), 1.5)
    font, inner = Font(5.2, ink, Weight.BLACK), bubble.inset(1.2)
    draw_prose(canvas, order.deck.shout, inner, font, CENTRE, down=0.5)


def draw_outcome(canvas: Canvas, order: Order, frame: Rect, *, right: bool) -> None:
    """Two fans of cards: the caller's on the left, and an opponent's on the right."""
    for count, across in zip((2, 4) if right else (4, 2), (0.19, 0.81), strict=True):
        _draw_fan(canvas, order, frame.point(across, 0.5) + 9.5j, count)
    sign, way = frame.centre - 3.5j, 2.6 if right else -2.6
    if right:
        canvas.lines([[sign + at for at in (-2.2, -0.7 + 1.6j, 2.3 - 2j)]], Pen("#287855", 1))
    else:
        arms = (1.8 + 1.8j, 1.8 - 1.8j)
        canvas.lines([(sign - arm, sign + arm) for arm in arms], Pen("#BE0A00", 1))
    _draw_arrow(canvas, frame.centre + 3j - way, frame.centre + 3j + way, 0.8)


def draw_die_key(canvas: Canvas, order: Order, frame: Rect) -> None:
    """Each face, with its name, under the pips that stand for it on an ordinary die."""
    for roll, pips, column in zip(DIE, _PIPS, frame.grid(len(DIE), 1), strict=True):
        top = column.point(0.5, 0)
        ordinary = Rect.about(top + 3j, Size(6, 6))
        canvas.rect(ordinary, pen=Pen(INK, 0.2), radius=1.3)
        for pip in pips:
            canvas.disc(ordinary.inset(0.6).grid(3, 3)[int(pip)].centre, 0.55, INK)
        draw_die_face(canvas, order, roll, Rect.about(top + 13j, Size(11.5, 11.5)), 2.4)
        name = order.painter.colour_name(roll) if roll else say(order.lang, "colour.joker")
        canvas.text(name, top + 21.5j, Font(3.1), CENTRE, column.width - 1)


def _example(order: Order) -> Cell:
    """The figure that the pictured round is played with."""
    return min(order.deck.cards[0].cells, key=dullness)


def _draw_fan(canvas: Canvas, order: Order, pivot: Point, count: int) -> None:
    card = Rect.at(0j, order.style.card)
    scale, places = 11.5 / max(card.size), order.painter.places(order.deck.cards[0])
    for index in range(count):
        with (
            canvas.group(pivot, 11 * (index - (count - 1) / 2)),
            canvas.group(-9.5j - scale * card.centre, scale=scale),
        ):
            canvas.rect(card, order.painter.border_colour, Pen(GREY, 0.2 / scale), 0.8 / scale)
            for colour, place in places.items():
                canvas.rect(place, order.style.palette[colour], radius=0.4 / scale)


def _draw_arrow(canvas: Canvas, start: Point, end: Point, size: float) -> None:
    back = 2 * size * unit(start - end)
    head = (end + back * (1 + 1j), end, end + back * (1 - 1j))
    canvas.lines([(start, end), head], Pen(INK, 0.7 * size))

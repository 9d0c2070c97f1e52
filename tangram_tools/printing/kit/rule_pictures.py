"""The pictures of the rule sheet, made from the deck's own first cards."""

from itertools import cycle

from tangram_tools.drawing.artwork import Artwork
from tangram_tools.drawing.canvas import CENTRE, Canvas, Pen
from tangram_tools.drawing.colours import FAINT, GREY, INK, WHITE
from tangram_tools.drawing.lettering import Font, Weight
from tangram_tools.drawing.rect import Rect
from tangram_tools.game.deck import Card, Cell
from tangram_tools.game.rules import DIE
from tangram_tools.geometry.plane import Point, unit
from tangram_tools.notation.lengths import Size
from tangram_tools.pieces.kinds import Kind
from tangram_tools.printing.cards.look import Side, best_illustrations
from tangram_tools.printing.kit.die import draw_die_face, draw_pips
from tangram_tools.printing.order import Order

_EDGE = Pen(INK, 0.25)


def sample_cards(order: Order) -> list[Card]:
    """The deck's cards, with those that spell a name last, since they are not typical."""
    return sorted(order.deck.cards, key=lambda card: bool(card.letters))


def draw_card(canvas: Canvas, order: Order, card: Card, side: Side, frame: Rect) -> Rect:
    """Draw a card scaled to fit the frame, and return the rectangle that it covers."""
    whole = Rect.at(0j, order.style.card)
    scale = whole.scale_to_fit(frame)
    with canvas.group(frame.centre - scale * whole.centre, scale=scale):
        order.painter.draw(canvas, card, side, name=f"sample-{card.number}-{side}")
        canvas.rect(whole, pen=FAINT._replace(width=FAINT.width / scale))
    return Rect.about(frame.centre, Size(scale * whole.width, scale * whole.height))


def draw_turning_over(canvas: Canvas, order: Order, kind: Kind, frame: Rect) -> None:
    piece = next(kind.each_face_up())
    fill = order.painter.piece_fill(order.deck.piece_set, kind.name, _example(order).colour)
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
    """Draw a player's cards side by side, and the figure that is picked from the first."""
    places = frame.band(0.5, 1).trimmed(left=5, right=5).grid(3, 1, 1)
    for card, place in zip(cycle(sample_cards(order)), places, strict=False):
        draw_card(canvas, order, card, Side.BLACK, place)
    side = 0.46 * frame.height
    swatch = Rect.about(frame.point(0.6, 0) + 0.5j * side, Size(side, side))
    _draw_arrow(canvas, places[0].point(0.5, 0) - 1j, swatch.point(0, 0.5) - 1.2, 0.8)
    order.painter.draw_swatch(canvas, _example(order), Side.BLACK, swatch)


def draw_building(canvas: Canvas, order: Order, frame: Rect) -> None:
    """Draw the example figure with its last piece sliding into place."""
    cell, place = _example(order), frame.trimmed(right=0.3 * frame.width)
    rings = list(Artwork.of(cell.pieces).fitted(place).pieces)
    last = max(range(len(rings)), key=lambda index: Rect.around([rings[index]]).left)
    gap = Rect.around([rings[last]])
    canvas.shape([rings[last]], pen=Pen(GREY, 0.2, (0.7, 0.5)))
    shift = min(gap.width + 8, frame.right - gap.right)
    rings[last] = tuple(corner + shift for corner in rings[last])
    for piece, ring in zip(cell.pieces, rings, strict=True):
        canvas.shape(
            [ring], order.painter.piece_fill(order.deck.piece_set, piece.kind, cell.colour), _EDGE
        )
    tip = gap.centre + shift / 2 - 2
    _draw_arrow(canvas, tip + 4, tip, 0.6)


def draw_shout(canvas: Canvas, order: Order, frame: Rect) -> None:
    """Draw a player holding up a card, under a speech bubble."""
    hand = _draw_player(canvas, order, frame.point(0.2, 1))
    _draw_small_card(canvas, order, Rect.about(hand + 3.6 - 1.5j, Size(8, 10.5)))
    bubble = frame.trimmed(0.3, 0.3, 0.3, 18.5)
    _draw_bubble(canvas, order, bubble, frame.point(0.2, 1) - 14.3j, order.deck.shout)


def draw_check(canvas: Canvas, order: Order, frame: Rect) -> None:
    """Draw the example figure as the white side shows it, beside the die."""
    swatch = Rect.about(frame.point(0.29, 0.5), Size(18, 18))
    order.painter.draw_swatch(canvas, _example(order), Side.WHITE, swatch)
    die = Rect.about(frame.point(0.82, 0.68), Size(9.5, 9.5))
    draw_die_face(canvas, order, _example(order).colour, die, 2)
    canvas.text("?", frame.point(0.82, 0.25), Font(8, order.style.ink, Weight.BLACK), CENTRE)


def draw_tie(canvas: Canvas, order: Order, frame: Rect) -> None:
    """Draw two players shouting at once."""
    for across in (0.25, 0.75):
        foot = frame.point(across, 1)
        _draw_player(canvas, order, foot)
        _draw_bubble(canvas, order, Rect.about(foot - 18.8j, Size(10, 5.6)), foot - 13.9j, "!")


def draw_card_changing_hands(canvas: Canvas, order: Order, frame: Rect, *, right: bool) -> None:
    """Draw a card passing between an opponent's row of cards, above, and the caller's, below.

    The caller gives the card away if the call was `right`, and otherwise takes it.
    """
    rows = frame.trimmed(right=9, top=1, bottom=1).grid(1, 2, 4)
    for count, row in zip((4, 2) if right else (2, 4), rows, strict=True):
        for place in row.grid(4, 1, 0.6)[-count:]:
            _draw_small_card(canvas, order, place)
    arrow, way = frame.point(1, 0.5) - 6.5, -5j if right else 5j
    _draw_arrow(canvas, arrow - way, arrow + way, 0.8)
    sign = frame.point(1, 0.5) - 2.3
    if right:
        canvas.lines([[sign + at for at in (-2, -0.7 + 1.5j, 2 - 1.9j)]], Pen("#287855", 1))
    else:
        arms = (1.6 + 1.6j, 1.6 - 1.6j)
        canvas.lines([(sign - arm, sign + arm) for arm in arms], Pen("#BE0A00", 1))


def draw_die_key(canvas: Canvas, order: Order, frame: Rect) -> None:
    """Draw each face of the die, with its name, under the matching pips of an ordinary die."""
    step = frame.height / 23
    for number, (roll, column) in enumerate(zip(DIE, frame.grid(len(DIE), 1), strict=True), 1):
        with canvas.group(column.point(0.5, 0), scale=step):
            draw_pips(canvas, number, Rect.about(3j, Size(6, 6)))
            draw_die_face(canvas, order, roll, Rect.about(13j, Size(11.5, 11.5)), 2.4)
            canvas.text(order.painter.roll_name(roll), 21.5j, Font(3.1), CENTRE, column.width - 1)


def _example(order: Order) -> Cell:
    """The figure that the pictured round is played with."""
    return best_illustrations(sample_cards(order)[0].cells, 1)[0]


def _draw_player(canvas: Canvas, order: Order, foot: Point) -> Point:
    """Draw a player with both arms up, and return the position of the hand on the right."""
    ink, neck = order.style.ink, foot - 7j
    canvas.disc(neck - 3.4j, 2.8, ink)
    canvas.shape([(neck - 2.4, neck + 2.4, foot + 3.4, foot - 3.4)], ink, radius=1.2)
    arm = (1.6 + 1.6j, 5.6 - 0.4j, 6.4 - 4j)
    canvas.lines([[neck + at for at in arm], [neck - at.conjugate() for at in arm]], Pen(ink, 1.3))
    return neck + arm[-1]


def _draw_bubble(canvas: Canvas, order: Order, bubble: Rect, tip: Point, words: str) -> None:
    *corners, last = bubble.ring
    root = complex(tip.real, bubble.bottom)
    outline = (*corners, root + 1.8, tip, root - 1.8, last)
    canvas.shape([outline], WHITE, Pen(order.style.ink, 0.45), 1.5)
    font = Font(5.2, order.style.ink, Weight.BLACK)
    canvas.prose(words, bubble.trimmed(1.5, 0.3, 1.5, 0.3), font, CENTRE, down=0.5)


def _draw_small_card(canvas: Canvas, order: Order, frame: Rect) -> None:
    """Draw a tiny card as blocks of colour only, since its figures would be specks."""
    card = Rect.at(0j, order.style.card)
    scale = card.scale_to_fit(frame)
    with canvas.group(frame.centre - scale * card.centre, scale=scale):
        canvas.rect(card, order.painter.border_colour, Pen(GREY, 0.2 / scale), 0.8 / scale)
        for colour, place in order.painter.places(sample_cards(order)[0]).items():
            canvas.rect(place, order.style.palette[colour], radius=0.4 / scale)


def _draw_arrow(canvas: Canvas, start: Point, end: Point, size: float) -> None:
    back = 2 * size * unit(start - end)
    head = (end + back * (1 + 1j), end, end + back * (1 - 1j))
    canvas.lines([(start, end), head], Pen(INK, 0.7 * size))

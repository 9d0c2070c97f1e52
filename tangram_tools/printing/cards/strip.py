"""The strip at the foot of a mosaic card: its logo, title, side, number and marks."""

from functools import lru_cache
from itertools import cycle

from tangram_tools.drawing.artwork import Artwork
from tangram_tools.drawing.canvas import CENTRE, RIGHT, Canvas, Pen
from tangram_tools.drawing.colours import legible_on
from tangram_tools.drawing.lettering import Font, Weight
from tangram_tools.drawing.rect import Rect
from tangram_tools.game.deck import Card
from tangram_tools.geometry.plane import Point, Ring
from tangram_tools.notation.lengths import Size
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.printing.cards.look import Look, Side, mark_of

_WIDEST_LOGO = 4.0
"""The greatest width of the logo, as a multiple of its height."""


def draw_strip(canvas: Canvas, look: Look, card: Card, side: Side, strip: Rect) -> None:
    """Draw the strip, sizing everything by its height. The title gets the width left over."""
    high, ink = strip.height, look.ink_on(look.border_colour)
    rest = strip.trimmed(left=0.15 * high, right=0.15 * high)
    right = rest.point(1, 0.55) + 0.1 * high
    if marks := look.draw_badges(canvas, mark_of(card), right, 1.3 * high, RIGHT):
        rest = rest.trimmed(right=marks + 0.35 * high)
    if card.number:
        font, number = look.font(Font(0.8 * high, ink, Weight.BLACK)), str(card.number)
        taken = min(font.width(number), strip.width / 6)
        canvas.text(number, rest.point(1, 0.5), font, RIGHT, taken)
        rest = rest.trimmed(right=taken + 0.4 * high)
    rest = rest.trimmed(right=_draw_level(canvas, look, side, rest) + 0.4 * high)
    rest = rest.trimmed(left=_draw_emblem(canvas, look, card.cells[0].figure.piece_set, rest))
    title = look.font(Font(0.86 * high, ink, Weight.BLACK))
    canvas.text(look.title, rest.point(0, 0.44) + 0.3 * high, title, width=rest.width - 0.3 * high)


def _draw_level(canvas: Canvas, look: Look, side: Side, room: Rect) -> float:
    """Draw the Beginner (outlined) or Advanced (solid) label at the right; return its width."""
    high, name, ink = 0.88 * room.height, look.level_name(side), look.ink_on(look.border_colour)
    solid = side is Side.BLACK
    font = look.font(Font(0.68 * high, legible_on(ink) if solid else ink, Weight.BLACK))
    width = min(font.width(name), room.width / 3)
    label = Rect.about(room.point(1, 0.5) - (width + high) / 2, Size(width + high, high))
    canvas.rect(label, ink if solid else "none", Pen(ink, high / 16), high / 2)
    canvas.text(name, label.centre - 0.03j * high, font, CENTRE, width)
    return label.width


def _draw_emblem(canvas: Canvas, look: Look, piece_set: PieceSet, room: Rect) -> float:
    """Draw the style's logo, or else the packed set of pieces, at the left; return its width."""
    if logo := look.style.logo:
        width = min(logo.size.width / logo.size.height, _WIDEST_LOGO) * room.height
        frame = room._replace(width=min(width, room.width / 2))
        look.draw_logo(canvas, frame, look.border_colour)
        return frame.width
    width, rings = _packed(piece_set, room.corner, room.height)
    seam = Pen(look.border_colour, room.height / 22)
    fills = cycle(look.style.palette.values())
    for piece, ring, fill in zip(piece_set.packing, rings, fills, strict=False):
        canvas.shape([ring], look.piece_colour(piece_set, piece.kind) or fill, seam)
    return width


@lru_cache(maxsize=8)
def _packed(piece_set: PieceSet, corner: Point, height: float) -> tuple[float, tuple[Ring, ...]]:
    """The width of the packed set, at most twice `height`, and its pieces placed at `corner`."""
    packed = Artwork(tuple(piece.corners for piece in piece_set.packing), ())
    width = min(packed.bounds.width / packed.bounds.height, 2) * height
    return width, packed.fitted(Rect.at(corner, Size(width, height))).pieces

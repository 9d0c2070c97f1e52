"""A set of pieces for each player, to cut out."""

from functools import partial
from itertools import cycle

import shapely
from shapely.ops import polylabel

from tangram_tools.drawing.artwork import Artwork
from tangram_tools.drawing.canvas import CENTRE, Canvas, Pen
from tangram_tools.drawing.colours import BLACK, WHITE, legible_on
from tangram_tools.drawing.lettering import Font, Weight
from tangram_tools.errors import TangramError
from tangram_tools.game.deck import Colour
from tangram_tools.geometry.plane import Ring, xy
from tangram_tools.messages import option
from tangram_tools.printing.kit.blocks import Block
from tangram_tools.printing.kit.headed_page import body_of
from tangram_tools.printing.order import Order

_LABEL = 4.0
"""Millimetres: the size of the label on a piece that has room for it."""


def piece_blocks(order: Order) -> list[Block]:
    """Each set has its own tint and label, so that sets can be sorted out after a game."""
    labels = [f"{table.mark}{seat + 1}" for table in order.tables for seat in range(table.players)]
    return [piece_block(order, *each) for each in zip(cycle(Colour), labels, strict=False)]


def piece_block(order: Order, colour: Colour, label: str = "") -> Block:
    laid = Artwork.of(order.deck.piece_set.packing).placed(0j, order.true_scale)
    size, room = laid.bounds.size.upright(), body_of(order).size
    if not room.holds(size):
        share = min(room.width / size.width, room.height / size.height)
        raise TangramError(
            f"a set of pieces of {size} does not fit in {room}",
            f"Use {option('piece_size')} {int(share * order.piece_size)} or less, or larger paper.",
        )
    return Block("pieces", laid.bounds, partial(_draw_set, order, laid, colour, label))


def piece_fill(order: Order, kind: str, colour: Colour) -> str:
    """The colour that the cards give to this kind of piece, or else a tint."""
    own = order.painter.piece_colour(order.deck.piece_set, kind)
    return own or (WHITE if order.painter.saves_ink else order.style.tints[colour])


def _draw_set(order: Order, laid: Artwork, colour: Colour, label: str, canvas: Canvas) -> None:
    for piece, ring in zip(order.deck.piece_set.packing, laid.pieces, strict=True):
        fill = piece_fill(order, piece.kind, colour)
        canvas.shape([ring], fill, Pen(BLACK, 0.2))
        if label:
            _draw_label(canvas, label, ring, legible_on(fill))


def _draw_label(canvas: Canvas, label: str, ring: Ring, ink: str) -> None:
    """Where the piece is widest: the middle of a concave one may be outside it."""
    piece = shapely.Polygon([xy(corner) for corner in ring])
    spot = polylabel(piece, tolerance=0.1)
    radius = piece.exterior.distance(spot)
    font = Font(min(_LABEL, 2.4 * radius / (len(label) + 1)), ink, Weight.BLACK)
    canvas.text(label, complex(spot.x, spot.y), font, CENTRE)

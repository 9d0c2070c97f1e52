"""A set of pieces for each player, to cut out."""

from functools import partial
from itertools import cycle

import shapely
from shapely.ops import polylabel

from tangram_tools.drawing.artwork import Artwork
from tangram_tools.drawing.canvas import CENTRE, Canvas, Pen
from tangram_tools.drawing.colours import BLACK, legible_on
from tangram_tools.drawing.lettering import Font, Weight
from tangram_tools.errors import TangramError
from tangram_tools.game.deck import Colour
from tangram_tools.geometry.plane import Ring, xy
from tangram_tools.messages import msg, option
from tangram_tools.printing.kit.blocks import Block
from tangram_tools.printing.options import Part
from tangram_tools.printing.order import Order

_LABEL = 4.0
"""The font size, in millimetres, of the label on a piece that has room for it."""


def piece_blocks(order: Order) -> list[Block]:
    """A set of pieces for each player, tinted and labelled so that mixed sets can be sorted."""
    labels = [f"{table.mark}{seat + 1}" for table in order.tables for seat in range(table.players)]
    return [piece_block(order, *each) for each in zip(cycle(Colour), labels, strict=False)]


def piece_block(order: Order, colour: Colour, label: str = "") -> Block:
    laid = Artwork.of(order.deck.piece_set.packing).placed(0j, order.true_scale)
    size, room = laid.bounds.size.upright(), order.page_format.body().size
    if not room.holds(size):
        share = min(room.width / size.width, room.height / size.height)
        raise TangramError(
            msg("a set of pieces of {size} does not fit in {room}", size=size, room=room),
            msg(
                "Use {option} {size} or less, or larger paper.",
                option=option("piece_size"),
                size=int(share * order.piece_size),
            ),
        )
    steps = msg(
        "Pieces: one set for each player. Glue them to thick card, then cut along every line."
    )
    return Block(Part.PIECES, steps, laid.bounds, partial(_draw_set, order, laid, colour, label))


def _draw_set(order: Order, laid: Artwork, colour: Colour, label: str, canvas: Canvas) -> None:
    for piece, ring in zip(order.deck.piece_set.packing, laid.pieces, strict=True):
        fill = order.painter.piece_fill(order.deck.piece_set, piece.kind, colour)
        canvas.shape([ring], fill, Pen(BLACK, 0.2))
        if label:
            _draw_label(canvas, label, ring, legible_on(fill))


def _draw_label(canvas: Canvas, label: str, ring: Ring, ink: str) -> None:
    """Draw the label where the piece is widest, as a concave piece's centre may be outside it."""
    piece = shapely.Polygon([xy(corner) for corner in ring])
    spot = polylabel(piece, tolerance=0.1)
    radius = piece.exterior.distance(spot)
    font = Font(min(_LABEL, 2.4 * radius / (len(label) + 1)), ink, Weight.BLACK)
    canvas.text(label, complex(spot.x, spot.y), font, CENTRE)

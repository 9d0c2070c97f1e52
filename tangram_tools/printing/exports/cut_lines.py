"""Cut lines in SVG, at true size, for a cutting machine or a laser."""

import shapely

from tangram_tools.drawing.artwork import Artwork
from tangram_tools.drawing.canvas import Canvas, Pen
from tangram_tools.drawing.marks import NO_FILL
from tangram_tools.drawing.svg_writer import svg
from tangram_tools.geometry.plane import xy
from tangram_tools.notation.lengths import INCH
from tangram_tools.printing.options import Part
from tangram_tools.printing.order import Order

CARD_CORNER = INCH / 8
"""The corner radius of a commercial playing card."""
_CUT = Pen("#FF0000", 0.1)
_MARGIN = 2.0
_SAME_POINT = 0.01
"""The distance, in millimetres, within which two pieces' sides are cut as one line."""


def cut_line_files(order: Order) -> dict[str, bytes]:
    """An SVG file of cut lines for the cards and one for the pieces, if the job has those parts."""
    cutters = {Part.CARDS: _card_lines, Part.PIECES: _piece_lines}
    return {
        f"cut-{part}.svg": svg(draw(order).drawing()).encode()
        for part, draw in cutters.items()
        if part in order.parts
    }


def _card_lines(order: Order) -> Canvas:
    """A page like the first sheet, with each card's outline where its front is."""
    canvas = Canvas(order.layout.page)
    for place in order.layout.fronts[: len(order.for_every_table().cards)]:
        canvas.round_rect(place, CARD_CORNER, NO_FILL, _CUT)
    return canvas


def _piece_lines(order: Order) -> Canvas:
    """The cut lines of one packed set. Each shared side is cut once, and the outline last."""
    packed = Artwork.of(order.deck.piece_set.packing)
    canvas = Canvas(packed.placed(0j, order.true_scale).bounds.inset(-_MARGIN).size)
    packed = packed.placed(canvas.area.centre, order.true_scale)
    done = shapely.MultiLineString([[*map(xy, (*ring, ring[0]))] for ring in packed.silhouette])
    for ring in packed.pieces:
        edge = shapely.LineString([*map(xy, (*ring, ring[0]))])
        uncut = shapely.line_merge(edge.difference(done.buffer(_SAME_POINT)))
        lines = (line for line in shapely.get_parts(uncut) if line.length > 10 * _SAME_POINT)
        canvas.lines(([complex(*point) for point in line.coords] for line in lines), _CUT)
        done = shapely.MultiLineString([*done.geoms, edge])
    canvas.shape(packed.silhouette, pen=_CUT)
    return canvas

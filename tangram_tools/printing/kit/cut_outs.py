"""A set of pieces for each player, to cut out."""

from itertools import cycle, islice

from tangram_tools.drawing.canvas import CENTRE, Canvas, Page, Pen
from tangram_tools.drawing.colours import BLACK, WHITE, blend
from tangram_tools.drawing.lettering import Font, Weight
from tangram_tools.drawing.rect import Rect
from tangram_tools.errors import TangramError, option
from tangram_tools.game.deck import Colour
from tangram_tools.geometry.plane import Ring, mean
from tangram_tools.languages.phrases import say
from tangram_tools.notation.lengths import Size
from tangram_tools.printing.kit.headed_page import body_of, new_page
from tangram_tools.printing.order import Order

_SQUARE = (
    (0j, 4 + 0j, 2 + 2j),
    (0j, 2 + 2j, 4j),
    (4 + 2j, 4 + 4j, 2 + 4j),
    (4j, 1 + 3j, 3 + 3j, 2 + 4j),
    (2 + 2j, 3 + 1j, 4 + 2j, 3 + 3j),
    (4 + 0j, 4 + 2j, 3 + 1j),
    (2 + 2j, 3 + 3j, 1 + 3j),
)
"""The seven pieces, packed in a square of side 4."""
_GAP = 6.0


def packed_in(square: Rect) -> list[Ring]:
    return [tuple(square.corner + point * square.width / 4 for point in ring) for ring in _SQUARE]


def piece_pages(order: Order) -> list[Page]:
    """Each set has its own tint and number, so that sets can be sorted out after a game."""
    places = _places(order)
    steps = say(order.lang, "pieces.steps", size=order.piece_size)
    canvases: list[Canvas] = []
    for player, colour in enumerate(islice(cycle(Colour), order.players)):
        if player % len(places) == 0:
            canvases.append(new_page(order, say(order.lang, "pieces.heading"), steps))
        pieces = packed_in(places[player % len(places)])
        strong = order.style.palette[colour]
        tint = WHITE if order.painter.saves_ink else blend(strong, WHITE, 0.6)
        canvases[-1].shape(pieces, tint, Pen(BLACK, 0.2))
        font = Font(order.piece_size / 20, strong, Weight.BLACK)
        for piece in pieces:
            canvases[-1].text(str(player + 1), mean(piece), font, CENTRE)
    return [canvas.page() for canvas in canvases]


def _places(order: Order) -> list[Rect]:
    body, pitch = body_of(order), order.piece_size + _GAP
    columns, rows = (int((length + _GAP) / pitch) for length in body.size)
    if not columns * rows:
        raise TangramError(
            f"a set of pieces {order.piece_size:g} mm wide does not fit in {body.size}",
            f"Use {option('piece_size')} {int(min(body.size))} or less, or larger paper.",
        )
    block = Size(columns * pitch - _GAP, rows * pitch - _GAP)
    return Rect.about(body.centre, block).grid(columns, rows, _GAP)

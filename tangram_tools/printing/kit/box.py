"""The shape of the box: a tray for the cards, the pieces and the die, and a lid over it."""

import math
from itertools import pairwise
from typing import NamedTuple

import shapely

from tangram_tools.drawing.rect import Rect
from tangram_tools.errors import TangramError
from tangram_tools.geometry.placement import TOTAL_AREA
from tangram_tools.geometry.plane import Point, Ring
from tangram_tools.messages import msg
from tangram_tools.notation.lengths import Size
from tangram_tools.printing.kit.die import EDGE
from tangram_tools.printing.kit.net import LEFT_SIDE, RIGHT_SIDE, flap
from tangram_tools.printing.options import Part
from tangram_tools.printing.order import Order
from tangram_tools.printing.sheets.layout import Duplex

SLACK = 2.0
"""The spare room round the tray's contents in each direction, in mm, for folds and fingers."""
BOARD = 1.0
"""The thickness, in millimetres, of the card that the pieces are glued to."""
BLEED = 2.0
MARK = 2.5
"""The length of a fold mark, in millimetres."""
_LOOSE = 0.6
"""The share of each layer that pieces cover when they are put away without care."""
_SKIRT = 16.0
"""The depth of the lid, in millimetres. It leaves enough of the tray showing to grip."""
_TAB = 14.0


class Tray(NamedTuple):
    """A floor with four walls round it, and a tab in each corner. A lid is a tray upside down."""

    size: Size
    depth: float

    @property
    def floor(self) -> Rect:
        return Rect.at(0j, self.size)

    @property
    def walls(self) -> list[Rect]:
        """The four walls, unfolded flat, clockwise from the top."""
        (width, height), depth = self
        return [
            Rect(0, -depth, width, depth),
            Rect(width, 0, depth, height),
            Rect(0, height, width, depth),
            Rect(-depth, 0, depth, height),
        ]

    @property
    def faces(self) -> list[Ring]:
        return [rect.ring for rect in (self.floor, *self.walls)]

    @property
    def tabs(self) -> list[Ring]:
        ends = (LEFT_SIDE, RIGHT_SIDE)
        return [flap(wall, end, _TAB, 3) for wall in self.walls[::2] for end in ends]

    @property
    def net(self) -> Rect:
        return self.floor.inset(-self.depth)

    @property
    def bounds(self) -> Rect:
        """The bounding box of the net with its bleed and fold marks."""
        return self.net.inset(-BLEED - MARK)

    @property
    def fold_marks(self) -> list[tuple[Point, Point]]:
        """Short lines outside the net, at both ends of each of the four folds."""
        reach = self.depth + BLEED
        outwards = ((-1, -1j), (1, -1j), (1, 1j), (-1, 1j))
        return [
            (corner + way * reach, corner + way * (reach + MARK))
            for corner, ways in zip(self.floor.ring, outwards, strict=True)
            for way in ways
        ]


class GameBox(NamedTuple):
    tray: Tray
    lid: Tray
    copies: int
    """How many boxes a table needs: one, unless its tray would be too deep to fit the paper."""
    holds_pieces: bool


def box_for(order: Order, room: Size | None = None) -> GameBox:
    """Size the box so that its net fits `room`, by default the body of a page.

    The die lies beside the cards. The pieces, if the job has any and they fit, lie on the cards.
    """
    room = room or order.page_format.body().size
    for holds_pieces in (True, False) if Part.PIECES in order.parts else (False,):
        for count in range(1, len(order.deck.cards) + order.tables[0].players):
            tray = _tray(order, count, holds_pieces)
            if room.holds(tray.bounds.size.upright()):
                clearance = 2 * order.thickness + 0.8
                lid = Tray(Size(*(length + clearance for length in tray.size)), _SKIRT)
                return GameBox(tray, lid, count, holds_pieces)
    raise TangramError(
        msg(
            "the box for these cards unfolds to {size}, and the page has {room}",
            size=tray.bounds.size.upright(),
            room=room,
        ),
        msg("Use larger paper, or a smaller card."),
    )


def _tray(order: Order, boxes: int, holds_pieces: bool) -> Tray:
    layers = 2 if order.layout.duplex is Duplex.FOLD else 1
    stack = math.ceil(len(order.deck.cards) / boxes) * layers * order.thickness
    bay = order.style.card.upright()
    if holds_pieces:
        bay = Size(*map(max, bay, *_piece_sizes(order)))
        area = math.ceil(order.tables[0].players / boxes) * TOTAL_AREA * order.true_scale**2
        stack += math.ceil(area / (_LOOSE * bay.width * bay.height)) * (order.thickness + BOARD)
    return Tray(Size(bay.width + EDGE + 2 * SLACK, bay.height + SLACK), max(EDGE, stack) + SLACK)


def _piece_sizes(order: Order) -> list[Size]:
    """The size of the narrowest rectangle round each piece, short side first."""
    sizes = []
    for piece in order.deck.piece_set.packing:
        hull = [complex(*at) for at in shapely.get_coordinates(piece.polygon.convex_hull)]
        turns = (abs(b - a) / (b - a) for a, b in pairwise(hull))
        lying = (piece.moved(turn * order.true_scale).corners for turn in turns)
        sizes.append(min(Rect.around([corners]).size.upright() for corners in lying))
    return sizes

"""A hint in words: which piece, where in the figure, and how it lies."""

import cmath
import math

from tangram_tools.figures.figure import Figure
from tangram_tools.geometry.arcs import straight_sides
from tangram_tools.geometry.placement import Arrangement, Placement
from tangram_tools.geometry.plane import Point, bends, dot, sides
from tangram_tools.messages import Message, msg, msg_for
from tangram_tools.pieces.names import piece_name
from tangram_tools.pieces.piece_set import CLASSIC

# Each of these two lists starts at the right, and goes anticlockwise in eighths of a turn.
_PLACES = (
    msg("on the right"),
    msg("at the top right"),
    msg("at the top"),
    msg("at the top left"),
    msg("on the left"),
    msg("at the bottom left"),
    msg("at the bottom"),
    msg("at the bottom right"),
)
_DIRECTIONS = (
    msg_for("direction", "right"),
    msg_for("direction", "up and to the right"),
    msg_for("direction", "up"),
    msg_for("direction", "up and to the left"),
    msg_for("direction", "left"),
    msg_for("direction", "down and to the left"),
    msg_for("direction", "down"),
    msg_for("direction", "down and to the right"),
)
_SLOPES = (
    msg("with its long sides level"),
    msg("with its long sides rising to the right"),
    msg("with its long sides upright"),
    msg("with its long sides rising to the left"),
)
_CLASSIC_PIECES = {
    "large": (msg("A large triangle"), msg("The other large triangle")),
    "medium": (msg("The medium triangle"),),
    "small": (msg("A small triangle"), msg("The other small triangle")),
    "square": (msg("The square"),),
    "parallelogram": (msg("The parallelogram"),),
}
"""The words for the first piece of each kind, and for the second if there is one."""
_MIDDLE = 0.12
"""A piece is "in the middle" within this share of the figure's width or height from its centre."""
_SAME_LENGTH = 0.01
"""Two sides count as equally long if they differ by at most this many units."""
_RIGHT_ANGLE = 0.01
"""The largest dot product of two sides that count as meeting at a right angle."""
_ON_THE_GROUND = 0.1
"""A corner at most this many units above a piece's lowest corner counts as level with it."""


def hint_words(figure: Figure, given: Arrangement) -> Message:
    """The hint's sentence for the last piece in `given`, the pieces revealed so far."""
    kind, place, pose = given[-1].kind, _place(figure, given[-1]), _pose(given[-1])
    if figure.piece_set.kinds != CLASSIC.kinds:
        # The name stands apart, because its article and its gender are not known here.
        name = piece_name(figure.piece_set, kind)
        return msg(
            "Next piece: {name}. It goes {place}, {pose}.", name=name, place=place, pose=pose
        )
    piece = _CLASSIC_PIECES[kind][sum(earlier.kind == kind for earlier in given[:-1])]
    return msg("{piece} goes {place}, {pose}.", piece=piece, place=place, pose=pose)


def _place(figure: Figure, piece: Placement) -> Message:
    left, bottom, right, top = figure.outline.shape.bounds
    centre = piece.polygon.centroid
    across, up = (
        0 if abs(share - 0.5) <= _MIDDLE else math.copysign(1, share - 0.5)
        for share in ((centre.x - left) / (right - left), (centre.y - bottom) / (top - bottom))
    )
    return _PLACES[_eighth(complex(across, up))] if across or up else msg("in the middle")


def _pose(piece: Placement) -> Message:
    """The phrase that best tells how a piece is turned."""
    edges = [end - start for start, end in sides(piece.corners)]
    longest = [edge for edge in edges if abs(edge) >= max(map(abs, edges)) - _SAME_LENGTH]
    for before, corner, after in bends(piece.corners) if len(edges) == 3 else ():
        if abs(dot(before - corner, after - corner)) <= _RIGHT_ANGLE:
            way = _DIRECTIONS[_eighth(2 * corner - before - after)]
            return msg("with its right angle pointing {way}", way=way)
    if len(longest) == 1:
        return msg("with its longest side facing {way}", way=_DIRECTIONS[_eighth(longest[0] * -1j)])
    slopes = {_eighth(edge) % 4 for edge in longest}
    if len(slopes) == 1:
        return _SLOPES[slopes.pop()]
    ground = min(corner.imag for corner in piece.corners) + _ON_THE_GROUND
    low = {(a, b) for a, b in sides(piece.corners) if max(a.imag, b.imag) <= ground}
    if low.intersection(straight_sides(piece.corners)):
        return msg("flat on one side")
    return msg("with its round side down") if low else msg("standing on a corner")


def _eighth(direction: Point) -> int:
    """The nearest of eight directions. The small bias settles one that lies halfway between two."""
    return round(cmath.phase(direction) / math.tau * 8 + 0.001) % 8

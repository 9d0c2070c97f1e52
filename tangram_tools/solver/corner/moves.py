"""The ways to put a piece in a corner, worked out once.

A move is given in the corner's own frame: the corner is the origin, the side that the piece lies
flush with runs along the x axis, and the ground to fill is above it.
"""

from functools import cache
from typing import NamedTuple

from tangram_tools.geometry.placement import Placement, coincide
from tangram_tools.geometry.plane import EIGHTH, Point, Ring, bends, inner_angle, inset, sides, unit
from tangram_tools.pieces.classic import CLASSIC

SHORTEST_SIDE = 1.0


class Move(NamedTuple):
    kind: int
    """An index into `CLASSIC.kinds`."""
    piece: Placement
    eighths: int
    """The piece's angle at the corner, in eighths of a turn."""
    base: float
    """The length of its flush side."""
    sides: tuple[tuple[Point, float], ...]
    """The direction and length of each side, from corner A."""
    core: Ring
    """The piece less the slack all round: the part that nothing may cut."""
    bounds: tuple[float, ...]
    """The least and greatest x, y, x + y and x - y of the core."""


@cache
def moves(slack: float, flip: bool, eighths: int = 4) -> tuple[Move, ...]:
    """Each piece, largest first, by each of its different corners of up to `eighths`."""
    found: list[Move] = []
    for index, kind in enumerate(CLASSIC.kinds):
        for face in kind.each_way_up(flip):
            for before, corner, after in bends(face.corners):
                piece = face.moved(shift=-corner).moved(1 / unit(after - corner))
                if any(coincide(piece, move.piece) for move in found):
                    continue
                core = inset(piece.corners, slack)
                axes = zip(
                    *((p.real, p.imag, p.real + p.imag, p.real - p.imag) for p in core), strict=True
                )
                found.append(
                    Move(
                        index,
                        piece,
                        round(inner_angle(before, corner, after) / EIGHTH),
                        abs(after - corner),
                        tuple((unit(b - a), abs(b - a)) for a, b in sides(piece.corners)),
                        core,
                        tuple(bound(values) for values in axes for bound in (min, max)),
                    )
                )
    return tuple(move for move in found if move.eighths <= eighths)

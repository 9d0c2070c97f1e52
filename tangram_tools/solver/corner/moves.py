"""The ways to put a piece in a corner, worked out once for each set.

A move is given in the corner's own frame: the corner is the origin, the side that the piece lies
flush with runs along the x axis, and the ground to fill is above it.
"""

import math
from functools import lru_cache
from typing import NamedTuple

from tangram_tools.geometry.convex import convex_parts
from tangram_tools.geometry.grids import stray
from tangram_tools.geometry.placement import Placement, coincide
from tangram_tools.geometry.plane import Point, Ring, bends, inner_angle, inset, sides, unit
from tangram_tools.pieces.kinds import SAME_SHAPE
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.pieces.sums import STEPS, Box, Sums, flush_lengths

_MAX_REMEMBERED = 50_000


class Core(NamedTuple):
    """A convex part of a piece, shrunk by the slack. The piece fits if no edge cuts a core."""

    corners: Ring
    bounds: tuple[float, ...]
    """The least and greatest x, y, x + y and x - y of its corners."""
    slanted: tuple[tuple[float, float, float], ...]
    """For each side not parallel to those bounds, (a, b, c) such that ax + by ≥ c is outside it."""


class Move(NamedTuple):
    kind: int
    """An index into the set's kinds."""
    piece: Placement
    centre: Point
    angle: float
    """The piece's angle at the corner."""
    base: float
    """The length of the side that lies flush with the region's edge."""
    sides: tuple[tuple[Point, float], ...]
    """The direction and length of each side, from corner A."""
    cores: tuple[Core, ...]


class Rules:
    """The moves of one set at one slack, and what its pieces can add up to."""

    def __init__(self, piece_set: PieceSet, slack: float, flip: bool) -> None:
        self.slack = slack
        self.give = 2 * slack / min(1.0, piece_set.lengths[0])
        """The angle error allowed, in radians: the slack at both ends of the shortest side."""
        self.parallel = math.cos(min(piece_set.angles[0], math.pi / 4) / 4)
        """Two edges count as parallel if the cosine of the angle between them is above this."""
        self.moves = _moves(piece_set, slack, flip)
        self.floor = min(core.bounds[2] for move in self.moves for core in move.cores)
        """The least y of any core. A concave piece may reach below its flush side."""
        faces = [kind.faces[0] for kind in piece_set.kinds]
        self.angles = Sums([[inner_angle(*b) for b in bends(face)] for face in faces], self.give)
        self.lengths = Sums([list(flush_lengths(face)) for face in faces], 4 * slack)
        self.areas = Sums([[kind.area] for kind in piece_set.kinds], 8 * slack)
        self.moves_into = lru_cache(maxsize=_MAX_REMEMBERED)(self._moves_into)

    def _moves_into(self, box: Box, angle: float) -> list[Move]:
        """The unused pieces' moves that fit an angle and leave a remainder that can be filled."""
        angles = self.angles.bits(box) & (1 << 4 * STEPS) - 1  # no angle is over 4 radians
        return [
            move
            for move in self.moves
            if move.angle <= angle + self.give
            and box[move.kind]
            and angles >> int(abs(angle - move.angle) * STEPS) & 1
        ]


@lru_cache(maxsize=16)
def rules_of(piece_set: PieceSet, slack: float, flip: bool) -> Rules:
    return Rules(piece_set, slack, flip)


def _moves(piece_set: PieceSet, slack: float, flip: bool) -> list[Move]:
    """One move for each distinct convex corner of each kind of piece, largest kind first."""
    found: list[Move] = []
    for index, kind in enumerate(piece_set.kinds):
        for face in kind.each_face_up(flip):
            for before, corner, after in bends(face.corners):
                angle = inner_angle(before, corner, after)
                piece = face.moved(shift=-corner).moved(1 / unit(after - corner))
                if angle > math.pi or any(coincide(piece, m.piece, SAME_SHAPE) for m in found):
                    continue
                steps = tuple((unit(b - a), abs(b - a)) for a, b in sides(piece.corners))
                cores = tuple(map(_core, convex_parts(inset(piece.corners, slack))))
                found.append(
                    Move(index, piece, piece.centre, angle, abs(after - corner), steps, cores)
                )
    return found


def _core(ring: Ring) -> Core:
    axes = zip(*((p.real, p.imag, p.real + p.imag, p.real - p.imag) for p in ring), strict=True)
    outward = ((a, -1j * unit(b - a)) for a, b in sides(ring) if stray(b - a, 1) > 1e-6)
    return Core(
        ring,
        tuple(bound(values) for values in axes for bound in (min, max)),
        tuple((n.real, n.imag, n.real * a.real + n.imag * a.imag) for a, n in outward),
    )

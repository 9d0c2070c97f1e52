"""One shape of piece, and how to recognise it."""

import cmath
import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tangram_tools.geometry.placement import Placement, coincide
from tangram_tools.geometry.plane import Ring, mean, signed_area, unit

SAME_SHAPE = 0.001
"""Two pieces are one shape if their corners agree within this many units. It allows for rounding in
typed coordinates."""


class Kind(NamedTuple):
    """One shape of piece, and how many copies of it the set has."""

    name: str
    copies: int
    faces: tuple[Ring, ...]
    """Each face's corners A, B, C..., anticlockwise, with A at the origin and B on the x axis.

    A piece that differs from its mirror image has a second face: its shape when flipped.
    """

    @property
    def area(self) -> float:
        return signed_area(self.faces[0])

    def each_face_up(self, flip: bool = True) -> Iterator[Placement]:
        """The piece at the origin, face up and, with `flip`, flipped too if that differs."""
        return (Placement(self.name, face) for face in self.faces[: None if flip else 1])

    def carried(self, rings: Iterable[Ring], piece: Placement) -> tuple[Ring, ...]:
        """Move rings drawn on the first face onto a placed piece, mirrored if it is flipped."""
        origin, turn = piece.corners[0], piece.direction
        if coincide(piece, Placement(self.name, self.faces[0]).moved(turn, origin), SAME_SHAPE):
            return tuple(tuple(point * turn + origin for point in ring) for ring in rings)
        turn = unit(piece.corners[-1] - origin)
        return tuple(tuple(p.conjugate() * turn + origin for p in ring[::-1]) for ring in rings)


class FaceMatch(NamedTuple):
    """How well some corners fit one face of a piece."""

    error: float
    """The greatest distance from a given corner to the same corner of the exact face."""
    face: int
    """0 for the front, and 1 if the piece is turned over."""
    lettered: Ring
    """The given corners, reordered to start from corner A."""
    true: Ring
    """The exact face, laid over those corners as closely as possible."""


def best_match(kind: Kind, ring: Ring) -> FaceMatch:
    """The face and the first corner that fit an anticlockwise ring best. The first wins a tie."""
    best, centre = FaceMatch(math.inf, 0, ring, ring), mean(ring)
    for number, face in enumerate(kind.faces):
        middle = mean(face)
        arms = [corner - middle for corner in face]
        for start in range(len(ring) if len(ring) == len(face) else 0):
            lettered = ring[start:] + ring[:start]
            pairs = list(zip(lettered, arms, strict=True))
            turn = cmath.rect(1, cmath.phase(sum((c - centre) * a.conjugate() for c, a in pairs)))
            error = max(abs(centre + arm * turn - corner) for corner, arm in pairs)
            if error < best.error - SAME_SHAPE / 10:
                best = FaceMatch(
                    error, number, lettered, tuple(centre + arm * turn for arm in arms)
                )
                if error <= SAME_SHAPE / 10:  # nothing can beat it
                    return best
    return best

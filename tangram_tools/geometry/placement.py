"""The seven pieces, as data, and where they lie."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from shapely import Polygon

from tangram_tools.geometry.plane import (
    COMPASS,
    SQRT2,
    Point,
    Ring,
    mean,
    signed_area,
    unit,
    xy,
)


class Kind(NamedTuple):
    """One shape of piece, and how many of it the box holds."""

    name: str
    copies: int
    faces: tuple[Ring, ...]
    """Its corners A, B, C (and D), anticlockwise, with A at the origin and B on the x axis.

    A piece that changes when it is turned over has a second face.
    """


def _triangle(leg: float) -> Ring:
    return (0j, leg + 0j, leg * 1j)


def _parallelogram(base: float, slant: float) -> Ring:
    return (0j, base + 0j, base + slant * COMPASS[1], slant * COMPASS[1])


# Largest first: that is the order in which searches try them.
KINDS = (
    Kind("large", 2, (_triangle(2),)),
    Kind("medium", 1, (_triangle(SQRT2),)),
    Kind("parallelogram", 1, (_parallelogram(SQRT2, 1), _parallelogram(1, SQRT2))),
    Kind("square", 1, ((0j, 1 + 0j, 1 + 1j, 1j),)),
    Kind("small", 2, (_triangle(1),)),
)
KIND_NAMED = {kind.name: kind for kind in KINDS}
BOX = tuple(kind for kind in KINDS for _ in range(kind.copies))
"""The kind of each of the seven pieces."""
TOTAL_AREA = 8.0


class Placement(NamedTuple):
    """A piece lying somewhere."""

    kind: str
    corners: Ring
    """Anticlockwise, from corner A."""

    @property
    def points(self) -> list[tuple[float, float]]:
        """The corners as (x, y) pairs."""
        return [xy(corner) for corner in self.corners]

    @property
    def polygon(self) -> Polygon:
        return Polygon(self.points)

    @property
    def centre(self) -> Point:
        return mean(self.corners)

    @property
    def direction(self) -> Point:
        """The direction from A to B."""
        return unit(self.corners[1] - self.corners[0])

    @property
    def face(self) -> int:
        """Which of its kind's faces is up. Only the parallelogram has a face 1."""
        a, b, c = self.corners[:3]
        return int(len(KIND_NAMED[self.kind].faces) > 1 and abs(b - a) < abs(c - b))

    def moved(self, turn: Point = 1, shift: Point = 0) -> "Placement":
        """Multiplied by `turn` (which also scales, unless its length is 1), then shifted."""
        return Placement(self.kind, tuple(corner * turn + shift for corner in self.corners))

    def mirrored(self) -> "Placement":
        """Reflected in the x axis."""
        first, *rest = (corner.conjugate() for corner in self.corners)
        return Placement(self.kind, (first, *reversed(rest)))

    def trued(self, direction: Point | None = None) -> "Placement":
        """The piece at its exact size about the same centre, with AB along `direction`."""
        face = KIND_NAMED[self.kind].faces[self.face]
        turn = direction or self.direction
        return Placement(self.kind, face).moved(turn, self.centre - mean(face) * turn)


Arrangement = tuple[Placement, ...]


def moved(pieces: Iterable[Placement], turn: Point = 1, shift: Point = 0) -> Arrangement:
    return tuple(piece.moved(turn, shift) for piece in pieces)


def mirrored(pieces: Iterable[Placement]) -> Arrangement:
    return tuple(piece.mirrored() for piece in pieces)


def lower_left(pieces: Iterable[Placement]) -> Point:
    """The lower left corner of the box around the pieces."""
    corners = [corner for piece in pieces for corner in piece.corners]
    return complex(min(c.real for c in corners), min(c.imag for c in corners))


def largest_first(pieces: Iterable[Placement]) -> Arrangement:
    return tuple(sorted(pieces, key=lambda piece: KINDS.index(KIND_NAMED[piece.kind])))


def at_origin(pieces: Arrangement) -> Arrangement:
    """Largest first, and shifted to touch both axes."""
    return moved(largest_first(pieces), shift=-lower_left(pieces))


def is_turned_over(pieces: Iterable[Placement]) -> bool:
    """Whether the parallelogram shows its second face."""
    return any(piece.face for piece in pieces)


def faces(kind: Kind, flip: bool = True) -> Iterator[Placement]:
    """The piece at the origin, each way up that is allowed."""
    return (Placement(kind.name, face) for face in kind.faces[: None if flip else 1])


@lru_cache(maxsize=64)
def poses(kind: Kind, grid: Point = 1, flip: bool = True) -> tuple[Placement, ...]:
    """Each different way to lay a piece on a grid of eight directions, centred on the origin."""
    found: list[Placement] = []
    for face in faces(kind, flip):
        for direction in COMPASS:
            pose = face.moved(shift=-face.centre).moved(grid * direction)
            if not any(coincide(pose, other) for other in found):
                found.append(pose)
    return tuple(found)


def coincide(a: Placement, b: Placement, tolerance: float = 1e-6) -> bool:
    """Whether two placements cover the same ground."""
    return a.kind == b.kind and all(
        any(abs(corner - other) <= tolerance for other in b.corners) for corner in a.corners
    )


def same_dissection(a: Arrangement, b: Arrangement, tolerance: float) -> bool:
    """Whether two arrangements differ only by swapping identical pieces."""
    return all(any(coincide(piece, other, tolerance) for other in b) for piece in a)


def identify(corners: Sequence[Point], tolerance: float) -> Placement | None:
    """The piece that has these corners, in any order round it, or None if none has."""
    ring = tuple(corners) if signed_area(corners) > 0 else (corners[0], *corners[:0:-1])
    for kind in KINDS:
        for face in kind.faces:
            for start in range(len(ring) if len(ring) == len(face) else 0):
                lettered = ring[start:] + ring[:start]
                if lettered[0] == lettered[1]:
                    return None
                piece = Placement(kind.name, lettered)
                ideal = piece.trued().corners
                if all(abs(a - b) <= tolerance for a, b in zip(lettered, ideal, strict=True)):
                    return piece
    return None


def why_not_the_set(pieces: Sequence[Placement]) -> str:
    """What keeps these from being the seven kinds of piece, or nothing."""
    kinds = [piece.kind for piece in pieces]
    for number, kind in enumerate(kinds, 1):
        if kind not in KIND_NAMED:
            return f"piece {number} does not have the shape and size of a tangram piece"
    for name, copies, _ in KINDS:
        if kinds.count(name) != copies:
            return f'the solution has {kinds.count(name)} of kind "{name}", not {copies}'
    return ""

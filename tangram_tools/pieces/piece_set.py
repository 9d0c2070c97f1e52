"""A set of pieces, and everything that follows from their shapes."""

import cmath
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from tangram_tools.geometry.placement import TOTAL_AREA, Arrangement, Placement, coincide
from tangram_tools.geometry.plane import (
    SQRT2,
    Point,
    Ring,
    bends,
    compass,
    inner_angle,
    mean,
    sides,
    signed_area,
    unit,
)

SAME_SHAPE = 0.001
"""Units by which the corners of two pieces of one kind may differ, as typed ones do."""
_FOLDS = (4, 6, 8, 10, 12, 16, 20, 24)
_ON_GRID = 0.002
"""Radians by which an angle may miss a whole number of steps."""


class Kind(NamedTuple):
    """One shape of piece, and how many of it the box holds."""

    name: str
    copies: int
    faces: tuple[Ring, ...]
    """Its corners A, B, C..., anticlockwise, with A at the origin and B on the x axis.

    A piece that changes when it is turned over has a second face.
    """

    @property
    def area(self) -> float:
        return signed_area(self.faces[0])

    def each_way_up(self, flip: bool = True) -> Iterator[Placement]:
        """The piece at the origin, each way up that is allowed."""
        return (Placement(self.name, face) for face in self.faces[: None if flip else 1])

    def carried(self, rings: Iterable[Ring], piece: Placement) -> tuple[Ring, ...]:
        """Rings drawn on the first face, taken to where a piece lies, whichever way up it is."""
        origin, turn = piece.corners[0], piece.direction
        if coincide(piece, Placement(self.name, self.faces[0]).moved(turn, origin), SAME_SHAPE):
            return tuple(tuple(point * turn + origin for point in ring) for ring in rings)
        turn = unit(piece.corners[-1] - origin)
        return tuple(tuple(p.conjugate() * turn + origin for p in ring[::-1]) for ring in rings)


class Match(NamedTuple):
    """How some corners are one face of a piece."""

    error: float
    """The farthest that one of them is from its true place."""
    face: int
    lettered: Ring
    """The same corners, from A."""
    true: Ring
    """The face itself, laid on them as nearly as it goes."""


@dataclass(frozen=True, kw_only=True)
class PieceSet:
    """The pieces of one puzzle, in units: their areas add up to 8.

    Make one with `PieceSet.from_polygons`, or read one with `read_piece_set`.
    """

    name: str
    kinds: tuple[Kind, ...] = field(repr=False)
    """Largest first: that is the order in which searches try them."""
    packing: Arrangement = field(compare=False, repr=False)
    """All the pieces, laid compactly, as they are cut out or put away."""
    unit: float = field(default=1.0, compare=False, repr=False)
    """Units in one of the lengths that the set was defined in."""
    true_size: bool = field(default=False, compare=False, repr=False)
    """Whether those lengths are legs of the classic small triangle, to be printed as such."""
    about: str = field(default="", compare=False, repr=False)

    @classmethod
    def from_polygons(
        cls, polygons: Iterable[Iterable[Sequence[float]]], *, name: str = "my set"
    ) -> "PieceSet":
        """The set of these pieces, each a list of (x, y) corners. Any scale will do."""
        from tangram_tools.pieces.define import set_of_polygons

        return set_of_polygons(polygons, name)

    def __hash__(self) -> int:
        return hash((self.name, len(self.kinds)))  # quick, as searches look up tables by set

    @property
    def count(self) -> int:
        """The number of pieces."""
        return len(self.box)

    @cached_property
    def box(self) -> tuple[Kind, ...]:
        """The kind of each piece."""
        return tuple(kind for kind in self.kinds for _ in range(kind.copies))

    @cached_property
    def kind_named(self) -> dict[str, Kind]:
        return {kind.name: kind for kind in self.kinds}

    @cached_property
    def piece_names(self) -> dict[str, Kind]:
        """The kind of each piece, by the name that an author calls it: twins are numbered."""
        return {
            kind.name + (str(copy + 1) if kind.copies > 1 else ""): kind
            for kind in self.kinds
            for copy in range(kind.copies)
        }

    @cached_property
    def corner_count(self) -> int:
        return sum(len(kind.faces[0]) for kind in self.box)

    @cached_property
    def angles(self) -> tuple[float, ...]:
        """That of each corner of each piece, in radians, sharpest first."""
        return tuple(sorted(inner_angle(*b) for kind in self.box for b in bends(kind.faces[0])))

    @cached_property
    def lengths(self) -> tuple[float, ...]:
        """That of each side of each piece, shortest first."""
        return tuple(sorted(abs(b - a) for kind in self.box for a, b in sides(kind.faces[0])))

    @cached_property
    def thinnest(self) -> float:
        """The least width of any piece, or of any neck or notch in one."""
        polygons = (Placement("", kind.faces[0]).polygon for kind in self.kinds)
        return min(polygon.minimum_clearance for polygon in polygons)

    @property
    def fineness(self) -> float:
        """The factor on a length that suits the classic pieces: below 1 if ours are thinner."""
        return min(1.0, self.thinnest * SQRT2 + 1e-9)

    @cached_property
    def fold(self) -> int:
        """The number of directions in the pieces' grid: 8 if all angles are multiples of 45°.

        It is 0 for a set whose angles share no such step.
        """
        for fold in _FOLDS:
            if all(abs(math.remainder(a, math.tau / fold)) <= _ON_GRID for a in self.angles):
                return fold
        return 0

    @property
    def chiral_kinds(self) -> list[Kind]:
        """Those that change when they are turned over."""
        return [kind for kind in self.kinds if len(kind.faces) > 1]

    @property
    def print_scale(self) -> float:
        """Its unit on paper, over that of a classic set of the same piece size."""
        return 1 / self.unit if self.true_size else 1.0

    def poses(self, kind: Kind, grid: Point = 1, flip: bool = True) -> tuple[Placement, ...]:
        """Each different way to lay a piece in the directions of a grid, centred on the origin.

        A set without a grid of its own gets every side along the grid's direction, or across it.
        """
        return _poses(kind, self.fold, grid, flip)

    def largest_first(self, pieces: Iterable[Placement]) -> Arrangement:
        order = list(self.kind_named)
        return tuple(sorted(pieces, key=lambda piece: order.index(piece.kind)))

    def match(self, piece: Placement) -> Match:
        """For a piece of a known kind, at about its true size."""
        return best_match(self.kind_named[piece.kind], piece.corners)

    def trued(self, piece: Placement) -> Placement:
        """The piece in its exact shape about the same centre, lettered as its kind is."""
        return Placement(piece.kind, self.match(piece).true)

    def is_turned_over(self, pieces: Iterable[Placement]) -> bool:
        """Whether any piece shows its second face."""
        chiral = {kind.name for kind in self.chiral_kinds}
        return any(piece.kind in chiral and self.match(piece).face for piece in pieces)

    def identify(self, corners: Sequence[Point], tolerance: float) -> Placement | None:
        """The piece that has these corners, in any order round it, or None if none has."""
        ring = tuple(corners) if signed_area(corners) > 0 else (corners[0], *corners[:0:-1])
        # Corners that are each within the tolerance change no side by more than twice that.
        length, slack = _perimeter(ring), 2 * tolerance * len(ring)
        likely = (kind for kind in self.kinds if abs(_perimeter(kind.faces[0]) - length) <= slack)
        matches = [(kind, best_match(kind, ring)) for kind in likely]
        for kind, match in sorted(matches, key=lambda pair: pair[1].error):
            if match.error <= tolerance:
                return Placement(kind.name, match.lettered)
        return None

    def adopted(self, pieces: Arrangement) -> Arrangement:
        """Another set's arrangement, in units, under our names; or nothing if it is not of ours."""
        ours = tuple(filter(None, (self.identify(p.corners, SAME_SHAPE) for p in pieces)))
        return () if len(ours) != len(pieces) or self.why_not_whole(ours) else ours

    def has_pieces_of(self, other: "PieceSet") -> bool:
        return self == other or bool(self.adopted(other.packing))

    def why_not_whole(self, pieces: Sequence[Placement]) -> str:
        """What keeps these from being one of each piece, or nothing."""
        kinds = [piece.kind for piece in pieces]
        for number, kind in enumerate(kinds, 1):
            if kind not in self.kind_named:
                return f"piece {number} does not have the shape and size of a piece of the set"
        for name, copies, _ in self.kinds:
            if kinds.count(name) != copies:
                return f'the solution has {kinds.count(name)} of kind "{name}", not {copies}'
        return ""


def size_of(pieces: Iterable[Placement]) -> float:
    """The length of one unit, for a whole set at any scale."""
    return math.sqrt(sum(piece.area for piece in pieces) / TOTAL_AREA)


@lru_cache(maxsize=64)
def _perimeter(ring: Ring) -> float:
    return sum(abs(b - a) for a, b in sides(ring))


def best_match(kind: Kind, ring: Ring) -> Match:
    """The face and the first corner that fit an anticlockwise ring best. The first wins a tie."""
    best, centre = Match(math.inf, 0, ring, ring), mean(ring)
    for number, face in enumerate(kind.faces):
        middle = mean(face)
        arms = [corner - middle for corner in face]
        for start in range(len(ring) if len(ring) == len(face) else 0):
            lettered = ring[start:] + ring[:start]
            pairs = list(zip(lettered, arms, strict=True))
            turn = cmath.rect(1, cmath.phase(sum((c - centre) * a.conjugate() for c, a in pairs)))
            error = max(abs(centre + arm * turn - corner) for corner, arm in pairs)
            if error < best.error - SAME_SHAPE / 10:
                best = Match(error, number, lettered, tuple(centre + arm * turn for arm in arms))
                if error <= SAME_SHAPE / 10:  # nothing can beat it
                    return best
    return best


@lru_cache(maxsize=512)
def _poses(kind: Kind, fold: int, grid: Point, flip: bool) -> tuple[Placement, ...]:
    found: list[Placement] = []
    for face in kind.each_way_up(flip):
        levellers = [1 + 0j] if fold else [1 / unit(b - a) for a, b in sides(face.corners)]
        for turn in (level * way for level in levellers for way in compass(fold or 4)):
            pose = face.moved(shift=-face.centre).moved(grid * turn)
            if not any(coincide(pose, other, SAME_SHAPE) for other in found):
                found.append(pose)
    return tuple(found)

"""A set of pieces, what follows from their shapes, and the classic seven.

The other built-in sets are files: see `sets/`.
"""

import cmath
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from tangram_tools.errors import TangramError
from tangram_tools.geometry.arcs import Stretch, ring_along, stretches_of, true_corners
from tangram_tools.geometry.placement import TOTAL_AREA, Arrangement, Placement, coincide
from tangram_tools.geometry.plane import (
    COMPASS,
    SQRT2,
    Point,
    Ring,
    bends,
    compass,
    inner_angle,
    sides,
    signed_area,
    unit,
)
from tangram_tools.geometry.rings import points_of
from tangram_tools.messages import Message, msg, quoted
from tangram_tools.pieces.define import DrawnPiece, sorted_into_kinds
from tangram_tools.pieces.kinds import SAME_SHAPE, FaceMatch, Kind, best_match
from tangram_tools.pieces.packing import packed

_FOLDS = (4, 6, 8, 10, 12, 16, 20, 24, 32)
_ON_GRID = 0.002
"""The most, in radians, by which an angle may differ from a multiple of the grid's angle."""


@dataclass(frozen=True, kw_only=True)
class PieceSet:
    """The pieces of one puzzle, in units: their areas add up to 8.

    Make one with `PieceSet.from_polygons`, or read one with `read_piece_set`.
    """

    name: str
    kinds: tuple[Kind, ...] = field(repr=False)
    """The shapes of piece, largest first, which is the order in which searches try them."""
    packing: Arrangement = field(compare=False, repr=False)
    """All the pieces, laid compactly, as they are cut out or put away."""
    unit: float = field(default=1.0, compare=False, repr=False)
    """The length, in units, of a length of 1 in the set's own file."""
    true_size: bool = field(default=False, compare=False, repr=False)
    """Whether a length of 1 in the file is printed as long as the classic small triangle's leg."""
    about: str = field(default="", compare=False, repr=False)

    @classmethod
    def from_polygons(
        cls, polygons: Iterable[Iterable[Sequence[float]]], *, name: str = "my set"
    ) -> "PieceSet":
        """The set of these pieces, each a list of (x, y) corners. Any scale will do."""
        if not isinstance(polygons, Iterable):
            raise TangramError(msg("the pieces are not a list"), msg("Give a list of polygons."))
        return cls.from_drawn([DrawnPiece(points_of(polygon)) for polygon in polygons], name)

    @classmethod
    def from_drawn(
        cls, drawn: Sequence[DrawnPiece], name: str, *, true_size: bool = False, about: str = ""
    ) -> "PieceSet":
        """The set of these pieces. If they are the classic seven and unnamed, it is `CLASSIC`."""
        kinds, pieces, scale = sorted_into_kinds(drawn)
        if not any(piece.name for piece in drawn) and CLASSIC.adopted(pieces):
            return CLASSIC
        packing = packed(pieces)
        made = cls(
            name=name, kinds=kinds, packing=packing, unit=scale, true_size=true_size, about=about
        )
        if len(made.piece_names) < made.count:
            raise TangramError(
                msg("two different pieces have one name"), msg("Give each shape its own name.")
            )
        return made

    def __hash__(self) -> int:
        return hash((self.name, len(self.kinds)))  # cheap, as searches cache their tables by set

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
        """The kind of each piece, by the name that authors use. Copies are numbered: "large1"."""
        return {
            kind.name + (str(copy + 1) if kind.copies > 1 else ""): kind
            for kind in self.kinds
            for copy in range(kind.copies)
        }

    @cached_property
    def _arcs(self) -> list[Stretch]:
        return [each for kind in self.kinds for each in stretches_of(kind.faces[0]) if each.sweep]

    @property
    def is_curved(self) -> bool:
        """Whether a side of some piece is an arc."""
        return bool(self._arcs)

    @cached_property
    def radii(self) -> tuple[float, ...]:
        """The distinct radii of the pieces' arcs. A concave arc has a negative radius."""
        return tuple({round(arc.radius, 2): arc.radius for arc in self._arcs}.values())

    @cached_property
    def chord_angle(self) -> float:
        """The angle of a skeleton's chord, in radians: at most 45°.

        Each arc of the set is a whole number of such chords, and at least two.
        """
        degrees = [round(abs(math.degrees(arc.sweep))) for arc in self._arcs] or [90]
        common = math.gcd(*degrees)
        return math.radians(common / math.ceil(common / min(45, min(degrees) / 2)))

    @cached_property
    def skeleton(self) -> "PieceSet":
        """The set as it is searched, with a few chords for each arc: see solver/skeleton.py.

        `corner_count`, `angles`, `lengths` and `thinnest` are measured on the skeleton.
        """
        if not self.is_curved:
            return self

        def cut_short(face: Ring) -> Ring:
            return ring_along(stretches_of(face), self.chord_angle)

        kinds = (kind._replace(faces=tuple(map(cut_short, kind.faces))) for kind in self.kinds)
        return PieceSet(name=f"skeleton of {self.name}", kinds=tuple(kinds), packing=())

    def with_arcs(self, piece: Placement) -> Placement:
        """The curved piece that lies where this piece of the skeleton does."""
        match = self.skeleton.match(piece)
        face = Placement(piece.kind, self.skeleton.kind_named[piece.kind].faces[match.face])
        turn = Placement(piece.kind, match.true).direction / face.direction
        true = Placement(piece.kind, self.kind_named[piece.kind].faces[match.face])
        return true.moved(turn, match.true[0])

    @cached_property
    def most_corners(self) -> int:
        """The most corners that any one piece has, not counting points along arcs."""
        return max(len(true_corners(kind.faces[0])) for kind in self.kinds)

    @cached_property
    def _fronts(self) -> list[Ring]:
        return [kind.faces[0] for kind in self.skeleton.box]

    @cached_property
    def corner_count(self) -> int:
        return sum(map(len, self._fronts))

    @cached_property
    def angles(self) -> tuple[float, ...]:
        """The angle of each corner of each piece, in radians, sharpest first."""
        return tuple(sorted(inner_angle(*bend) for face in self._fronts for bend in bends(face)))

    @cached_property
    def lengths(self) -> tuple[float, ...]:
        """The length of each side of each piece, shortest first."""
        return tuple(sorted(abs(b - a) for face in self._fronts for a, b in sides(face)))

    @cached_property
    def thinnest(self) -> float:
        """The least width of any piece, or of any neck or notch in one."""
        return min(Placement("", face).polygon.minimum_clearance for face in self._fronts)

    @property
    def fineness(self) -> float:
        """`thinnest` relative to the classic set's, capped at 1. Tolerances are scaled by this."""
        return min(1.0, self.thinnest * SQRT2 + 1e-9)

    @cached_property
    def fold(self) -> int:
        """The number of directions in the pieces' grid: 8 if all angles are multiples of 45°.

        It is 0 for a set whose angles share no such step.
        """
        angles = self.angles
        # Use the directions of the tangents at both ends of each side.
        if self.is_curved:
            every = (each for kind in self.kinds for f in kind.faces for each in stretches_of(f))
            angles = tuple(
                cmath.phase(end - start) + half * sweep
                for start, end, sweep in every
                for half in (-0.5, 0.5)
            )
        for fold in _FOLDS:
            if all(abs(math.remainder(a, math.tau / fold)) <= _ON_GRID for a in angles):
                return fold
        return 0

    @property
    def chiral_kinds(self) -> list[Kind]:
        """The kinds that differ from their mirror image, so that flipping them matters."""
        return [kind for kind in self.kinds if len(kind.faces) > 1]

    @property
    def print_scale(self) -> float:
        """The scale at which the set is printed, relative to a set with the classic set's area."""
        return 1 / self.unit if self.true_size else 1.0

    def poses(self, kind: Kind, grid: Point = 1, flip: bool = True) -> tuple[Placement, ...]:
        """Each distinct orientation of a piece on a grid, centred on the origin.

        If the set has no grid (`fold` is 0), each side in turn is laid parallel or perpendicular to
        the direction `grid`.
        """
        return _poses(kind, self.fold, grid, flip)

    def largest_first(self, pieces: Iterable[Placement]) -> Arrangement:
        order = list(self.kind_named)
        return tuple(sorted(pieces, key=lambda piece: order.index(piece.kind)))

    def match(self, piece: Placement) -> FaceMatch:
        """The face of its kind that best fits a piece, which must be at about its true size."""
        return best_match(self.kind_named[piece.kind], piece.corners)

    def trued(self, piece: Placement) -> Placement:
        """The piece in its exact shape about the same centre, lettered as its kind is."""
        return Placement(piece.kind, self.match(piece).true)

    def is_turned_over(self, pieces: Iterable[Placement]) -> bool:
        """Whether any piece is flipped, so that it shows its second face."""
        chiral = {kind.name for kind in self.chiral_kinds}
        return any(piece.kind in chiral and self.match(piece).face for piece in pieces)

    def identify(self, corners: Sequence[Point], tolerance: float) -> Placement | None:
        """The piece with these corners, from any start and in either winding; None if none fits."""
        ring = tuple(corners) if signed_area(corners) > 0 else (corners[0], *corners[:0:-1])
        # If each corner is within the tolerance, each side's length is within twice the tolerance.
        length, slack = _perimeter(ring), 2 * tolerance * len(ring)
        likely = (kind for kind in self.kinds if abs(_perimeter(kind.faces[0]) - length) <= slack)
        matches = [(kind, best_match(kind, ring)) for kind in likely]
        for kind, match in sorted(matches, key=lambda pair: pair[1].error):
            if match.error <= tolerance:
                return Placement(kind.name, match.lettered)
        return None

    def adopted(self, pieces: Arrangement) -> Arrangement:
        """The pieces, in units, renamed as this set's kinds. Empty if they are not this set."""
        ours = tuple(filter(None, (self.identify(p.corners, SAME_SHAPE) for p in pieces)))
        return () if len(ours) != len(pieces) or self.why_not_whole(ours) else ours

    def has_pieces_of(self, other: "PieceSet") -> bool:
        return self == other or bool(self.adopted(other.packing))

    def why_not_whole(self, pieces: Sequence[Placement]) -> Message | None:
        """Why these are not exactly the pieces of the set, or None if they are."""
        kinds = [piece.kind for piece in pieces]
        for number, kind in enumerate(kinds, 1):
            if kind not in self.kind_named:
                return msg(
                    "piece {number} does not have the shape and size of a piece of the set",
                    number=number,
                )
        for name, copies, _ in self.kinds:
            if kinds.count(name) != copies:
                return msg(
                    "the solution has {found} of kind {kind}, not {copies}",
                    found=kinds.count(name),
                    kind=quoted(name),
                    copies=copies,
                )
        return None


def size_of(pieces: Iterable[Placement]) -> float:
    """The length of one unit, for a whole set at any scale."""
    return math.sqrt(sum(piece.area for piece in pieces) / TOTAL_AREA)


@lru_cache(maxsize=64)
def _perimeter(ring: Ring) -> float:
    return sum(abs(b - a) for a, b in sides(ring))


@lru_cache(maxsize=512)
def _poses(kind: Kind, fold: int, grid: Point, flip: bool) -> tuple[Placement, ...]:
    found: list[Placement] = []
    for face in kind.each_face_up(flip):
        levellers = [1 + 0j] if fold else [1 / unit(b - a) for a, b in sides(face.corners)]
        for turn in (level * way for level in levellers for way in compass(fold or 4)):
            pose = face.moved(shift=-face.centre).moved(grid * turn)
            if not any(coincide(pose, other, SAME_SHAPE) for other in found):
                found.append(pose)
    return tuple(found)


def _triangle(leg: float) -> Ring:
    return (0j, leg + 0j, leg * 1j)


def _parallelogram(base: float, slant: float) -> Ring:
    return (0j, base + 0j, base + slant * COMPASS[1], slant * COMPASS[1])


_IN_A_SQUARE_OF_FOUR = (
    ("large", (2 + 2j, 0j, 4 + 0j)),
    ("large", (2 + 2j, 4j, 0j)),
    ("medium", (4 + 4j, 2 + 4j, 4 + 2j)),
    ("parallelogram", (3 + 3j, 2 + 4j, 4j, 1 + 3j)),
    ("square", (2 + 2j, 3 + 1j, 4 + 2j, 3 + 3j)),
    ("small", (3 + 1j, 4 + 0j, 4 + 2j)),
    ("small", (2 + 2j, 3 + 3j, 1 + 3j)),
)

CLASSIC = PieceSet(
    name="classic",
    about="The Chinese tangram",
    kinds=(
        Kind("large", 2, (_triangle(2),)),
        Kind("medium", 1, (_triangle(SQRT2),)),
        Kind("parallelogram", 1, (_parallelogram(SQRT2, 1), _parallelogram(1, SQRT2))),
        Kind("square", 1, ((0j, 1 + 0j, 1 + 1j, 1j),)),
        Kind("small", 2, (_triangle(1),)),
    ),
    packing=tuple(Placement(*piece).moved(1 / SQRT2) for piece in _IN_A_SQUARE_OF_FOUR),
)

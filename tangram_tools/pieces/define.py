"""From polygons, as a user gives them, to a checked piece set."""

import itertools
import math
import re
import string
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from shapely import Polygon, minimum_clearance

from tangram_tools.errors import Code, TangramError, inside
from tangram_tools.geometry.outline import corners_of
from tangram_tools.geometry.placement import TOTAL_AREA, Placement
from tangram_tools.geometry.plane import Point, Ring, bends, inner_angle, signed_area, unit, xy
from tangram_tools.geometry.rings import enclosed, points_of
from tangram_tools.messages import quoted
from tangram_tools.pieces.classic import CLASSIC
from tangram_tools.pieces.packing import packed
from tangram_tools.pieces.piece_set import SAME_SHAPE, Kind, PieceSet, best_match

MAX_PIECES = 20
MAX_CORNERS = 26
"""Of one piece: each has a letter."""
FINEST = 0.08
"""Units across a piece, or along a side, at least: 1/35 of the side of the set's square. Anything
finer would vanish in the slack that the searches need."""
SHARPEST = math.radians(5)
_NAME = re.compile(r"[^\W\d_][\w-]{0,29}")
_SHAPE_NAMES = {3: "triangle", 4: "quadrilateral", 5: "pentagon", 6: "hexagon"}


class Drawn(NamedTuple):
    """One piece, at any scale and in either winding."""

    corners: Sequence[Point]
    name: str = ""


def set_of_polygons(polygons: Iterable[Iterable[Sequence[float]]], name: str) -> PieceSet:
    if not isinstance(polygons, Iterable):
        raise TangramError("the pieces are not a list", "Give a list of polygons.")
    return define_set([Drawn(points_of(polygon)) for polygon in polygons], name)


def check_count(count: int) -> None:
    if not 1 <= count <= MAX_PIECES:
        raise TangramError(
            f"the set has {count:,} pieces", f"Give 1 to {MAX_PIECES}.", code=Code.OVER_LIMIT
        )


def define_set(
    drawn: Sequence[Drawn], name: str, *, true_size: bool = False, about: str = ""
) -> PieceSet:
    """Pieces of one shape, or mirror images, become one kind. The classic seven give `CLASSIC`."""
    check_count(len(drawn))
    places = [f"piece {quoted(p.name) if p.name else n}" for n, p in enumerate(drawn, 1)]
    for place, piece in zip(places, drawn, strict=True):
        with inside(place):
            _check_simple(piece.corners)
    scale = math.sqrt(TOTAL_AREA / sum(abs(signed_area(piece.corners)) for piece in drawn))
    rings = []
    for place, piece in zip(places, drawn, strict=True):
        with inside(place):
            rings.append(_cleaned([corner * scale for corner in piece.corners]))
    kinds = _kinds(rings, [piece.name for piece in drawn])
    pieces = tuple(
        Placement(kind.name, best_match(kind, ring).true)
        for kind in kinds
        for ring in rings
        if kind is min(kinds, key=lambda each: best_match(each, ring).error)
    )
    if not any(piece.name for piece in drawn) and CLASSIC.adopted(pieces):
        return CLASSIC
    made = PieceSet(
        name=name, kinds=kinds, packing=packed(pieces), unit=scale, true_size=true_size, about=about
    )
    if len(made.piece_names) < made.count:
        raise TangramError("two different pieces have one name", "Give each shape its own.")
    return made


def _check_simple(corners: Sequence[Point]) -> None:
    if len(corners) > 10 * MAX_CORNERS:
        raise _too_many_corners(len(corners))
    if not enclosed([corners]).area > 0:
        raise TangramError("it has no area", "Give three or more corners that are not in a line.")
    if not Polygon(map(xy, corners)).is_valid:
        raise TangramError("it touches or crosses itself", "Give its corners in order, each once.")


def _too_many_corners(count: int) -> TangramError:
    return TangramError(
        f"it has {count:,} corners, and the limit is {MAX_CORNERS}",
        "Give its true corners only. Curved pieces cannot be used.",
        code=Code.OVER_LIMIT,
    )


def _cleaned(points: list[Point]) -> Ring:
    """Its true corners, anticlockwise, from the first that was given."""
    given = tuple(points) if signed_area(points) > 0 else (points[0], *points[:0:-1])
    ring = corners_of(given, reach=SAME_SHAPE)
    first = ring.index(min(ring, key=given.index))
    ring = ring[first:] + ring[:first]
    if len(ring) > MAX_CORNERS:
        raise _too_many_corners(len(ring))
    if (
        len(ring) < 3
        or minimum_clearance(Polygon(map(xy, ring))) < FINEST
        or min(inner_angle(*bend) for bend in bends(ring)) < SHARPEST
    ):
        raise TangramError(
            "it is too fine beside the others",
            f"Keep its sides and its width over 1/{math.sqrt(TOTAL_AREA) / FINEST:.0f} of the side "
            f"of a square of all the pieces, and its corners over {math.degrees(SHARPEST):.0f}°.",
            code=Code.OVER_LIMIT,
        )
    return ring


def _kinds(rings: Sequence[Ring], names: Sequence[str]) -> tuple[Kind, ...]:
    kinds: list[Kind] = []
    for ring, name in zip(rings, names, strict=True):
        if name and not _NAME.fullmatch(name):
            raise TangramError(
                f"a piece cannot be called {quoted(name)}",
                "Use one short word that starts with a letter; it may have digits and hyphens.",
            )
        for index, kind in enumerate(kinds):
            if best_match(kind, ring).error <= SAME_SHAPE:
                kinds[index] = Kind(kind.name or name, kind.copies + 1, kind.faces)
                break
        else:
            kinds.append(Kind(name, 1, _faces(ring)))
    kinds.sort(key=lambda kind: -round(kind.area, 3))
    return _all_named(kinds)


def _faces(ring: Ring) -> tuple[Ring, ...]:
    def levelled(corners: Ring) -> Ring:
        return tuple((corner - corners[0]) / unit(corners[1] - corners[0]) for corner in corners)

    front = levelled(ring)
    back = levelled(Placement("", front).mirrored().corners)
    is_symmetric = best_match(Kind("", 1, (front,)), back).error <= SAME_SHAPE
    return (front,) if is_symmetric else (front, back)


def _all_named(kinds: Sequence[Kind]) -> tuple[Kind, ...]:
    """Nameless kinds are called after their shape, with a letter if several have that shape."""
    shapes = ["" if kind.name else _shape_name(kind.faces[0]) for kind in kinds]
    letters = {shape: iter(string.ascii_lowercase) for shape, n in Counter(shapes).items() if n > 1}
    named = [
        kind.name or (f"{shape}-{next(letters[shape])}" if shape in letters else shape)
        for kind, shape in zip(kinds, shapes, strict=True)
    ]
    for a, b in itertools.combinations(named, 2):
        if a == b:
            raise TangramError(f"two shapes are called {quoted(a)}", "Give each its own name.")
    return tuple(kind._replace(name=name) for kind, name in zip(kinds, named, strict=True))


def _shape_name(face: Ring) -> str:
    if len(face) != 4:
        return _SHAPE_NAMES.get(len(face), "polygon")
    a, b, c, d = face
    if abs(a + c - b - d) > SAME_SHAPE:
        slants = (((b - a) / (c - d)).imag, ((c - b) / (d - a)).imag)
        return "trapezoid" if min(map(abs, slants)) <= SAME_SHAPE else "quadrilateral"
    is_upright, is_even = abs(d.real) <= SAME_SHAPE, abs(abs(b) - abs(d)) <= SAME_SHAPE
    return (("parallelogram", "rhombus"), ("rectangle", "square"))[is_upright][is_even]

"""Check the polygons that a user gives, and group them into named kinds of piece."""

import itertools
import math
import re
import string
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from shapely import Polygon, minimum_clearance

from tangram_tools.errors import Code, TangramError, inside
from tangram_tools.geometry.arcs import points_on_arcs, ring_along, stretches_of, true_corners
from tangram_tools.geometry.outline import corners_of
from tangram_tools.geometry.placement import TOTAL_AREA, Arrangement, Placement
from tangram_tools.geometry.plane import Point, Ring, bends, inner_angle, signed_area, unit, xy
from tangram_tools.geometry.rings import enclosed
from tangram_tools.messages import msg, plural, quoted
from tangram_tools.pieces.kinds import SAME_SHAPE, Kind, best_match

MAX_PIECES = 20
MAX_CORNERS = 26
"""The most corners that a piece may have, as each is named by a letter."""
FINEST = 0.08
"""The least width or side length of a piece, in units: 1/35 of the side of a square of the set's
area. Anything finer would be lost in the slack that the searches need."""
SHARPEST = math.radians(5)
_MAX_POINTS = 400
"""The most points that a piece may be given with, counting those along its sides and arcs."""
_ARC_MULTIPLE = math.radians(15)
_NAME = re.compile(r"[^\W\d_][\w-]{0,29}")
_SHAPE_NAMES = {3: "triangle", 4: "quadrilateral", 5: "pentagon", 6: "hexagon"}


class DrawnPiece(NamedTuple):
    """One piece, at any scale and in either winding."""

    corners: Sequence[Point]
    name: str = ""


def check_count(count: int) -> None:
    if not 1 <= count <= MAX_PIECES:
        raise TangramError(
            plural("the set has {count:,} piece", "the set has {count:,} pieces", count),
            msg("Give 1 to {most}.", most=MAX_PIECES),
            code=Code.OVER_LIMIT,
        )


def sorted_into_kinds(drawn: Sequence[DrawnPiece]) -> tuple[tuple[Kind, ...], Arrangement, float]:
    """The kinds, the pieces where they were drawn but scaled to units, and the scale factor.

    Pieces of one shape, mirror images included, become one kind.
    """
    check_count(len(drawn))
    places = [
        msg("piece {name}", name=quoted(piece.name) if piece.name else number)
        for number, piece in enumerate(drawn, 1)
    ]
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
    return kinds, pieces, scale


def _check_simple(corners: Sequence[Point]) -> None:
    check_corner_count(len(corners), _MAX_POINTS)
    if not enclosed([corners]).area > 0:
        raise TangramError(
            msg("it has no area"), msg("Give three or more corners that are not in a line.")
        )
    if not Polygon(map(xy, corners)).is_valid:
        raise TangramError(
            msg("it touches or crosses itself"), msg("Give its corners in order, each once.")
        )


def check_corner_count(count: int, most: int = MAX_CORNERS) -> None:
    if count > most:
        raise TangramError(
            msg("it has {found:,} corners, and the limit is {most}", found=count, most=MAX_CORNERS),
            msg("Give its true corners only. For a round side, write {arc}.", arc="{ arc = 90 }"),
            code=Code.OVER_LIMIT,
        )


def _cleaned(points: list[Point]) -> Ring:
    """The piece's ring, anticlockwise from corner A, without repeated or collinear points."""
    given = tuple(points) if signed_area(points) > 0 else (points[0], *points[:0:-1])
    ring = corners_of(given, points_on_arcs(given), reach=SAME_SHAPE)
    stretches = stretches_of(ring)
    check_corner_count(len(stretches))
    for sweep in filter(None, (each.sweep for each in stretches)):
        check_arc(math.degrees(sweep))

    def rank_as_corner_a(index: int) -> tuple[bool, bool, int]:
        """A sort key for choosing corner A: straight sides first, then the order given."""
        leaving, arriving = stretches[index], stretches[index - 1]
        return bool(leaving.sweep), bool(arriving.sweep), given.index(leaving.start)

    first = ring.index(stretches[min(range(len(stretches)), key=rank_as_corner_a)].start)
    _check_not_too_fine(ring_along(stretches, _ARC_MULTIPLE))
    return ring[first:] + ring[:first]


def check_arc(degrees: float) -> None:
    """Refuse an arc that the search cannot split into two or more chords of a standard angle."""
    step = round(math.degrees(_ARC_MULTIPLE))
    if not 2 * step <= round(abs(degrees)) < 360 or abs(math.remainder(degrees, step)) > 1e-6:
        raise TangramError(
            msg("an arc is {degrees:g}°", degrees=degrees),
            msg(
                "Give a multiple of {step}°, from {least}° to {most}°.",
                step=step,
                least=2 * step,
                most=360 - step,
            ),
        )


def _check_not_too_fine(ring: Ring) -> None:
    if (
        len(ring) < 3
        or minimum_clearance(Polygon(map(xy, ring))) < FINEST
        or min(inner_angle(*bend) for bend in bends(ring)) < SHARPEST
    ):
        raise TangramError(
            msg("it is too fine beside the others"),
            msg(
                "Keep its sides and its width over 1/{parts} of the side of a square of all the "
                "pieces, and its corners over {degrees}°.",
                parts=round(math.sqrt(TOTAL_AREA) / FINEST),
                degrees=round(math.degrees(SHARPEST)),
            ),
            code=Code.OVER_LIMIT,
        )


def _kinds(rings: Sequence[Ring], names: Sequence[str]) -> tuple[Kind, ...]:
    kinds: list[Kind] = []
    for ring, name in zip(rings, names, strict=True):
        if name and not _NAME.fullmatch(name):
            raise TangramError(
                msg("a piece cannot be called {name}", name=quoted(name)),
                msg(
                    "Use one short word that starts with a letter; it may have digits and hyphens."
                ),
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
    """Name each unnamed kind after its shape, adding a letter if several have that shape."""
    shapes = ["" if kind.name else _shape_name(kind.faces[0]) for kind in kinds]
    letters = {shape: iter(string.ascii_lowercase) for shape, n in Counter(shapes).items() if n > 1}
    named = [
        kind.name or (f"{shape}-{next(letters[shape])}" if shape in letters else shape)
        for kind, shape in zip(kinds, shapes, strict=True)
    ]
    for a, b in itertools.combinations(named, 2):
        if a == b:
            raise TangramError(
                msg("two shapes are called {name}", name=quoted(a)),
                msg("Give each shape its own name."),
            )
    return tuple(kind._replace(name=name) for kind, name in zip(kinds, named, strict=True))


def _shape_name(face: Ring) -> str:
    if len(true_corners(face)) < len(face):
        return "curved"
    if len(face) != 4:
        return _SHAPE_NAMES.get(len(face), "polygon")
    a, b, c, d = face
    if abs(a + c - b - d) > SAME_SHAPE:
        slants = (((b - a) / (c - d)).imag, ((c - b) / (d - a)).imag)
        return "trapezoid" if min(map(abs, slants)) <= SAME_SHAPE else "quadrilateral"
    is_upright, is_even = abs(d.real) <= SAME_SHAPE, abs(abs(b) - abs(d)) <= SAME_SHAPE
    return (("parallelogram", "rhombus"), ("rectangle", "square"))[is_upright][is_even]

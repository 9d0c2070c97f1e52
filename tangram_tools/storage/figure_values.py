"""A figure's names, themes, outline and solution, as figure files and decks write them."""

import math
import operator
import re
from collections.abc import Callable, Sequence
from statistics import median_high

import shapely
from shapely.geometry.base import BaseGeometry

from tangram_tools.errors import TangramError
from tangram_tools.figures.figure import Figure
from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import (
    Arrangement,
    Placement,
    moved,
)
from tangram_tools.geometry.plane import Point, signed_area
from tangram_tools.geometry.rings import enclosed, left_to_right
from tangram_tools.messages import listed, msg, quoted
from tangram_tools.notation.numbers import write_number
from tangram_tools.pieces.piece_set import PieceSet, size_of
from tangram_tools.storage.tables import Table, read_points

LANGUAGE_CODE = re.compile("[a-z]{2,3}([-_][a-z0-9]{2,8}){0,2}")
Writer = Callable[[float], object]

_ROUNDING = 1e-6
"""The share of a figure's size that is lost by rounding to six decimals."""
_MOST_CORNERS = 200
"""The most corners to snap. An outline with more was not made of pieces, so is left as it is."""
_SAVED_ERROR = 1e-5
"""How far, in units, rounding may have moved a corner that we wrote."""
_TYPED_ERROR = 0.05
"""How far, in units, a typed corner may be off, and its piece still be recognised."""


def read_names(table: Table, fallback: str) -> dict[str, str]:
    """Read names by language from `name = "..."` or `name = { en = ..., fr = ... }`.

    A missing "en" is taken from the first other name, or else from `fallback`.
    """
    if not isinstance(table.values.get("name"), dict):
        return {"en": table.text("name", "") or fallback}
    given = Table(table.values["name"])
    for code in given.values:
        if not LANGUAGE_CODE.fullmatch(code):
            raise TangramError(
                msg("{code} is not a language’s code", code=quoted(code)),
                msg("Use one such as en, fr or pt-br."),
            )
    names = {code: given.text(code) for code in given.values if given.text(code)}
    return {"en": next(iter(names.values()), fallback)} | names


def read_themes(table: Table) -> tuple[str, ...]:
    """Read the themes from `theme = "..."` or `theme = ["...", "..."]`."""
    return table.texts("theme")


def _rings(outline: list[object]) -> list[list[Point]]:
    """Read an outline's rings from one list of points, or from a list of such lists."""
    first = outline[0] if outline else None
    nested = isinstance(first, list) and bool(first) and isinstance(first[0], list)
    return [read_points(ring) for ring in (outline if nested else [outline])]


def read_outline(table: Table) -> Outline:
    return Outline.from_shape(read_shape(table))


def read_shape(table: Table) -> BaseGeometry:
    """The outline in the file's own coordinates."""
    return enclosed(touching(_rings(table.items("outline"))))


def touching(rings: list[list[Point]]) -> list[list[Point]]:
    """Snap each ring to the corners of the others, where rounding has moved them just off it."""
    corners = [point for ring in rings for point in ring]
    if len(rings) == 1 or len(corners) > _MOST_CORNERS or min(map(len, rings)) < 3:
        return rings
    reach = _ROUNDING * max(abs(point - corners[0]) for point in corners)
    points = shapely.multipoints([(point.real, point.imag) for point in corners])
    loops = (shapely.LineString([(p.real, p.imag) for p in (*ring, ring[0])]) for ring in rings)
    return [
        [complex(*xy) for xy in shapely.snap(loop, points, reach).coords[:-1]] for loop in loops
    ]


def read_pieces(table: Table, piece_set: PieceSet) -> Arrangement:
    """Read the pieces of a `solution` list, at its scale. An unrecognised piece gets kind ""."""
    entries = table.items("solution")
    if not 0 < len(entries) <= 2 * piece_set.count:
        raise TangramError(
            msg("the solution has {count} pieces", count=len(entries)),
            msg("List the set’s {count}.", count=piece_set.count),
        )
    rings, counts = [], sorted({len(kind.faces[0]) for kind in piece_set.kinds})
    for number, entry in enumerate(entries, 1):
        try:  # `inside` would take longer than reading the piece
            rings.append(read_points(Table(entry).allow(("kind", "points")).items("points")))
            if len(rings[-1]) not in counts:
                raise TangramError(
                    msg("it has {count} corners", count=len(rings[-1])),
                    msg("Give {counts}.", counts=listed(map(str, counts), "or")),
                )
        except TangramError as error:
            raise error.within(msg("piece {number}", number=number)) from None
    saved = [_as_saved(entry, ring, piece_set) for entry, ring in zip(entries, rings, strict=True)]
    if all(saved):
        return tuple(filter(None, saved))
    # The scale is taken from the median piece, so that a mistyped one does not spoil it.
    middling = median_high(abs(signed_area(ring)) for ring in rings)
    size = math.sqrt(middling / median_high(kind.area for kind in piece_set.box)) or 1.0
    known = (piece_set.identify([point / size for point in ring], _TYPED_ERROR) for ring in rings)
    return tuple(
        piece.moved(size) if piece else Placement("", tuple(ring))
        for piece, ring in zip(known, rings, strict=True)
    )


def _as_saved(entry: dict[str, object], ring: list[Point], piece_set: PieceSet) -> Placement | None:
    """Return the piece if it is just as we write it (in units, its kind, corners in order).

    Otherwise return None. This check is several times quicker than recognising a piece, and a deck
    has a thousand pieces.
    """
    name = str(entry.get("kind"))
    for face in piece_set.kind_named[name].faces if name in piece_set.kind_named else ():
        turn = (ring[1] - ring[0]) / (face[1] - face[0])
        laid = [ring[0] + (corner - face[0]) * turn for corner in face]
        errors = [abs(turn) - 1, *map(operator.sub, laid, ring)]
        if len(face) == len(ring) and max(map(abs, errors)) <= _SAVED_ERROR:
            return Placement(name, tuple(ring))
    return None


def outline_of(given: Arrangement) -> Outline:
    """The outline of a whole set of pieces at any scale."""
    size = size_of(given) or 1.0
    outline = Outline.around(moved(given, 1 / size))
    return Outline(outline.shape, outline.scale * size, outline.origin * size)


def values_of(figure: Figure) -> dict[str, object]:
    """The keys and values that a figure file holds for a figure, with numbers like "1 + sqrt2"."""
    values = {
        **labels(figure),
        "outline": outline_value(figure.outline),
        "solution": solution_value(figure.solution) if figure.solution else None,
    }
    return {key: value for key, value in values.items() if value is not None}


def labels(figure: Figure) -> dict[str, object]:
    return {
        "name": figure.names if len(figure.names) > 1 else figure.name,
        "theme": figure.themes if figure.themes[1:] else figure.theme or None,
    }


def outline_value(
    outline: Outline, number: Writer = write_number
) -> tuple[object, ...] | list[object]:
    """The outline to write: a tuple for one ring, which takes one line, or else a list of rings."""
    rings = left_to_right(outline.rings)
    return (
        tuple(_pairs(rings[0], number))
        if len(rings) == 1
        else [_pairs(ring, number) for ring in rings]
    )


def solution_value(pieces: Arrangement, number: Writer = write_number) -> list[object]:
    return [{"kind": piece.kind, "points": _pairs(piece.corners, number)} for piece in pieces]


def _pairs(points: Sequence[Point], number: Writer) -> list[object]:
    return [[number(point.real), number(point.imag)] for point in points]

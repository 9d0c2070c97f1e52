"""A figure's names, themes, outline and solution, as figure files and decks write them."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from statistics import median_high

import shapely

from tangram_tools.errors import TangramError, inside
from tangram_tools.figures.figure import Figure
from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import (
    Arrangement,
    Placement,
)
from tangram_tools.geometry.plane import Point, signed_area
from tangram_tools.geometry.rings import enclosed, left_to_right
from tangram_tools.messages import quoted
from tangram_tools.notation.numbers import write_number
from tangram_tools.pieces.classic import CLASSIC
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.storage.tables import Table, read_points

LANGUAGE_CODE = re.compile("[a-z]{2,3}([-_][a-z0-9]{2,8}){0,2}")
Writer = Callable[[float], object]

_ROUNDING, _FEW_CORNERS = 1e-6, 200
"""The share of a figure's size that six decimals lose; and more corners than pieces can make."""
_TYPED_ERROR = 0.05
"""Units by which a typed corner may be off, and its piece still be recognised."""


def read_names(table: Table, fallback: str) -> dict[str, str]:
    """By language, from `name = "..."` or `name = { en = ..., fr = ... }`. "en" is never empty."""
    if not isinstance(table.values.get("name"), dict):
        return {"en": table.text("name", "") or fallback}
    given = Table(table.values["name"])
    for code in given.values:
        if not LANGUAGE_CODE.fullmatch(code):
            raise TangramError(
                f"{quoted(code)} is not a language's code", "Use one such as en, fr or pt-br."
            )
    names = {code: given.text(code) for code in given.values if given.text(code)}
    return {"en": next(iter(names.values()), fallback)} | names


def read_themes(table: Table) -> tuple[str, ...]:
    """From `theme = "..."` or `theme = ["...", "..."]`."""
    value = table.values.get("theme", "")
    each = (Table({"theme": one}) for one in (value if isinstance(value, list) else [value]))
    return tuple(filter(None, (one.text("theme") for one in each)))


def _rings(outline: list[object]) -> list[list[Point]]:
    """An outline is one list of points, or a list of such lists."""
    first = outline[0] if outline else None
    nested = isinstance(first, list) and bool(first) and isinstance(first[0], list)
    return [read_points(ring) for ring in (outline if nested else [outline])]


def read_outline(table: Table) -> Outline:
    return Outline.from_shape(enclosed(_touching(_rings(table.items("outline")))))


def _touching(rings: list[list[Point]]) -> list[list[Point]]:
    """Where rounding has moved a corner off another ring's side, that side is led through it."""
    corners = [point for ring in rings for point in ring]
    if len(rings) == 1 or len(corners) > _FEW_CORNERS or min(map(len, rings)) < 3:
        return rings
    reach = _ROUNDING * max(abs(point - corners[0]) for point in corners)
    points = shapely.multipoints([(point.real, point.imag) for point in corners])
    loops = (shapely.LineString([(p.real, p.imag) for p in (*ring, ring[0])]) for ring in rings)
    return [
        [complex(*xy) for xy in shapely.snap(loop, points, reach).coords[:-1]] for loop in loops
    ]


def read_pieces(table: Table, piece_set: PieceSet) -> Arrangement:
    """The pieces of a `solution` list, as given. One that is not of the set has no kind."""
    entries = table.items("solution")
    if not 0 < len(entries) <= 2 * piece_set.count:
        raise TangramError(
            f"the solution has {len(entries)} pieces", f"List the set's {piece_set.count}."
        )
    rings, counts = [], sorted({len(kind.faces[0]) for kind in piece_set.kinds})
    for number, entry in enumerate(entries, 1):
        with inside(f"piece {number}"):
            rings.append(read_points(Table(entry, "it").allow(("kind", "points")).items("points")))
            if len(rings[-1]) not in counts:
                raise TangramError(
                    f"it has {len(rings[-1])} corners", f"Give {' or '.join(map(str, counts))}."
                )
    # By the median piece, so that a mistyped one does not put the others out of scale.
    middling = median_high(abs(signed_area(ring)) for ring in rings)
    size = math.sqrt(middling / median_high(kind.area for kind in piece_set.box)) or 1.0
    known = (piece_set.identify([point / size for point in ring], _TYPED_ERROR) for ring in rings)
    return tuple(
        piece.moved(size) if piece else Placement("", tuple(ring))
        for piece, ring in zip(known, rings, strict=True)
    )


def format_for(figures: Iterable[Figure]) -> int:
    return 1 + any(
        f.piece_set != CLASSIC or set(f.names) - {"en", "fr"} or f.themes[1:] for f in figures
    )


def labels(figure: Figure) -> dict[str, object]:
    return {
        "name": figure.names if len(figure.names) > 1 else figure.name,
        "theme": figure.themes if figure.themes[1:] else figure.theme or None,
    }


def outline_value(
    outline: Outline, number: Writer = write_number
) -> tuple[object, ...] | list[object]:
    """One ring on one line, or a list of rings."""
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

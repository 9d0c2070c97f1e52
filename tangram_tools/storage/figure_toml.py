"""The figure file: see docs/figures.md."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from tangram_tools.errors import TangramError, inside, quoted
from tangram_tools.figures.figure import Figure
from tangram_tools.geometry.contacts import overlapping_pair
from tangram_tools.geometry.outline import WELD, Outline
from tangram_tools.geometry.placement import (
    BOX,
    TOTAL_AREA,
    Arrangement,
    Placement,
    identify,
    moved,
    why_not_the_set,
)
from tangram_tools.geometry.plane import Point, signed_area
from tangram_tools.geometry.rings import check_points, enclosed, left_to_right
from tangram_tools.notation.numbers import read_number, write_number
from tangram_tools.pieces.checker import DEFAULT_TOLERANCE
from tangram_tools.pieces.compose import Step, compose
from tangram_tools.storage.found import Found, Unreadable, attempt, numbered
from tangram_tools.storage.tables import Table, lines

Writer = Callable[[float], object]

FORMAT = 1
_KEYS = ("format", "name", "theme", "outline", "solution", "pieces")
_CORNER_KEYS = ("corner", "at", "turn", "slide", "flip")
_EDGE_KEYS = ("edge", "against", "slide", "flip")
_TYPED_ERROR = 0.05
"""Units by which a typed corner may be off, and its piece still be recognised."""


def read(document: Table, stem: str) -> list[Found]:
    """The one figure of a file, or each of its `[[figure]]` tables."""
    document.check_version(FORMAT)
    if "figure" not in document:
        return [_found(document.values, stem)]
    listed = document.allow(("format", "figure")).values["figure"]
    entries = listed if isinstance(listed, list) else [listed]
    return list(map(_found, entries, numbered(stem, len(entries))))


def _found(entry: object, fallback: str) -> Found:
    try:
        table = Table(entry, "a figure")
        name, name_fr = read_names(table, fallback)
    except TangramError as error:
        return Unreadable(fallback, error.within(f"figure {quoted(fallback)}"))
    return attempt(name, partial(_figure, table, name, name_fr))


def read_names(table: Table, fallback: str) -> tuple[str, str]:
    """The English and French names, from `name = "..."` or `name = { en = ..., fr = ... }`."""
    if not isinstance(table.values.get("name"), dict):
        return table.text("name", "") or fallback, ""
    names = Table(table.values["name"]).allow(("en", "fr"))
    return names.text("en", "") or names.text("fr", "") or fallback, names.text("fr", "")


def _figure(table: Table, name: str, name_fr: str) -> Figure:
    table.allow(_KEYS)
    theme = table.text("theme", "")
    if "pieces" in table:
        if "outline" in table or "solution" in table:
            raise TangramError(
                "[pieces] stands beside an outline or a solution", "Keep one or the other."
            )
        pieces = compose(_steps(Table(table.values["pieces"], '"pieces"')))
        return Figure.from_pieces(name, pieces, name_fr, theme)
    given = _seven_pieces(table) if "solution" in table else None
    outline = _outline_of(given) if given and "outline" not in table else read_outline(table)
    return Figure(name, outline, name_fr, theme, _known_solution(outline, given) if given else None)


def _steps(pieces: Table) -> list[Step]:
    steps = []
    for name, value in pieces.values.items():
        with inside(f"piece {name}"):
            step = Table(value, "it")
            by_edge = "against" in step or "edge" in step
            step.allow(_EDGE_KEYS if by_edge else _CORNER_KEYS)
            steps.append(
                Step(
                    name,
                    edge=step.text("edge") if by_edge else "",
                    against=step.text("against") if by_edge else "",
                    corner=step.text("corner", "A"),
                    at=step.text("at", ""),
                    slide=step.number("slide", 0),
                    turn=step.number("turn", 0),
                    flip=step.flag("flip"),
                )
            )
    return steps


def _rings(outline: list[object]) -> list[list[Point]]:
    """An outline is one list of points, or a list of such lists."""
    first = outline[0] if outline else None
    nested = isinstance(first, list) and bool(first) and isinstance(first[0], list)
    return [read_points(ring) for ring in (outline if nested else [outline])]


def read_points(value: object) -> list[Point]:
    if not isinstance(value, list):
        raise TangramError(f"{quoted(value)} is not a list of points", "Write [[x, y], ...].")
    points = []
    for number, pair in enumerate(value, 1):
        with inside(f"point {number}"):
            if not isinstance(pair, list) or len(pair) != 2:
                raise TangramError(f"{quoted(pair)} is not a pair of numbers", "Write [x, y].")
            points.append(complex(read_number(pair[0]), read_number(pair[1])))
    check_points(points)
    return points


def read_outline(table: Table) -> Outline:
    return Outline.from_shape(enclosed(_rings(table.items("outline"))))


def read_pieces(table: Table) -> Arrangement:
    """The pieces of a `solution` list, as given. One that is no tangram piece has no kind."""
    entries = table.items("solution")
    if not 0 < len(entries) <= 2 * len(BOX):
        raise TangramError(f"the solution has {len(entries)} pieces", "List the seven.")
    rings = []
    for number, entry in enumerate(entries, 1):
        with inside(f"piece {number}"):
            rings.append(read_points(Table(entry, "it").allow(("kind", "points")).items("points")))
            if len(rings[-1]) not in (3, 4):
                raise TangramError(f"it has {len(rings[-1])} corners", "Give three or four.")
    # The median piece has area 1, so one mistyped piece does not put the others out of scale.
    leg = math.sqrt(sorted(abs(signed_area(ring)) for ring in rings)[len(rings) // 2]) or 1.0
    known = (identify([point / leg for point in ring], _TYPED_ERROR) for ring in rings)
    return tuple(
        piece.moved(leg) if piece else Placement("", tuple(ring))
        for piece, ring in zip(known, rings, strict=True)
    )


def _seven_pieces(table: Table) -> Arrangement:
    pieces = read_pieces(table)
    if fault := why_not_the_set(pieces):
        raise TangramError(fault, "Check the solution's points.")
    return pieces


def _outline_of(given: Arrangement) -> Outline:
    leg = math.sqrt(sum(piece.polygon.area for piece in given) / TOTAL_AREA)
    outline = Outline.around(moved(given, 1 / leg))
    return Outline(outline.shape, outline.scale * leg, outline.origin * leg)


def _known_solution(outline: Outline, given: Arrangement) -> Arrangement | None:
    """The solution in units if it is exact, None if it is only near, and an error if wrong."""
    pieces = outline.in_units(given)
    trued = tuple(piece.trued() for piece in pieces)
    misfit = outline.misfit(trued)
    if misfit > DEFAULT_TOLERANCE:
        raise TangramError(
            f"the solution misses the outline by {misfit:.1%}",
            'Correct one of them, or remove "solution" and let the solver find it.',
        )
    return trued if misfit <= WELD and not overlapping_pair(trued, WELD / 10) else None


def names_value(figure: Figure) -> object:
    return {"en": figure.name, "fr": figure.name_fr} if figure.name_fr else figure.name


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


def write(figures: Sequence[Figure]) -> str:
    """A file of one figure or many, in units."""
    header = lines({"format": FORMAT})
    if len(figures) == 1:
        return header + _written(figures[0])
    return header + "".join(f"\n[[figure]]\n{_written(figure)}" for figure in figures)


def _written(figure: Figure) -> str:
    return lines(
        {
            "name": names_value(figure),
            "theme": figure.theme or None,
            "outline": outline_value(figure.outline),
            "solution": solution_value(figure.solution) if figure.solution else None,
        }
    )

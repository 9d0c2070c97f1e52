"""The figure file: see docs/figures.md."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from statistics import median_high

import shapely

from tangram_tools.errors import TangramError, inside, quoted
from tangram_tools.figures.figure import Figure
from tangram_tools.geometry.contacts import overlapping_pair
from tangram_tools.geometry.outline import WELD, Outline
from tangram_tools.geometry.placement import (
    Arrangement,
    Placement,
    moved,
)
from tangram_tools.geometry.plane import Point, signed_area
from tangram_tools.geometry.rings import enclosed, left_to_right
from tangram_tools.notation.numbers import write_number
from tangram_tools.pieces.checker import DEFAULT_TOLERANCE
from tangram_tools.pieces.classic import CLASSIC
from tangram_tools.pieces.compose import Step, compose, laid_in_turn
from tangram_tools.pieces.piece_set import PieceSet, size_of
from tangram_tools.storage import set_toml
from tangram_tools.storage.found import Found, Unreadable, attempt, numbered
from tangram_tools.storage.tables import Table, lines, read_points
from tangram_tools.storage.unfinished import Unfinished

LANGUAGE_CODE = re.compile("[a-z]{2,3}([-_][a-z0-9]{2,8}){0,2}")
Writer = Callable[[float], object]

FORMAT = 2
_KEYS = ("format", "set", "name", "theme", "outline", "solution", "pieces")
_CORNER_KEYS = ("corner", "at", "turn", "slide", "flip")
_EDGE_KEYS = ("edge", "against", "slide", "flip")
_ROUNDING, _FEW_CORNERS = 1e-6, 200
"""The share of a figure's size that six decimals lose; and more corners than pieces can make."""
_TYPED_ERROR = 0.05
"""Units by which a typed corner may be off, and its piece still be recognised."""


def read(document: Table, stem: str, piece_set: PieceSet = CLASSIC) -> list[Found]:
    """The one figure of a file, or each of its `[[figure]]` tables.

    `piece_set` is for those whose file records none.
    """
    document.check_version(FORMAT)
    if "figure" not in document:
        return [_found(document.values, stem, None, piece_set)]
    listed = document.allow(("format", "set", "figure")).values["figure"]
    entries, shared = listed if isinstance(listed, list) else [listed], set_toml.recorded(document)
    names = numbered(stem, len(entries))
    return [_found(*named, shared, piece_set) for named in zip(entries, names, strict=True)]


def _found(entry: object, fallback: str, shared: PieceSet | None, usual: PieceSet) -> Found:
    try:
        table = Table(entry, "a figure")
        names = read_names(table, fallback)
    except TangramError as error:
        return Unreadable(fallback, error.within(f"figure {quoted(fallback)}"))

    def figure() -> Figure:
        own = set_toml.recorded(table.allow(_KEYS)) or shared
        shaped = _figure(table, own) if own else _figure_of_no_set(table, usual)
        return shaped.labelled(names, read_themes(table))

    found = attempt(names["en"], figure)
    if isinstance(found, Unreadable) and "pieces" in table:
        with suppress(TangramError):
            piece_set = set_toml.recorded(table) or shared or usual
            steps = read_steps(Table(table.values["pieces"], '"pieces"'))
            if (laid := dict(laid_in_turn(steps, piece_set))) and _is_no_figure(steps, piece_set):
                return Unfinished(found.name, found.error, laid=laid, piece_set=piece_set)
    return found


def _is_no_figure(steps: Sequence[Step], piece_set: PieceSet) -> bool:
    try:
        compose(steps, piece_set)
    except TangramError:
        return True
    return False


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


def _figure_of_no_set(table: Table, usual: PieceSet) -> Figure:
    """Its pieces are the usual ones; or else the classic ones, and only its outline is of use."""
    try:
        return _figure(table, usual)
    except TangramError as error:
        if usual != CLASSIC:
            with suppress(TangramError):
                return _figure(table, CLASSIC).for_set(usual)
        raise error


def _figure(table: Table, piece_set: PieceSet) -> Figure:
    if "pieces" in table:
        if "outline" in table or "solution" in table:
            raise TangramError(
                "[pieces] stands beside an outline or a solution", "Keep one or the other."
            )
        pieces = compose(read_steps(Table(table.values["pieces"], '"pieces"')), piece_set)
        return Figure.from_pieces("", pieces, piece_set=piece_set)
    if "solution" not in table:
        return Figure("", read_outline(table), piece_set=piece_set)
    given = read_pieces(table, piece_set)
    if fault := piece_set.why_not_whole(given):
        raise TangramError(fault, "Check the solution's points.")
    outline = read_outline(table) if "outline" in table else _outline_of(given)
    solution = _known_solution(outline, tuple(map(piece_set.trued, outline.in_units(given))))
    return Figure("", outline, solution=solution, piece_set=piece_set)


def read_steps(pieces: Table) -> list[Step]:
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


def _outline_of(given: Arrangement) -> Outline:
    size = size_of(given)
    outline = Outline.around(moved(given, 1 / size))
    return Outline(outline.shape, outline.scale * size, outline.origin * size)


def _known_solution(outline: Outline, pieces: Arrangement) -> Arrangement | None:
    """The solution if it is exact, None if it is only near, and an error if it is wrong."""
    misfit = outline.misfit(pieces)
    if misfit > DEFAULT_TOLERANCE:
        raise TangramError(
            f"the solution misses the outline by {misfit:.1%}",
            'Correct one of them, or remove "solution" and let the solver find it.',
        )
    return pieces if misfit <= WELD and not overlapping_pair(pieces, WELD / 10) else None


def format_for(figures: Iterable[Figure]) -> int:
    """The oldest format that holds these figures, so that older releases can open the file too."""
    return 1 + any(f.piece_set != CLASSIC or f.other_names or f.other_themes for f in figures)


def labels(figure: Figure) -> dict[str, object]:
    return {
        "name": figure.names if len(figure.names) > 1 else figure.name,
        "theme": figure.themes if figure.other_themes else figure.theme or None,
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


def write(figures: Sequence[Figure]) -> str:
    """A file of one figure or many, in units."""
    header, sets = lines({"format": format_for(figures)}), {f.piece_set for f in figures}
    if len(sets) == 1:
        header += set_toml.record(*sets)
    if len(figures) == 1:
        return header + _written(figures[0])
    return header + "".join(
        f"\n[[figure]]\n{set_toml.record(f.piece_set) if len(sets) > 1 else ''}{_written(f)}"
        for f in figures
    )


def _written(figure: Figure) -> str:
    return lines(
        {
            **labels(figure),
            "outline": outline_value(figure.outline),
            "solution": solution_value(figure.solution) if figure.solution else None,
        }
    )

"""The figure file: see docs/figures.md."""

from collections.abc import Sequence
from contextlib import suppress

from tangram_tools.errors import TangramError, inside
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.found import Found, Unfinished, Unreadable, attempt, numbered
from tangram_tools.geometry.contacts import overlapping_pair
from tangram_tools.geometry.outline import WELD, Outline
from tangram_tools.geometry.placement import Arrangement, at_origin, same_dissection
from tangram_tools.messages import msg, quoted
from tangram_tools.pieces.checker import DEFAULT_TOLERANCE
from tangram_tools.pieces.compose import Step, compose, laid_in_turn
from tangram_tools.pieces.piece_set import CLASSIC, PieceSet
from tangram_tools.storage import set_toml, toml_edits
from tangram_tools.storage.figure_values import (
    labels,
    outline_of,
    read_names,
    read_outline,
    read_pieces,
    read_themes,
    values_of,
)
from tangram_tools.storage.tables import FORMAT, Table, lines, read_table, without_hard_spaces

_KEYS = ("format", "set", "name", "theme", "outline", "solution", "pieces")
_CORNER_KEYS = ("corner", "at", "turn", "slide", "flip")
_EDGE_KEYS = ("edge", "against", "slide", "flip")


def read(document: Table, stem: str, piece_set: PieceSet = CLASSIC) -> list[Found]:
    """Read the one figure of a file, or each of its `[[figure]]` tables.

    `piece_set` is used where the file records no set.
    """
    document.check_version()
    if "figure" not in document:
        return [_found(document.values, stem, None, piece_set)]
    listed = document.allow(("format", "set", "figure")).values["figure"]
    entries, shared = listed if isinstance(listed, list) else [listed], set_toml.recorded(document)
    names = numbered(stem, len(entries))
    return [_found(*named, shared, piece_set) for named in zip(entries, names, strict=True)]


def _found(entry: object, fallback: str, shared: PieceSet | None, usual: PieceSet) -> Found:
    try:
        table = Table(entry)
        names = read_names(table, fallback)
    except TangramError as error:
        return Unreadable(fallback, error.within(msg("figure {name}", name=quoted(fallback))))

    def figure() -> Figure:
        own = set_toml.recorded(table.allow(_KEYS)) or shared
        shaped = _figure(table, own) if own else _figure_of_no_set(table, usual)
        return shaped.labelled(names, read_themes(table))

    found = attempt(names["en"], figure)
    if isinstance(found, Unreadable) and "pieces" in table:
        with suppress(TangramError):
            piece_set = set_toml.recorded(table) or shared or usual
            steps = read_steps(Table(table.values["pieces"], '"pieces"'))
            if (laid := dict(laid_in_turn(steps, piece_set))) and _cannot_be_laid(steps, piece_set):
                return Unfinished(found.name, found.error, laid=laid, piece_set=piece_set)
    return found


def _cannot_be_laid(steps: Sequence[Step], piece_set: PieceSet) -> bool:
    try:
        compose(steps, piece_set)
    except TangramError:
        return True
    return False


def _figure_of_no_set(table: Table, usual: PieceSet) -> Figure:
    """Read a figure that names no set, using the `usual` one.

    If it turns out to be made of the classic pieces instead, keep only its outline.
    """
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
                msg("[pieces] stands beside an outline or a solution"),
                msg("Keep one or the other."),
            )
        pieces = compose(read_steps(Table(table.values["pieces"], '"pieces"')), piece_set)
        return Figure.from_pieces("", pieces, piece_set=piece_set)
    if "solution" not in table:
        return Figure("", read_outline(table), piece_set=piece_set)
    given = read_pieces(table, piece_set)
    if fault := piece_set.why_not_whole(given):
        raise TangramError(fault, msg("Check the solution's points."))
    outline = read_outline(table) if "outline" in table else outline_of(given)
    pieces = tuple(map(piece_set.trued, outline.in_units(given)))
    if _is_exact(outline, pieces):
        return Figure("", outline, solution=pieces, piece_set=piece_set)
    return Figure("", outline, laid=pieces, piece_set=piece_set)


def read_steps(pieces: Table) -> list[Step]:
    steps = []
    for name, value in pieces.values.items():
        with inside(msg("piece {name}", name=name)):
            step = Table(value)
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


def _is_exact(outline: Outline, pieces: Arrangement) -> bool:
    """True if the solution is exact, and False if it is only near. Raise if it is wrong."""
    misfit = outline.misfit(pieces)
    if misfit > DEFAULT_TOLERANCE:
        raise TangramError(
            msg("the solution misses the outline by {share:.1%}", share=misfit),
            msg('Correct one of them, or remove "solution" and let the solver find it.'),
        )
    return misfit <= WELD and not overlapping_pair(pieces, WELD / 10)


def write(figures: Sequence[Figure]) -> str:
    """The text of a figure file for one figure or many, with lengths in units."""
    header, sets = lines({"format": FORMAT}), {f.piece_set for f in figures}
    if len(sets) == 1:
        header += set_toml.record(*sets)
    if len(figures) == 1:
        return header + lines(values_of(figures[0]))
    return header + "".join(
        f"\n[[figure]]\n{set_toml.record(f.piece_set) * (len(sets) > 1)}{lines(values_of(f))}"
        for f in figures
    )


def edited(text: str, figure: Figure) -> str:
    """Return a file's text with `figure` in place of its own. Unchanged values stay as typed."""
    old, *others = read(document := read_table(text), figure.name)
    if others or isinstance(old, Unreadable) or old.piece_set != figure.piece_set:
        return toml_edits.with_comments_of(text, write([figure]))
    changes = toml_edits.differences(labels(old), labels(figure))
    was, now = (at_origin(each.solution) if each.solution else () for each in (old, figure))
    if not (was and now and same_dissection(was, now, WELD)):
        values = values_of(figure)
        changes |= {key: values.get(key) for key in ("pieces", "outline", "solution")}

    def change(editable: toml_edits.Editable) -> None:
        if document.whole("format", FORMAT) != FORMAT:
            toml_edits.set_values(editable, {"format": FORMAT})
        table = editable.get(toml_edits.key_in(editable, "figure"), editable)
        toml_edits.set_values(table[0] if isinstance(table, list) else table, changes)

    return toml_edits.edited(without_hard_spaces(text), change) if changes else text

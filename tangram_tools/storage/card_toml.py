"""A card of a deck file: complete, as we save it, or as a person writes it. See docs/decks.md."""

from collections.abc import Callable

from shapely import affinity

from tangram_tools.errors import TangramError, inside
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.found import Unreadable
from tangram_tools.game.deck import Card, Cell, Colour
from tangram_tools.game.draft import Choice
from tangram_tools.game.places import colour_called
from tangram_tools.geometry.outline import WELD, Outline
from tangram_tools.messages import quoted
from tangram_tools.pieces.classic import CLASSIC
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.storage import figure_toml, figure_values
from tangram_tools.storage.tables import Table, lines

Finder = Callable[[str, PieceSet | None], Figure]
"""From a name or a path, and the deck's set if it has one, to the figure."""

_SHAPE = ("outline", "solution", "pieces")
_COMPLETE = {"colour", "score", "level", "outline", "solution"}


def read_card(
    entry: object, position: int, piece_set: PieceSet | None, find: Finder
) -> tuple[int, list[Cell | Choice]]:
    """Its number, and its figures."""
    with inside(f"card {position}"):
        table = Table(entry, "it").allow(("number", "figure", "figures", *Colour))
        number = table.whole("number", position)
    with inside(f"card {number}"):
        entries = [{"colour": c, "name": table.text(c)} for c in Colour if c in table]
        for key in filter(table.__contains__, ("figure", "figures")):
            entries += [{"name": e} if isinstance(e, str) else e for e in table.items(key)]
        figures = (_entry(Table(each, "a figure"), piece_set, find) for each in entries)
        return number, [figure for figure in figures if figure]


def _entry(table: Table, piece_set: PieceSet | None, find: Finder) -> Cell | Choice | None:
    """None is a place that is left empty."""
    names, themes = figure_values.read_names(table, ""), figure_values.read_themes(table)
    name, path = names["en"], table.text("path", "")
    with inside(f"figure {quoted(name or path or 'unnamed')}"):
        table.allow(("colour", "name", "path", "theme", "score", "level", "pinned", *_SHAPE))
        if table.values.keys() >= _COMPLETE:
            return _cell(table, piece_set or CLASSIC)
        colour = colour_called(word) if (word := table.text("colour", "")) else None
        pinned = table.flag("pinned", default=True)
    if shape := {key: table.values[key] for key in _SHAPE if key in table}:
        [figure] = figure_toml.read(Table(shape), name or "unnamed", piece_set or CLASSIC)
        if isinstance(figure, Unreadable):
            raise figure.error
    elif path or name:
        figure = find(path or name, piece_set)
    else:
        return None
    # A name alone says which figure is meant. Any other says what to call it.
    renamed = name and (shape or path or len(names) > 1)
    labelled = figure.labelled(names if renamed else figure.names, themes or figure.themes)
    return Choice(labelled, colour, pinned)


def _cell(table: Table, piece_set: PieceSet) -> Cell:
    if extra := {"path", "pieces"}.intersection(table.values):
        raise TangramError(
            f"{quoted(min(extra))} stands beside an outline and a solution",
            "Keep one or the other.",
        )
    outline, pieces = figure_values.read_outline(table), figure_values.read_pieces(table, piece_set)
    if abs(outline.scale - 1) + abs(outline.origin) <= WELD:
        # In units already. Left untouched, the numbers are written back just as they came.
        outline = Outline(
            affinity.scale(outline.shape, outline.scale, outline.scale, origin=(0, 0))
        )
    # A spoilt solution is kept, for `deck check` to report and `deck swap` to replace.
    figure = Figure("", outline, solution=outline.in_units(pieces), piece_set=piece_set)
    return Cell(
        colour_called(table.text("colour")),
        figure.labelled(
            figure_values.read_names(table, "unnamed"), figure_values.read_themes(table)
        ),
        table.number("score"),
        table.whole("level"),
        pinned=table.flag("pinned"),
    )


def write_card(card: Card) -> str:
    figures = ("[[card.figure]]\n" + _written(cell) for cell in card.cells)
    return "\n".join(["[[card]]\n" + lines({"number": card.number}), *figures])


def _written(cell: Cell) -> str:
    return lines(
        {
            "colour": str(cell.colour),
            **figure_values.labels(cell.figure),
            "score": cell.score,
            "level": cell.level,
            "pinned": cell.pinned or None,
            "outline": figure_values.outline_value(cell.figure.outline, _decimal),
            "solution": figure_values.solution_value(cell.pieces, _decimal),
        }
    )


def _decimal(number: float) -> float:
    rounded = round(number, 6)
    return int(rounded) if rounded.is_integer() else rounded

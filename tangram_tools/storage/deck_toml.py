"""The deck file: see docs/decks.md. It holds every solution, so it needs no library to print."""

from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import TypeVar

from shapely import affinity

from tangram_tools.errors import TangramError, inside, quoted, unknown
from tangram_tools.figures.figure import Figure
from tangram_tools.game.check import why_impossible
from tangram_tools.game.deck import Card, Cell, Colour, Colouring, Deck
from tangram_tools.geometry.outline import WELD, Outline
from tangram_tools.storage.figure_toml import (
    names_value,
    outline_value,
    read_names,
    read_outline,
    read_pieces,
    solution_value,
)
from tangram_tools.storage.files import decode, read_bytes, shipped, write_file
from tangram_tools.storage.tables import Table, lines, read_table

FORMAT = 1
_Choice = TypeVar("_Choice", bound=StrEnum)


def read_deck(path: str | Path | None = None) -> Deck:
    """The deck in a file, or the standard deck."""
    file = shipped("cards") / "standard.toml" if path is None else Path(path)
    with inside(str(file)):
        text = decode(read_bytes(file))
        if "card" not in text.lower():
            raise _not_a_deck()
        return read(read_table(text))


def write_deck(deck: Deck, path: str | Path, *, force: bool = False) -> None:
    """Save a deck. An existing file is replaced only with `force`."""
    write_file(Path(path), write(deck), force=force)


def read(document: Table) -> Deck:
    document.check_version(FORMAT)
    if "card" not in document or not document.items("card"):
        raise _not_a_deck()
    document.allow(("format", "title", "colours", "seed", "card"))
    return Deck(
        tuple(_card(entry, place) for place, entry in enumerate(document.items("card"), 1)),
        title=document.text("title", Deck.title),
        colouring=_choice(Colouring, "colouring", document.text("colours", Deck.colouring)),
        seed=document.whole("seed", 0),
    )


def _not_a_deck() -> TangramError:
    return TangramError(
        "this is not a deck: it has no [[card]]", "Make one with `tangram deck new --from FIGURE`."
    )


def _card(entry: object, place: int) -> Card:
    with inside(f"card {place}"):
        table = Table(entry, "it").allow(("number", "figure"))
        number = table.whole("number", place)
    with inside(f"card {number}"):
        return Card(number, tuple(_cell(Table(cell, "a figure")) for cell in table.items("figure")))


def _cell(table: Table) -> Cell:
    name, name_fr = read_names(table, "unnamed")
    with inside(f"figure {quoted(name)}"):
        table.allow(("colour", "name", "theme", "score", "level", "outline", "solution"))
        outline, pieces = read_outline(table), read_pieces(table)
        if abs(outline.scale - 1) + abs(outline.origin) <= WELD:
            # In units already. Left untouched, the numbers are written back just as they came.
            outline = Outline(
                affinity.scale(outline.shape, outline.scale, outline.scale, origin=(0, 0))
            )
        figure = Figure(name, outline, name_fr, table.text("theme", ""), outline.in_units(pieces))
        # A spoilt solution is kept, for `deck check` to report and `deck swap` to replace.
        colour = _choice(Colour, "colour", table.text("colour"))
        return Cell(colour, figure, table.number("score"), table.whole("level"))


def figures(document: Table) -> list[Figure]:
    """A deck's figures, as figure arguments take them: without any spoilt solution."""
    return [
        replace(cell.figure, solution=None) if why_impossible(cell) else cell.figure
        for _, cell in read(document).cells()
    ]


def _choice(choices: type[_Choice], what: str, value: str) -> _Choice:
    try:
        return choices(value.lower())
    except ValueError:
        raise unknown(what, value, choices) from None


def write(deck: Deck) -> str:
    head = {
        "format": FORMAT,
        "title": deck.title,
        "colours": str(deck.colouring),
        "seed": deck.seed,
    }
    parts = [lines(head)]
    for card in deck.cards:
        parts.append("[[card]]\n" + lines({"number": card.number}))
        parts += ["[[card.figure]]\n" + _written(cell) for cell in card.cells]
    return "\n".join(parts)


def _written(cell: Cell) -> str:
    return lines(
        {
            "colour": str(cell.colour),
            "name": names_value(cell.figure),
            "theme": cell.figure.theme or None,
            "score": cell.score,
            "level": cell.level,
            "outline": outline_value(cell.figure.outline, _decimal),
            "solution": solution_value(cell.pieces, _decimal),
        }
    )


def _decimal(number: float) -> float:
    rounded = round(number, 6)
    return int(rounded) if rounded.is_integer() else rounded

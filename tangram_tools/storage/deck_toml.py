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
from tangram_tools.pieces.classic import CLASSIC
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.storage import set_toml
from tangram_tools.storage.figure_toml import (
    format_for,
    labels,
    outline_value,
    read_names,
    read_outline,
    read_pieces,
    read_themes,
    solution_value,
)
from tangram_tools.storage.files import read_bytes, shipped, version_of, write_file
from tangram_tools.storage.tables import Table, lines, read_table
from tangram_tools.storage.text import decode

FORMAT = 2
_Choice = TypeVar("_Choice", bound=StrEnum)


def read_deck(path: str | Path | None = None) -> Deck:
    """The deck in a file, or the standard deck."""
    return open_deck(shipped("cards") / "standard.toml" if path is None else Path(path))[0]


def open_deck(path: Path) -> tuple[Deck, str]:
    """The deck in a file, and the file's version, for saving an edit of it."""
    with inside(str(path)):
        content = read_bytes(path)
        text = decode(content)
        if "card" not in text.lower():
            raise _not_a_deck()
        return replace(read(read_table(text)), source=str(path)), version_of(content)


def write_deck(
    deck: Deck, path: str | Path, *, force: bool = False, version: str | None = None
) -> None:
    """Save a deck. An existing file is replaced only with `force`, and only if it is `version`."""
    write_file(Path(path), write(deck), force=force, version=version)


def deck_digest(deck: Deck) -> str:
    """The same for two decks that print the same cards."""
    cells = [(card.number, str(c.colour), c.figure.names, c.score) for card, c in deck.cells()]
    corners = [
        round(abs(point), 3) for _, c in deck.cells() for p in c.pieces for point in p.corners
    ]
    return version_of(ascii((deck.title, cells, corners)).encode())


def read(document: Table) -> Deck:
    document.check_version(FORMAT)
    if "card" not in document or not document.items("card"):
        raise _not_a_deck()
    document.allow(("format", "title", "shout", "colours", "seed", "set", "card"))
    piece_set = set_toml.recorded(document) or CLASSIC
    return Deck(
        tuple(
            _card(entry, place, piece_set) for place, entry in enumerate(document.items("card"), 1)
        ),
        title=document.text("title", Deck.title),
        colouring=_choice(Colouring, "colouring", document.text("colours", Deck.colouring)),
        seed=document.whole("seed", 0),
        shout=document.text("shout", "") or Deck.shout,
    )


def _not_a_deck() -> TangramError:
    return TangramError(
        "this is not a deck: it has no [[card]]", "Make one with `tangram deck new`."
    )


def _card(entry: object, place: int, piece_set: PieceSet) -> Card:
    with inside(f"card {place}"):
        table = Table(entry, "it").allow(("number", "figure"))
        number = table.whole("number", place)
    with inside(f"card {number}"):
        return Card(
            number,
            tuple(_cell(Table(cell, "a figure"), piece_set) for cell in table.items("figure")),
        )


def _cell(table: Table, piece_set: PieceSet) -> Cell:
    names = read_names(table, "unnamed")
    with inside(f"figure {quoted(names['en'])}"):
        table.allow(("colour", "name", "theme", "score", "level", "pinned", "outline", "solution"))
        outline, pieces = read_outline(table), read_pieces(table, piece_set)
        if abs(outline.scale - 1) + abs(outline.origin) <= WELD:
            # In units already. Left untouched, the numbers are written back just as they came.
            outline = Outline(
                affinity.scale(outline.shape, outline.scale, outline.scale, origin=(0, 0))
            )
        figure = Figure("", outline, solution=outline.in_units(pieces), piece_set=piece_set)
        figure = figure.labelled(names, read_themes(table))
        # A spoilt solution is kept, for `deck check` to report and `deck swap` to replace.
        colour = _choice(Colour, "colour", table.text("colour"))
        score, level = table.number("score"), table.whole("level")
        return Cell(colour, figure, score, level, pinned=table.flag("pinned"))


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
    cells, shout = [cell for _, cell in deck.cells()], deck.shout != Deck.shout
    needs_newer = shout or any(cell.pinned for cell in cells)
    head = {
        "format": FORMAT if needs_newer else format_for(cell.figure for cell in cells),
        "title": deck.title,
        "shout": deck.shout if shout else None,
        "colours": str(deck.colouring),
        "seed": deck.seed,
    }
    parts = [lines(head) + set_toml.record(deck.piece_set)]
    for card in deck.cards:
        parts.append("[[card]]\n" + lines({"number": card.number}))
        parts += ["[[card.figure]]\n" + _written(cell) for cell in card.cells]
    return "\n".join(parts)


def _written(cell: Cell) -> str:
    return lines(
        {
            "colour": str(cell.colour),
            **labels(cell.figure),
            "score": cell.score,
            "level": cell.level,
            "pinned": cell.pinned or None,
            "outline": outline_value(cell.figure.outline, _decimal),
            "solution": solution_value(cell.pieces, _decimal),
        }
    )


def _decimal(number: float) -> float:
    rounded = round(number, 6)
    return int(rounded) if rounded.is_integer() else rounded

"""The deck file, as we save it or as a person writes it: see docs/decks.md.

A saved deck holds every outline and solution, so it needs no library to print.
"""

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from shapely.geometry.base import BaseGeometry

from tangram_tools.errors import TangramError, inside, unknown
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.found import Unreadable
from tangram_tools.game.check import why_not_solved
from tangram_tools.game.deck import Card, Cell, Colour, Colouring, Deck, check_size, on_card
from tangram_tools.game.draft import Draft, DraftCard, UnratedCell
from tangram_tools.game.letters import FIGURE_NAMES
from tangram_tools.geometry.outline import MAX_SPAN, WELD, Outline
from tangram_tools.geometry.placement import TOTAL_AREA
from tangram_tools.geometry.rings import repaired
from tangram_tools.messages import command, msg, option, quoted
from tangram_tools.pieces.piece_set import CLASSIC, PieceSet
from tangram_tools.storage import figure_toml, figure_values, set_toml
from tangram_tools.storage.edition_toml import read_edition, write_edition
from tangram_tools.storage.files import refuse_picture_name, version_of, write_file
from tangram_tools.storage.library import every_figure, library_figure
from tangram_tools.storage.tables import FORMAT, Table, lines

Finder = Callable[[str, PieceSet | None], Figure]
"""Finds a figure from its name or path, and the deck's piece set if it has one."""

SHAPE_KEYS = ("outline", "solution", "pieces")
_HEAD_KEYS = ("format", "title", "shout", "spell", "mark", "colours", "seed", "set", "avoid")
_FIGURE_KEYS = ("colour", "name", "path", "letter", "theme", "score", "level", "pinned")
_SAVED_KEYS = {"colour", "score", "level", "solution"}


class Entry(NamedTuple):
    """One figure of a card's table, in whichever of the forms it is written."""

    key: str
    """The card's key that holds it: a colour, "filled", "figure" or "figures"."""
    position: int | None
    """The figure's index, if that key holds a list."""
    values: dict[str, Any]
    """The figure's keys and values, as a `[[card.figure]]` table would give them."""

    @property
    def is_saved(self) -> bool:
        return self.values.keys() >= _SAVED_KEYS

    @property
    def path_key(self) -> str:
        """The key that holds the path of the figure's file; "" if there is no such path."""
        name = self.values.get("name")
        if any(key in self.values for key in SHAPE_KEYS):
            return ""
        if self.values.get("path"):
            return "path"
        return "name" if isinstance(name, str) and is_path(name) else ""


def is_path(name: str) -> bool:
    return name.isprintable() and bool(re.search(r"[/\\]|\.\w+$", name))


def in_library(name: str, piece_set: PieceSet | None) -> Figure:
    if is_path(name):
        raise TangramError(
            msg(
                "{name} is a path, which is followed only when the file is opened as a deck",
                name=quoted(name),
            ),
            msg("Save the deck in full with {complete}.", complete=command("deck complete")),
        )
    if not (figure := library_figure(name)):
        names = (known for figure in every_figure() for known in figure.names.values())
        raise unknown(msg("library figure"), name, dict.fromkeys(names))
    return figure.for_set(piece_set or figure.piece_set)


def is_deck(document: Table) -> bool:
    return bool(document.values.get("card") or document.values.get("spell")) or "cards" in document


def not_a_deck() -> TangramError:
    return TangramError(
        msg("this is not a deck: it has no [[card]]"), msg("Give a deck’s file, or compose a deck.")
    )


def read(document: Table, find: Finder = in_library) -> Draft:
    document.check_version()
    if not is_deck(document):
        raise not_a_deck()
    tables = cards_in(document)
    document.allow((*_HEAD_KEYS, "edition", "cards", "card"))
    size = document.whole("cards", len(tables))
    if size < len(tables):
        raise TangramError(
            msg('"cards" is {size}, but the file has {count}', size=size, count=len(tables)),
            msg("Raise it, or leave the line out."),
        )
    if "cards" in document:
        check_size(size)
    head, piece_set = _head(document), set_toml.recorded(document)
    cards = [_card(table, position, piece_set, find) for position, table in enumerate(tables, 1)]
    if any(isinstance(cell, Cell) for card in cards for cell in card.cells):
        # In a saved deck, only a card that is wholly written as names may leave places empty.
        cards = [card._replace(is_by_hand=_is_all_unrated(card)) for card in cards]
    draft = Draft(head, cards, piece_set, "colours" in document, "cards" in document)
    draft = draft.with_cards_up_to(size)
    if draft.is_saved:
        return draft
    with inside(quoted("avoid")):
        return replace(draft, head=replace(head, avoid=tuple(map(_avoided, head.avoid))))


def _avoided(name: str) -> str:
    """The English name of a library figure that a hand-written deck is to leave out."""
    if is_path(name):
        raise TangramError(
            msg(
                "{name} is a file, and this line takes names of library figures", name=quoted(name)
            ),
            msg(
                "To avoid a whole deck, use {new} with {avoid}.",
                new=command("deck new"),
                avoid=option("avoid"),
            ),
        )
    return in_library(name, None).name


def _is_all_unrated(card: DraftCard) -> bool:
    return bool(card.cells) and all(isinstance(cell, UnratedCell) for cell in card.cells)


def cards_in(document: Table) -> list[Any]:
    return document.items("card") if "card" in document else []


def _head(document: Table) -> Deck:
    return Deck(
        (),
        document.text("title", Deck.title),
        Colouring.called(document.text("colours", Deck.colouring)),
        document.whole("seed", 0),
        shout=document.text("shout", "") or Deck.shout,
        spell=document.text("spell", ""),
        mark=document.text("mark", ""),
        avoid=document.texts("avoid"),
        edition=read_edition(document),
    )


def _card(table: object, position: int, piece_set: PieceSet | None, find: Finder) -> DraftCard:
    with inside(on_card(position)):
        card = Table(table).allow(("number", "figure", "figures", "filled", *Colour))
        number = card.whole("number", position)
    with inside(on_card(number)):
        return DraftCard(number, [_cell(entry, piece_set, find) for entry in entries_of(card)])


def entries_of(card: Table) -> list[Entry]:
    """The entries of a card's figures. A place that is written but left blank has no entry."""
    return [each for each in _places_of(card) if not _is_blank(Table(each.values))]


def paths_in(document: Table) -> list[str]:
    """The paths of the figure files that a deck file refers to."""
    entries = (entry for card in cards_in(document) for entry in entries_of(Table(card)))
    return [str(entry.values[entry.path_key]) for entry in entries if entry.path_key]


def _places_of(card: Table) -> Iterator[Entry]:
    def long_form(value: object) -> dict[str, Any]:
        return Table(value).values if isinstance(value, dict | list) else {"name": str(value)}

    for colour in filter(card.__contains__, Colour):
        yield Entry(colour, None, {**long_form(card.values[colour]), "colour": str(colour)})
    filled = Table(card.values.get("filled", {}), quoted("filled")).allow(list(Colour))
    for word in filled.values:
        yield Entry("filled", None, {"name": filled.text(word), "colour": word, "pinned": False})
    for key in filter(card.__contains__, ("figure", "figures")):
        yield from (Entry(key, n, long_form(item)) for n, item in enumerate(card.items(key)))


def _is_blank(table: Table) -> bool:
    if not table.values.keys() <= set(_FIGURE_KEYS):
        return False
    name = figure_values.read_names(table, "")["en"]
    return not (name or table.text("path", "") or table.text("letter", ""))


def _cell(entry: Entry, piece_set: PieceSet | None, find: Finder) -> Cell | UnratedCell:
    table = Table(entry.values)
    names, themes = figure_values.read_names(table, ""), figure_values.read_themes(table)
    name, path = names["en"], table.text("path", "")
    with inside(msg("figure {name}", name=quoted(name or path or "unnamed"))):
        table.allow((*_FIGURE_KEYS, *SHAPE_KEYS))
        colour = Colour.called(word) if (word := table.text("colour", "")) else None
        pinned, letter = table.flag("pinned", is_pinned_unless_said(entry.values)), _letter(table)
        if entry.is_saved:
            figure = _saved_figure(table, piece_set or CLASSIC)
            figure = figure.labelled({**names, "en": name or "unnamed"}, themes)
            score, level = table.number("score"), table.whole("level")
            return Cell(Colour.called(word), figure, score, level, pinned=pinned, letter=letter)
    if shape := {key: table.values[key] for key in SHAPE_KEYS if key in table}:
        [found] = figure_toml.read(Table(shape), name or "unnamed", piece_set or CLASSIC)
        if isinstance(found, Unreadable):
            raise found.error
    else:
        found = find(path or name or FIGURE_NAMES[letter], piece_set)
    # A name on its own says which figure is meant. Beside a shape or a path, it renames it.
    is_renamed = name and (shape or path or len(names) > 1)
    labelled = found.labelled(names if is_renamed else found.names, themes or found.themes)
    return UnratedCell(labelled, colour, pinned, letter)


def is_pinned_unless_said(values: dict[str, Any]) -> bool:
    """The default for `pinned`: true for a figure that a person wrote, which has no score."""
    return "score" not in values


def _letter(table: Table) -> str:
    letter = table.text("letter", "").upper()
    if letter and letter not in FIGURE_NAMES:
        raise unknown(msg("letter"), letter, FIGURE_NAMES)
    return letter


def _saved_figure(table: Table, piece_set: PieceSet) -> Figure:
    """Read a figure that was saved in full.

    A wrong solution is kept, so that the check can report it and a swap can replace it.
    """
    if extra := {"path", "pieces"}.intersection(table.values):
        raise TangramError(
            msg("{key} stands beside a solution", key=quoted(min(extra))),
            msg("Keep one or the other."),
        )
    pieces = figure_values.read_pieces(table, piece_set)
    if "outline" not in table:
        outline = figure_values.outline_of(pieces)
    elif _is_in_units(shape := figure_values.read_shape(table)):
        # Do not rescale the shape, so that its numbers are written back unchanged.
        return Figure("", Outline(repaired(shape)), solution=pieces, piece_set=piece_set)
    else:
        outline = Outline.from_shape(shape)
    return Figure("", outline, solution=outline.in_units(pieces), piece_set=piece_set)


def _is_in_units(shape: BaseGeometry) -> bool:
    left, bottom, right, top = shape.bounds
    off = abs(math.sqrt(shape.area / TOTAL_AREA) - 1) + abs(complex(left, bottom))
    return off <= WELD and max(right, top) <= MAX_SPAN


def figures(document: Table) -> list[Figure]:
    """The figures of a deck file, for use outside the deck. Wrong solutions are dropped."""
    return [
        replace(cell.figure, solution=None)
        if isinstance(cell, Cell) and why_not_solved(cell.figure)
        else cell.figure
        for cell in read(document).cells
    ]


def write_deck(deck: Deck, path: str | Path, *, force: bool = False) -> None:
    """Save a deck in full. An existing file is replaced only with `force`."""
    refuse_picture_name(Path(path))
    write_file(Path(path), write(deck), force=force)


def write(deck: Deck) -> str:
    head = {
        "format": FORMAT,
        "title": deck.title,
        "shout": deck.shout if deck.shout != Deck.shout else None,
        "spell": deck.spell or None,
        "mark": deck.mark or None,
        "colours": str(deck.colouring),
        "seed": deck.seed,
        "avoid": deck.avoid or None,
    }
    tables = set_toml.record(deck.piece_set) + write_edition(deck.edition)
    return "\n".join([lines(head) + tables, *map(card_text, deck.cards)])


def card_text(card: Card) -> str:
    figures = (figure_text(saved_values(cell)) for cell in card.cells)
    return "\n".join(["[[card]]\n" + lines({"number": card.number}), *figures])


def figure_text(values: dict[str, Any]) -> str:
    return "[[card.figure]]\n" + lines(values)


def saved_values(cell: Cell) -> dict[str, Any]:
    values = {
        "colour": str(cell.colour),
        **figure_values.labels(cell.figure),
        "letter": cell.letter or None,
        "score": cell.score,
        "level": cell.level,
        "pinned": cell.pinned or None,
        "outline": figure_values.outline_value(cell.figure.outline, _decimal),
        "solution": figure_values.solution_value(cell.pieces, _decimal),
    }
    return {key: value for key, value in values.items() if value is not None}


def _decimal(number: float) -> float:
    rounded = round(number, 6)
    return int(rounded) if rounded.is_integer() else rounded


def deck_digest(deck: Deck) -> str:
    """A short hash that is the same for any two decks that print the same cards."""
    cells = [
        (card.number, str(cell.colour), cell.figure.names, cell.score, cell.letter)
        for card, cell in deck.cells()
    ]
    corners = [
        round(abs(point), 3) for _, c in deck.cells() for p in c.pieces for point in p.corners
    ]
    return version_of(ascii((deck.title, deck.mark, cells, corners)).encode())

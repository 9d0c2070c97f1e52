"""The deck file: see docs/decks.md. It holds every solution, so it needs no library to print."""

import itertools
import re
from dataclasses import replace
from pathlib import Path

from tangram_tools.errors import TangramError, inside, unknown
from tangram_tools.figures.figure import Figure
from tangram_tools.game.check import why_impossible
from tangram_tools.game.deck import Cell, Colouring, Deck, check_size
from tangram_tools.game.draft import Draft
from tangram_tools.messages import quoted
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.storage import set_toml
from tangram_tools.storage.card_toml import Finder, read_card, write_card
from tangram_tools.storage.figure_values import format_for
from tangram_tools.storage.files import read_bytes, shipped, version_of, write_file
from tangram_tools.storage.library import every_figure, library, library_figure
from tangram_tools.storage.tables import Table, lines, read_table
from tangram_tools.storage.text import decode

FORMAT = 2


def is_path(name: str) -> bool:
    return name.isprintable() and bool(re.search(r"[/\\]|\.\w+$", name))


def in_library(name: str, piece_set: PieceSet | None) -> Figure:
    if is_path(name):
        raise TangramError(
            f"{quoted(name)} is a path, which is followed only when the file is opened as a deck",
            "Save the deck in full with `tangram deck complete`.",
        )
    if not (figure := library_figure(name)):
        names = (known for figure in every_figure() for known in figure.names.values())
        raise unknown("library figure", name, dict.fromkeys(names))
    return figure.for_set(piece_set or figure.piece_set)


def read_deck(path: str | Path | None = None) -> Deck:
    """The deck in a file that gives no figure by its path, or the standard deck."""
    return open_deck(shipped("cards") / "standard.toml" if path is None else Path(path))[0]


def open_deck(path: Path, find: Finder = in_library) -> tuple[Deck, str]:
    """The deck in a file, completed if it was written by hand, and the file's version."""
    with inside(str(path)):
        content = read_bytes(path)
        text = decode(content)
        if "card" not in text.lower():
            raise _not_a_deck()
        draft = read(read_table(text), find)
        deck = draft.as_saved() or complete(draft)
        return replace(deck, source=str(path)), version_of(content)


def complete(draft: Draft) -> Deck:
    """With figures of the library in its empty places."""
    from tangram_tools.game.compose.by_hand import completed

    return completed(draft, library(piece_set=draft.piece_set) if draft.empty_places else [])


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


def read(document: Table, find: Finder = in_library) -> Draft:
    document.check_version(FORMAT)
    entries = document.items("card") if "card" in document else []
    if not entries and "cards" not in document:
        raise _not_a_deck()
    document.allow(("format", "title", "shout", "colours", "seed", "set", "cards", "card"))
    size = document.whole("cards", len(entries))
    if size < len(entries):
        cause = f'"cards" is {size}, but the file has {len(entries)}'
        raise TangramError(cause, "Raise it, or leave the line out.")
    if "cards" in document:
        check_size(size)
    colours = document.text("colours", Deck.colouring).lower()
    if colours not in list(Colouring):
        raise unknown("colouring", colours, Colouring)
    head = Deck(
        (),
        document.text("title", Deck.title),
        Colouring(colours),
        document.whole("seed", 0),
        shout=document.text("shout", "") or Deck.shout,
    )
    piece_set = set_toml.recorded(document)
    cards = [read_card(entry, n, piece_set, find) for n, entry in enumerate(entries, 1)]
    taken = {number for number, _ in cards}
    free = (number for number in itertools.count(1) if number not in taken)
    if size > len(cards):
        cards += [(next(free), []) for _ in range(size - len(cards))]
        cards.sort(key=lambda card: card[0])
    return Draft(head, cards, piece_set, colouring_is_given="colours" in document)


def is_deck(document: Table) -> bool:
    return "card" in document or "cards" in document


def _not_a_deck() -> TangramError:
    return TangramError(
        "this is not a deck: it has no [[card]]", "Make one with `tangram deck new`."
    )


def figures(document: Table) -> list[Figure]:
    """The figures that a deck gives, as figure arguments take them: with no spoilt solution."""
    return [
        replace(entry.figure, solution=None)
        if isinstance(entry, Cell) and why_impossible(entry)
        else entry.figure
        for entry in read(document).entries
    ]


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
    return "\n".join([lines(head) + set_toml.record(deck.piece_set), *map(write_card, deck.cards)])

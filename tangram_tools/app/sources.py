"""Where figures come from: files, folders and the library."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from tangram_tools.errors import TangramError, located
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.found import Found, Unreadable
from tangram_tools.figures.themes import of_themes
from tangram_tools.importers.loader import find_figures
from tangram_tools.messages import Message, languages
from tangram_tools.messages.themes import theme_words
from tangram_tools.notation.names import name_key
from tangram_tools.pieces.piece_set import CLASSIC, PieceSet
from tangram_tools.storage.library import entries, entries_of, library
from tangram_tools.storage.library_index import Entry
from tangram_tools.storage.piece_sets import read_piece_set

SetArgument = PieceSet | str | Path | None
"""A piece set, the name of a built-in set, or a set file. With None, each figure keeps its own."""


class FiguresAndErrors(NamedTuple):
    figures: list[Figure]
    errors: list[TangramError]
    """One error for each file or figure that could not be read."""


def set_of(pieces: SetArgument) -> PieceSet | None:
    return None if pieces is None else read_piece_set(pieces)


def found_in(
    sources: Iterable[str | Path], *, split: bool = False, pieces: SetArgument = None
) -> list[Found]:
    """Every figure in order, with an `Unreadable` in each bad one's place."""
    return list(find_figures(sources, split=split, piece_set=set_of(pieces)))


def sorted_out(found: Sequence[Found]) -> FiguresAndErrors:
    """Separate the figures that were read from the errors of those that were not."""
    good = [entry for entry in found if isinstance(entry, Figure)]
    return FiguresAndErrors(good, [entry.error for entry in found if isinstance(entry, Unreadable)])


def notes_on(found: Iterable[Found]) -> list[Message]:
    """The notes made while reading these figures, without repeats."""
    figures = (entry for entry in found if isinstance(entry, Figure))
    return list(dict.fromkeys(located(f.source, note) for f in figures for note in f.notes))


def all_of(
    sources: Iterable[str | Path], *, split: bool = False, pieces: SetArgument = None
) -> list[Figure]:
    """Read every figure, and raise the error of the first that cannot be read."""
    figures, errors = sorted_out(found_in(sources, split=split, pieces=pieces))
    if errors:
        raise errors[0]
    return figures


def offered(
    sources: Sequence[str | Path], *, split: bool = False, pieces: SetArgument = None
) -> FiguresAndErrors:
    """The figures in `sources`, or else the library's. Raises if a source does not exist."""
    piece_set = set_of(pieces)
    if not sources:
        return FiguresAndErrors(library(piece_set=piece_set or CLASSIC), [])
    everything = FiguresAndErrors([], [])
    for source in sources:
        figures, errors = sorted_out(found_in([source], split=split, pieces=piece_set))
        if errors and not os.path.lexists(source) and not figures:
            raise errors[0]
        everything.figures.extend(figures)
        everything.errors.extend(errors)
    return everything


def themes_meant(words: Sequence[str], own: Iterable[str]) -> list[str]:
    """Map the user's words to theme names.

    A word that is one of the figures' `own` themes is kept. Any other is looked up among the
    library's themes, in every language.
    """
    known = set(map(name_key, own))
    words = [words] if isinstance(words, str) else words
    return [word if name_key(word) in known else theme_called(word) for word in words]


def theme_called(word: str) -> str:
    """The library's theme that has this name in some language, or else the word itself."""
    for lang in languages():
        for theme, names in theme_words(lang).items():
            if name_key(word) in map(name_key, [theme, *names]):
                return theme
    return word


@dataclass(frozen=True)
class Listed:
    names: dict[str, str]
    themes: tuple[str, ...]
    level: int
    score: float
    set: str

    def as_json(self) -> dict[str, object]:
        first = {"name": self.names["en"], "name_fr": self.names.get("fr", "")}
        return {**first, "theme": self.themes[0], **vars(self)}


def list_library(
    *, themes: Sequence[str] = (), level: int | None = None, pieces: SetArgument = None
) -> list[Listed]:
    """List the library's figures. Only its index is read: building them would double the time."""
    piece_set = set_of(pieces) or CLASSIC
    listed = [_listed(entry, piece_set.name) for entry in entries_of(piece_set).values()]
    meant = themes_meant(themes, {theme for entry in entries() for theme in entry["themes"]})
    own = {theme for each in listed for theme in each.themes}
    if pieces is None and not set(map(name_key, meant)) <= set(map(name_key, own)):
        # The theme is not in the classic set ("first series", for example), so list all sets.
        listed = [_listed(entry, entry["set"]) for entry in entries()]
    return [each for each in of_themes(listed, meant) if level in (None, each.level)]


def _listed(entry: Entry, set_name: str) -> Listed:
    return Listed(
        dict(entry["names"]), tuple(entry["themes"]), entry["level"], entry["score"], set_name
    )


def library_figures(pieces: SetArgument = None) -> list[Figure]:
    return library(piece_set=set_of(pieces) or CLASSIC)

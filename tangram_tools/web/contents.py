"""The figures, decks and piece sets in the folder, read again whenever their files change."""

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from pathlib import Path

from tangram_tools.errors import Code, TangramError
from tangram_tools.figures.exact import make_exact
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.found import Found, Unreadable
from tangram_tools.figures.rating.score import Rating, rate
from tangram_tools.game.deck import Deck
from tangram_tools.importers.recognise import figures_in
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.storage import set_toml
from tangram_tools.storage.files import version_of
from tangram_tools.storage.library import library_figure
from tangram_tools.storage.tables import read_table
from tangram_tools.storage.text import decode
from tangram_tools.web.folder import Folder

MAX_DEPTH = 3
"""Folders within folders that are searched, so that a home folder can be opened too."""
_REMEMBERED = 10_000
"""Files whose figures and ratings stay in memory."""
_SUFFIXES = (".toml", ".geojson")
_OUR_KEYS = re.compile(r"(?im)^[\s\[\"']*(card|figure|outline|solution|pieces?|cuts)[\"']?\s*[]=.]")
"""A TOML file with none of these is some other program's, and no fault of the user's."""
_STYLE_KEYS = re.compile(r"(?im)^\s*(\[card\]|\[palette\]|\[layout\]|base\s*=)")


@dataclass(frozen=True)
class Held:
    """What one file holds. Its figures are read, and rated, only when they are asked for."""

    name: str
    version: str = ""
    read: Callable[[], list[Found]] = list
    deck_title: str | None = None
    piece_set: PieceSet | None = None
    _rated: dict[int, tuple[Figure, Rating] | TangramError] = field(default_factory=dict)

    @cached_property
    def figures(self) -> list[Found]:
        try:
            return self.read()
        except TangramError as error:
            return [Unreadable(self.name, error)]

    def is_rated(self, index: int) -> bool:
        return index in self._rated

    def rated(self, index: int) -> tuple[Figure, Rating]:
        """One of its figures, made exact."""
        if index not in self._rated:
            self._rated[index] = _rated(self.figures[index])
        if isinstance(result := self._rated[index], TangramError):
            raise result if result.place.startswith(self.name) else result.within(self.name)
        return result


def _rated(found: Found) -> tuple[Figure, Rating] | TangramError:
    if isinstance(found, Unreadable):
        return found.error
    try:
        return (exact := make_exact(found)), rate(exact)
    except TangramError as error:
        return error


def files_in(folder: Folder) -> list[Held]:
    return [held(folder, name) for name in _names(folder)]


def _names(folder: Folder) -> Iterator[str]:
    for place, inner, files in os.walk(folder.root):
        within = Path(place).relative_to(folder.root)
        inner[:] = sorted(
            n for n in inner if not n.startswith(".") and len(within.parts) < MAX_DEPTH
        )
        for name in sorted(files):
            path = Path(place, name)
            is_wanted = name.lower().endswith(_SUFFIXES) and not name.startswith(".")
            if is_wanted and folder.holds(path) and path.is_file():
                yield (within / name).as_posix()


def held(folder: Folder, name: str) -> Held:
    try:
        return _parsed(name, folder.read(name))
    except TangramError as error:
        return Held(name, read=partial(list, [Unreadable(name, error)]))


@lru_cache(maxsize=_REMEMBERED)
def _parsed(name: str, content: bytes) -> Held:
    stem, version = Path(name).stem, version_of(content)
    if name.lower().endswith(".toml"):
        text = decode(content)
        keys = {key.lower() for key in _OUR_KEYS.findall(text)}
        if not keys or _STYLE_KEYS.search(text):
            return Held(name)
        if "card" in keys and "card" in (document := read_table(text)):
            return Held(name, version, deck_title=document.text("title", Deck.title))
        if keys & {"piece", "cuts"} and set_toml.is_set_file(document := read_table(text)):
            return Held(name, version, piece_set=set_toml.read(document, stem))
    return Held(name, version, partial(figures_in, content, stem))


def figure_called(folder: Folder, key: str) -> tuple[Figure, Held | None]:
    """An exact figure and its file, by its key: a library name, or as in "0/cats/tom.toml"."""
    index, _, name = key.partition("/")
    if name and index.isdecimal():
        file = held(folder, folder.path(name).relative_to(folder.root).as_posix())
        if int(index[:9]) < len(file.figures):
            return file.rated(int(index[:9]))[0], file
    elif figure := library_figure(key):
        return make_exact(figure), None
    cause, cure = "this figure is no longer there", "Reload the page."
    raise TangramError(cause, cure, name or key, Code.UNKNOWN_NAME)

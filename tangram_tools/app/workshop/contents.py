"""The figures, decks and piece sets that the workshop offers: the folder's, and the library's.

A file is read again whenever its content changes. A figure's key is a digest of the figure itself
and its file's name, as in "3f9a…/cats/tom.toml", so that a key never comes to mean another figure.
A library figure's key is its name.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import PurePosixPath
from typing import NamedTuple

from tangram_tools.app.decks import decks_naming, open_deck
from tangram_tools.app.figures import figure_text, laid_figure
from tangram_tools.app.sources import theme_called
from tangram_tools.app.workshop.folder import WorkshopFolder, version_of_text
from tangram_tools.errors import Code, TangramError
from tangram_tools.figures.exact import exact_arrangement, make_exact
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.found import Found
from tangram_tools.figures.rating.score import Rating, rate
from tangram_tools.game.deck import Deck
from tangram_tools.geometry.contacts import overlapping_pair
from tangram_tools.geometry.outline import WELD
from tangram_tools.importers.recognise import figures_in
from tangram_tools.messages import Message, msg
from tangram_tools.notation.names import slug
from tangram_tools.pieces.piece_set import CLASSIC, PieceSet
from tangram_tools.storage import figure_toml, set_toml
from tangram_tools.storage.figure_values import read_names, read_themes
from tangram_tools.storage.files import version_of
from tangram_tools.storage.library import entries, every_figure
from tangram_tools.storage.tables import Table, read_points, read_table
from tangram_tools.storage.text import decode

_CACHED_FILES = 10_000
_OUR_KEYS = re.compile(
    r"(?im)^[\s\[\"']*(cards?|spell|figure|outline|solution|pieces?|cuts)[\"']?\s*[]=.]"
)
"""A TOML file with none of these keys belongs to some other program, and is passed over."""
_DECK_KEYS = {"card", "cards", "spell"}
_STYLE_KEYS = re.compile(r"(?im)^\s*(\[card\]|\[palette\]|\[layout\]|base\s*=)")


class Difficulty(NamedTuple):
    level: int
    score: float


@dataclass
class OfferedFigure:
    """A figure from the folder or the library.

    Solving and rating can take seconds, so each is done when first asked for, and only once.
    """

    key: str
    as_read: Figure
    file: str = ""
    """The name of the figure's file; empty for a library figure."""
    difficulty: Difficulty | None = None
    """None until the figure has been rated."""
    _exact: Figure | TangramError | None = None
    _rating: Rating | None = None

    def exact(self) -> Figure:
        if self._exact is None:
            try:
                self._exact = make_exact(self.as_read)
            except TangramError as error:
                self._exact = error.within(self.file)
        if isinstance(self._exact, TangramError):
            raise self._exact
        return self._exact

    def rating(self) -> Rating:
        if self._rating is None:
            self._rating = rate(self.exact())
            self.difficulty = Difficulty(self._rating.level, self._rating.score)
        return self._rating


@dataclass(frozen=True)
class FolderFile:
    name: str
    version: str = ""
    figures: Sequence[OfferedFigure] = ()
    errors: Sequence[TangramError] = ()
    piece_set: PieceSet | None = None

    @property
    def is_one_figure(self) -> bool:
        """Whether this is a TOML file of one figure, so that saving over it loses nothing else."""
        return len(self.figures) == 1 and not self.errors and self.name.lower().endswith(".toml")


@cache
def library_figures() -> dict[str, OfferedFigure]:
    """The library's figures by key, each with its difficulty from the library's index."""
    return {
        figure.name: OfferedFigure(figure.name, figure, "", Difficulty(e["level"], e["score"]))
        for figure, e in zip(every_figure(), entries(), strict=True)
    }


def file_called(folder: WorkshopFolder, name: str) -> FolderFile:
    try:
        return _parsed(name, folder.read(name))
    except TangramError as error:
        return FolderFile(name, errors=[error])


@lru_cache(maxsize=_CACHED_FILES)
def _parsed(name: str, content: bytes) -> FolderFile:
    stem, version = PurePosixPath(name).stem, version_of(content)
    try:
        if name.lower().endswith(".toml"):
            keys = _keys_in(content)
            if not keys or keys & _DECK_KEYS:
                return FolderFile(name, version)
            if keys & {"piece", "cuts"} and set_toml.is_set_file(
                table := read_table(decode(content))
            ):
                return FolderFile(name, version, piece_set=set_toml.read(table, stem))
        found: list[Found] = figures_in(content, stem)
    except TangramError as error:
        return FolderFile(name, version, errors=[error.within(name)])
    figures = [
        OfferedFigure(f"{figure_digest(each)}/{name}", each, name)
        for each in found
        if isinstance(each, Figure)
    ]
    errors = [each.error.within(name) for each in found if not isinstance(each, Figure)]
    return FolderFile(name, version, figures, errors)


def _keys_in(content: bytes) -> set[str]:
    """Which of our keys a TOML file uses; none for a style file.

    The file is not parsed, so that its type is recognised even if it has a syntax error.
    """
    text = decode(content)
    return set() if _STYLE_KEYS.search(text) else {key.lower() for key in _OUR_KEYS.findall(text)}


def figure_digest(figure: Figure) -> str:
    """A hash of the figure's names, outline and solution."""
    rings = [*figure.outline.rings, *(piece.corners for piece in figure.solution or ())]
    # Adding 0.0 turns -0.0 into 0.0.
    corners = [(round(c.real, 3) + 0.0, round(c.imag, 3) + 0.0) for ring in rings for c in ring]
    return version_of(ascii((sorted(figure.names.items()), sorted(corners))).encode())


def figure_called(folder: WorkshopFolder, key: str) -> OfferedFigure:
    if key in library_figures():
        return library_figures()[key]
    if name := key.partition("/")[2]:
        folder.path(name)
        for figure in file_called(folder, name).figures:
            if figure.key == key:
                return figure
    cause = msg("this figure has been changed or removed")
    raise TangramError(cause, msg("Choose it again as it is now."), name or key, Code.CHANGED)


def exact_figure(folder: WorkshopFolder, key: str) -> Figure:
    """The figure with this key, made exact.

    A figure from the folder gets its file's path as its source, so that a deck can refer to it.
    """
    offered = figure_called(folder, key)
    if not offered.file:
        return offered.as_read
    return replace(offered.exact(), source=str(folder.path(offered.file)))


def deck_titles(folder: WorkshopFolder) -> dict[str, str]:
    """The title of each deck in the folder, by file name; empty if the deck cannot be parsed."""
    titles = {}
    for name in folder.names():
        try:
            title = _deck_title(folder.read(name)) if name.lower().endswith(".toml") else None
        except TangramError:
            continue
        if title is not None:
            titles[name] = title
    return titles


@lru_cache(maxsize=_CACHED_FILES)
def _deck_title(content: bytes) -> str | None:
    if not _keys_in(content) & _DECK_KEYS:
        return None
    try:
        return read_table(decode(content)).text("title", Deck.title)
    except TangramError:
        return ""


def set_record(piece_set: PieceSet) -> object:
    """The set as a figure file records it: a built-in set's name, or any other set's pieces."""
    return set_toml.as_value(piece_set)


def set_from_record(record: object) -> PieceSet:
    return (set_toml.recorded(Table({"set": record})) if record else None) or CLASSIC


@lru_cache(maxsize=100)
def set_key(piece_set: PieceSet) -> str:
    """A unique id for a piece set, as two of the user's sets may have the same name."""
    record = set_record(piece_set)
    return record if isinstance(record, str) else version_of(ascii(record).encode())


def figure_as_laid(pieces: Iterable[object], piece_set: PieceSet) -> Figure:
    """Build a figure from the pieces that the page sends, each a table with its `points`."""
    return laid_figure((read_points(Table(piece).items("points")) for piece in pieces), piece_set)


def ready_to_save(laid: Figure, names: Mapping[str, object], themes: Sequence[object]) -> Figure:
    """Give the figure its names and themes, and make it exact; refuse it if unnamed or scattered.

    A library theme may be given by its name in any language.
    """
    labels = Table({"name": dict(names), "theme": list(themes)})
    if not (given := read_names(labels, ""))["en"]:
        raise TangramError(msg("the figure has no name"), msg("Type one, and save it again."))
    if laid.is_scattered:
        raise TangramError(msg("most of the pieces lie apart"), msg("Drag them together first."))
    figure = laid.labelled(given, tuple(map(theme_called, read_themes(labels))))
    pieces = figure.solution or ()
    # Rounding in the page leaves tiny overlaps, which a saved file must not have.
    if overlapping_pair(pieces, WELD / 100):
        figure = figure.with_pieces(exact_arrangement(pieces, 0, figure.piece_set) or pieces)
    return figure


class Saved(NamedTuple):
    file: str
    version: str
    notes: Sequence[Message] = ()


def save_new(folder: WorkshopFolder, figure: Figure, lang: str) -> Saved:
    """Save the figure in a new file, named after the figure's name in this language."""
    text = figure_toml.write([figure])
    return Saved(folder.create(figure.name_in(lang), text), version_of_text(text))


def save_over(folder: WorkshopFolder, figure: Figure, name: str, version: str) -> Saved:
    """Save the figure over an existing file, keeping the file's comments."""
    folder.refuse_changed(name, version)
    folder.replace(name, text := figure_text(figure, folder.read(name)), version)
    return Saved(name, version_of_text(text))


def save_renamed(
    folder: WorkshopFolder, figure: Figure, lang: str, name: str, version: str
) -> Saved:
    """Like `save_over`, but also rename the file after the figure's new name."""
    if slug(figure.name_in(lang)) == PurePosixPath(name).stem:
        return save_over(folder, figure, name, version)
    folder.refuse_changed(name, version)
    text = figure_text(figure, folder.read(name))
    _, notes = delete_file(folder, name, version)
    return Saved(folder.create(figure.name_in(lang), text, name), version_of_text(text), notes)


def delete_file(folder: WorkshopFolder, name: str, version: str) -> tuple[str, list[Message]]:
    """Move a file to the bin, after copying its figure into each deck that refers to it.

    Returns the file's name in the bin, and a note for each of those decks.
    """
    folder.refuse_changed(name, version)
    path, decks = folder.path(name), {folder.path(deck): deck for deck in deck_titles(folder)}
    texts = []
    for deck in decks_naming(path, decks):
        try:
            opened = open_deck(deck, within=folder.root)
        except TangramError as error:
            cause = msg("the deck {deck} needs this file", deck=decks[deck])
            cure = msg("Mend that deck first. {fault}", fault=error.message)
            raise TangramError(cause, cure, name) from None
        texts.append((decks[deck], opened.text_without(path), opened.version))
    for deck_name, text, deck_version in texts:
        folder.replace(deck_name, text, deck_version)
    notes = [msg("{deck} keeps a copy of the figure.", deck=deck_name) for deck_name, _, _ in texts]
    return folder.delete(name, version), notes

"""Open a deck file, complete or written by hand."""

import os
from functools import partial
from pathlib import Path

from tangram_tools.errors import Code, TangramError
from tangram_tools.figures.figure import Figure
from tangram_tools.game.deck import Deck
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.storage import deck_toml


def read_deck(path: str | Path | None = None) -> Deck:
    """The deck in a file, or the standard deck. One that is written by hand is completed."""
    return deck_toml.read_deck() if path is None else open_deck(Path(path))[0]


def open_deck(path: Path, *, within: Path | None = None) -> tuple[Deck, str]:
    """The deck, and the file's version, for saving an edit. No path may lead out of `within`."""
    return deck_toml.open_deck(path, partial(_find, path.parent, within))


def _find(folder: Path, within: Path | None, name: str, piece_set: PieceSet | None) -> Figure:
    """A path starts from the deck's own folder, and may be written with either slash."""
    if not deck_toml.is_path(name):
        return deck_toml.in_library(name, piece_set)
    path = folder / name.replace("\\", "/")
    if within and not Path(os.path.realpath(path)).is_relative_to(within.resolve()):
        cure = "Copy the file into the folder."
        raise TangramError("this path leads out of the folder", cure, name, Code.UNREADABLE)
    if not os.path.isfile(path):  # noqa: PTH113 (pathlib raises on a very long name)
        cure = "Check the path: it starts from the deck's folder."
        raise TangramError("there is no such file", cure, str(path), Code.UNREADABLE)
    return one_figure(path, piece_set)


def one_figure(source: str | Path, piece_set: PieceSet | None) -> Figure:
    from tangram_tools.app.reading import all_of

    figures = all_of([source], pieces=piece_set)
    if len(figures) != 1:
        cause = f"it holds {len(figures)} figures, and a place takes one"
        raise TangramError(cause, "Give each its own file, with `tangram add`.", str(source))
    return figures[0]

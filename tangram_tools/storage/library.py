"""The figures that ship with the tool, read from their index."""

import json
from functools import cache
from typing import TYPE_CHECKING

from tangram_tools.figures.figure import Figure
from tangram_tools.notation.names import name_key
from tangram_tools.pieces.piece_set import CLASSIC, PieceSet
from tangram_tools.storage.files import shipped
from tangram_tools.storage.library_index import Entry, figure_of, set_named
from tangram_tools.storage.tables import read_table

if TYPE_CHECKING:
    from tangram_tools.figures.suggest.recogniser import Recogniser

SUBJECTS = "subjects.toml"
INDEX = "index.jsonl"
RECOGNISER = "recogniser.npz"


def library(*, piece_set: PieceSet = CLASSIC) -> list[Figure]:
    """Every library figure of a piece set, by theme and then by name."""
    return [_figure(number).for_set(piece_set) for number in entries_of(piece_set)]


def every_figure() -> list[Figure]:
    """Every library figure, of all piece sets."""
    return list(map(_figure, range(len(entries()))))


def library_figure(name: str) -> Figure | None:
    """Find a figure by its name in any language and letter case, with spaces or hyphens.

    If two figures have the name in different languages, English wins, and then French.
    """
    for language in dict.fromkeys(code for entry in entries() for code in entry["names"]):
        if (number := _numbers_by_name(language).get(name_key(name))) is not None:
            return _figure(number)
    return None


@cache
def _numbers_by_name(language: str) -> dict[str, int]:
    names = [(entry["names"].get(language), number) for number, entry in enumerate(entries())]
    return {name_key(name): number for name, number in reversed(names) if name}


@cache
def subject_groups() -> list[list[str]]:
    """Groups of names, each of which means one subject, such as a crow and a raven."""
    return read_table((shipped("figures") / SUBJECTS).read_text(encoding="utf-8")).items("same")


@cache
def recogniser() -> "Recogniser":
    """The network that names a picture's subject. Only `suggest` needs it."""
    import numpy as np

    from tangram_tools.figures.suggest.recogniser import Recogniser

    with np.load(shipped("figures") / RECOGNISER) as arrays:
        return Recogniser(**arrays)


def entries_of(piece_set: PieceSet) -> dict[int, Entry]:
    """The index entries for a piece set, keyed by line number from 0.

    A set from a file gets the entries of every built-in set that has the same pieces.
    """
    names = {entry["set"] for entry in entries()}
    if piece_set.name in names and set_named(piece_set.name) == piece_set:
        names = {piece_set.name}
    else:
        names = {name for name in names if piece_set.has_pieces_of(set_named(name))}
    return {number: entry for number, entry in enumerate(entries()) if entry["set"] in names}


@cache
def entries() -> list[Entry]:
    lines = (shipped("figures") / INDEX).read_bytes().splitlines()
    return list(json.loads(b"[%b]" % b",".join(lines)))


@cache
def _figure(number: int) -> Figure:
    return figure_of(entries()[number])

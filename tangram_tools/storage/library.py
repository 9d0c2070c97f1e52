"""The figures that ship with the tool: `figures/<theme>/<name>.toml`."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from tangram_tools.errors import inside
from tangram_tools.figures.figure import Figure
from tangram_tools.notation.names import name_key
from tangram_tools.pieces.classic import CLASSIC
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.storage import figure_toml
from tangram_tools.storage.files import read_bytes, shipped
from tangram_tools.storage.found import Unreadable
from tangram_tools.storage.tables import read_table
from tangram_tools.storage.text import decode


def library(*, piece_set: PieceSet = CLASSIC) -> list[Figure]:
    """Every library figure of a piece set, by theme and then by name."""
    return [f for f in every_figure() if f.piece_set == piece_set]


def every_figure() -> list[Figure]:
    return [_load(path) for path in _paths().values()]


def library_figure(name: str) -> Figure | None:
    """The figure of this name in any language, in any letter case, with spaces or hyphens."""
    wanted = name_key(name)
    if wanted in _paths():
        return _load(_paths()[wanted])
    return next((f for f in every_figure() if wanted in map(name_key, f.names.values())), None)


@cache
def _paths() -> dict[str, Path]:
    paths = sorted(shipped("figures").glob("*/*.toml"), key=lambda p: (p.parent.name, p.stem))
    return {path.stem: path for path in paths}


@cache
def _load(path: Path) -> Figure:
    with inside(str(path)):
        [found] = figure_toml.read(read_table(decode(read_bytes(path))), path.stem)
        if isinstance(found, Unreadable):
            raise found.error
    return replace(found, source="library")

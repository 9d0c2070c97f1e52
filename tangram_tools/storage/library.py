"""The figures that ship with the tool: `figures/<theme>/<name>.toml`."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from tangram_tools.errors import inside
from tangram_tools.figures.figure import Figure
from tangram_tools.storage import figure_toml
from tangram_tools.storage.files import decode, read_bytes, shipped, slug
from tangram_tools.storage.found import Unreadable
from tangram_tools.storage.tables import read_table


def library() -> list[Figure]:
    """Every library figure, by theme and then by name."""
    return [_load(path) for path in _paths().values()]


def library_figure(name: str) -> Figure | None:
    """The figure of this English or French name, in any letter case, with spaces or hyphens."""
    wanted = slug(name)
    if wanted in _paths():
        return _load(_paths()[wanted])
    return next((figure for figure in library() if slug(figure.name_fr) == wanted), None)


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

"""A figure argument is a file, a folder, `-` for standard input, or a library name."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from tangram_tools.errors import TangramError, unknown
from tangram_tools.figures.figure import Figure
from tangram_tools.importers.recognise import figures_in
from tangram_tools.storage import figure_toml
from tangram_tools.storage.files import read_bytes, read_stream, write_file
from tangram_tools.storage.found import Found, Unreadable
from tangram_tools.storage.library import library, library_figure

_CLUTTER = re.compile(r"^\.|^(readme|licen[cs]e)\b|^(thumbs\.db|desktop\.ini|__macosx)$|\.md$|~$")
"""Names, in a folder of figures, of what is plainly not one."""


def read_figures(*sources: str | Path, split: bool = False) -> list[Figure]:
    """The figures in files, folders or the library. Raises `TangramError` at a bad one.

    With `split`, a picture or a drawing may hold several figures.
    """
    figures = []
    for found in find_figures(sources, split=split):
        if isinstance(found, Unreadable):
            raise found.error
        figures.append(found)
    return figures


def write_figures(figures: Iterable[Figure], path: str | Path, *, force: bool = False) -> None:
    """Save figures: as GeoJSON if the name ends in `.geojson`, and else as a figure file."""
    from tangram_tools.storage import geojson

    if not (listed := list(figures)):
        raise TangramError("there is no figure to write", "Give at least one.", str(path))
    write = geojson.write if Path(path).suffix.lower() == ".geojson" else figure_toml.write
    write_file(Path(path), write(listed), force=force)


def find_figures(sources: Iterable[str | Path], *, split: bool = False) -> Iterator[Found]:
    """Every figure of every source, in order, with an `Unreadable` in each bad one's place."""
    for source in sources:
        path = Path(source)
        if source == "-":
            yield from _read(
                "standard input", "stdin", partial(read_stream, sys.stdin.buffer), split
            )
        elif source and os.path.isdir(path):  # noqa: PTH112 (pathlib raises on a very long name)
            yield from _folder(path, split)
        elif source and os.path.lexists(path):
            yield from _read(str(path), path.stem, partial(read_bytes, path), split)
        else:
            yield _named(str(source))


def _folder(folder: Path, split: bool) -> Iterator[Found]:
    def in_counting_order(path: Path) -> list[tuple[int, str]]:
        runs = re.findall(r"([0-9]+)|([^0-9]+)", path.as_posix())
        return [(int(digits or 0), text) for digits, text in runs]

    files = [
        path
        for path in folder.rglob("*")
        if path.is_file()
        and not any(_CLUTTER.search(part.lower()) for part in path.relative_to(folder).parts)
    ]
    if not files:
        cure = "Put figure files or pictures in it."
        yield Unreadable(folder.name, TangramError("the folder has no figures", cure, str(folder)))
    for path in sorted(sorted(files), key=in_counting_order):
        yield from _read(str(path), path.stem, partial(read_bytes, path), split)


def _read(source: str, stem: str, content: Callable[[], bytes], split: bool) -> list[Found]:
    try:
        entries = figures_in(content(), stem, split=split)
    except TangramError as error:
        entries = [Unreadable(stem, error)]
    return [
        replace(found, source=source)
        if isinstance(found, Figure)
        else Unreadable(found.name, found.error.within(source))
        for found in entries
    ]


def _named(name: str) -> Found:
    if re.search(r"[/\\]|\.\w+$", name):
        error = TangramError("there is no such file or folder", "Check the name.", name)
        return Unreadable(Path(name).stem, error)
    if figure := library_figure(name):
        return figure
    names = (known for figure in library() for known in (figure.name, figure.name_fr))
    return Unreadable(name, unknown("file, folder or library figure", name, dict.fromkeys(names)))

"""Load figures from a source: a file, a folder, `-` for standard input, or a library name."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from tangram_tools.errors import TangramError, unknown
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.found import Found, Unreadable, for_set
from tangram_tools.importers.recognise import figures_in
from tangram_tools.messages import msg
from tangram_tools.pieces.piece_set import CLASSIC, PieceSet
from tangram_tools.storage.files import read_bytes, read_stream
from tangram_tools.storage.library import every_figure, library_figure

_CLUTTER = re.compile(r"^\.|^(readme|licen[cs]e)\b|^(thumbs\.db|desktop\.ini|__macosx)$|\.md$|~$")
"""Files that are skipped in a folder of figures: hidden files, READMEs, licences and backups."""


Reader = Callable[[bytes, str], list[Found]]
"""A function that reads figures, given a file's content and its name without the suffix."""


def find_figures(
    sources: Iterable[str | Path], *, split: bool = False, piece_set: PieceSet | None = None
) -> Iterator[Found]:
    """Every figure of every source, in order, with an `Unreadable` in each bad one's place.

    `piece_set` is for library figures, and for the files that record no set of their own.
    """
    reader = partial(figures_in, split=split, piece_set=piece_set or CLASSIC)
    return find_with(reader, sources, piece_set)


def find_with(
    reader: Reader, sources: Iterable[str | Path], piece_set: PieceSet | None
) -> Iterator[Found]:
    """Like `find_figures`, but each file is read by `reader`."""
    for source in sources:
        path = Path(source)
        if source == "-":
            content = partial(read_stream, sys.stdin.buffer)
            yield from _read(msg("standard input"), "stdin", content, reader)
        elif source and os.path.isdir(path):  # noqa: PTH112 (pathlib raises on a very long name)
            yield from _folder(path, reader)
        elif source and os.path.lexists(path):
            yield from _read(str(path), path.stem, partial(read_bytes, path), reader)
        else:
            named = [_named(str(source))]
            yield from for_set(named, piece_set) if piece_set else named


def _folder(folder: Path, reader: Reader) -> Iterator[Found]:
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
        cure = msg("Put figure files or pictures in it.")
        yield Unreadable(
            folder.name, TangramError(msg("the folder has no figures"), cure, str(folder))
        )
    for path in sorted(sorted(files), key=in_counting_order):
        yield from _read(str(path), path.stem, partial(read_bytes, path), reader)


def _read(source: str, stem: str, content: Callable[[], bytes], reader: Reader) -> list[Found]:
    try:
        entries = reader(content(), stem)
    except TangramError as error:
        entries = [Unreadable(stem, error)]
    return [
        replace(found, source=source)
        if isinstance(found, Figure)
        else replace(found, error=found.error.within(source))
        for found in entries
    ]


def _named(name: str) -> Found:
    if re.search(r"[/\\]|\.\w+$", name):
        error = TangramError(msg("there is no such file or folder"), msg("Check the name."), name)
        return Unreadable(Path(name).stem, error)
    if figure := library_figure(name):
        return figure
    names = (known for figure in every_figure() for known in figure.names.values())
    return Unreadable(
        name, unknown(msg("file, folder or library figure"), name, dict.fromkeys(names))
    )

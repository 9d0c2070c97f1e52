"""Turn rough figures into exact figure files."""

import math
import os
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from tangram_tools.errors import TangramError, option, quoted
from tangram_tools.figures.exact import make_exact
from tangram_tools.figures.figure import Figure
from tangram_tools.geometry.likeness import difference
from tangram_tools.geometry.placement import mirrored, moved
from tangram_tools.geometry.plane import heading
from tangram_tools.notation.names import slug
from tangram_tools.progress import tracked
from tangram_tools.solver.policy import check_options
from tangram_tools.storage.figure_files import write_figures
from tangram_tools.storage.files import refuse_to_replace

_NOTICEABLE = 0.05
"""The difference between a drawing and its exact figure from which someone should look."""


@dataclass(frozen=True)
class MadeExact:
    figures: list[Figure]
    errors: list[TangramError]
    """One for each figure that the pieces cannot make."""
    notes: list[str]


def make_all_exact(
    drawn: Sequence[Figure],
    *,
    names: Mapping[str, str] | None = None,
    themes: Sequence[str] = (),
    tolerance: float | None = None,
    turn: float = 0,
    mirror: bool = False,
) -> MadeExact:
    """`names`, by language, replace the figures' own, with a number each if there are several.

    Each exact figure is mirrored left to right if asked, and then turned anticlockwise, in degrees.
    """
    check_options(tolerance=tolerance)
    if not math.isfinite(turn):
        raise TangramError(f"the turn is {turn}", f"Give {option('turn')} in degrees, such as 90.")
    made = MadeExact([], [], [])
    for number, figure in enumerate(tracked(drawn, len(drawn), "solving"), 1):
        tail = f" {number}" if len(drawn) > 1 else ""
        given = {language: name + tail for language, name in (names or {}).items() if name}
        named = figure.labelled(figure.names | given, tuple(themes) or figure.themes)
        try:
            exact = make_exact(named, tolerance=tolerance)
            made.notes.extend(notes_of_change(named, exact))
            made.figures.append(_posed(exact, turn, mirror) if turn or mirror else exact)
        except TangramError as error:
            made.errors.append(error)
    return made


def _posed(exact: Figure, turn: float, mirror: bool) -> Figure:
    pieces = exact.solution or ()
    if mirror:
        pieces = tuple(map(exact.piece_set.trued, moved(mirrored(pieces), -1)))
    return exact.with_pieces(moved(pieces, heading(math.radians(turn))))


def notes_of_change(drawn: Figure, exact: Figure) -> list[str]:
    if drawn.solution or (change := difference(drawn.outline, exact.outline)) <= _NOTICEABLE:
        return []
    return [f"Look at {quoted(exact.name)}: made exact, it is about {change:.0%} off the drawing."]


def check_figure_path(output: str) -> None:
    if Path(output).suffix.lower() in (".png", ".svg", ".jpg", ".jpeg"):
        raise TangramError("a figure file is no picture", "End its name in .toml.", output)


def save_figures(
    figures: Sequence[Figure], output: str, *, force: bool = False
) -> dict[Path, list[Figure]]:
    """Into one file, or into a folder with a file each. Returns what went where."""
    check_figure_path(output)
    files = _files(figures, output)
    for path in files:
        refuse_to_replace(path, force)
    for path, some in files.items():
        write_figures(some, path, force=force)
    return files


def _files(figures: Sequence[Figure], output: str) -> dict[Path, list[Figure]]:
    if not output.endswith(("/", os.sep)) and not Path(output).is_dir():
        return {Path(output): list(figures)} if figures else {}
    files, uses = {}, Counter[str]()
    for figure in figures:
        stem = slug(figure.name)
        uses[stem] += 1
        # No slug has an underscore, so a numbered name cannot be another figure's.
        number = f"_{uses[stem]}" if uses[stem] > 1 else ""
        files[Path(output, f"{stem}{number}.toml")] = [figure]
    return files

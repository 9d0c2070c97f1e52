import os
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from tangram_tools.cli.answers import EXIT_CODES
from tangram_tools.cli.common import ExitCode, Force, Split, Tolerance, complain, finish, note
from tangram_tools.cli.reading import note_if_changed, readable
from tangram_tools.errors import TangramError
from tangram_tools.figures.exact import UnsolvedError, make_exact
from tangram_tools.figures.figure import Figure
from tangram_tools.importers.loader import write_figures
from tangram_tools.storage.files import refuse_to_replace, slug


def command(
    file: Annotated[str, typer.Argument(help="A drawing, a picture, points, or a folder of them.")],
    name: Annotated[str, typer.Option(help="Default: the file's name.")] = "",
    name_fr: Annotated[str, typer.Option(help="The name in French.")] = "",
    theme: Annotated[str, typer.Option(help="Such as animals.")] = "",
    output: Annotated[
        str,
        typer.Option("-o", "--output", help="One file, or a folder/ for a NAME.toml each."),
    ] = "./",
    tolerance: Tolerance = None,
    split: Split = False,
    force: Force = False,
) -> None:
    """Turn a rough drawing into a clean, exact figure file."""
    if Path(output).suffix.lower() in (".png", ".svg", ".jpg", ".jpeg"):
        raise TangramError("a figure file is no picture", "End its name in .toml.", output)
    drawn, all_read = readable([file], split)
    codes, exact = [] if all_read else [ExitCode.BAD_INPUT], []
    for number, figure in enumerate(drawn, 1):
        tail = f" {number}" if len(drawn) > 1 else ""
        named = replace(
            figure,
            name=name + tail if name else figure.name,
            name_fr=name_fr + tail if name_fr else figure.name_fr,
            theme=theme or figure.theme,
        )
        try:
            exact.append(make_exact(named, tolerance=tolerance))
            note_if_changed(named, exact[-1])
        except UnsolvedError as error:
            complain(error)
            codes.append(EXIT_CODES[error.verdict])
    files = _files(exact, output)
    for path in files:
        refuse_to_replace(path, force)
    for path, figures in files.items():
        write_figures(figures, path, force=force)
        note(f"Wrote {path}" + (f", with {len(figures)} figures." if len(figures) > 1 else "."))
    finish(codes)


def _files(figures: list[Figure], output: str) -> dict[Path, list[Figure]]:
    if not output.endswith(("/", os.sep)) and not Path(output).is_dir():
        return {Path(output): figures} if figures else {}
    files, uses = {}, Counter[str]()
    for figure in figures:
        stem = slug(figure.name)
        uses[stem] += 1
        # No slug has an underscore, so a numbered name cannot be another figure's.
        files[Path(output, f"{stem}_{uses[stem]}.toml" if uses[stem] > 1 else f"{stem}.toml")] = [
            figure
        ]
    return files

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from tangram_tools.cli.answers import EXIT_CODES
from tangram_tools.cli.common import Force, Split, Tolerance, complain, note
from tangram_tools.errors import TangramError, quoted
from tangram_tools.figures.clean import UnsolvedError, make_exact
from tangram_tools.formats.files import slug
from tangram_tools.formats.sources import read_figures, write_figures
from tangram_tools.geometry.checker import DEFAULT_TOLERANCE
from tangram_tools.geometry.likeness import difference


def command(
    file: Annotated[str, typer.Argument(help="A drawing, a picture, or a list of points.")],
    name: Annotated[str, typer.Option(help="Default: the file's name.")] = "",
    name_fr: Annotated[str, typer.Option(help="The name in French.")] = "",
    theme: Annotated[str, typer.Option(help="Such as animals.")] = "",
    output: Annotated[
        Path | None, typer.Option("-o", "--output", help="A file or a folder. Default: NAME.toml.")
    ] = None,
    tolerance: Tolerance = None,
    split: Split = False,
    force: Force = False,
) -> None:
    """Turn a rough drawing into a clean, exact figure file."""
    drawn = read_figures(file, split=split)
    if name_fr and len(drawn) > 1:
        raise TangramError(f"it holds {len(drawn)} figures", "Leave out --name-fr.", file)
    try:
        exact = [make_exact(figure, tolerance=tolerance) for figure in drawn]
    except UnsolvedError as error:
        complain(error)
        raise typer.Exit(EXIT_CODES[error.verdict]) from None
    names = [name] if len(drawn) == 1 else [name and f"{name} {n + 1}" for n in range(len(drawn))]
    named = [
        replace(f, name=given or f.name, name_fr=name_fr or f.name_fr, theme=theme or f.theme)
        for f, given in zip(exact, names, strict=True)
    ]
    if output is None or output.is_dir():
        output = (output or Path()) / f"{slug(name or named[0].name)}.toml"
    write_figures(named, output, force=force)
    for before, after in zip(drawn, named, strict=True):
        if (change := difference(before.outline, after.outline)) > DEFAULT_TOLERANCE:
            note(f"Look at {quoted(after.name)}: it is about {change:.0%} off the drawing.")
    note(f"Wrote {output}. `tangram show {output}` draws it.")

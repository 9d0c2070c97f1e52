from pathlib import Path
from typing import Annotated

import typer

from tangram_tools.cli.common import ExitCode, Figures, Force, Split, finish, note
from tangram_tools.cli.reading import readable
from tangram_tools.drawing.tiles import Tile, draw_tiles
from tangram_tools.figures.figure import Figure
from tangram_tools.geometry.placement import Arrangement, largest_first
from tangram_tools.solver.policy import solve
from tangram_tools.storage.signed_picture import check_picture_path

_PATIENCE = 3.0
"""Seconds to look for a figure's pieces, before showing its silhouette instead."""


def command(
    figures: Figures,
    output: Annotated[Path, typer.Option("-o", "--output", help="An .svg or .png file.")] = Path(
        "figures.png"
    ),
    silhouette: Annotated[bool, typer.Option("--silhouette", help="Hide the pieces.")] = False,
    letters: Annotated[
        bool, typer.Option("--letters", help="Letter the pieces' corners, for composing.")
    ] = False,
    split: Split = False,
    force: Force = False,
) -> None:
    """Draw a figure, or a contact sheet of many."""
    check_picture_path(output, force)
    good, all_read = readable(figures, split)
    if good:
        tiles = [
            Tile(
                figure.name, figure.outline, () if silhouette else _pieces(figure), letters=letters
            )
            for figure in good
        ]
        draw_tiles(tiles, output)
        note(f"Wrote {output}.")
    finish([] if all_read else [ExitCode.BAD_INPUT])


def _pieces(figure: Figure) -> Arrangement:
    if figure.solution:
        return figure.solution
    found = figure.outline.in_units(solve(figure.outline, time_limit=_PATIENCE).pieces)
    return largest_first(found)

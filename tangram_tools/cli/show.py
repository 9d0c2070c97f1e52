from pathlib import Path
from typing import Annotated

import typer

from tangram_tools.cli.common import Figures, Split, note
from tangram_tools.formats.sources import read_figures
from tangram_tools.printing.pictures import Tile, draw_tiles


def command(
    figures: Figures,
    output: Annotated[Path, typer.Option("-o", "--output", help="An .svg or .png file.")],
    silhouette: Annotated[bool, typer.Option("--silhouette", help="Hide the pieces.")] = False,
    letters: Annotated[bool, typer.Option("--letters", help="Letter the corners.")] = False,
    split: Split = False,
) -> None:
    """Draw a figure, or a contact sheet of many."""
    tiles = [
        Tile(f.name, f.outline, () if silhouette else f.solution or (), letters=letters)
        for f in read_figures(*figures, split=split)
    ]
    draw_tiles(tiles, output)
    note(f"Wrote {output}.")

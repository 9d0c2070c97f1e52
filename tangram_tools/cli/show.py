from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from tangram_tools.app.reading import found_in, notes_on, sorted_out
from tangram_tools.app.showing import figures_picture
from tangram_tools.cli.options import Figures, Force, Pieces, Split
from tangram_tools.cli.pictures import PictureFile
from tangram_tools.cli.speech import complain, exit_code, finish, note


def command(
    figures: Figures,
    output: Annotated[Path, typer.Option("-o", "--output", help="An .svg or .png file.")] = Path(
        "figures.png"
    ),
    silhouette: Annotated[bool, typer.Option("--silhouette", help="Hide the pieces.")] = False,
    letters: Annotated[
        bool, typer.Option("--letters", help="Letter the pieces' corners, for composing.")
    ] = False,
    pieces: Pieces = None,
    split: Split = False,
    force: Force = False,
) -> None:
    """Draw a figure, or a contact sheet of many."""
    picture = PictureFile(output, force)
    good, errors = sorted_out(found_in(figures, split=split, pieces=pieces))
    complain(*errors)
    note(*notes_on(good))
    if good:
        picture.draw(partial(figures_picture, good, silhouette=silhouette, letters=letters))
    finish(exit_code(error.code) for error in errors)

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from tangram_tools.app.figures import figures_picture
from tangram_tools.app.sources import found_in, notes_on
from tangram_tools.cli.options import Figures, Force, Pieces, Split
from tangram_tools.cli.pictures import PictureFile
from tangram_tools.cli.speech import complain, exit_code, finish, note
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.found import Unfinished, Unreadable
from tangram_tools.messages import joined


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
    found = found_in(figures, split=split, pieces=pieces)
    shown = [each for each in found if isinstance(each, Figure | Unfinished)]
    errors = [e.error for e in found if isinstance(e, Unreadable) and not isinstance(e, Unfinished)]
    complain(*errors)
    note(*notes_on(found))
    note(
        *(
            joined(" ", ["warning:", each.error.message])
            for each in shown
            if isinstance(each, Unfinished)
        )
    )
    if shown:
        picture.draw(partial(figures_picture, shown, silhouette=silhouette, letters=letters))
    finish(exit_code(error.code) for error in errors)

from pathlib import Path
from typing import Annotated

import typer

from tangram_tools.app.figures import hint
from tangram_tools.app.sources import all_of
from tangram_tools.cli.options import AsJson, Force, Pieces
from tangram_tools.cli.pictures import PictureFile
from tangram_tools.cli.speech import complain, exit_code, finish, note, say, say_json
from tangram_tools.errors import TangramError
from tangram_tools.messages import msg
from tangram_tools.notation.names import one_line


def command(
    figure: Annotated[str, typer.Argument(metavar="FIGURE", help="A file or a library name.")],
    step: Annotated[int, typer.Option(help="Which hint. Each adds one piece.")] = 1,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", help="Draw it in an .svg or .png file.")
    ] = None,
    lang: Annotated[str, typer.Option(help="The language of the words, such as fr.")] = "en",
    pieces: Pieces = None,
    as_json: AsJson = False,
    force: Force = False,
) -> None:
    """Give away one piece of a figure at a time, the most telling first."""
    picture = PictureFile(output, force)
    figures = all_of([figure], pieces=pieces)
    if len(figures) != 1:
        raise TangramError(
            msg("it holds {count} figures", count=len(figures)), msg("Give one figure."), figure
        )
    try:
        given = hint(figures[0], step, lang=lang.lower())
    except TangramError as error:
        complain(error)
        return finish([exit_code(error.code)])
    if as_json:
        say_json(given.as_json())
    else:
        say(one_line(f"{given.caption}. {given.words}"))
    picture.draw(given.picture)
    if step < given.steps and not as_json:
        note(f"For the next hint, give --step {step + 1}.")
    return None

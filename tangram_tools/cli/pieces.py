from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from tangram_tools.app.pieces import SetSummary, describe_sets, sets_picture
from tangram_tools.cli.options import AsJson, Force
from tangram_tools.cli.pictures import PictureFile
from tangram_tools.cli.speech import say, say_json, table


def command(
    sets: Annotated[
        list[str] | None,
        typer.Argument(metavar="NAME|FILE...", help="Default: every built-in set."),
    ] = None,
    as_json: AsJson = False,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", help="Draw them: .svg or .png.")
    ] = None,
    letters: Annotated[
        bool, typer.Option("--letters", help="Letter the pieces' corners, for composing.")
    ] = False,
    force: Force = False,
) -> None:
    """List and draw the piece sets. Other commands take them as --pieces."""
    picture = PictureFile(output, force)
    summaries = describe_sets(sets or ())
    if as_json:
        for each in summaries:
            say_json(each.as_json())
    elif sets:
        say("\n".join(map(_in_detail, summaries)))
    else:
        say(table([[each.piece_set.name, each.size, each.description] for each in summaries]))
    picture.draw(partial(sets_picture, [each.piece_set for each in summaries], letters=letters))


def _in_detail(summary: SetSummary) -> str:
    rows = [
        ["", piece.name, ", ".join(piece.sides), "may be turned over" * piece.has_two_faces]
        for piece in summary.pieces
    ]
    return table([[f"{summary.piece_set.name}: {summary.size}"]]) + "\n" + table(rows)

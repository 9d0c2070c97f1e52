from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from tangram_tools.app.pieces import describe_sets, sets_picture
from tangram_tools.cli.options import AsJson, Force
from tangram_tools.cli.pictures import PictureFile
from tangram_tools.cli.speech import say, say_json, table
from tangram_tools.geometry.plane import sides
from tangram_tools.notation.names import counted
from tangram_tools.pieces.compose import LETTERS
from tangram_tools.pieces.piece_set import PieceSet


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
    described = describe_sets(sets or ())
    chosen = [each.piece_set for each in described]
    if as_json:
        for each in described:
            say_json(each.as_json())
    elif sets:
        say("\n".join(map(_in_detail, chosen)))
    else:
        say(table([[each.name, counted(each.count, "piece"), each.about] for each in chosen]))
    picture.draw(partial(sets_picture, chosen, letters=letters))


def _in_detail(piece_set: PieceSet) -> str:
    rows = []
    for name, kind in piece_set.piece_names.items():
        letters = LETTERS[: len(kind.faces[0])] + "A"
        lengths = (
            f"{letters[index : index + 2]} {abs(end - start) / piece_set.unit:.4g}"
            for index, (start, end) in enumerate(sides(kind.faces[0]))
        )
        rows.append(["", name, ", ".join(lengths), "may be turned over" * (len(kind.faces) > 1)])
    return table([[f"{piece_set.name}: {counted(piece_set.count, 'piece')}"]]) + "\n" + table(rows)

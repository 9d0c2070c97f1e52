from typing import Annotated

import typer

from tangram_tools.app.sources import list_library
from tangram_tools.cli.options import AsJson, Pieces, Themes
from tangram_tools.cli.speech import note, say, say_json, table


def command(
    as_json: AsJson = False,
    theme: Themes = None,
    level: Annotated[int | None, typer.Option(min=1, max=5, help="Only this level.")] = None,
    pieces: Pieces = None,
) -> None:
    """List the library's figures. Any command takes their names."""
    listed = list_library(themes=theme or (), level=level, pieces=pieces)
    if as_json:
        for each in listed:
            say_json(each.as_json())
    elif listed:
        rows = ([f.themes[0], f"level {f.level}", f.names["en"], f.names["fr"]] for f in listed)
        say(table(list(rows)))
    else:
        note("The library has no such figure. `tangram generate` makes new ones, for any set.")

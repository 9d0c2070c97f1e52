"""The arguments and options that several commands have."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from tangram_tools.notation.numbers import read_number

Figures = Annotated[
    list[str],
    typer.Argument(
        metavar="FIGURE...",
        help="Files of any kind, folders, library names, or - for standard input.",
    ),
]
DeckFile = Annotated[
    Path | None, typer.Argument(metavar="DECK", help="A deck file. Default: the standard deck.")
]
Pieces = Annotated[
    str | None,
    typer.Option(
        metavar="NAME|FILE",
        help="The piece set: see `tangram pieces`. Default: a file's own, or the classic seven.",
    ),
]
Split = Annotated[bool, typer.Option("--split", help="A picture or drawing holds several figures.")]
AsJson = Annotated[bool, typer.Option("--json", help="Write JSON, for scripts.")]
Force = Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same result.")]
Jobs = Annotated[int | None, typer.Option(min=1, help="Cores to use. Default: all.")]
Game = Annotated[
    Literal["quick", "long"], typer.Option(case_sensitive=False, help="3 cards each, or 5.")
]
Themes = Annotated[list[str] | None, typer.Option(help="Only this theme. May be repeated.")]
Avoid = Annotated[
    list[str] | None,
    typer.Option(metavar="DECK", help="Share no figure with this deck or file. May be repeated."),
]
From = Annotated[
    list[str] | None,
    typer.Option(
        "--from", metavar="FIGURE", help="Your figures, not the library. May be repeated."
    ),
]


def _share(text: str) -> float:
    """Parse a share, written as 0.03 or as 3%."""
    written = str(text).strip()
    return read_number(written.removesuffix("%")) / (100 if written.endswith("%") else 1)


Tolerance = Annotated[
    float | None,
    typer.Option(
        parser=_share,
        metavar="SHARE",
        help="How far off a figure may be, as 0.03 or 3%. Default: 3%, or 2% if drawn to measure.",
    ),
]

from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from tangram_tools.app.figures import save_figures
from tangram_tools.app.pictures import (
    DEFAULT_COUNT,
    Suggested,
    sketches_of,
    suggest_all,
    suggestions_picture,
)
from tangram_tools.app.sources import found_in
from tangram_tools.cli.options import AsJson, Force, Jobs, Pieces, Split
from tangram_tools.cli.pictures import PictureFile
from tangram_tools.cli.speech import complain, exit_code, finish, note, say, say_json
from tangram_tools.errors import TangramError
from tangram_tools.figures.found import Unreadable
from tangram_tools.messages import msg, plural, quoted
from tangram_tools.notation.names import one_line

_PICTURES = (".png", ".svg", ".jpg", ".jpeg", ".pdf")
"""An output with one of these endings means a picture, even if we cannot write that format."""


def command(
    pictures: Annotated[
        list[str],
        typer.Argument(metavar="PICTURE...", help="Clip art, icons, drawings, or folders of them."),
    ],
    outputs: Annotated[
        list[str] | None,
        typer.Option(
            "-o",
            "--output",
            help="An .svg or .png file to draw them in (default: suggestions.png), "
            "or a figure file or folder/ to save the pick in. May be repeated.",
        ),
    ] = None,
    count: Annotated[int, typer.Option(help="Suggestions for each picture.")] = DEFAULT_COUNT,
    pick: Annotated[
        int | None, typer.Option(min=1, help="Save this suggestion, by default as NAME.toml.")
    ] = None,
    name: Annotated[str, typer.Option(help="Of the saved figure. Default: the file's.")] = "",
    nearest: Annotated[
        bool, typer.Option("--nearest", help="Mend a near miss, as `verify -o` shows it.")
    ] = False,
    pieces: Pieces = None,
    split: Split = False,
    as_json: AsJson = False,
    force: Force = False,
    jobs: Jobs = None,
) -> None:
    """Turn any picture into true figures that resemble it."""
    to_draw = [path for path in outputs or () if path.lower().endswith(_PICTURES)]
    to_save = [path for path in outputs or () if path not in to_draw] or ["./"] * bool(pick)
    if not (to_draw or to_save or as_json):
        to_draw = ["suggestions.png"]
    sheets = [PictureFile(Path(path), force) for path in to_draw]
    if split and not nearest:
        raise TangramError(
            msg("--split is only for --nearest"), msg("Crop each picture to one thing.")
        )
    read = partial(found_in, split=split) if nearest else sketches_of
    results = []
    wanted = count if nearest else max(count, pick or 0)
    found = read(pictures, pieces=pieces)
    with closing(suggest_all(found, count=wanted, nearest=nearest, jobs=jobs)) as suggested:
        for each in suggested:
            results.append(each)
            _tell(each, as_json)
    for sheet in sheets:
        sheet.draw(partial(suggestions_picture, results))
    good = [each for each in results if each.suggestions]
    for output in to_save:
        for path in save_figures([s.picked(pick or 1, name) for s in good], output, force=force):
            note(f"Wrote {path}.")
    if good and not (to_save or as_json):
        note("To keep one as a figure file, add --pick and its number to the same command.")
    finish(exit_code(s.sketch.error.code) for s in results if isinstance(s.sketch, Unreadable))


def _tell(suggested: Suggested, as_json: bool) -> None:
    if isinstance(suggested.sketch, Unreadable):
        complain(suggested.sketch.error)
    if as_json:
        say_json(suggested.as_json())
    elif some := suggested.suggestions:
        overlaps = ", ".join(f"{suggestion.overlap:.0%}" for suggestion in some)
        name = one_line(suggested.sketch.name)
        count = plural("{count} suggestion", "{count} suggestions", len(some))
        say(f"{name}: {count} (overlap {overlaps})")
        for number, suggestion in enumerate(some, 1):
            if suggestion.library_name:
                say(f"  Number {number} is the library's {quoted(suggestion.library_name)}.")

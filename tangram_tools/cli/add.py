from typing import Annotated

import typer

from tangram_tools.app.figures import check_figure_path, make_all_exact, save_figures
from tangram_tools.app.sources import found_in, notes_on, sorted_out
from tangram_tools.cli.options import Force, Pieces, Split, Tolerance
from tangram_tools.cli.speech import complain, exit_code, finish, note


def command(
    file: Annotated[str, typer.Argument(help="A drawing, a picture, points, or a folder of them.")],
    name: Annotated[str, typer.Option(help="Default: the file's name.")] = "",
    name_fr: Annotated[str, typer.Option(help="The name in French.")] = "",
    theme: Annotated[str, typer.Option(help="Such as animals.")] = "",
    output: Annotated[
        str,
        typer.Option("-o", "--output", help="One file, or a folder/ for a NAME.toml each."),
    ] = "./",
    turn: Annotated[
        float, typer.Option(help="Degrees anticlockwise, once it is straight.", metavar="DEGREES")
    ] = 0,
    mirror: Annotated[bool, typer.Option("--mirror", help="Swap left and right.")] = False,
    tolerance: Tolerance = None,
    pieces: Pieces = None,
    split: Split = False,
    force: Force = False,
) -> None:
    """Turn a photo or a rough drawing into a clean, exact figure file."""
    check_figure_path(output)
    drawn, unread = sorted_out(found_in([file], split=split, pieces=pieces))
    complain(*unread)
    note(*notes_on(drawn))
    names, themes = {"en": name, "fr": name_fr}, [theme] if theme else []
    made = make_all_exact(
        drawn, names=names, themes=themes, tolerance=tolerance, turn=turn, mirror=mirror
    )
    complain(*made.errors)
    note(*made.notes)
    for path, figures in save_figures(made.figures, output, force=force).items():
        note(f"Wrote {path}" + (f", with {len(figures)} figures." if len(figures) > 1 else "."))
    finish(exit_code(error.code) for error in (*unread, *made.errors))

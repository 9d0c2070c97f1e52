from pathlib import Path
from typing import Annotated

import typer

from tangram_tools.cli.options import Force
from tangram_tools.cli.speech import note


def command(
    output: Annotated[
        Path, typer.Option("-o", "--output", metavar="FILE", help="The PDF to write.")
    ] = Path("calibration.pdf"),
    paper: Annotated[str, typer.Option(metavar="SIZE", help="As for `print`.")] = "a4",
    duplex: Annotated[str, typer.Option(metavar="MODE", help="long, short or manual.")] = "long",
    landscape: Annotated[
        bool, typer.Option("--landscape", help="If `print` makes landscape sheets.")
    ] = False,
    back_offset: Annotated[
        str | None, typer.Option(metavar="X,Y", help="What you read. Default: what was saved.")
    ] = None,
    save: Annotated[
        bool, typer.Option("--save", help="Keep --back-offset for every later `print`.")
    ] = False,
    lang: Annotated[str, typer.Option(metavar="CODE", help="Of the printed words.")] = "en",
    force: Force = False,
) -> None:
    """Make a test sheet that shows how far your printer's backs drift, and correct it."""
    from tangram_tools.app.printing import calibrate

    feed = ["--landscape"] * landscape + [f"--duplex {duplex}"] * (duplex != "long")
    notes = calibrate(
        output,
        paper=paper,
        duplex=duplex,
        landscape=landscape,
        lang=lang,
        back_offset=back_offset,
        how_to_save=" ".join(["tangram calibrate", *feed, "--back-offset X,Y --save"]),
        save=save,
        force=force,
    )
    note(*notes)

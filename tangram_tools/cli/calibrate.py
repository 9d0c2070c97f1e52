from pathlib import Path
from typing import Annotated

import typer

from tangram_tools.cli.options import Force
from tangram_tools.cli.speech import note
from tangram_tools.errors import TangramError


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
    from tangram_tools.app.printing import calibration_sheet
    from tangram_tools.notation.lengths import write_offset
    from tangram_tools.storage.config_toml import config_path
    from tangram_tools.storage.signed_files import write_signed

    if save and back_offset is None:
        raise TangramError("there is nothing to save", "Add --back-offset X,Y, as you read them.")
    if output.suffix.lower() != ".pdf":
        raise TangramError("the test sheet is a PDF", "End its name in .pdf.", str(output))
    sheet = calibration_sheet(
        paper=paper, duplex=duplex, landscape=landscape, lang=lang, back_offset=back_offset
    )
    write_signed(output, sheet.pdf, force=force)
    offset = write_offset(sheet.offset)
    if save:
        sheet.save_offset()
        note(f"Saved --back-offset {offset} for {sheet.feed} printing in {config_path()}.")
    if sheet.offset:
        note(f"Wrote {output}, with its back moved by {offset}. Print it to check.")
    else:
        note(f"Wrote {output}. Print it on both sides at 100%, and hold it to the light.")

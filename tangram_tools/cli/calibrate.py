from pathlib import Path
from typing import Annotated

import typer

from tangram_tools.cli.common import Force, note
from tangram_tools.errors import TangramError, inside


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
    lang: Annotated[str, typer.Option(metavar="en|fr", help="Of the printed words.")] = "en",
    force: Force = False,
) -> None:
    """Make a test sheet that shows how far your printer's backs drift, and correct it."""
    from tangram_tools.notation.lengths import read_offset, write_offset
    from tangram_tools.printing.sheets.calibration import Calibration
    from tangram_tools.printing.sheets.layout import feed_name
    from tangram_tools.storage.config_toml import config_path, save_offset, saved_offsets

    if save and back_offset is None:
        raise TangramError("there is nothing to save", "Add --back-offset X,Y, as you read them.")
    sheet = Calibration.of(paper, duplex, landscape, lang)
    feed = feed_name(sheet.page, sheet.duplex)
    if back_offset is None:
        offset = saved_offsets().get(feed, 0j)
    else:
        with inside("--back-offset"):
            offset = read_offset(back_offset)
    sheet.write(output, offset, force=force)
    if save:
        save_offset(feed, offset)
        note(f"Saved --back-offset {write_offset(offset)} for {feed} printing in {config_path()}.")
    if offset:
        note(f"Wrote {output}, with its back moved by {write_offset(offset)}. Print it to check.")
    else:
        note(f"Wrote {output}. Print it on both sides at 100%, and hold it to the light.")

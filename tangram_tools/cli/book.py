from pathlib import Path
from typing import Annotated

import typer

from tangram_tools.cli.options import Force, Pieces, Split, Themes
from tangram_tools.cli.print_cards import Ink, Language, StyleName, reporting_errors, tell
from tangram_tools.printing.options import BookOptions

_USUAL = BookOptions()


def command(
    sources: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[DECK | FIGURE...]",
            help="A deck file, or any figures. Default: the standard deck's figures.",
        ),
    ] = None,
    output: Annotated[
        Path, typer.Option("-o", "--output", metavar="FILE", help="The PDF to write.")
    ] = Path("book.pdf"),
    library: Annotated[bool, typer.Option("--library", help="Every library figure.")] = False,
    theme: Themes = None,
    title: Annotated[str, typer.Option(metavar="TEXT", help="Default: the deck's.")] = "",
    chapters: Annotated[
        str, typer.Option(metavar="level|theme", help="What each chapter gathers.")
    ] = _USUAL.chapters,
    per_page: Annotated[
        int, typer.Option(metavar="N", help="Silhouettes on a page.")
    ] = _USUAL.per_page,
    paper: Annotated[
        str, typer.Option(metavar="SIZE", help="a4, a5, letter, or a size such as 6x9in.")
    ] = _USUAL.paper,
    binding: Annotated[
        str, typer.Option(metavar="LENGTH", help="More margin at the spine, in mm or as in 1/4in.")
    ] = str(_USUAL.binding),
    pupils: Annotated[
        int, typer.Option(metavar="N", help="Add a grid of so many pupils by figures, to tick.")
    ] = _USUAL.pupils,
    pieces: Pieces = None,
    split: Split = False,
    force: Force = False,
    style: StyleName = str(_USUAL.style),
    ink: Ink = _USUAL.ink,
    lang: Language = _USUAL.lang,
) -> None:
    """Make a puzzle book: chapters of silhouettes, then hints, and solutions at the back."""
    from tangram_tools.app.printing import book_figures, write_book

    options = BookOptions(
        paper=paper,
        binding=binding,
        per_page=per_page,
        chapters=chapters,
        pupils=pupils,
        title=title,
        style=style,
        ink=ink,
        lang=lang,
        force=force,
    )
    with reporting_errors():
        figures = book_figures(
            sources or (), themes=theme or (), whole_library=library, split=split, pieces=pieces
        )
        tell(write_book(figures, output, options), str(output))

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tangram_tools.cli.options import Pieces, Split
from tangram_tools.cli.speech import complain, exit_code, note
from tangram_tools.errors import TangramError
from tangram_tools.messages import joined
from tangram_tools.printing.options import PrintOptions

if TYPE_CHECKING:
    from tangram_tools.app.printing import PrintReport

_USUAL = PrintOptions()
# The headings under which the help groups the options.
_KIT = "Print a whole game"
_CLASS = "Equip a class"
_SHOP = "Order from a print shop"
_SCREEN = "Play or look on a screen"
_LOOK = "Change the look and the language"
_PAPER = "Fit your paper (lengths are in mm, or as in 1/8in)"
_SIDES = "Get the backs behind the fronts"


def _option(panel: str, text: str, metavar: str) -> Any:
    return typer.Option(help=text, metavar=metavar, rich_help_panel=panel)


def _flag(panel: str, name: str, text: str) -> Any:
    return typer.Option(name, help=text, rich_help_panel=panel)


StyleName = Annotated[
    str, _option(_LOOK, "bright, kids, classic, light, junior, or a style file.", "NAME|FILE")
]
Ink = Annotated[str, _option(_LOOK, "saver draws frames, not fills.", "full|saver")]
Language = Annotated[str, _option(_LOOK, "Of every printed word: en, fr, es or de.", "CODE")]


def command(
    deck: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[DECK | FIGURE...]",
            help="A deck file; or figures, to print with no deck. Default: the standard deck.",
        ),
    ] = None,
    output: Annotated[
        Path, typer.Option("-o", "--output", metavar="FOLDER", help="Where to write.")
    ] = Path("out"),
    cards: Annotated[
        str | None, typer.Option(metavar="LIST", help="Only these cards, as in 7,12-14.")
    ] = None,
    pieces: Pieces = None,
    split: Split = False,
    force: Annotated[
        bool, typer.Option("--force", help="Replace files that this command did not write.")
    ] = False,
    kit: Annotated[
        bool, _flag(_KIT, "--kit", "game.pdf: the cards, rules, die, pieces, solutions and box.")
    ] = False,
    parts: Annotated[
        str | None, _option(_KIT, "Only some of: cards,rules,solutions,box,die,pieces.", "LIST")
    ] = None,
    players: Annotated[
        int | None, _option(_KIT, "Sets of pieces, in all. Default: as the deck serves.", "N")
    ] = None,
    tables: Annotated[
        int, _option(_CLASS, "Tables of players. Each gets its own marked kit.", "N")
    ] = _USUAL.tables,
    piece_size: Annotated[
        str, _option(_KIT, "The side of the pieces' square, on worksheets too.", "LENGTH")
    ] = str(_USUAL.piece_size),
    thickness: Annotated[str, _option(_KIT, "Of the card stock, for the box.", "LENGTH")] = str(
        _USUAL.thickness
    ),
    ages: Annotated[str | None, _option(_KIT, "For the box, as in 5+.", "TEXT")] = None,
    house_rule: Annotated[str, _option(_KIT, "Words to print with the rules.", "TEXT")] = "",
    even: Annotated[
        str | None, _option(_KIT, "Print the house rule that evens out these: 0.25,1.", "SKILLS")
    ] = None,
    worksheet: Annotated[
        bool, _flag(_CLASS, "--worksheet", "True-size silhouettes to lay pieces on, with answers.")
    ] = False,
    hints: Annotated[
        str | None, _option(_CLASS, "Pieces to draw in, or all; or a page each: 0,2,4.", "N")
    ] = None,
    booklet: Annotated[
        bool, _flag(_CLASS, "--booklet", "Ever harder figures at true size, with hints.")
    ] = False,
    count: Annotated[
        int | None, _option(_CLASS, "Figures in the booklet. Default: 6, or all named.", "N")
    ] = None,
    shop: Annotated[
        bool, _flag(_SHOP, "--shop", "shop/: the cards, box and rules, with bleed.")
    ] = False,
    cmyk: Annotated[bool, _flag(_SHOP, "--cmyk", "Make its PDFs PDF/X-1a, for a press.")] = False,
    preview: Annotated[bool, _flag(_SCREEN, "--preview", "A web page of cards to flip.")] = False,
    web: Annotated[
        bool, _flag(_SCREEN, "--web", "play.html: the figures and the die, for a tablet, offline.")
    ] = False,
    tabletop: Annotated[
        bool, _flag(_SCREEN, "--tabletop", "Deck sheets for Tabletop Simulator.")
    ] = False,
    style: StyleName = str(_USUAL.style),
    ink: Ink = _USUAL.ink,
    lang: Language = _USUAL.lang,
    paper: Annotated[str, _option(_PAPER, "a4, letter, a3, legal, or WxH.", "SIZE")] = _USUAL.paper,
    card: Annotated[
        str | None, _option(_PAPER, "poker, bridge, tarot, square, large, or WxH.", "SIZE")
    ] = None,
    margin: Annotated[
        str, _option(_PAPER, "The edge that the printer cannot reach.", "LENGTH")
    ] = str(_USUAL.margin),
    gap: Annotated[str, _option(_PAPER, "Between cards.", "LENGTH")] = str(_USUAL.gap),
    bleed: Annotated[
        str | None,
        _option(_PAPER, "Border beyond the cut. Default: 2; 1/8in for a shop.", "LENGTH"),
    ] = None,
    duplex: Annotated[
        str, _option(_SIDES, "Flip on the long or short edge; manual; or fold and glue.", "MODE")
    ] = _USUAL.duplex,
    reverse_backs: Annotated[
        bool, _flag(_SIDES, "--reverse-backs", "With --duplex manual: the last back first.")
    ] = False,
    side: Annotated[str, _option(_SIDES, "white or black alone, or both.", "SIDE")] = _USUAL.side,
    back_offset: Annotated[
        str | None, _option(_SIDES, "Move the backs. Default: what `calibrate` saved.", "X,Y")
    ] = None,
) -> None:
    """Make the cards: a PDF for two-sided printing, and each sheet as SVG."""
    given = locals()
    from tangram_tools.app.printing import print_sources, with_saved_offset

    typed = {field.name: given[field.name] for field in fields(PrintOptions)}
    options = PrintOptions(**{name: value for name, value in typed.items() if value is not None})
    with reporting_errors():
        if back_offset is None:
            options, notes = with_saved_offset(options)
            note(*notes)
        report = print_sources(deck or (), output, options, split=split, pieces=pieces)
        tell(report, _summary(report.files, output))


@contextmanager
def reporting_errors() -> Iterator[None]:
    """Report an error and exit with its own code, so that unsolvable differs from bad input."""
    try:
        yield
    except TangramError as error:
        complain(error)
        raise typer.Exit(exit_code(error.code)) from None


def tell(report: "PrintReport", written: str) -> None:
    note(*(joined(" ", ["warning:", warning]) for warning in report.warnings))
    note(joined("\n", [f"Wrote {written}.", report.advice]))


def _summary(files: tuple[Path, ...], folder: Path) -> str:
    """Summarise the files written: name the documents, and count the pictures."""
    pictures = Counter(file.suffix[1:].upper() for file in files if file.suffix in (".svg", ".png"))
    names = [str(file.relative_to(folder)) for file in files if file.suffix not in (".svg", ".png")]
    counts = [f"{count} {kind} file{'s' * (count > 1)}" for kind, count in pictures.items()]
    return f"{', '.join(names + counts)} in {folder}"

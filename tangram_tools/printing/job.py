"""Make the files for a print order, and the advice on how to print them."""

from collections.abc import Iterator
from dataclasses import dataclass

from tangram_tools.drawing.pdf_writer import pdf
from tangram_tools.drawing.svg_writer import svg
from tangram_tools.messages import Message, joined, listed, msg
from tangram_tools.notation.lengths import PAPERS
from tangram_tools.printing.options import Part, PrintOptions
from tangram_tools.printing.order import Order
from tangram_tools.printing.sheets.faces import sheet_faces
from tangram_tools.printing.sheets.layout import Duplex

_PAPER_NAMES = {
    size: name.upper() if name[1:].isdigit() else f"US {name.capitalize()}"
    for name, size in PAPERS.items()
}


@dataclass(frozen=True)
class Printout:
    files: dict[str, bytes]
    """The files' contents, by path within the job's folder."""
    warnings: tuple[Message, ...]
    advice: Message
    """Which files to print, and how."""


def job_files(
    order: Order, options: PrintOptions, *, with_cards: bool
) -> tuple[dict[str, bytes], Message]:
    """Make the order's files, and return them with the advice on how to print them.

    Each optional output's module is imported on demand, so that printing only cards stays quick.
    """
    files: dict[str, bytes] = {}
    advice: list[Message] = []
    card_pages = []
    if with_cards and Part.CARDS in order.parts:
        faces = sheet_faces(order.for_every_table())
        card_pages = [face.drawing for face in faces]
        files = {face.file_name: svg(face.drawing).encode() for face in faces}
        files["cards.pdf"] = pdf(card_pages, order.deck.title, flip_edge=order.flip_edge)
    if options.wants_kit:
        from tangram_tools.printing.exports.cut_lines import cut_line_files
        from tangram_tools.printing.kit.game import game_files

        files |= game_files(order, card_pages) | cut_line_files(order)
    if files:
        advice += _printing_advice(order, "game.pdf" if options.wants_kit else "cards.pdf")
    if class_files := _class_files(order, options):
        files |= class_files
        advice.append(
            msg("Print {files} at 100%, or the pieces will not fit.", files=listed(class_files))
        )
    if options.wants_shop:
        advice.append(msg("The files for a print shop are in the folder {folder}.", folder="shop"))
    return files | _exported_files(order, options), joined(" ", advice)


def _class_files(order: Order, options: PrintOptions) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    if options.wants_worksheets:
        from tangram_tools.printing.books.worksheets import worksheet_files

        files |= worksheet_files(order)
    if options.booklet:
        from tangram_tools.printing.books.booklet import booklet_files

        files |= booklet_files(order)
    return files


def _exported_files(order: Order, options: PrintOptions) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    if options.preview:
        from tangram_tools.printing.exports.preview import preview_files

        files |= preview_files(order)
    if options.wants_shop:
        from tangram_tools.printing.exports.shop import shop_files

        files |= shop_files(order, cmyk=options.cmyk)
    if options.tabletop:
        from tangram_tools.printing.exports.tabletop import tabletop_files

        files |= tabletop_files(order)
    return files


def _printing_advice(order: Order, file: str) -> Iterator[Message]:
    page, has_cards = order.layout.page, Part.CARDS in order.parts
    paper = _PAPER_NAMES.get(page.upright(), str(page.upright()))
    if has_cards and page.width > page.height:
        yield msg("Print {file} at 100% on {paper} paper (landscape).", file=file, paper=paper)
    else:
        yield msg("Print {file} at 100% on {paper} paper (portrait).", file=file, paper=paper)
    if order.flip_edge == Duplex.LONG:
        yield msg("Print on both sides, flipping on the long edge.")
    elif order.flip_edge == Duplex.SHORT:
        yield msg("Print on both sides, flipping on the short edge.")
    elif has_cards and order.layout.duplex is Duplex.MANUAL:
        sheets = order.for_every_table().sheet_count
        yield msg(
            "First print {fronts}. Then turn the paper over on its long edge, "
            "and print {backs} on the backs.",
            fronts=_pages(1, sheets),
            backs=_pages(sheets + 1, 2 * sheets),
        )
        if file == "game.pdf":
            yield msg("Print the other pages on one side.")
    else:
        yield msg("Print on one side.")
        if has_cards and order.layout.duplex is Duplex.FOLD:
            yield msg("Fold and glue each sheet of cards before you cut it.")


def _pages(first: int, last: int) -> Message:
    if first == last:
        return msg("page {number}", number=first)
    return msg("pages {first}-{last}", first=first, last=last)

"""Everything that one order prints, as bytes."""

from dataclasses import dataclass

from tangram_tools.drawing.render import pdf
from tangram_tools.game.deck import Deck
from tangram_tools.printing.advice import printing_advice, unused_options
from tangram_tools.printing.exports.preview import preview_files
from tangram_tools.printing.exports.shop import shop_files
from tangram_tools.printing.exports.tabletop import tabletop_files
from tangram_tools.printing.kit.booklet import booklet_files
from tangram_tools.printing.kit.game import game_files
from tangram_tools.printing.kit.worksheets import worksheet_files
from tangram_tools.printing.options import PrintOptions
from tangram_tools.printing.order import make_order
from tangram_tools.printing.sheets.faces import sheet_faces


@dataclass(frozen=True)
class Printout:
    files: dict[str, bytes]
    warnings: tuple[str, ...]
    advice: str


def printout(deck: Deck, options: PrintOptions, *, with_cards: bool = True) -> Printout:
    order = make_order(deck, options)
    for_all = order.for_every_table()
    files, advice = {}, []
    if with_cards:
        faces = sheet_faces(for_all)
        pages = [face.page for face in faces]
        files = {face.file_name: face.page.svg.encode() for face in faces}
        files["cards.pdf"] = pdf(pages, deck.title, flip_edge=order.flip_edge)
        files |= game_files(order, pages) if options.kit else {}
        advice.append(printing_advice(for_all, options.kit))
    class_files = worksheet_files(order) if wants_worksheets(options) else {}
    class_files |= booklet_files(order) if options.booklet else {}
    if class_files:
        advice.append(f"Print {' and '.join(class_files)} at 100%, or the pieces will not fit.")
    files |= class_files
    files |= preview_files(order) if options.preview else {}
    files |= shop_files(for_all) if options.shop else {}
    files |= tabletop_files(order) if options.tabletop else {}
    warnings = (*order.warnings, *unused_options(options))
    return Printout(files, tuple(dict.fromkeys(warnings)), "\n".join(advice))


def wants_worksheets(options: PrintOptions) -> bool:
    """Hints have no other use, unless they are for a booklet."""
    return options.worksheet or (options.hints is not None and not options.booklet)

"""Everything that one order prints, as bytes."""

from dataclasses import dataclass

from tangram_tools.drawing.render import pdf
from tangram_tools.game.deck import Deck
from tangram_tools.printing.advice import printing_advice
from tangram_tools.printing.exports.preview import preview_files
from tangram_tools.printing.exports.shop import shop_files
from tangram_tools.printing.exports.tabletop import tabletop_files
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


def printout(deck: Deck, options: PrintOptions) -> Printout:
    order = make_order(deck, options)
    faces = sheet_faces(order)
    pages = [face.page for face in faces]
    files = {face.file_name: face.page.svg.encode() for face in faces}
    files["cards.pdf"] = pdf(pages, deck.title, flip_edge=order.flip_edge)
    files |= game_files(order, pages) if options.kit else {}
    files |= worksheet_files(order) if options.worksheet else {}
    files |= preview_files(order) if options.preview else {}
    files |= shop_files(order) if options.shop else {}
    files |= tabletop_files(order) if options.tabletop else {}
    advice = printing_advice(order, options.kit)
    return Printout(files, tuple(dict.fromkeys(order.warnings)), advice)

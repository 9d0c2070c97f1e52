"""Printing a deck: from a deck and options to a folder of files."""

from dataclasses import dataclass
from pathlib import Path

from tangram_tools.drawing.render import pdf
from tangram_tools.game.check import refuse_unplayable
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
from tangram_tools.storage.output_folder import fill_folder

__all__ = ["PrintOptions", "PrintReport", "print_deck"]


@dataclass(frozen=True, kw_only=True)
class PrintReport:
    files: tuple[Path, ...]
    warnings: tuple[str, ...]
    advice: str
    """How to set up the printer, in English words for a person."""


def print_deck(
    deck: Deck,
    folder: str | Path,
    options: PrintOptions = PrintOptions(),  # noqa: B008 (it is frozen)
) -> PrintReport:
    """Write a deck's sheets and `cards.pdf` into a folder, with whatever else the options ask for.

    The files of an earlier job in that folder are replaced or removed, and no others are touched.
    Bad options, or a deck that cannot be played, raise a TangramError before anything is written.
    """
    refuse_unplayable(deck)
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
    warnings = order.warnings + fill_folder(Path(folder), files, force=options.force)
    return PrintReport(
        files=tuple(Path(folder, name) for name in files),
        warnings=tuple(dict.fromkeys(warnings)),
        advice=printing_advice(order, options.kit),
    )

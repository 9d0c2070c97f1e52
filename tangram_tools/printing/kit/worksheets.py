"""Worksheets for a classroom: a page for each figure at the pieces' true size, then answers."""

import math

from tangram_tools.drawing.artwork import Artwork
from tangram_tools.drawing.canvas import RIGHT, Page, Pen
from tangram_tools.drawing.colours import BLACK, GREY, WHITE
from tangram_tools.drawing.lettering import Font, Weight
from tangram_tools.drawing.render import pdf
from tangram_tools.errors import TangramError, option, quoted
from tangram_tools.game.deck import Card, Cell, Colour
from tangram_tools.geometry.placement import TOTAL_AREA
from tangram_tools.geometry.plane import heading
from tangram_tools.languages.phrases import say
from tangram_tools.printing.kit.headed_page import body_of, new_page
from tangram_tools.printing.kit.solutions import solution_pages
from tangram_tools.printing.order import Order

_SHADE = "#E2E2E6"
_POSES = [(0, False), (0, True), *((degrees, False) for degrees in range(5, 180, 5))]
"""The figure's turn, and whether the page is landscape, in order of preference."""


def worksheet_files(order: Order) -> dict[str, bytes]:
    pages = [
        _worksheet(order, card, cell)
        for card in order.cards
        for cell in sorted(card.cells, key=lambda cell: list(Colour).index(cell.colour))
    ]
    answers = {len(pages): say(order.lang, "solutions.heading")}
    pages += solution_pages(order, order.cards)
    return {"worksheets.pdf": pdf(pages, order.deck.title, bookmarks=answers)}


def _worksheet(order: Order, card: Card, cell: Cell) -> Page:
    artwork, landscape = _at_true_size(order, card, cell)
    lang, body = order.lang, body_of(order, landscape=landscape)
    name = cell.figure.name_in(lang)
    steps = say(lang, "worksheet.steps", number=card.number, size=order.piece_size)
    canvas = new_page(order, name[:1].upper() + name[1:], steps, landscape=landscape, beside=70)
    line_end = body.point(1, 0) - 15j
    label = Font(3.5, GREY, Weight.REGULAR)
    canvas.text(say(lang, "worksheet.pupil"), line_end - 52 - 1.2j, label, RIGHT)
    canvas.lines([(line_end - 50, line_end)], Pen(GREY, 0.2))
    canvas.shape(artwork.silhouette, WHITE if order.painter.saves_ink else _SHADE, Pen(BLACK, 0.4))
    return canvas.page()


def _at_true_size(order: Order, card: Card, cell: Cell) -> tuple[Artwork, bool]:
    """The figure in the middle of a page that holds it, and whether that page is landscape."""
    figure, unit = Artwork.of(cell.pieces), order.piece_size / math.sqrt(TOTAL_AREA)
    best_share = 0.0
    for degrees, landscape in _POSES:
        body = body_of(order, landscape=landscape)
        artwork = figure.placed(body.centre, unit * heading(math.radians(degrees)))
        bounds = artwork.bounds
        if body.size.holds(bounds.size):
            return artwork, landscape
        best_share = max(best_share, bounds.scale_to_fit(body))
    raise TangramError(
        f"at true size it is {figure.placed(0j, unit).bounds.size}, "
        f"and a worksheet has {body_of(order).size}",
        f"Use {option('piece_size')} {int(best_share * order.piece_size)} or less, "
        "or larger paper.",
        f"card {card.number}, figure {quoted(cell.figure.name)}",
    )

"""Decks of any piece set, and ways to read what is printed for them."""

import io

import numpy as np
import pypdfium2
from PIL import Image

from tangram_tools.drawing.render import png
from tangram_tools.figures.figure import Figure
from tangram_tools.printing.options import PrintOptions
from tangram_tools.printing.order import make_order
from tangram_tools.storage.piece_sets import read_piece_set
from tests.printing.press import POINTS_PER_MM, deck_of, labels

SETS = ("classic", "chie-no-ita", "t-puzzle", "starter-4", "pentominoes")


def deck_for(name, cards=1):
    """Every figure is the set as it is put away."""
    piece_set = read_piece_set(name)
    return deck_of(cards, Figure.from_pieces("shape", piece_set.packing, piece_set=piece_set))


def order_of(deck, **options):
    return make_order(deck, PrintOptions(**options))


def words_on(*pages):
    return " ".join(line for page in pages for line in labels(page)).replace("\xa0", " ")


def page_of(order, block):
    canvas = order.canvas(block.bounds.size)
    block.draw_in(canvas, canvas.area)
    return canvas.drawing()


def picture_of(order, block, density):
    return np.array(Image.open(io.BytesIO(png(page_of(order, block), 25.4 * density))))


def pictures_in(pdf, density):
    """Each page in grey, at so many pixels to the millimetre."""
    with pypdfium2.PdfDocument(pdf) as document:
        scale = density / POINTS_PER_MM
        return [np.array(page.render(scale=scale).to_pil().convert("L")) for page in document]

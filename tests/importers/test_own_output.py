"""What this tool prints and shows reads back as the figures that went in."""

import io

import pytest
from PIL import Image

from tangram_tools.drawing.canvas import Canvas
from tangram_tools.drawing.render import png
from tangram_tools.drawing.svg_writer import svg
from tangram_tools.drawing.tiles import Tile, draw_tiles
from tangram_tools.game.deck import Card, Cell, Colour
from tangram_tools.printing.cards.look import Side
from tangram_tools.printing.cards.painter import CardPainter
from tangram_tools.storage.library import library
from tangram_tools.storage.style_toml import read_style
from tests.importers.drawn import error_in, error_of, read, saved

DPI = 300
FAITHFUL = 0.05
"""Half a pixel all round a thin figure, at this size. Another figure differs by 0.2 or more."""


@pytest.fixture(scope="module")
def figures():
    return library()[:: len(library()) // 5][:5]


@pytest.fixture(
    scope="module", params=[(style, side) for style in ("bright", "classic") for side in Side]
)
def printed(request, figures):
    style, side = request.param
    painter = CardPainter(read_style(style), "Tangram")
    canvas = Canvas(painter.style.card)
    cells = (Cell(colour, figure, 50, 3) for colour, figure in zip(Colour, figures, strict=True))
    card = Card(1, tuple(cells))
    painter.draw(canvas, card, side)
    return painter.places(card).values(), canvas.drawing(), png(canvas.drawing(), DPI)


def errors(found, figures):
    return [error_of(one, other.outline.shape) for one, other in zip(found, figures, strict=True)]


@pytest.mark.parametrize("border", [-0.4, 0.6, 2.5])
def test_a_cell_reads_back_however_it_is_cropped(printed, figures, border):
    places, _, data = printed
    card = Image.open(io.BytesIO(data))
    for cell, figure in zip(places, figures, strict=True):
        start, end = (cell.inset(-border).point(at, at) * DPI / 25.4 for at in (0, 1))
        crop = card.crop((start.real, start.imag, end.real, end.imag))
        assert error_in(saved(crop), figure.outline.shape) < FAITHFUL, figure.name


def test_a_card_splits_into_its_five_figures(printed, figures):
    _, page, data = printed
    for file, leeway in ((data, FAITHFUL), (svg(page), 0.005)):
        found = read(file, split=True)  # cells of unequal sizes are in no one reading order
        nearest = [min(error_of(one, figure.outline.shape) for one in found) for figure in figures]
        assert (len(found), max(nearest) < leeway) == (5, True)


@pytest.mark.parametrize("kind", ["png", "svg"])
@pytest.mark.parametrize("solved", [False, True])
@pytest.mark.parametrize("count", [1, 5])
def test_shown_figures_read_back_without_their_captions(figures, kind, solved, count):
    tiles = [Tile(f.name, f.outline, f.solution if solved else ()) for f in figures[:count]]
    found = read(draw_tiles(tiles, kind), split=count > 1)
    assert max(errors(found, figures[:count])) < FAITHFUL

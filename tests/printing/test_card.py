from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
import shapely
from pypdf import PdfReader
from svgelements import Path as SvgPath

from tangram_tools.drawing import svg_writer
from tangram_tools.drawing.artwork import Artwork
from tangram_tools.errors import TangramError
from tangram_tools.figures.figure import Figure
from tangram_tools.geometry.placement import mirrored, moved
from tangram_tools.pieces.piece_set import CLASSIC
from tangram_tools.printing.cards.look import Side
from tangram_tools.printing.options import PrintOptions
from tangram_tools.printing.order import make_order
from tests.printing.press import (
    coloured,
    contents,
    deck_of,
    figures,
    labels,
    named,
    printed,
    render,
)

SQUARE = CLASSIC.packing


def faces(deck, side, style="classic", **options):
    order = make_order(deck, PrintOptions(style=style, **options))
    return [svg_writer.svg(order.single_face(card, side)) for card in deck.cards]


def cells_of(svg):
    """In the grid design: each cell's corner, its background, and the rings of its figure."""
    for group in ElementTree.fromstring(svg).iterfind("./{*}g/{*}g[{*}path]"):
        corner = [float(n) for n in group.get("transform")[len("translate(") : -1].split()]
        background, figure, *_ = (SvgPath(path.get("d")) for path in group.iterfind("{*}path"))
        rings = [[tuple(step.end) for step in ring] for ring in figure.as_subpaths()]
        steps = [tuple(step.point(t)) for step in background[1:] for t in (0, 0.5)]
        yield corner, shapely.Polygon(steps), rings


def test_the_black_side_is_the_same_file_however_the_pieces_lie():
    ways = [SQUARE, moved(SQUARE, 1j), mirrored(SQUARE)]
    decks = [deck_of(1, Figure.from_pieces("square", pieces)) for pieces in ways]
    assert len({faces(deck, Side.WHITE)[0] for deck in decks}) == 3
    assert len({faces(deck, Side.BLACK, "bright")[0] for deck in decks}) == 1
    [black] = {faces(deck, Side.BLACK)[0] for deck in decks}
    assert [[len(set(ring)) for ring in rings] for _, _, rings in cells_of(black)] == [[4]] * 5


def test_rounding_in_a_typed_solution_leaves_no_crack():
    loose = tuple(piece.moved(shift=0.001 * piece.centre) for piece in SQUARE)
    [ring] = Artwork.of(loose).silhouette
    assert len(ring) == 4


def test_a_silhouette_shows_no_hairline_in_a_viewer(tmp_path):
    printed(
        deck_of(1, Figure.from_pieces("square", SQUARE)), tmp_path, paper="100x150", style="classic"
    )
    black = render(tmp_path / "cards.pdf", 1, 7.3).max(axis=2) == 0
    middle_of_purple = black[int(96 * 7.3) : int(111 * 7.3), int(58 * 7.3) : int(73 * 7.3)]
    assert middle_of_purple.all()


def test_a_figure_is_neither_mirrored_nor_turned():
    deck = deck_of(4)
    for card, svg in zip(deck.cards, faces(deck, Side.WHITE), strict=True):
        for cell, (_, _, rings) in zip(card.cells, cells_of(svg), strict=True):
            drawn = np.array([complex(x, -y) for ring in rings for x, y in ring[:-1]])
            true = np.array([corner for piece in cell.pieces for corner in piece.corners])
            drawn, true = drawn - drawn.mean(), true - true.mean()
            assert drawn / drawn.std() == pytest.approx(true / true.std(), abs=0.01)


@pytest.mark.parametrize("options", [{}, {"card": "square", "ink": "saver"}])
def test_a_grids_figures_fill_their_cells_clear_of_the_symbol_and_of_a_cut_that_drifts(options):
    deck = deck_of(40, *figures()[::2])
    card = shapely.box(0, 0, *make_order(deck, PrintOptions(**options)).style.card)
    fills = []
    for svg in faces(deck, Side.BLACK, **options):
        for corner, ground, rings in cells_of(svg):
            outline = shapely.MultiLineString(rings)
            assert ground.contains(outline)
            assert ground.boundary.distance(outline) > 0.7
            on_card = shapely.transform(outline, lambda points, by=corner: points + by)
            assert card.boundary.distance(on_card) > 2 * 2**0.5
            spans = [np.ptp(shapely.get_coordinates(shape), axis=0) for shape in (outline, ground)]
            fills.append(max(spans[0] / spans[1]))
    assert min(fills) > 0.6
    assert np.median(fills) > 0.85


@pytest.mark.parametrize("style", ["classic", "bright"])
def test_the_order_of_a_cards_cells_does_not_matter(style):
    deck = deck_of(1)
    shuffled = replace(deck, cards=(replace(deck.cards[0], cells=deck.cards[0].cells[::-1]),))
    assert faces(shuffled, Side.WHITE, style) == faces(deck, Side.WHITE, style)


def test_each_colour_has_its_own_symbol():
    svg = ElementTree.fromstring(faces(deck_of(1), Side.BLACK)[0])
    shapes = {f"#{path.get('id')}": path.get("d") for path in svg.iterfind("{*}defs/{*}path")}
    uses = svg.iterfind("./{*}g/{*}g[{*}path]//{*}use")
    assert len({shapes[use.get("{http://www.w3.org/1999/xlink}href")] for use in uses}) == 5


@pytest.mark.parametrize(("style", "share"), [("classic", 0.45), ("bright", 0.55)])
def test_saving_ink_keeps_the_colours_and_uses_far_less(tmp_path, style, share):
    ink = {}
    for mode in ("full", "saver"):
        printed(deck_of(9), tmp_path, ink=mode, style=style)
        pages = [render(tmp_path / "cards.pdf", page, 3) for page in (0, 1)]
        assert all(coloured(page).mean() > 0.03 for page in pages)
        ink[mode] = 255 - np.mean(pages)
    assert ink["saver"] < share * ink["full"]


EVERYTHING = {"kit": True, "preview": True, "worksheet": True}


@pytest.mark.parametrize("name", ["<b>&\"é'œ#$", '#read("x") $a$ ]]> \\', "{count} %s"])
def test_markup_in_a_name_or_title_is_drawn_as_text(tmp_path, name):
    report = printed(deck_of(1, named(name), title=name), tmp_path, **EVERYTHING)
    assert report.warnings == ()
    assert labels((tmp_path / "sheet-01-white.svg").read_bytes()).count(name) == 7
    assert PdfReader(tmp_path / "game.pdf").metadata.title == name
    assert "<b>" not in (tmp_path / "preview.html").read_text("utf-8")


def test_a_long_name_is_made_smaller_to_fit(tmp_path):
    name = "a heron fishing in the reeds"
    assert printed(deck_of(1, named(name)), tmp_path).warnings == ()
    assert name in labels((tmp_path / "sheet-01-white.svg").read_bytes())


def test_a_very_long_name_stays_within_its_cell_of_a_mosaic(tmp_path):
    [warning] = printed(deck_of(1, named("heron" * 2000)), tmp_path).warnings
    assert "cut short" in warning
    right_border = render(tmp_path / "cards.pdf", 0, 4, crop=(70.3, 200, 20, 20))
    assert right_border.min() == 255


def test_a_very_long_name_is_cut_short_and_reported_and_spills_on_nothing(tmp_path):
    pictures = []
    for name in ("x", "heron " * 2000):
        report = printed(deck_of(1, named(name)), tmp_path / name[0], style="classic")
        pictures.append(render(tmp_path / name[0] / "cards.pdf", 0, 4))
    [warning] = report.warnings
    assert warning.startswith('"heron heron')
    assert "cut short" in warning
    changed = np.flatnonzero((pictures[0] != pictures[1]).any(axis=(0, 2)))
    assert 15 < np.ptp(changed) / 4 < 23


@pytest.mark.parametrize("name", ["猫", "cat 🐈", "a\x00b", "a\ud800b", "a\u202eb"])
def test_letters_that_the_font_lacks_are_reported_and_break_nothing(tmp_path, name):
    [warning] = printed(deck_of(1, named(name), title=name), tmp_path, preview=True).warnings
    assert "the font lacks (U+" in warning
    assert labels(contents(tmp_path)["sheet-01-black.svg"])


def test_a_deck_with_an_impossible_figure_is_refused(tmp_path):
    heap = replace(named("heap"), solution=(SQUARE[0], SQUARE[0], *SQUARE[2:]))
    with pytest.raises(TangramError, match='card 1, figure "heap"'):
        printed(deck_of(1, heap), tmp_path)
    assert contents(tmp_path) == {}

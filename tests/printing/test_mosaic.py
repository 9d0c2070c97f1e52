"""The default look, measured against the classic one on the same cards."""

from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
import shapely
from svgelements import Path as SvgPath

from tangram_tools import read_deck, read_figures
from tangram_tools.drawing import svg_writer
from tangram_tools.drawing.canvas import Canvas
from tangram_tools.drawing.colours import BLACK, contrast
from tangram_tools.drawing.lettering import Font, Weight
from tangram_tools.figures.figure import Figure
from tangram_tools.game.deck import Card, Cell, Colour
from tangram_tools.printing.cards.look import MarkedCard, Side
from tangram_tools.printing.cards.painter import CardPainter
from tangram_tools.printing.options import PrintOptions
from tangram_tools.storage.piece_sets import read_piece_set
from tangram_tools.storage.style_toml import read_style
from tests.printing.press import deck_of, figures, labels, named, printed, render

DEFAULT = read_style(PrintOptions().style)
DEFICIENCIES = {
    # In linear RGB, from Machado, Oliveira and Fernandes (2009), at full severity.
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


def face(painter, card, side):
    canvas = Canvas(painter.style.card)
    painter.draw(canvas, card, side)
    return svg_writer.svg(canvas.drawing())


def paths(svg, fill):
    found = ElementTree.fromstring(svg).iterfind(f".//{{*}}path[@fill='{fill}']")
    return [path.get("d") for path in found]


def silhouettes(painter, card):
    """In the order of the colours. The grid's black panel comes before them."""
    shapes = []
    for data in paths(face(painter, card, Side.BLACK), BLACK)[-len(card.cells) :]:
        rings = [[tuple(step.end) for step in ring] for ring in SvgPath(data).as_subpaths()]
        shapes.append(shapely.MultiLineString(rings))
    return shapes


def scales(style, deck):
    painter = CardPainter(style, "")
    return np.array(
        [
            [
                drawn.length / cell.figure.outline.shape.length
                for cell, drawn in zip(card.cells, silhouettes(painter, card), strict=True)
            ]
            for card in deck.cards
        ]
    )


def least_difference(palette, matrix):
    """Between any two of the colours, in CIELAB, as an eye with this deficiency sees them."""
    shares = np.array([list(bytes.fromhex(colour[1:])) for colour in palette.values()]) / 255
    seen = np.clip(((shares + 0.055) / 1.055) ** 2.4 @ np.transpose(matrix), 0, 1)
    to_xyz = [[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]]
    x, y, z = np.cbrt(to_xyz @ seen.T)
    lab = np.transpose([116 * y, 500 * (x - y), 200 * (y - z)])
    return min(np.linalg.norm(a - b) for a, b in combinations(lab, 2))


@pytest.mark.parametrize("colour", Colour)
def test_black_figures_have_a_contrast_of_six_on_every_colour(colour):
    ground = DEFAULT.palette[colour]
    assert paths(face(CardPainter(DEFAULT, ""), deck_of(1).cards[0], Side.BLACK), ground)
    assert contrast(ground, BLACK) >= 6
    assert contrast(ground, DEFAULT.ink) >= 4.5  # what the guidelines ask for small text


@pytest.mark.parametrize("matrix", DEFICIENCIES.values(), ids=DEFICIENCIES)
def test_a_colour_blind_player_tells_the_colours_apart_as_well_as_the_classic_ones(matrix):
    classic = read_style("classic").palette
    assert least_difference(DEFAULT.palette, matrix) >= least_difference(classic, matrix) > 20


def test_each_side_takes_a_third_less_ink_than_the_classic_one(tmp_path):
    ink = {}
    for style in ("classic", PrintOptions().style):
        printed(deck_of(9), tmp_path, style=style, bleed=0)
        ink[style] = [255 - render(tmp_path / "cards.pdf", page, 2).mean() for page in (0, 1)]
    old, new = np.array(list(ink.values()))
    assert (new < 2 / 3 * old).all()


def test_figures_keep_nearly_one_scale_on_a_card_and_are_no_smaller_on_the_whole():
    deck = read_deck()
    new, old = scales(DEFAULT, deck), scales(read_style("classic"), deck)
    assert (new.max(axis=1) / new.min(axis=1)).max() < 1.21
    assert new.mean() > 0.99 * old.mean()  # the ratio differs by a percent from deck to deck
    assert new.min() > old.min()


def other_sets():
    """Lying and standing, so that cells of both shapes are needed."""
    for name in ("pentominoes", "stomachion", "t-puzzle", "starter-3"):
        piece_set = read_piece_set(name)
        for turn in (1, 1j, 0.6 + 0.8j):
            pieces = tuple(piece.moved(turn) for piece in piece_set.packing)
            yield Figure.from_pieces(name, pieces, piece_set=piece_set)


@pytest.mark.parametrize(
    ("card", "saves_ink"), [((63.5, 88.9), False), ((70, 70), True), ((120, 50), False)]
)
def test_figures_have_air_and_cells_stay_apart_and_within_the_border(card, saves_ink):
    style = replace(DEFAULT, card=type(DEFAULT.card)(*card))
    painter = CardPainter(style, "", saves_ink=saves_ink)
    font = painter.font(Font(2.2, weight=Weight.BLACK))
    for number, each in enumerate(deck_of(24, *other_sets(), *figures()[::2]).cards):
        each = replace(each, cells=each.cells[number % 5 if number > 14 else 0 :])
        places = painter.places(each).values()
        cells = [shapely.box(p.left, p.top, p.right, p.bottom) for p in places]
        assert all(a.distance(b) > 0.79 for a, b in combinations(cells, 2))
        assert shapely.box(0, 0, *card).buffer(-3.19).contains(shapely.MultiPolygon(cells))
        for place, cell, figure, its in zip(
            places, cells, silhouettes(painter, each), each.cells, strict=True
        ):
            assert cell.buffer(-1.98).contains(figure)
            start = (place.left + 2.9, place.bottom - 2.9)
            end = (start[0] + 3 + min(9, font.width(its.figure.name)), start[1])
            assert figure.distance(shapely.Point(start)) > 2.5
            assert figure.distance(shapely.LineString([start, end])) > 1.3


@pytest.mark.parametrize("style", ["bright", "classic"])
@pytest.mark.parametrize("word", ["I", "ANN", "EMMA", "JAMIE"])
def test_letters_stand_in_one_row_in_reading_order_at_one_scale_and_large(style, word):
    others = iter(figures())
    given = [*read_figures(*(f"letter {letter}" for letter in word))]
    letters = dict(zip(list(Colour)[-len(word) :], zip(word, given, strict=True), strict=True))
    cells = (
        Cell(colour, letters[colour][1], 50, 3, letter=letters[colour][0])
        if colour in letters
        else Cell(colour, next(others), 50, 3)
        for colour in Colour
    )
    card, painter = Card(1, tuple(cells)), CardPainter(read_style(style), "")
    places = [painter.places(card)[colour] for colour in letters]
    along, across = ("top", "left") if len(word) > 3 else ("left", "top")
    assert [getattr(p, along) for p in places] == sorted({getattr(p, along) for p in places})
    assert len({round(getattr(p, across), 3) for p in places}) == 1
    drawn = silhouettes(painter, card)[-len(word) :]
    sizes = [shape.length / f.outline.shape.length for shape, f in zip(drawn, given, strict=True)]
    assert sizes == pytest.approx([sizes[0]] * len(word), rel=0.01)
    assert min(shape.bounds[3] - shape.bounds[1] for shape in drawn) > 12


def test_a_long_name_takes_two_lines():
    card = deck_of(1, named("chick in a broken egg")).cards[0]
    shown = labels(face(CardPainter(DEFAULT, ""), card, Side.WHITE))
    assert shown[:3] == ["chick in a broken egg", "chick in a", "broken egg"]


def test_no_line_lies_along_the_trim(tmp_path):
    printed(deck_of(9), tmp_path)
    page = render(tmp_path / "cards.pdf", 0, 10).min(axis=2)
    left, top, right, bottom = 733, 1041, 1367, 1930  # of the middle card, in tenths of a mm
    assert page[top - 15 : top + 15, left + 15 : right - 15].min() == 255
    assert page[top + 15 : bottom - 15, left - 15 : left + 15].min() == 255
    assert page[top - 3 : top + 3, left - 3 : left + 3].min() < 200


@pytest.mark.parametrize("name", ["classic", "pentominoes"])
def test_the_young_childrens_pieces_have_a_colour_for_each_kind(name):
    piece_set, painter = read_piece_set(name), CardPainter(read_style("kids"), "")
    figure = Figure.from_pieces("x", piece_set.packing, piece_set=piece_set)
    card = Card(1, (Cell(Colour.GREEN, figure, 50, 3),))
    white, black = (face(painter, card, side) for side in Side)
    colours = [painter.piece_colour(piece_set, kind.name) for kind in piece_set.kinds]
    assert len(set(colours)) == len(colours)
    for kind, colour in zip(piece_set.kinds, colours, strict=True):
        shown = ["".join(paths(svg, colour)).count("M") for svg in (white, black)]
        assert shown[0] - shown[1] == kind.copies


@pytest.mark.parametrize("style", ["bright", "classic"])
@pytest.mark.parametrize("side", Side)
def test_a_card_shows_its_mark_and_its_names_but_no_serial_of_a_generated_figure(style, side):
    made = replace(named("no. 0-3-11"), theme="generated")
    cells = (Cell(Colour.BLUE, named("cat"), 50, 3), Cell(Colour.RED, made, 50, 3))
    painter = CardPainter(read_style(style), "Class 4")

    def words(card):
        return {word.lower() for word in labels(face(painter, card, side))}

    usual = {"cat", "class 4", painter.level_name(side).lower()}
    assert words(MarkedCard(17, cells, "K")) == usual | {"17", "k"}
    assert words(Card(0, cells)) == usual

"""A reading must account for the picture."""

import io
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import shapely
from PIL import Image

from tangram_tools.errors import TangramError
from tangram_tools.importers.recognise import figures_in
from tangram_tools.pieces.piece_set import CLASSIC
from tangram_tools.storage.library import library_figure
from tests.importers.drawn import COLOURS, error_in, path_data, picture, read, saved, svg
from tests.importers.photographed import (
    PAINTS,
    Scene,
    is_same_arrangement,
    photo_of,
    photo_of_tray,
)

FAULTS = Path(__file__).parents[1] / "faults"
SCENE = Scene(seed=2, tilt=20, fill=0.75, size=(560, 420))
FAITHFUL = 0.02


def the(kind, pieces):
    return next(piece for piece in pieces if piece.kind == kind)


def with_a_second_square(pieces, gap=0.0):
    square = next(CLASSIC.kind_named["square"].each_face_up())
    return [*pieces, square.moved(shift=-1 - gap + 1j)]


def test_an_eighth_piece_is_named_and_drawn_in_red(sample):
    [unread] = figures_in(photo_of(with_a_second_square(sample.solution), SCENE), "file")
    assert unread.error.cause == "an extra piece lies against the figure: square"
    red, green, blue = np.asarray(Image.open(io.BytesIO(unread.picture)), int).T
    assert ((red > 215) & (green < 20) & (blue < 20)).sum() > 300


@pytest.mark.parametrize("seed", range(6))
def test_an_eighth_piece_of_nearly_the_tables_colour_is_seen(sample, seed):
    scene = replace(SCENE, seed=seed, table="cloth", finish="rimmed", size=(800, 600))
    with pytest.raises(TangramError, match="extra piece lies against the figure: square"):
        read(photo_of(with_a_second_square(sample.solution), scene))


@pytest.mark.parametrize("spread", [0.04, 0.06, 0.08])
def test_a_shadowed_hole_with_the_shape_of_a_piece_is_no_eighth_piece(spread):
    pieces = [library_figure("letter B").solution[index] for index in (5, 6, 2, 1, 4, 3, 0)]
    loose = [piece.moved(shift=spread * piece.centre) for piece in pieces]
    [figure] = read(photo_of(loose, Scene.random(23117)))
    assert is_same_arrangement(figure.laid, pieces)


def test_an_eighth_piece_that_lies_apart_is_ignored(sample):
    [figure] = read(photo_of(with_a_second_square(sample.solution, gap=1), SCENE))
    assert is_same_arrangement(figure.laid, sample.solution)


def test_a_flat_picture_of_eight_pieces_is_no_figure():
    with pytest.raises(TangramError, match="extra piece"):
        read((FAULTS / "eight-pieces-flat.png").read_bytes())


def test_a_square_that_is_too_small_is_named(sample):
    square = the("square", sample.solution)
    pieces = [p.moved(0.75, p.centre / 4) if p is square else p for p in sample.solution]
    with pytest.raises(TangramError, match=r"(too small|wrong size).*: square"):
        read(photo_of(pieces, SCENE))


def test_an_empty_slot_is_not_a_piece():
    square = the("square", CLASSIC.packing)
    with pytest.raises(TangramError, match=": square"):
        read(photo_of([piece for piece in CLASSIC.packing if piece is not square], SCENE))


@pytest.mark.parametrize(("kind", "colour"), [("large", (225, 190, 137)), ("medium", (215,) * 3)])
def test_the_floor_of_a_tray_is_not_a_piece(kind, colour):
    scene = Scene(1, "cloth", fill=0.6, size=(700, 520))
    assert read(photo_of_tray(CLASSIC.packing, colour, scene))[0].laid
    six = [piece for piece in CLASSIC.packing if piece is not the(kind, CLASSIC.packing)]
    with pytest.raises(TangramError, match=f"empty: {kind} triangle"):
        read(photo_of_tray(six, colour, scene))


@pytest.mark.parametrize(
    ("name", "laid", "missing"),
    [("golden goose", (0, 6, 4, 5, 1, 2), "parallelogram"), ("cat", (0, 1, 2, 3, 4, 6), "small")],
    ids=["a whole square", "one piece"],
)
def test_pieces_are_not_imagined_in_the_lines_of_a_checked_cloth(name, laid, missing):
    pieces = [library_figure(name).solution[index] for index in laid]
    with pytest.raises(TangramError, match=f": {missing}"):
        read(photo_of(pieces, Scene.random(1206)))


def test_the_floor_of_a_tray_is_not_a_brown_piece_among_coloured_ones():
    scene = Scene(1, "cloth", fill=0.6, size=(700, 520))
    assert read(photo_of_tray(CLASSIC.packing, PAINTS, scene))[0].laid
    with pytest.raises(TangramError, match="empty: large triangle"):
        read(photo_of_tray(CLASSIC.packing[1:], PAINTS, scene))


def drawing_of(pieces):
    paths = (
        f'<path d="{path_data(p.polygon)}" fill="{COLOURS[i % 7]}"/>' for i, p in enumerate(pieces)
    )
    return svg("".join(paths), 'viewBox="-12 -12 30 24"')


def picture_of(pieces):
    return saved(picture([piece.polygon for piece in pieces], COLOURS, size=800))


def in_a_ring(radius):
    return [
        piece.moved(shift=-piece.centre).moved(np.exp(2j * index), radius * np.exp(0.9j * index))
        for index, piece in enumerate(CLASSIC.packing)
    ]


@pytest.mark.parametrize("radius", [3, 5])
@pytest.mark.parametrize("scene", [SCENE, replace(SCENE, finish="foam", size=(800, 600))])
def test_scattered_pieces_are_no_figure(scene, radius):
    with pytest.raises(TangramError, match="lie apart"):
        read(photo_of(in_a_ring(radius), scene))


def test_loose_pieces_of_one_colour_that_lie_close_together_are_no_print():
    scene = replace(SCENE, finish="foam", tilt=0, thickness=0.01, size=(800, 600))
    middle = the("square", CLASSIC.packing).centre
    spread = [piece.moved(shift=0.5 * (piece.centre - middle)) for piece in CLASSIC.packing]
    askew = [
        p.moved(shift=-p.centre).moved(np.exp(0.2j * (-1) ** i), p.centre)
        for i, p in enumerate(spread)
    ]
    with pytest.raises(TangramError, match="lie apart"):
        read(photo_of(askew, scene))


def test_a_fit_of_the_perspective_that_diverges_is_given_up():
    leaf = [library_figure("leaf").solution[index] for index in (6, 3, 5, 0, 2, 1, 4)]
    pieces = [p.moved(0.75, p.centre / 4) if p.kind == "square" else p for p in leaf]
    with pytest.raises(TangramError, match="square"):
        read(photo_of(pieces, Scene.random(13012)))


@pytest.mark.parametrize("shown", [drawing_of, picture_of])
def test_loose_pieces_on_a_sheet_are_left_out_with_a_note(shown):
    whole = [piece.moved(shift=8) for piece in CLASSIC.packing]
    [figure] = read(shown([*whole, *in_a_ring(2.6)]), split=True)
    assert is_same_arrangement(figure.laid, whole)
    assert "loose pieces" in str(figure.notes[0])


@pytest.mark.parametrize("shown", [drawing_of, picture_of])
def test_figures_that_nearly_touch_each_keep_their_own_pieces(shown):
    house = library_figure("house")
    left, _, right, _ = house.outline.shape.bounds
    row = [p.moved(shift=i * (right - left + 0.12)) for i in range(3) for p in house.solution]
    figures = read(shown(row), split=True)
    assert [is_same_arrangement(figure.laid, house.solution) for figure in figures] == [True] * 3


def test_no_figure_is_put_together_from_the_loose_pieces_of_two_sets():
    square = the("square", CLASSIC.packing)
    six = [piece for piece in CLASSIC.packing if piece is not square]
    squares = [square.moved(shift=shift) for shift in (3, 3 + 1.6j)]
    whole = [piece.moved(shift=-7) for piece in CLASSIC.packing]
    found = figures_in(drawing_of([*whole, *six, *squares]).encode(), "file", split=True)
    [laid] = [each.laid for each in found if getattr(each, "laid", ())]
    assert is_same_arrangement(laid, whole)


CROPPED = {
    "a notch": shapely.box(0, 0, 3, 3) - shapely.Polygon([(0, 1), (1, 1.5), (0, 2)]),
    "a hole and two corners": shapely.Polygon(
        [(0, 0), (5, 0), (5, 1), (4, 2), (1, 2), (0, 1)], [[(1, 0.6), (3, 0.6), (2, 1.6)]]
    ),
    "parts": shapely.box(0, 0, 2, 3) | shapely.Polygon([(0, 3.3), (2, 3.3), (1, 4.3)]),
    "a triangle": shapely.Polygon([(0, 0), (4, 0), (0, 4)]),
}


@pytest.mark.parametrize("name", CROPPED)
def test_a_tight_crop_gives_what_a_margin_gives_even_if_that_is_no_tangram(name):
    assert error_in(saved(picture([CROPPED[name]], margin=0)), CROPPED[name]) < FAITHFUL


@pytest.mark.parametrize(("ink", "paper"), [("white", "black"), ("#fe9", "#123")])
def test_the_pieces_tell_which_colour_of_a_tight_crop_is_the_figure(ink, paper):
    shape = library_figure("house").outline.shape
    assert error_in(saved(picture([shape], [ink], paper, margin=0)), shape) < FAITHFUL


def test_a_figure_that_fills_the_picture_is_not_taken_for_the_background_of_its_hole():
    wings = [[(0, 0), (way / 2, -0.5), (way / 2, 0.5)] for way in (1, -1)]
    shape = shapely.box(-(2**0.5), -1.5, 2**0.5, 1.5) - shapely.multipolygons(wings)
    assert error_in(saved(picture([shape], margin=0)), shape) < FAITHFUL

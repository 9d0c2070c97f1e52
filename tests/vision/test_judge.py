"""A reading must account for the picture."""

import io
from pathlib import Path

import numpy as np
import pytest
import shapely
from PIL import Image

from tangram_tools.errors import TangramError
from tangram_tools.importers.recognise import figures_in
from tangram_tools.pieces.piece_set import CLASSIC
from tangram_tools.storage.library import library_figure
from tests.importers.drawn import error_in, picture, read, saved
from tests.importers.photographed import Scene, is_same_arrangement, photo_of, photo_of_tray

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


def test_scattered_pieces_are_no_figure():
    pieces = [
        piece.moved(shift=-piece.centre).moved(np.exp(2j * index), 3 * np.exp(0.9j * index))
        for index, piece in enumerate(CLASSIC.packing)
    ]
    with pytest.raises(TangramError, match="lie apart"):
        read(photo_of(pieces, SCENE))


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

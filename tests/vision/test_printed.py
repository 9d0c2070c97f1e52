"""Photos of printed silhouettes."""

import pytest
import shapely
from shapely import affinity

from tangram_tools.geometry.outline import Outline
from tangram_tools.pieces.piece_set import CLASSIC
from tangram_tools.solver.policy import fits_readily, solve
from tangram_tools.storage.library import library_figure
from tests.importers.drawn import error_of, picture, read, saved, scanned, turned
from tests.importers.photographed import Scene, laid_at_random, photo_of_print


@pytest.fixture(scope="module")
def spiky():
    return Outline.around(laid_at_random(CLASSIC, 2)).shape


def error_at_any_turn(figure, shape):
    rough = min(range(0, 360, 5), key=lambda angle: error_of(figure, turned(shape, angle)))
    return min(error_of(figure, turned(shape, rough + step / 4)) for step in range(-10, 11))


@pytest.mark.parametrize(
    ("scene", "print_"),
    [
        (Scene(1, "oak", tilt=35, fill=0.4), {}),
        (Scene(2, tilt=25, hard_shadow=True), {"page": False}),
        (Scene(3, "linen", tilt=20, fill=0.4), {"ink": (240, 240, 235), "paper": (30, 30, 35)}),
    ],
    ids=["page on a table", "hard shadow", "white on a black card"],
)
def test_a_printed_silhouette_is_read_as_from_above(scene, print_, spiky):
    [figure] = read(photo_of_print(spiky, scene, **print_))
    assert error_at_any_turn(figure, spiky) < 0.04
    assert solve(figure.outline).verdict == "solvable"


@pytest.mark.parametrize("finish", [lambda image: image, scanned], ids=["drawn", "scanned"])
@pytest.mark.parametrize("matrix", [(1.25, 0, 0, 1), (1, 0.25, 0, 1)], ids=["wide", "slanted"])
def test_a_flat_picture_that_is_no_tangram_is_not_made_one(finish, matrix, spiky):
    spoilt = affinity.affine_transform(spiky, (*matrix, 0, 0))
    [figure] = read(saved(finish(picture([spoilt], size=500, margin=0.2)), "JPEG"))
    assert error_of(figure, spoilt) < 0.03
    assert not fits_readily(figure.outline, CLASSIC)


def test_a_page_shows_that_an_oblong_is_no_square_at_a_tilt():
    oblong = shapely.box(0, 0, 1.3, 1)
    [figure] = read(photo_of_print(oblong, Scene(4, "walnut", tilt=30, fill=0.4)))
    assert error_at_any_turn(figure, oblong) < 0.05  # the lens's focal length is only a guess


def test_pieces_are_not_imagined_along_the_edges_of_a_page_and_its_figure():
    [figure] = read(
        photo_of_print(library_figure("little bird").outline.shape, Scene.random(23423))
    )
    assert (figure.laid, solve(figure.outline).verdict) == ((), "solvable")

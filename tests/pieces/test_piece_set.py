import math

import pytest
import shapely

from tangram_tools import PieceSet, TangramError, read_piece_set
from tangram_tools.geometry.contacts import overlapping_pair
from tangram_tools.geometry.convex import convex_parts, is_convex
from tangram_tools.geometry.plane import signed_area
from tangram_tools.pieces.checker import is_the_set
from tangram_tools.pieces.names import piece_name, set_name
from tangram_tools.pieces.piece_set import CLASSIC
from tangram_tools.pieces.sums import flush_lengths, nearest_row
from tangram_tools.storage.piece_sets import built_in_sets

TRIANGLE = [(0, 0), (1, 0), (0, 1)]
TRAPEZOID = [(0, 0), (2, 0), (1, 1), (0, 1)]
EACH_SET = pytest.mark.parametrize("pieces", built_in_sets(), ids=lambda each: each.name)


@EACH_SET
def test_a_built_in_set_is_packed_whole_without_overlap(pieces):
    assert sum(piece.area for piece in pieces.packing) == pytest.approx(8)
    assert is_the_set([piece.points for piece in pieces.packing], pieces)
    assert not overlapping_pair(pieces.packing, 1e-6)


@EACH_SET
def test_convex_parts_tile_each_piece(pieces):
    for kind in pieces.kinds:
        parts = convex_parts(kind.faces[0])
        assert all(map(is_convex, parts))
        assert sum(map(signed_area, parts)) == pytest.approx(kind.area)


@pytest.mark.parametrize(
    ("name", "count", "kinds", "fold"),
    [
        ("Chie no Ita", 7, 6, 8),
        ("pythagoras", 7, 5, 8),
        ("t-puzzle", 4, 4, 8),
        ("double-tangram", 14, 5, 8),
        ("stomachion", 14, 12, 0),
        ("pentominoes", 12, 12, 4),
        ("starter-3", 3, 3, 8),
    ],
)
def test_what_follows_from_the_shapes(name, count, kinds, fold):
    pieces = read_piece_set(name)
    assert (pieces.count, len(pieces.kinds), pieces.fold) == (count, kinds, fold)


def test_the_stomachions_pieces_have_their_published_areas():
    pieces = read_piece_set("stomachion")
    areas = sorted(round(kind.area / pieces.unit**2, 6) for kind in pieces.box)
    assert areas == [3, 3, 6, 6, 6, 6, 9, 12, 12, 12, 12, 12, 21, 24]


@pytest.mark.parametrize(("ours", "theirs"), [("chie-no-ita",) * 2, ("pythagoras", "fletcher")])
def test_a_built_in_set_is_the_one_that_others_know(corpus, ours, theirs):
    assert read_piece_set(ours).has_pieces_of(read_piece_set(corpus / f"sets/{theirs}.geojson"))


def test_the_classic_pieces_at_any_scale_are_the_classic_set():
    scaled = [piece.moved(37j).mirrored().points[::-1] for piece in CLASSIC.packing]
    assert PieceSet.from_polygons(scaled) is CLASSIC


def test_mirror_images_are_one_kind_whose_two_faces_are_told_apart():
    pieces = PieceSet.from_polygons([TRAPEZOID, [(-x, y) for x, y in TRAPEZOID], TRIANGLE])
    trapezoid = pieces.kinds[0]
    assert list(pieces.piece_names) == ["trapezoid1", "trapezoid2", "triangle"]
    front = next(trapezoid.each_face_up()).moved(1j, 5)
    assert [pieces.is_turned_over([each]) for each in (front, front.mirrored())] == [False, True]


def test_pieces_drawn_on_each_other_are_packed_apart():
    pieces = PieceSet.from_polygons([TRAPEZOID, TRIANGLE, TRIANGLE])
    assert shapely.union_all([piece.polygon for piece in pieces.packing]).area == pytest.approx(8)


def test_a_concave_piece_can_line_a_wall_with_two_sides():
    pieces = read_piece_set("pentominoes")
    lengths = flush_lengths(pieces.kind_named["u"].faces[0])
    assert {round(length / pieces.unit) for length in lengths} == {1, 2, 3}
    assert nearest_row(2.4, CLASSIC) == pytest.approx(1 + math.sqrt(2))


@pytest.mark.parametrize(
    ("polygons", "message"),
    [
        ([TRIANGLE, [(0, 0), (2, 2), (2, 0), (0, 2)]], "piece 2: the outline crosses itself"),
        ([TRIANGLE, [(0, 0), (1, 1), (2, 2)]], "piece 2: it has no area"),
        ([TRIANGLE, [(0, 0), (1, 1)]], "piece 2: a ring has only 2"),
        ([TRIANGLE, [(0, 0), (1, 0), (1, 0.01), (0, 0.01)]], "piece 2: it is too fine"),
        ([list(shapely.Point(0, 0).buffer(1).exterior.coords)], "For a round side"),
        ([TRIANGLE] * 21, "21 pieces"),
        ([], "0 pieces"),
        ([[(0, 0), (1, "x"), (1, 1)]], "not a pair of numbers"),
        ([[(0, 0), (1, math.nan), (1, 1)]], "finite"),
    ],
)
def test_a_bad_set_names_its_piece_and_its_fault(polygons, message):
    with pytest.raises(TangramError, match=message):
        PieceSet.from_polygons(polygons)


@pytest.mark.parametrize("pieces", built_in_sets(), ids=lambda each: each.name)
def test_every_built_in_set_and_piece_has_a_name_that_can_be_translated(pieces):
    names = [piece_name(pieces, kind.name) for kind in pieces.kinds]
    assert len(set(names)) == len(names)
    assert not any("name" in name.values for name in names)
    assert set_name(pieces).key.context == "piece set"


def test_a_users_piece_keeps_its_name_even_if_a_classic_piece_has_it_too():
    mine = PieceSet.from_polygons([TRAPEZOID, TRIANGLE])
    assert piece_name(CLASSIC, "large") == "large triangle"
    assert piece_name(mine, "large") == "piece “large”"

import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from tangram_tools import Outline, TangramError
from tangram_tools.geometry.canonical import canonical
from tangram_tools.geometry.likeness import LOOK_ALIKE, NEARLY_THE_SAME, difference
from tangram_tools.geometry.rings import rings_of
from tangram_tools.geometry.symmetry import symmetries
from tests.examples import named, outline, random_arrangement, transformed


def test_an_outline_has_the_area_of_the_pieces_and_remembers_its_own_coordinates():
    big = outline((10, 20), (50, 20), (50, 40), (10, 40))
    assert big.shape.area == pytest.approx(8)
    assert (big.scale, big.origin) == (pytest.approx(10), 10 + 20j)


def test_repeated_and_collinear_points_are_not_corners():
    assert len(outline((1, 0), (2, 0), (2, 0), (2, 2), (0, 2), (0, 0), (1, 0)).edges) == 4


def test_a_ring_has_no_side_of_no_length():
    assert rings_of(shapely.Polygon([(0, 0), (1, 0), (1, 0), (0, 1), (0, 0)])) == [(0, 1, 1j)]


def test_a_ring_inside_another_is_a_hole():
    frame = Outline.from_points([(0, 0), (3, 0), (3, 3), (0, 3)], [(1, 1), (2, 1), (2, 2), (1, 2)])
    assert (frame.scale, len(frame.rings)) == (pytest.approx(1), 2)


@pytest.mark.parametrize(
    ("points", "message"),
    [
        ([(0, 0), (2, 2), (2, 0), (0, 2)], r"crosses itself near \(1, 1\)"),
        ([(0, 0), (1, 1), (2, 2)], "no area"),
        ([(0, 0), (1, float("nan")), (2, 0)], "point 2"),
        ([(0, 0), (1e6, 0), (0, 1e-3)], "across"),
    ],
)
def test_what_is_no_outline_is_refused(points, message):
    with pytest.raises(TangramError, match=message):
        outline(*points)


@given(st.integers(0, 10**6), st.booleans())
def test_the_outline_of_an_arrangement_is_just_what_it_covers(seed, free_angles):
    pieces = random_arrangement(seed, free_angles)
    around = Outline.around(pieces)
    assert around.misfit(around.in_units(pieces)) < 1e-4


@given(st.sampled_from(["cat", "square", "windmill"]), st.floats(0, 360), st.booleans())
def test_turning_and_mirroring_change_neither_likeness_nor_canonical_form(name, degrees, mirror):
    original = named(name).outline
    other = transformed(original, degrees, 3, mirror)
    assert difference(original, other) < NEARLY_THE_SAME / 5
    assert canonical(other).shape.hausdorff_distance(canonical(original).shape) < 1e-6


def test_different_figures_differ():
    assert difference(named("cat").outline, named("house").outline) > LOOK_ALIKE


@pytest.mark.parametrize(
    ("name", "count"), [("square", 7), ("rectangle", 3), ("parallelogram", 1), ("cat", 0)]
)
def test_symmetries_are_counted_at_any_turn(name, count):
    assert len(symmetries(transformed(named(name).outline, 17))) == count

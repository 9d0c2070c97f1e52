import random

import pytest

from tangram_tools import Figure, Outline, library, make_exact, read_figures, solve
from tangram_tools.app.figures import make_all_exact
from tangram_tools.errors import Code, TangramError
from tangram_tools.geometry.contacts import overlapping_pair, touching_groups
from tangram_tools.geometry.cracks import has_hairline
from tangram_tools.geometry.likeness import NEARLY_THE_SAME, difference
from tests.examples import named, outline, regular, transformed
from tests.importers.drawn import picture, read, saved, turned


def test_a_library_figure_comes_back_exact_from_a_small_turned_jpeg():
    rng = random.Random(0)
    for figure in library()[::4]:
        drawn = picture([turned(figure.outline.shape, rng.uniform(0, 360))], size=300)
        [rough] = read(saved(drawn, "JPEG"))
        exact = make_exact(rough)
        assert exact.outline.misfit(exact.solution) < 1e-6, figure.name
        assert not overlapping_pair(exact.solution, 1e-6), figure.name
        assert len(touching_groups(exact.solution, 1e-6)) == 1, figure.name
        assert not has_hairline(exact.outline), figure.name
        assert difference(exact.outline, figure.outline) < 0.06, figure.name


def test_a_typed_square_becomes_the_square():
    exact = make_exact(Figure("", outline((0, 0), (2.9, 0), (2.85, 2.83), (0, 2.8))))
    assert exact.outline.shape.bounds == pytest.approx((0, 0, 8**0.5, 8**0.5))
    assert len(exact.outline.edges) == 4


def test_a_slight_turn_is_straightened_and_a_clear_one_is_kept():
    rough = Outline.from_shape(named("rectangle").outline.shape.buffer(0.03, join_style="mitre"))
    slight, clear = (make_exact(Figure("", transformed(rough, turn))) for turn in (2, 20))
    assert slight.outline.shape.envelope.area == pytest.approx(8)
    assert clear.outline.shape.envelope.area > 12


def test_real_rough_figures_settle_close_to_how_they_were_drawn(corpus):
    made = make_all_exact(drawn := read_figures(corpus / "rough.geojson")[::4])
    outlines = {figure.name: figure.outline for figure in drawn}
    solvable = [figure.name for figure in drawn if solve(figure).pieces]
    assert [figure.name for figure in made.figures] == solvable
    assert len(solvable) >= 0.985 * len(drawn)
    for exact in made.figures:
        assert difference(exact.outline, outlines[exact.name]) < 0.1, exact.name


@pytest.mark.parametrize("sides", [3, 5, 8, 64])
def test_a_loose_tolerance_saves_no_jumble(sides):
    drawn = Figure("", regular(sides))
    try:
        exact = make_exact(drawn, tolerance=0.2)
    except TangramError as error:
        assert error.code in (Code.UNSOLVABLE, Code.UNDECIDED)
    else:
        assert len(touching_groups(exact.solution, 1e-4)) == 1
        assert difference(exact.outline, drawn.outline) < 0.2 + NEARLY_THE_SAME / 2

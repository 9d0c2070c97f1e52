import statistics

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scripts import fit_rating
from tangram_tools import Figure, TangramError, generate, library, rate
from tangram_tools.figures.rating.measures import measure
from tangram_tools.figures.rating.score import WEIGHTS, level_of
from tangram_tools.pieces.piece_set import CLASSIC
from tests.examples import STRIP, named, outline, transformed


@given(st.integers(0, 179), st.floats(0, 360), st.floats(1e-3, 1e3), st.booleans())
def test_the_rating_is_the_same_at_any_turn_scale_or_mirror(index, degrees, scale, mirror):
    figure = library()[index]
    assert rate(Figure("", transformed(figure.outline, degrees, scale, mirror))) == rate(figure)


def test_a_rough_figure_is_rated_as_the_one_it_stands_for():
    typed = Figure("", outline((0, 0), (2.83, 0), (2.81, 2.83), (0, 2.82)))
    assert rate(typed).score == rate(named("square")).score


def test_the_square_is_hard_and_the_cat_is_easy_and_both_say_why():
    square, cat = rate(named("square")), rate(named("cat"))
    assert (square.level, cat.level) == (5, 1)
    assert square.reasons[0] == "harder: it is more compact than most figures"
    assert cat.reasons[0].startswith("easier: ")


def test_the_squares_measures():
    measures = measure(named("square").outline, CLASSIC)
    assert measures == (pytest.approx(1), 10, 20, pytest.approx(8**0.5))


def test_levels_are_fifths_of_the_scale():
    assert [level_of(score) for score in (0, 19.9, 20, 79.9, 80, 100)] == [1, 1, 2, 4, 5, 5]


def test_an_unsolvable_figure_has_no_rating():
    with pytest.raises(TangramError, match='figure "strip": it is unsolvable'):
        rate(Figure("strip", outline(*STRIP)))


def test_the_measures_order_real_levels_that_they_were_not_fitted_to(corpus):
    values, hard = fit_rating.levelled(corpus / "levels.geojson")
    assert statistics.fmean(fit_rating.cross_validated(values, hard)) >= 0.8
    shipped = [weight for weight, _ in WEIGHTS.values()]
    assert shipped == pytest.approx(fit_rating.fit(values, hard), rel=0.05)


@pytest.mark.parametrize("name", ["starter-4", "tetrominoes", "t-puzzle"])
def test_another_sets_figures_spread_over_the_scale(name):
    scores = [rate(figure).score for figure in generate(12, pieces=name)]
    assert min(scores) < 45 < 55 < max(scores)

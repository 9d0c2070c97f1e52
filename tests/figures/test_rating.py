import json
import statistics

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tangram_tools import Figure, TangramError, library, rate, read_figures
from tangram_tools.figures.rating.measures import measure
from tangram_tools.figures.rating.score import level_of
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
    assert square.reasons[0].startswith("harder: it is compact, filling 100%")
    assert cat.reasons[0].startswith("easier: ")


def test_the_squares_measures():
    measures = measure(named("square").outline)
    assert (measures.solutions, measures.seams, measures.one_sided) == (8, 10, False)
    assert (measures.given_away, measures.longest_side) == (1, pytest.approx(8**0.5))


def test_levels_are_fifths_of_the_scale():
    assert [level_of(score) for score in (0, 19.9, 20, 79.9, 80, 100)] == [1, 1, 2, 4, 5, 5]


def test_an_unsolvable_figure_has_no_rating():
    with pytest.raises(TangramError, match='figure "strip": it is unsolvable'):
        rate(Figure("strip", outline(*STRIP)))


def test_the_score_orders_real_levels(corpus):
    path = corpus / "levels.geojson"
    levels = [f["properties"]["level"] for f in json.loads(path.read_text())["features"]]
    rows = list(zip(levels, (rate(figure).score for figure in read_figures(path)), strict=True))
    easy, hard = ([score for level, score in rows if (level > 1) == up] for up in (False, True))
    assert statistics.fmean((h > e) + (h == e) / 2 for e in easy for h in hard) >= 0.81

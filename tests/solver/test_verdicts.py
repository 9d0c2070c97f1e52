import pytest
import shapely

from tangram_tools import Outline, TangramError, Verdict, read_figures, solve
from tangram_tools.geometry.plane import SQRT2
from tangram_tools.solver.explain import trouble
from tests.examples import STRIP, named, outline, regular, transformed
from tests.roughen import WAYS, roughened

TYPED_SQUARE = [(0, 0), (2.9, 0), (2.8, 2.83), (0, 2.8)]
LONG_PARALLELOGRAM = [(0, 0), (2, 0), (6, 4), (4, 4)]
"""Sixteen small triangles, but no tangram: pieces that are a little small leave 3% of it bare."""


def test_a_rough_fit_is_never_called_exact():
    answer = solve(outline(*TYPED_SQUARE))
    assert (answer.verdict, answer.exact) == (Verdict.SOLVABLE, False)
    assert 0.001 < answer.misfit < 0.03


def test_a_tight_tolerance_refuses_a_rough_figure():
    assert solve(outline(*TYPED_SQUARE), tolerance=0.001).verdict == Verdict.UNSOLVABLE


def test_a_rough_square_still_has_eight_solutions():
    typed = outline((0, 0), (2.83, 0), (2.81, 2.83), (0, 2.82))
    assert len(solve(typed, all_solutions=True).solutions) == 8


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("name", ["fox", "house"])
def test_a_figure_that_fits_is_not_called_unsolvable(way, name):
    spoilt = next(
        filter(None, (roughened(named(name).solution, way, seed) for seed in range(9))), None
    )
    if spoilt is None:
        pytest.skip("this way of spoiling cannot reach 2% on this figure")
    assert solve(spoilt).verdict != Verdict.UNSOLVABLE


@pytest.mark.parametrize("damage", [shapely.box(1, -0.4, 1.4, 0.1), shapely.box(1, 0, 1.4, 0.45)])
def test_a_bump_or_a_notch_within_the_tolerance_is_forgiven(damage):
    square = named("square").outline.shape
    shape = square.difference(damage) if square.contains(damage.centroid) else square.union(damage)
    assert solve(Outline.from_shape(shape)).verdict == Verdict.SOLVABLE


def test_a_figure_drawn_to_measure_passes_at_three_percent_only_on_request():
    figure = outline(*LONG_PARALLELOGRAM)
    assert solve(figure).verdict == Verdict.UNSOLVABLE
    assert solve(figure, tolerance=0.035).verdict == Verdict.SOLVABLE


@pytest.mark.parametrize(
    ("figure", "reason"),
    [
        (outline((0, 0), (3, 0), (0, 3**0.5)), "the corner at (3, 0) is 30°; no piece is sharper"),
        (regular(5), "is 108°; the pieces make only multiples of 45°"),
        (regular(64), "curved"),
        (
            Outline.from_points([(0, 0), (7, 0), (0, 7)], [(9, 0), (10, 0), (10, 1), (9, 1)]),
            "the separate part at (9.5, 0.5) is too small for any piece",
        ),
        (outline((0, 0), (5, 0), (5, 1.6), (0, 1.6)), "long; in a figure of this area"),
        (outline(*LONG_PARALLELOGRAM), "at most 6 of the 7 pieces fit"),
    ],
)
def test_an_unsolvable_figure_gets_a_reason_and_an_attempt(figure, reason):
    answer = solve(figure, tolerance=0.01)
    assert answer.verdict == Verdict.UNSOLVABLE
    assert reason in answer.reason
    assert len(answer.attempt) == 7


@pytest.mark.parametrize(
    "points",
    [
        [(0, 0), (5, 0), (6, 3), (3, 5.5), (-1, 2)],
        [
            (0, 10),
            (2, 3),
            (9.5, 3),
            (3.6, -1),
            (6, -8),
            (0, -4),
            (-6, -8),
            (-3.6, -1),
            (-9.5, 3),
            (-2, 3),
        ],
        [(0, 0), (500, 0), (500, 1), (0, 1)],
    ],
    ids=["blob", "star", "thread"],
)
def test_a_plain_polygon_that_is_no_tangram_gets_a_firm_answer(points):
    assert solve(outline(*points)).verdict == Verdict.UNSOLVABLE


def test_the_trouble_marked_is_the_misfit():
    figure = outline(*STRIP)
    answer = solve(figure)
    marked = trouble(figure, figure.in_units(answer.attempt))
    assert marked.area / 8 == pytest.approx(answer.misfit, rel=0.2)


def test_a_figure_or_its_mirror_image_needs_the_parallelogram_turned_over():
    lone = [(5, 0), (5 + SQRT2, 0), (5 + 1.5 * SQRT2, SQRT2 / 2), (5 + SQRT2 / 2, SQRT2 / 2)]
    figure = Outline.from_points(
        [(0, 0), (4, 0), (3, 1), (3, 2), (0, 2)], lone, [(9, 0), (10, 0), (9, 1)]
    )
    mirror = transformed(figure, mirror=True)
    assert solve(figure, all_solutions=True).must_flip is False
    assert solve(mirror, all_solutions=True).must_flip is True
    assert solve(mirror, flip=False).reason == "the parallelogram must be turned over"


@pytest.mark.parametrize(
    "options", [{"engine": "x"}, {"tolerance": 3}, {"tolerance": float("nan")}, {"time_limit": -1}]
)
def test_bad_options_are_refused(options):
    with pytest.raises(TangramError):
        solve(outline(*STRIP), **options)


def test_real_near_misses_are_refused(corpus):
    figures = read_figures(corpus / "unsolvable.geojson")[::6]
    assert {solve(figure.outline).verdict for figure in figures} == {Verdict.UNSOLVABLE}

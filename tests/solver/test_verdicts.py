from collections import Counter
from pathlib import Path

import numpy as np
import pytest
import shapely
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tangram_tools import Outline, TangramError, Verdict, read_figures, read_piece_set, solve
from tangram_tools.geometry.plane import SQRT2
from tangram_tools.solver import fits
from tangram_tools.solver.explain import trouble
from tests.examples import STRIP, named, outline, random_arrangement, regular, transformed
from tests.roughen import WAYS, roughened

FAULTS = Path(__file__).parent.parent / "faults"
TYPED_SQUARE = [(0, 0), (2.9, 0), (2.8, 2.83), (0, 2.8)]
LONG_PARALLELOGRAM = [(0, 0), (2, 0), (6, 4), (4, 4)]
"""Sixteen small triangles, but no tangram: pieces that overlap a little fit it within 3%."""


def test_a_rough_fit_is_never_called_exact():
    answer = solve(outline(*TYPED_SQUARE))
    assert (answer.verdict, answer.exact) == (Verdict.SOLVABLE, False)
    assert 0.001 < answer.misfit < 0.03


def test_a_tight_tolerance_refuses_a_rough_figure():
    assert solve(outline(*TYPED_SQUARE), tolerance=0.001).verdict == Verdict.UNSOLVABLE


def test_a_figure_that_the_pieces_fit_only_by_overlapping_is_not_solvable():
    [figure] = read_figures(FAULTS / "eight-pieces-outline.geojson")
    answer = solve(figure)
    assert (answer.verdict, answer.reason) == (
        "unsolvable",
        "the pieces fit it only by overlapping",
    )


def test_a_rough_square_still_has_eight_solutions():
    typed = outline((0, 0), (2.83, 0), (2.81, 2.83), (0, 2.82))
    assert len(solve(typed, all_solutions=True).solutions) == 8


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("name", ["fox", "swan"])
def test_a_figure_that_fits_is_solved(way, name):
    spoilt, known = roughened(named(name).solution, way, seed=1)
    answer = solve(spoilt, tolerance=0.03)
    assert answer.verdict == Verdict.SOLVABLE
    assert answer.misfit <= known + 0.003


@pytest.mark.parametrize(
    ("name", "way", "seed"),
    [
        ("maple leaf", "mistake", 12),
        ("potted plant", "mistake", 402),
        ("letter N", "mistake", 621),
        ("duckling", "mistake", 663),
        ("hut", "bump and chip", 180),
        ("ballerina", "bump and chip", 315),
        ("service bell", "bump and chip", 558),
        ("pineapple", "one resized", 644),
        ("two fish", "one resized", 872),
    ],
)
def test_damage_that_makes_false_corners_does_not_hide_the_fit(name, way, seed):
    spoilt, known = roughened(named(name).solution, way, seed)
    assert solve(spoilt, engine="corner", tolerance=0.03).misfit <= known + 0.001


@settings(max_examples=10)
@given(st.integers(0, 10**6), st.sampled_from(list(WAYS)), st.floats(0, 360), st.booleans())
def test_a_near_miss_gets_one_answer_however_it_lies(seed, way, degrees, mirror):
    spoilt = roughened(random_arrangement(seed), way, seed)
    assume(spoilt)
    first = solve(spoilt[0], engine="corner")
    second = solve(transformed(spoilt[0], degrees, 7.3, mirror), engine="corner")
    assert second.verdict == first.verdict
    assert second.misfit == pytest.approx(first.misfit, abs=2e-4)


@pytest.mark.parametrize("name", ["fox", "house", "swan"])
def test_a_real_mistake_is_refused_even_when_it_is_typed_with_two_decimals(name):
    spoilt, _ = roughened(named(name).solution, "mistake", seed=2)
    turned = transformed(spoilt, 20)
    typed = Outline.from_shape(shapely.transform(turned.shape, lambda at: at.round(2)))
    assert [solve(each).verdict for each in (spoilt, typed)] == [Verdict.UNSOLVABLE] * 2


@pytest.mark.parametrize("way", ["bump", "wobbly", "mistake"])
def test_a_looser_tolerance_never_gives_a_worse_fit(way):
    spoilt, _ = roughened(named("swan").solution, way, seed=3)
    assert solve(spoilt, tolerance=0.2).pieces == solve(spoilt, tolerance=0.03).pieces != ()


def test_the_time_limit_is_kept_between_short_steps_on_a_spiky_outline(monkeypatch):
    """No search is handed the whole outline, on which a single step would take seconds."""
    turns = np.linspace(0, 2 * np.pi, 19_000, endpoint=False)
    radii = 1 + 0.02 * (np.arange(len(turns)) % 2)
    spiky = outline(*zip(radii * np.cos(turns), radii * np.sin(turns), strict=True))
    sizes, real = [], fits.misfit
    monkeypatch.setattr(
        fits, "misfit", lambda shape, *rest: sizes.append(len(shape.wkb)) or real(shape, *rest)
    )
    assert solve(spiky, engine="corner").verdict == Verdict.UNSOLVABLE
    assert sum(size > len(spiky.shape.wkb) / 10 for size in sizes) <= 1


@pytest.mark.parametrize("damage", [shapely.box(1, -0.4, 1.4, 0.1), shapely.box(1, 0, 1.4, 0.45)])
def test_a_bump_or_a_notch_within_the_tolerance_is_forgiven(damage):
    square = named("square").outline.shape
    shape = square.difference(damage) if square.contains(damage.centroid) else square.union(damage)
    assert solve(Outline.from_shape(shape)).verdict == Verdict.SOLVABLE


def test_a_figure_drawn_to_measure_passes_at_three_percent_only_on_request():
    figure, _ = roughened(named("fox").solution, "mistake", seed=2)
    assert solve(figure).verdict == Verdict.UNSOLVABLE
    assert solve(figure, tolerance=0.03).verdict == Verdict.SOLVABLE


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
    figures = read_figures(corpus / "unsolvable.geojson")
    verdicts = Counter(solve(figure, engine="corner").verdict for figure in figures)
    assert verdicts[Verdict.UNSOLVABLE] >= 77
    assert verdicts[Verdict.SOLVABLE] == 0


@pytest.mark.parametrize(("name", "tolerance"), [("turned-pairs", 0.03), ("seven-turns", 0.04)])
def test_near_misses_that_fit_are_solved_at_every_turn(name, tolerance):
    figures = read_figures(FAULTS / f"{name}.geojson")
    assert {solve(f, tolerance=tolerance).verdict for f in figures} == {Verdict.SOLVABLE}


@pytest.mark.parametrize("name", ["rounded-pairs", "count-pairs"])
def test_a_rounded_copy_gets_the_same_verdict_and_count(name):
    answers = [solve(f, all_solutions=True) for f in read_figures(FAULTS / f"{name}.geojson")]
    results = [(answer.verdict, len(answer.solutions)) for answer in answers]
    assert results[::2] == results[1::2]


@settings(max_examples=15)
@given(st.integers(0, 10**6), st.sampled_from(["classic", "t-puzzle", "bruegner", "tetrominoes"]))
def test_any_heap_of_polygons_gets_an_answer_with_all_its_pieces(seed, name):
    rng = np.random.default_rng(seed)
    heap = [shapely.multipoints(rng.normal(rng.normal(size=2), size=(4, 2))) for _ in range(3)]
    shape = shapely.union_all(shapely.convex_hull(heap)).segmentize(rng.choice([9, 0.2]))
    shape = shape.union(shape.centroid.buffer(rng.choice([1e-5, 0.3])) & shape.envelope)
    answer = solve(shape, pieces=name, engine="corner")
    assert len(answer.pieces or answer.attempt) == read_piece_set(name).count

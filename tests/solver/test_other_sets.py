import json
import random

import pytest
import shapely
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tangram_tools import (
    Figure,
    Outline,
    PieceSet,
    Verdict,
    generate,
    make_exact,
    read_figures,
    read_piece_set,
    solve,
)
from tangram_tools.figures.generate.growth import AVERAGE_GROWTH, grown
from tangram_tools.geometry.contacts import overlapping_pair
from tangram_tools.pieces.checker import misfit
from tangram_tools.storage.piece_sets import built_in_sets
from tests.examples import STRIP, named, outline, transformed
from tests.roughen import roughened

CONCAVE_AT_SIXTY = PieceSet.from_polygons(
    [(x + y / 2, y * 3**0.5 / 2) for x, y in ring]
    for ring in (
        [(0, 0), (3, 0), (2, 1), (1, 1), (0, 2)],
        [(0, 0), (2, 0), (1, 1), (0, 1)],
        [(0, 0), (1, 0), (0, 1)],
        [(0, 0), (1, 0), (1, 1), (0, 1)],
    )
)


def random_outline(pieces, seed):
    laid = grown(pieces, AVERAGE_GROWTH, random.Random(seed))
    return laid and transformed(Outline.around(laid), seed % 360, 3, mirror=seed % 2)


@pytest.mark.parametrize("pieces", built_in_sets(), ids=lambda each: each.name)
def test_a_random_figure_of_each_built_in_set_is_solved_exactly(pieces):
    figure = random_outline(pieces, 5)
    placed = figure.in_units(solve(figure, pieces=pieces).pieces)
    assert misfit(figure.shape, [piece.points for piece in placed], pieces) < 1e-4


@settings(max_examples=25)
@given(st.integers(0, 10**6))
def test_any_shape_cut_at_any_angles_is_put_together_again(seed):
    rng = random.Random(seed)
    points = shapely.MultiPoint([(rng.random(), rng.random()) for _ in range(rng.randint(4, 9))])
    square = shapely.box(0, 0, 1, 1)
    cells = [cell & square for cell in shapely.voronoi_polygons(points, extend_to=square).geoms]
    first = cells.pop()
    neighbour = max(cells, key=lambda cell: (cell & first.buffer(1e-9)).area)
    cells.remove(neighbour)
    cells.append(shapely.union(first, neighbour, grid_size=1e-9))  # most often concave
    assume(min(cell.simplify(1e-6).minimum_clearance for cell in cells) > 0.05)
    pieces = PieceSet.from_polygons(cell.exterior.coords for cell in cells)
    assert solve(square, pieces=pieces).exact


@pytest.mark.parametrize("pieces", ["t-puzzle", "tetrominoes", "starter-5", CONCAVE_AT_SIXTY])
@pytest.mark.parametrize("seed", [1, 2])
def test_the_engines_find_the_same_number_of_solutions(pieces, seed):
    figure = random_outline(read_piece_set(pieces), seed)
    by_corner, by_cpsat = (
        solve(figure, pieces=pieces, engine=engine, all_solutions=True)
        for engine in ("corner", "cpsat")
    )
    assert by_cpsat.engine == "cpsat"
    assert len(by_corner.solutions) == len(by_cpsat.solutions) > 0


def test_cpsat_says_where_it_does_not_apply_and_auto_does_without_it():
    asked = solve(named("square"), pieces="stomachion", engine="cpsat")
    assert (asked.verdict, "does not apply" in asked.reason) == (Verdict.UNDECIDED, True)
    assert solve(outline(*STRIP), pieces="bruegner").verdict == Verdict.UNSOLVABLE


def test_a_rough_figure_that_a_large_set_fits_is_not_called_unsolvable():
    [figure] = generate(1, pieces="stomachion", seed=32)
    spoilt, _ = roughened(figure.solution, "one resized", 32, 0.02, figure.piece_set)
    assert solve(spoilt, pieces="stomachion", tolerance=0.02).verdict != Verdict.UNSOLVABLE


def test_a_shape_on_squared_paper_that_is_one_cell_out_gets_a_firm_answer():
    """The cell on its own takes no piece."""
    cells = (shapely.box(0, 0, 10, 6) - shapely.box(0, 0, 1, 1)) | shapely.box(10, 6, 11, 7)
    answer = solve(cells, pieces="pentominoes")
    assert (answer.verdict, round(answer.misfit * 60)) == (Verdict.UNSOLVABLE, 2)


def test_a_reason_speaks_of_the_sets_own_pieces():
    answer = solve(named("triangle"), pieces="tetrominoes")
    assert answer.verdict == Verdict.UNSOLVABLE
    assert "no piece is sharper than 90°" in answer.reason


@pytest.mark.parametrize("name", ["t-puzzle", "bruegner", "tetrominoes", "chie-no-ita"])
def test_a_rough_figure_of_another_set_is_made_exact(name):
    pieces = read_piece_set(name)
    typed = shapely.transform(random_outline(pieces, 8).shape, lambda at: (at * 30).round())
    exact = make_exact(Figure("", Outline.from_shape(typed), piece_set=pieces))
    assert exact.outline.misfit(exact.solution) < 1e-5
    assert not overlapping_pair(exact.solution, 1e-5)


def test_real_figures_of_other_sets_are_all_solved(corpus):
    figures = read_figures(corpus / "sets")
    assert [f.name for f in figures if not solve(f, engine="corner").exact] == []


@pytest.mark.parametrize("name", ["chie-no-ita", "pentominoes"])
def test_published_counts_are_met(corpus, name):
    path = corpus / f"counts/{name}.geojson"
    known = [f["properties"]["solutions"] for f in json.loads(path.read_text())["features"]]
    answers = [solve(f, all_solutions=True, time_limit=600) for f in read_figures(path)]
    assert [len(answer.solutions) for answer in answers] == known

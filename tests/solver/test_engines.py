import json
import random

import pytest
import shapely
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st
from shapely import affinity

from tangram_tools import Figure, Outline, Verdict, read_figures, solve
from tangram_tools.geometry.outline import silhouette
from tangram_tools.pieces.checker import misfit
from tangram_tools.solver.corner import exact
from tangram_tools.solver.cpsat import engine as cpsat
from tangram_tools.solver.nearest import loose  # now, lest it be loaded with a patched engine
from tangram_tools.solver.search import Search
from tangram_tools.solver.stages import exact_searches
from tests.examples import STRIP, named, outline, random_arrangement, transformed

BOTH = pytest.mark.parametrize("engine", ["corner", "cpsat"])
SEEDS = st.integers(0, 10**6)


@BOTH
@pytest.mark.parametrize("name", ["cat", "frame", "windmill", "Viking ship", "hourglass"])
def test_holes_point_contacts_and_free_angles_are_solved_exactly(engine, name):
    answer = solve(transformed(named(name).outline, 31, 7, mirror=True), engine=engine)
    assert (answer.verdict, answer.exact, answer.engine) == (Verdict.SOLVABLE, True, engine)


@BOTH
def test_separate_parts_are_solved_in_the_coordinates_given(engine):
    shape = shapely.MultiPolygon([shapely.box(5, 5, 25, 25), shapely.box(40, 0, 60, 20)])
    answer = solve(Outline.from_shape(shape), engine=engine)
    assert misfit(shape, [piece.points for piece in answer.pieces]) < 1e-3


@BOTH
def test_the_square_has_eight_solutions_and_one_beyond_symmetry(engine):
    answer = solve(named("square").outline, engine=engine, all_solutions=True)
    assert (len(answer.solutions), answer.distinct, answer.must_flip) == (8, 1, False)


@BOTH
def test_without_flipping_half_of_the_squares_solutions_remain(engine):
    answer = solve(named("square").outline, engine=engine, all_solutions=True, flip=False)
    assert len(answer.solutions) == 4


@BOTH
def test_running_out_of_time_is_undecided(engine):
    assert solve(outline(*STRIP), engine=engine, time_limit=0).verdict == Verdict.UNDECIDED


def test_cpsat_needs_nothing_from_the_corner_engine(monkeypatch):
    monkeypatch.delattr(exact, "dissections")
    assert solve(named("swan").outline, engine="cpsat").exact


def test_auto_asks_cpsat_before_it_refuses(monkeypatch):
    monkeypatch.setattr(exact, "dissections", lambda outline, search: iter(()))
    monkeypatch.setattr(loose, "loose_fits", lambda *_, **__: iter(()))
    answer = solve(named("swan").outline)
    assert (answer.exact, answer.engine) == (True, "cpsat")


def test_an_engines_wrong_answer_does_not_pass_the_checker(monkeypatch):
    monkeypatch.setattr(exact, "dissections", lambda *_: iter([named("cat").solution]))
    assert solve(outline(*STRIP), engine="corner").verdict == Verdict.UNSOLVABLE


@given(SEEDS, st.booleans(), st.floats(0, 360), st.floats(1e-3, 1e4), st.sampled_from([0, 0.008]))
def test_any_arrangement_is_solved_at_any_turn_scale_and_jitter(seed, free, turn, scale, jitter):
    rng = random.Random(seed)
    moves = {}

    def shaken(points):
        for point in map(tuple, points):
            moves.setdefault(point, (rng.gauss(0, jitter), rng.gauss(0, jitter)))
        return points + [moves[tuple(point)] for point in points]

    shape = shapely.transform(silhouette(random_arrangement(seed, free)), shaken)
    answer = solve(Outline.from_shape(affinity.scale(affinity.rotate(shape, turn), scale, scale)))
    assert answer.verdict == Verdict.SOLVABLE
    assert answer.exact or jitter


@settings(max_examples=25)
@example(7483, False)  # it has a true step of 0.006 units
@given(SEEDS, st.booleans())
def test_the_engines_never_contradict_each_other(seed, spoil):
    pieces = list(random_arrangement(seed))
    if spoil:  # the right area, from the wrong pieces
        index = next(i for i, piece in enumerate(pieces) if piece.kind == "square")
        a, b, c, _ = pieces[index].corners
        pieces[index] = pieces[index]._replace(corners=(a, b, c + (b - a), c))
    figure = Outline.around(tuple(pieces))
    assume(abs(figure.scale - 1) < 1e-6)
    by_corner, by_cpsat = (
        any(
            figure.misfit(found) < 0.02
            for search in exact_searches(Search())
            for found in engine.dissections(figure, search)
        )
        for engine in (exact, cpsat)
    )
    assert by_corner == by_cpsat
    assert by_corner or spoil


def test_real_exact_figures_are_all_solved(corpus):
    figures = read_figures(corpus / "exact.geojson")
    assert [f.name for f in figures if not solve(f.outline).exact] == []


def test_real_rough_figures_are_solved_without_overlap(corpus):
    answers = [solve(figure) for figure in read_figures(corpus / "rough.geojson")]
    solved = [[piece.polygon for piece in answer.pieces] for answer in answers if answer.pieces]
    assert len(solved) >= 0.995 * len(answers)
    assert not any(answer.verdict == Verdict.UNSOLVABLE for answer in answers)
    for pieces in solved:
        assert shapely.union_all(pieces).area > 0.9997 * sum(piece.area for piece in pieces)


def test_cpsat_is_used_even_if_the_figure_comes_with_its_pieces_laid():
    cat = named("cat")
    laid = Figure("", cat.outline, laid=cat.solution)
    assert solve(laid, engine="cpsat").engine == "cpsat"


def test_thirteen_convex_polygons_are_tangrams_with_the_known_counts(corpus):
    path = corpus / "convex.geojson"
    known = [f["properties"]["solutions"] for f in json.loads(path.read_text())["features"]]
    answers = [solve(figure.outline, all_solutions=True) for figure in read_figures(path)]
    assert [len(answer.solutions) for answer in answers] == known
    assert [answer.verdict for answer in answers].count(Verdict.UNSOLVABLE) == 7

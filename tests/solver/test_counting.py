import itertools
import json

import pytest
import shapely
import typer
from shapely import affinity, box

from tangram_tools import Outline, PieceSet, Verdict, read_piece_set, solve
from tangram_tools.cli.solve import solve_command
from tangram_tools.pieces.checker import SpotCheck
from tangram_tools.progress import Watcher, watched
from tangram_tools.solver import counting
from tangram_tools.solver.corner import exact
from tangram_tools.solver.grid import board_of
from tangram_tools.solver.search import Search
from tests.importers.drawn import picture, read, saved

SLANT = 3**0.5 / 2


def on_triangles(*ring):
    return [(x + y / 2, y * SLANT) for x, y in ring]


def squares(width, height):
    return [(0, 0), (width, 0), (width, height), (0, height)]


CORNER = [(0, 0), (2, 0), (2, 1), (1, 1), (1, 2), (0, 2)]
ELL = [(0, 0), (2, 0), (2, 1), (1, 1), (1, 3), (0, 3)]
RHOMBUS = on_triangles((0, 0), (1, 0), (1, 1), (0, 1))
HEXAGON = shapely.Polygon(on_triangles((2, 0), (0, 2), (-2, 2), (-2, 0), (0, -2), (2, -2)))


def turned(shape):
    return affinity.scale(affinity.rotate(shape, 23), 7.1, 7.1)


@pytest.mark.parametrize(
    ("polygons", "shape", "solutions", "distinct"),
    [
        ([squares(2, 1)] * 8, box(0, 0, 4, 4), 36, 9),
        ([RHOMBUS] * 12, HEXAGON, 20, 6),
        ([squares(4, 1)] * 18, box(0, 0, 4, 18), 181, 98),
    ],
    ids=["dominoes", "lozenges", "over 64 cells"],
)
def test_tilings_of_a_grid_are_counted_at_any_turn(polygons, shape, solutions, distinct):
    pieces = PieceSet.from_polygons(polygons)
    assert board_of(Outline.from_shape(turned(shape)), Search(piece_set=pieces))
    answer = solve(turned(shape), pieces=pieces, all_solutions=True)
    assert (len(answer.solutions), answer.distinct) == (solutions, distinct)


@pytest.mark.parametrize("flip", [True, False])
def test_the_grid_and_the_corner_search_find_as_many(flip):
    pieces = PieceSet.from_polygons([ELL, ELL, CORNER, squares(2, 2), squares(3, 1), squares(1, 1)])
    holed = Outline.from_shape(turned(box(0, 0, 5, 4) - box(1, 1, 2, 2)))
    search = Search(piece_set=pieces, flip=flip)
    on_grid = list(board_of(holed, search).dissections())
    assert len(on_grid) == len(list(exact.dissections(holed, search))) > 0


def test_parts_that_lie_on_different_grids_are_left_to_the_corner_search():
    pieces = PieceSet.from_polygons([squares(2, 1)] * 4)
    shape = box(0, 0, 2, 2) | box(2, 0.4, 4, 2.4)
    assert not board_of(Outline.from_shape(shape), Search(piece_set=pieces))
    assert len(solve(shape, pieces=pieces, all_solutions=True).solutions) == 4


def test_the_chessboard_without_its_middle_has_its_published_65_solutions():
    reports = []
    with watched(Watcher(reports.append)):
        answer = solve(box(0, 0, 8, 8) - box(3, 3, 5, 5), pieces="pentominoes", all_solutions=True)
    assert (len(answer.solutions), answer.distinct) == (520, 65)
    assert reports[-1].done == reports[-1].total > 1


@pytest.mark.parametrize("flip", [True, False])
def test_symmetry_and_a_second_core_change_no_count_off_the_grid(flip):
    slope = [(0, 0), (2, 0), (0, 1)]
    pieces = PieceSet.from_polygons([slope] * 6 + [squares(2, 1), squares(2, 2), squares(4, 1)])
    square = Outline.from_shape(box(0, 0, 4, 4))
    answer = solve(square, pieces=pieces, all_solutions=True, flip=flip, jobs=2)
    plain = exact.dissections(square, Search(piece_set=pieces, flip=flip))
    assert len(answer.solutions) == len(list(plain)) > 30


def test_a_count_that_is_cut_short_says_how_many_it_found(monkeypatch, capsys):
    monkeypatch.setattr(counting, "MAX_SOLUTIONS", 5)
    with pytest.raises(typer.Exit) as exited:
        solve_command(["square"], as_json=True, all_solutions=True)
    row = json.loads(capsys.readouterr().out)
    assert (row["verdict"], row["solutions"]) == ("solvable", None)
    assert 5 <= row["at_least"] <= 8
    assert exited.value.exit_code == 3


def test_a_count_that_runs_out_of_time_is_still_solvable(monkeypatch):
    ticks = itertools.count()
    monkeypatch.setattr("time.monotonic", lambda: next(ticks))
    answer = solve(box(0, 0, 6, 10), pieces="pentominoes", all_solutions=True, time_limit=300)
    assert (answer.verdict, answer.solutions) == (Verdict.SOLVABLE, ())
    assert 1 < answer.at_least < 9356


def test_the_spot_check_refuses_a_piece_that_is_moved_or_is_not_of_the_set():
    pieces = read_piece_set("classic")
    places = [*pieces.packing, pieces.packing[-1].moved(shift=0.01)]
    places += solve(box(0, 0, 8**0.5, 8**0.5), pieces="pythagoras").pieces
    check = SpotCheck(box(0, 0, 8**0.5, 8**0.5), pieces)
    assert check.passes(range(7), places)
    assert not check.passes([*range(6), 7], places)
    assert not check.passes(range(8, 15), places)


@pytest.mark.parametrize("turn", [7, 17, 31])
def test_a_traced_square_has_one_solution_beyond_its_symmetry(turn):
    [traced] = read(saved(picture([affinity.rotate(box(0, 0, 1, 1), turn)], size=200)))
    answer = solve(traced, all_solutions=True)
    assert (len(answer.solutions), answer.distinct) == (8, 1)

"""The rules that the browser has its own copy of, held against the Python on the same cases."""

import cmath
import math
import random

import pytest

from tangram_tools import read_piece_set, solve
from tangram_tools.figures.exact import make_exact
from tangram_tools.figures.figure import Figure
from tangram_tools.geometry.contacts import overlapping_pair, widest_gap
from tangram_tools.geometry.outline import WELD
from tangram_tools.geometry.placement import Placement, coincide, same_dissection
from tangram_tools.pieces.checker import EXACT_MISFIT
from tangram_tools.pieces.piece_set import CLASSIC
from tangram_tools.play.data import piece_json, set_json, shape_json
from tangram_tools.storage.library import every_figure, library
from tangram_tools.storage.piece_sets import built_in_sets
from tests.play.playing import placed

SQUARE = Placement("square", (0j, 1 + 0j, 1 + 1j, 1j))
LARGE = Placement("large", (0j, -2j, 2 + 0j))
"""Its top edge runs from 0 to 2."""

_PLAY = """({ set, shape, drops }) => {
    let pieces = drops.map((piece, i) => shifted(piece, [100 + 10 * i, 0]));
    drops.forEach((piece, i) => {
        const ground = { others: pieces.toSpliced(i, 1), ...looseness(set, 1 / 80, true) };
        pieces = dropped(pieces.with(i, piece), i, ground, shape);
    });
    return { made: isMade(pieces, shape), pieces };
}"""


def jogged(piece, rng, reach, degrees=0.0):
    turn = cmath.rect(1, math.radians(rng.uniform(-degrees, degrees)))
    shift = cmath.rect(rng.uniform(reach / 2, reach), rng.uniform(0, math.tau))
    return piece.moved(turn, piece.centre * (1 - turn) + shift)


def game(figure, pieces, rng, reach=0.15):
    """In any order, each piece turned only as nearly as the buttons can turn it."""
    known = set_json(figure.piece_set)
    drops = []
    for piece in rng.sample(pieces, len(pieces)):
        tilt = math.remainder(cmath.phase(piece.direction), math.radians(known["step"]))
        turn = cmath.rect(1, -tilt)
        drops.append(piece_json(jogged(piece.moved(turn, piece.centre * (1 - turn)), rng, reach)))
    return {"set": known, "shape": shape_json(figure), "drops": drops}


def packings():
    return [Figure.from_pieces(s.name, s.packing, piece_set=s) for s in built_in_sets()]


def test_every_library_figure_is_completed_by_drops_that_are_slightly_off(run):
    rng, figures = random.Random(1), [*map(make_exact, every_figure()), *packings()]
    results = run(_PLAY, [game(figure, figure.solution, rng) for figure in figures])
    for figure, result in zip(figures, results, strict=True):
        assert result["made"], figure.name
        assert figure.outline.misfit(tuple(map(placed, result["pieces"]))) <= EXACT_MISFIT


def test_a_solution_other_than_the_stored_one_counts(run):
    rng, games = random.Random(2), []
    for figure in map(make_exact, rng.sample(library(), 100)):
        found = map(figure.outline.in_units, solve(figure.outline, all_solutions=True).solutions)
        others = [each for each in found if not same_dissection(each, figure.solution, 0.01)]
        games += [(figure.name, game(figure, other, rng)) for other in others[:3]]
    results = run(_PLAY, [played for _, played in games])
    assert len(games) > 50
    assert [name for (name, _), r in zip(games, results, strict=True) if not r["made"]] == []


def test_a_wrong_arrangement_is_not_accepted_and_its_misfit_is_pythons(run):
    rng, cases = random.Random(3), []
    for figure in [*map(make_exact, rng.sample(every_figure(), 60)), *packings()]:
        *kept, last = figure.solution
        cases += [(figure, (*kept, jogged(last, rng, reach))) for reach in (0.05, 0.5, 9)]
    results = run(
        "([pieces, shape]) => [misfit(pieces, shape), isMade(pieces, shape), EXACT_MISFIT]",
        [(list(map(piece_json, pieces)), shape_json(figure)) for figure, pieces in cases],
    )
    for (figure, pieces), (misfit, made, limit) in zip(cases, results, strict=True):
        assert misfit == pytest.approx(figure.outline.misfit(pieces), abs=1e-4)
        assert (made, limit) == (False, EXACT_MISFIT)


def test_overlap_is_judged_as_in_python(run):
    rng, pieces = random.Random(4), read_piece_set("pentominoes").packing + CLASSIC.packing
    pairs = [(jogged(rng.choice(pieces), rng, 1, 180), rng.choice(pieces)) for _ in range(300)]
    expected = [widest_gap(a.corners, b.corners)[0] < -WELD for a, b in pairs]
    assert run("([a, b]) => overlap(a, b)", [list(map(piece_json, p)) for p in pairs]) == expected
    assert 30 < sum(expected) < 270


def test_no_drop_ends_in_an_overlap_with_the_magnet_on_or_off(run):
    rng, cases = random.Random(5), []
    for piece_set in built_in_sets() * 8:
        piece, *others = rng.sample(piece_set.packing, piece_set.count)
        cases.append((jogged(piece, rng, rng.choice([0.1, 1]), rng.choice([0, 180])), others))
    results = run(
        """([piece, others]) =>
            [snapped(piece, { others, reach: 0.25, twist: 0.13 }), unsnapped(piece, others)]""",
        [(piece_json(piece), list(map(piece_json, others))) for piece, others in cases],
    )
    for (_, others), landed in zip(cases, results, strict=True):
        assert not any(overlapping_pair([placed(piece), *others], 2 * WELD) for piece in landed)


def test_a_piece_is_drawn_to_a_corner_a_mid_side_or_an_edge_and_otherwise_stays(run):
    tilt = cmath.rect(1, math.radians(4))
    lands = {
        SQUARE.moved(shift=0.12 + 0.1j): 0,  # corner to corner
        SQUARE.moved(shift=0.12 - 0.1j): 0,  # from within the other piece
        SQUARE.moved(shift=0.35 + 0.1j): 0.35,  # along the edge
        SQUARE.moved(shift=1.46 + 0.1j): 1.5,  # the middle of its side to a corner
        SQUARE.moved(tilt, 0.1 + 0.05j): 0,  # turned to lie flush
        SQUARE.moved(shift=0.3 + 0.5j): 0.3 + 0.5j,  # out of reach
    }
    results = run(
        "([piece, other]) => snapped(piece, { others: [other], reach: 0.25, twist: 0.13 })",
        [(piece_json(piece), piece_json(LARGE)) for piece in lands],
    )
    for shift, result in zip(lands.values(), results, strict=True):
        assert coincide(placed(result), SQUARE.moved(shift=shift)), shift


def test_a_loose_part_is_drawn_in_across_a_crack_and_a_far_one_is_not(run):
    def laid(shift):
        return [LARGE, SQUARE.moved(shift=shift), SQUARE.moved(shift=shift + 1j)]

    near, far = run(
        "(pieces) => gathered(pieces, 0, 0.1)",
        [list(map(piece_json, laid(shift))) for shift in (0.02 + 0.03j, 0.3j)],
    )
    assert same_dissection(tuple(map(placed, near)), laid(0), 1e-6)
    assert same_dissection(tuple(map(placed, far)), laid(0.3j), 1e-6)

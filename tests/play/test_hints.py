"""The browser's search for a solution, and its words, held against the Python."""

import random

from tangram_tools import read_piece_set, solve
from tangram_tools.figures.exact import make_exact
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.hint_words import hint_words
from tangram_tools.geometry.placement import coincide, moved
from tangram_tools.pieces.checker import EXACT_MISFIT
from tangram_tools.play.data import piece_json, set_json, shape_json
from tangram_tools.storage.library import every_figure, library, library_figure
from tangram_tools.storage.piece_sets import built_in_sets
from tests.play.playing import placed

_FINISH = "([laid, shape, set]) => solutionFrom(laid, shape, set)"


def case(figure, laid):
    return list(map(piece_json, laid)), shape_json(figure), set_json(figure.piece_set)


def solutions(figure):
    found = solve(figure.outline, all_solutions=True, pieces=figure.piece_set).solutions
    return list(map(figure.outline.in_units, found))


def count_kept(laid, solution):
    return sum(any(coincide(piece, other, 0.01) for other in solution) for piece in laid)


def assert_all_kept(run, starts):
    for (figure, laid), found in zip(starts, run(_FINISH, [case(*s) for s in starts]), strict=True):
        solution = tuple(map(placed, found))
        assert count_kept(laid, solution) == len(laid), figure.name
        assert figure.outline.misfit(solution) <= EXACT_MISFIT, figure.name


def test_part_of_any_solution_is_finished(run):
    rng, starts = random.Random(1), []
    for figure in map(make_exact, rng.sample(every_figure(), 40)):
        starts += [
            (figure, rng.sample(each, rng.randrange(1, len(each))))
            for each in solutions(figure)[:8]
        ]
    assert len(starts) > 80
    assert len({figure.piece_set.name for figure, _ in starts}) > 2
    assert_all_kept(run, starts)


def test_part_of_a_mirrored_solution_is_finished_with_any_set(run):
    rng, starts = random.Random(2), []
    for piece_set in built_in_sets():
        figure = Figure.from_pieces(piece_set.name, piece_set.packing, piece_set=piece_set)
        images = (p.mirrored() for p in figure.solution)
        other = moved(images, -1, 2 * figure.outline.centre.real)
        if figure.outline.misfit(other) <= EXACT_MISFIT:
            starts.append((figure, rng.sample(other, len(other) // 3)))
    assert {"pentominoes", "stomachion", "egg"} <= {figure.name for figure, _ in starts}
    assert_all_kept(run, starts)


def test_pentominoes_are_finished_otherwise_than_as_stored(run):
    box = read_piece_set("pentominoes")
    figure = Figure.from_pieces("box", box.packing, piece_set=box)
    other = figure.outline.in_units(solve(figure.outline, pieces=box).pieces)
    assert count_kept(other[:4], figure.solution) < 4
    assert_all_kept(run, [(figure, other[:4])])


def test_as_few_pieces_as_possible_are_given_up(run):
    rng, figure = random.Random(3), library_figure("square")
    every, starts = solutions(figure), []
    for _ in range(30):
        laid = []
        for piece in rng.sample([piece for solution in every for piece in solution], 12):
            is_clear = all(piece.polygon.intersection(p.polygon).area < 1e-4 for p in laid)
            spare = figure.piece_set.kind_named[piece.kind].copies
            if is_clear and sum(p.kind == piece.kind for p in laid) < spare:
                laid.append(piece)
        starts.append(laid)
    found = run(_FINISH, [case(figure, laid) for laid in starts])
    kept = [count_kept(a, tuple(map(placed, b))) for a, b in zip(starts, found, strict=True)]
    assert kept == [max(count_kept(laid, each) for each in every) for laid in starts]
    assert kept != list(map(len, starts))


def test_hints_alone_lead_from_a_wrong_start_to_the_solution(run):
    figure = library_figure("square")
    wrong = figure.solution[0].moved(shift=0.3)
    waiting = [piece.moved(shift=20) for piece in figure.solution[1:]]
    [(words, is_made)] = run(
        """([pieces, shape, set]) => {
            const [order, words] = [[...pieces.keys()], []];
            let hints = NO_HINTS;
            for (const _ of order) {
                hints = withNextHint(hints, pieces, shape, set, order);
                words.push(hintWords(hints, shape, set));
                const [place] = hints.places;
                const free = pieces.findIndex((p) => p.kind === place.kind && !isWithin(p, shape));
                pieces = pieces.with(free, place);
                hints = unfollowed(hints, pieces);
            }
            return [words, isMade(pieces, shape)];
        }""",
        [case(figure, [wrong, *waiting])],
    )
    assert words[0] == "Move the piece with a cross."
    assert all(each.startswith("Next piece") for each in words[1:])
    assert is_made


def test_a_place_is_put_into_the_same_words_as_in_python(run):
    figures = list(map(make_exact, random.Random(4).sample(library(), 30)))
    said = run(
        """([pieces, shape, set]) =>
            pieces.map((piece) => hintWords({ places: [piece], strays: [] }, shape, set))""",
        [case(figure, figure.solution) for figure in figures],
    )
    for figure, sentences in zip(figures, said, strict=True):
        for piece, words in zip(figure.solution, sentences, strict=True):
            assert words.split(" goes ")[1] == hint_words(figure, (piece,)).split(" goes ")[1]

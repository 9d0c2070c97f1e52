from dataclasses import replace

import pytest

from tangram_tools.figures.figure import Figure
from tangram_tools.figures.hint_words import hint_words
from tangram_tools.figures.hints import hint_order
from tangram_tools.geometry.placement import Placement
from tangram_tools.pieces.piece_set import CLASSIC
from tangram_tools.storage.piece_sets import read_piece_set


@pytest.mark.parametrize("name", ["classic", "pentominoes", "stomachion", "t-puzzle"])
def test_every_piece_of_the_solution_is_given_once(name):
    piece_set = read_piece_set(name)
    figure = Figure.from_pieces("box", piece_set.packing, piece_set=piece_set)
    order = hint_order(figure)
    assert len(order) == piece_set.count
    assert set(order) == set(figure.solution)


def test_a_piece_that_the_outline_shows_comes_after_its_hidden_twin():
    large, *others = CLASSIC.packing
    apart = Placement("large", tuple(corner - 2j for corner in large.corners))
    for pieces in ((apart, *others), (*others, apart)):
        order = hint_order(Figure.from_pieces("apart", pieces))
        first, second = (piece for piece in order if piece.kind == "large")
        assert second.centre.imag < first.centre.imag


def test_a_figure_without_a_solution_is_solved_first():
    square = replace(Figure.from_pieces("square", CLASSIC.packing), solution=None)
    assert square.outline.misfit(hint_order(square)) < 1e-6


def test_a_sector_that_rests_on_its_arc_is_not_said_to_lie_flat():
    heart = read_piece_set("heart")
    sector = next(piece for piece in heart.packing if len(piece.corners) > 4)
    figure = Figure.from_pieces("heart", heart.packing, piece_set=heart)
    poses = {
        hint_words(figure, (sector.moved(1j ** (step / 4)),)).rpartition(", ")[2]
        for step in range(1, 16, 2)
    }
    assert poses == {"with its round side down.", "standing on a corner."}

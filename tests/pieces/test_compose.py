from dataclasses import replace

import pytest

from tangram_tools import Outline, TangramError
from tangram_tools.pieces.compose import Step, compose

SQUARE = [
    Step("large1", turn=45),
    Step("large2", "AB", "large1.AC"),
    Step("square", at="large1.A", turn=315),
    Step("small1", "AB", "square.CD"),
    Step("small2", at="large1.A", turn=225),
    Step("parallelogram", at="large2.C"),
    Step("medium", "BC", "parallelogram.BC"),
]


def with_last(**changes):
    return [*SQUARE[:-1], replace(SQUARE[-1], **changes)]


def test_steps_make_the_square_without_a_seam():
    outline = Outline.around(compose(SQUARE))
    assert [len(ring) for ring in outline.rings] == [4]
    assert outline.shape.length == pytest.approx(4 * 8**0.5)


def test_a_slide_runs_from_the_first_letter_to_the_second():
    shift = compose(with_last(slide=0.5))[2].centre - compose(SQUARE)[2].centre
    assert shift == pytest.approx(0.5 * (1 + 1j) / 2**0.5)


def test_the_order_of_a_pieces_own_letters_does_not_matter():
    assert compose(with_last(edge="cb")) == compose(SQUARE)


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        (with_last(against="large1.AB"), "piece medium: it overlaps square"),
        (with_last(slide=5), "piece medium: it floats"),
        (with_last(against=""), "piece medium: it floats: nothing says where"),
        (with_last(against="tail.AB"), '"tail" is not one of the pieces placed before it'),
        (with_last(edge="CD"), 'no medium edge "CD"'),
        (with_last(piece="huge"), 'no piece "huge"'),
        (SQUARE[:-1], "medium not placed"),
    ],
)
def test_an_error_names_the_piece(steps, message):
    with pytest.raises(TangramError, match=message):
        compose(steps)

import math

import pytest
from shapely import box

from tangram_tools.pieces.checker import is_the_set, misfit

SQUARE = box(0, 0, 4, 4)
PIECES = [
    [(0, 0), (4, 0), (2, 2)],
    [(0, 0), (2, 2), (0, 4)],
    [(4, 2), (4, 4), (2, 4)],
    [(4, 0), (4, 2), (3, 1)],
    [(2, 2), (3, 3), (1, 3)],
    [(2, 2), (3, 1), (4, 2), (3, 3)],
    [(0, 4), (1, 3), (3, 3), (2, 4)],
]


def test_the_classic_square_fits_exactly():
    assert misfit(SQUARE, PIECES) == pytest.approx(0, abs=1e-7)


@pytest.mark.parametrize("shift", [(9, 9), (-1.5, 0.5)], ids=["outside", "overlapping"])
def test_a_misplaced_piece_costs_its_area_twice(shift):
    moved = [(x + shift[0], y + shift[1]) for x, y in PIECES[3]]
    assert misfit(SQUARE, [*PIECES[:3], moved, *PIECES[4:]]) == pytest.approx(2 / 16, abs=1e-6)


@pytest.mark.parametrize(
    "pieces",
    [
        PIECES[:6],
        [*PIECES[:6], PIECES[5]],
        [*PIECES[:6], [(0, 4), (1, 3), (3, 3), (2.05, 4)]],
        [*PIECES[:5], [(2, 2), (4, 2), (3, 1), (3, 3)], PIECES[6]],
    ],
    ids=["six", "two squares", "out of shape", "corners out of order"],
)
def test_only_the_seven_pieces_count(pieces):
    assert not is_the_set(pieces)
    assert misfit(SQUARE, pieces) == math.inf

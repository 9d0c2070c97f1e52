import pytest
from shapely import Polygon

from tangram_tools.figures.figure import Figure
from tangram_tools.geometry.plane import SQRT2
from tangram_tools.pieces.piece_set import CLASSIC

# In half-diagonals of the square piece. The figure has no symmetry, so a mirror image shows.
_PIECES = [
    [(0, 0), (4, 0), (2, 2)],
    [(0, 0), (2, 2), (0, 4)],
    [(4, 0), (6, 0), (4, 2)],
    [(2, 2), (3, 1), (4, 2), (3, 3)],
    [(3, 1), (4, 0), (4, 2)],
    [(0, 4), (1, 3), (3, 3), (2, 4)],
    [(1, 3), (2, 2), (3, 3)],
]


@pytest.fixture(scope="session")
def sample():
    pieces = [
        CLASSIC.identify([complex(x, y) / SQRT2 for x, y in piece], 1e-6) for piece in _PIECES
    ]
    return Figure.from_pieces("sample", tuple(pieces))


@pytest.fixture(scope="session")
def shape(sample):
    return sample.outline.shape


@pytest.fixture(scope="session")
def pieces(sample):
    return [piece.polygon for piece in sample.solution]


@pytest.fixture(scope="session")
def holed():
    """A square with a small square hole: to be told from a figure on a panel."""
    return Polygon([(0, 0), (3, 0), (3, 3), (0, 3)], [[(1, 1), (2, 1), (2, 2), (1, 2)]])

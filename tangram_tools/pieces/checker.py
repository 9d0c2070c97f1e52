"""What a solution is. The engines share no code with this, so that it can catch their faults."""

import itertools
import math
from collections.abc import Sequence

from shapely import Polygon, union_all
from shapely.geometry.base import BaseGeometry

Points = Sequence[tuple[float, float]]

EXACT_MISFIT = 0.001
"""Up to this misfit, a fit is called exact."""
DEFAULT_TOLERANCE = 0.03
"""Up to this misfit, a figure is called solvable."""
SHAPE_ERROR = 0.002
"""Units by which a distance within a piece may be off: more than rounding, less than one sees."""

# The squared distances between the corners of each piece.
_SEVEN_PIECES = sorted(
    [[1, 1, 2]] * 2 + [[2, 2, 4]] + [[4, 4, 8]] * 2 + [[1, 1, 1, 1, 2, 2], [1, 1, 1, 2, 2, 5]]
)


def is_the_set(pieces: Sequence[Points]) -> bool:
    """Whether these are the seven pieces, all at one scale."""
    polygons = [Polygon(piece) for piece in pieces]
    leg = math.sqrt(sum(polygon.area for polygon in polygons) / 8)
    if not leg > 0 or not all(polygon.is_valid for polygon in polygons):
        return False
    spans = [
        sorted(math.dist(a, b) / leg for a, b in itertools.combinations(piece, 2))
        for piece in pieces
    ]
    squares = sorted([round(span**2) for span in piece] for piece in spans)
    return squares == _SEVEN_PIECES and all(
        abs(span - math.sqrt(round(span**2))) <= SHAPE_ERROR for piece in spans for span in piece
    )


def misfit(outline: BaseGeometry, pieces: Sequence[Points]) -> float:
    """(Area uncovered + area outside + overlap) / the outline's area. Infinite for wrong pieces."""
    if not is_the_set(pieces):
        return math.inf
    polygons = [Polygon(piece) for piece in pieces]
    # Without a grid, edges that nearly coincide can make the overlay lose a whole piece.
    grid = 1e-8 * math.sqrt(outline.area)
    cover = union_all(polygons, grid_size=grid)
    overlap = max(0.0, sum(polygon.area for polygon in polygons) - cover.area)
    return (cover.symmetric_difference(outline, grid_size=grid).area + overlap) / outline.area

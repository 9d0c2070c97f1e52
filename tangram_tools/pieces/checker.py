"""What a solution is. The engines share no code with this, so that it can catch their faults."""

import itertools
import math
from collections.abc import Sequence
from functools import lru_cache

from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from tangram_tools.geometry.placement import TOTAL_AREA, Points, miscovered
from tangram_tools.geometry.plane import xy
from tangram_tools.pieces.piece_set import CLASSIC, PieceSet

EXACT_MISFIT = 0.001
"""Up to this misfit, a fit is called exact."""
DEFAULT_TOLERANCE = 0.03
"""Up to this misfit, a figure is called solvable."""
SHAPE_ERROR = 0.002
"""Units by which a distance within a piece may be off: more than rounding, less than one sees."""


def misfit(outline: BaseGeometry, pieces: Sequence[Points], piece_set: PieceSet = CLASSIC) -> float:
    """(Area uncovered + area outside + overlap) / the outline's area. Infinite for wrong pieces."""
    return miscovered(outline, pieces) if is_the_set(pieces, piece_set) else math.inf


def is_the_set(pieces: Sequence[Points], piece_set: PieceSet = CLASSIC) -> bool:
    """Whether these are the set's pieces, each once, all at one scale."""
    polygons = [Polygon(piece) for piece in pieces]
    unit = math.sqrt(sum(polygon.area for polygon in polygons) / TOTAL_AREA)
    if not unit > 0 or not all(polygon.is_valid for polygon in polygons):
        return False
    left = list(_true_spans(piece_set))
    for piece in pieces:
        spans = _spans(piece, unit)
        twin = next((ways for ways in left if any(_agree(spans, way) for way in ways)), None)
        if twin is None:
            return False
        left.remove(twin)
    return not left


def _spans(piece: Points, unit: float = 1.0) -> list[float]:
    """The distance between each two corners, in order. Together they fix the shape."""
    return [math.dist(a, b) / unit for a, b in itertools.combinations(piece, 2)]


def _agree(a: list[float], b: list[float]) -> bool:
    return len(a) == len(b) and all(abs(x - y) <= SHAPE_ERROR for x, y in zip(a, b, strict=True))


@lru_cache(maxsize=16)
def _true_spans(piece_set: PieceSet) -> list[list[list[float]]]:
    """For each piece, its spans from each first corner, going either way round."""
    rings = [[xy(corner) for corner in kind.faces[0]] for kind in piece_set.box]
    return [
        [_spans(way[start:] + way[:start]) for start in range(len(r)) for way in (r, r[::-1])]
        for r in rings
    ]

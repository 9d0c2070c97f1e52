"""Check solutions. The engines share no code with this module, so it can catch their faults."""

import itertools
import math
import operator
from collections.abc import Sequence
from functools import lru_cache, reduce

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tangram_tools.geometry.placement import TOTAL_AREA, Placement, Points, cover_of, miscovered
from tangram_tools.geometry.plane import xy
from tangram_tools.pieces.piece_set import CLASSIC, PieceSet

EXACT_MISFIT = 0.001
"""Up to this misfit, a fit is called exact."""
DEFAULT_TOLERANCE = 0.03
"""Up to this misfit, a figure is called solvable."""
_ROUNDING_OVERLAP = 2e-4
"""The overlap, as a share of the area, that is put down to rounding: about a strip a hundredth of a
millimetre wide along a few seams."""
_SPOTS = 10_000
"""How many points of an outline `SpotCheck` tests. A misfit of 0.1% shows at about ten of them."""
SHAPE_ERROR = 0.002
"""The error, in units, allowed in a distance within a piece: above rounding, but invisible."""


def misfit(outline: BaseGeometry, pieces: Sequence[Points], piece_set: PieceSet = CLASSIC) -> float:
    """(Area uncovered + area outside + overlap) / outline area; infinite for the wrong pieces."""
    return miscovered(outline, pieces) if is_the_set(pieces, piece_set) else math.inf


def overlap(pieces: Sequence[Points]) -> bool:
    """Whether the pieces lie on each other by more than rounding explains."""
    cover = cover_of(pieces)
    return cover.overlap > _ROUNDING_OVERLAP * (cover.shape.area + cover.overlap)


def is_the_set(pieces: Sequence[Points], piece_set: PieceSet = CLASSIC) -> bool:
    """Whether these are the set's pieces, each once, all at one scale."""
    unit = math.sqrt(sum(map(_area, pieces)) / TOTAL_AREA)
    if not unit > 0:
        return False
    left = list(_true_spans(piece_set))
    for piece in pieces:
        spans = _spans(piece, unit)
        alike = (ways for ways in left if abs(max(ways[0]) - max(spans)) <= SHAPE_ERROR)
        twin = next((ways for ways in alike if any(_agree(spans, way) for way in ways)), None)
        if twin is None:
            return False
        left.remove(twin)
    return not left


class SpotCheck:
    """A quick check for thousands of exact solutions, in which the same placements recur.

    Each placement is tested once against many points spread over the outline. A solution passes if
    its pieces are the set's, and cover each of those points once.
    """

    def __init__(self, outline: BaseGeometry, piece_set: PieceSet) -> None:
        """The outline is in units."""
        left, bottom, right, top = outline.bounds
        steps = np.arange(round(_SPOTS * outline.envelope.area / outline.area))
        # A low-discrepancy sequence, which lines up with no grid that pieces lie on.
        x = left + (right - left) * ((steps * 0.7548776662 + 0.5) % 1)
        y = bottom + (top - bottom) * ((steps * 0.5698402910 + 0.5) % 1)
        inside = shapely.contains_xy(outline, x, y)
        self._x, self._y = x[inside], y[inside]
        true = _true_spans(piece_set)
        self._true_spans = [np.array(ways) for ways in true]
        self._shapes = sorted(map(true.index, true))
        self._tested: list[tuple[int, int, int]] = []
        """For each place: its shape's number, a bit mask of points covered, and their count."""

    def passes(self, numbers: Sequence[int], places: Sequence[Placement]) -> bool:
        """Whether the `places` with these indexes are a solution. `places` may grow over time."""
        self._tested += map(self._test, places[len(self._tested) :])
        shapes, masks, counts = zip(*(self._tested[number] for number in numbers), strict=True)
        covered = reduce(operator.or_, masks).bit_count()
        wrong = len(self._x) - covered + sum(counts) - covered
        return sorted(shapes) == self._shapes and wrong <= _ROUNDING_OVERLAP * len(self._x)

    def _test(self, piece: Placement) -> tuple[int, int, int]:
        spans = _spans(piece.points)
        twins = (
            ways.shape[1] == len(spans) and abs(ways - spans).max(axis=1).min() <= SHAPE_ERROR
            for ways in self._true_spans
        )
        shape = next((number for number, is_twin in enumerate(twins) if is_twin), -1)
        left, bottom, right, top = (polygon := piece.polygon).bounds
        hit = (self._x > left) & (self._x < right) & (self._y > bottom) & (self._y < top)
        hit[hit] = shapely.contains_xy(polygon, self._x[hit], self._y[hit])
        return shape, int.from_bytes(np.packbits(hit).tobytes()), int(hit.sum())


def _area(piece: Points) -> float:
    x0, y0 = piece[0]
    sides = itertools.pairwise(piece)
    return abs(sum((x - x0) * (v - y0) - (u - x0) * (y - y0) for (x, y), (u, v) in sides)) / 2


def _spans(piece: Points, unit: float = 1.0) -> list[float]:
    """The distance between each pair of corners, in order. Together they fix the shape."""
    return [math.dist(a, b) / unit for a, b in itertools.combinations(piece, 2)]


def _agree(a: list[float], b: list[float]) -> bool:
    return len(a) == len(b) and all(abs(x - y) <= SHAPE_ERROR for x, y in zip(a, b, strict=True))


@lru_cache(maxsize=16)
def _true_spans(piece_set: PieceSet) -> list[list[list[float]]]:
    """For each piece of the set, its `_spans` starting from each corner, in both directions."""
    rings = [[xy(corner) for corner in kind.faces[0]] for kind in piece_set.box]
    return [
        [_spans(way[start:] + way[:start]) for start in range(len(r)) for way in (r, r[::-1])]
        for r in rings
    ]

"""The corner search for any outline at all: noisy, rounded, chipped, or with bumps.

It measures area instead of matching edges, and works like someone doing a jigsaw: of the pieces
that could go in the sharpest corners, it follows up those that sit most snugly. Hundreds of layouts
advance together, as arrays. It proves nothing: polishing and the checker say how near it came.
"""

import itertools
import math
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from tangram_tools.geometry.placement import TOTAL_AREA, Arrangement, Placement
from tangram_tools.geometry.plane import Point, compass, sides
from tangram_tools.pieces.sums import full_box
from tangram_tools.solver.nearest import landmarks
from tangram_tools.solver.nearest.raster import CELL, Points, Raster, Steps, samples_of
from tangram_tools.solver.search import Search

Indexes = NDArray[np.intp]

_RING = 0.3 * np.array(compass(32))
"""The circle, in units, on which a corner's angle is measured."""
_SLIVER = 2.5
"""The least angle of a corner, counted in points of `_RING`. A narrower corner is left bare."""
_SAME_PLACE = 0.17
"""Two corners, or two positions of a piece, count as the same within this many units."""
_WASTE_PRICE = 25.0
"""The cost of one square unit of wasted piece, relative to one unit of exposed edge."""
_MAX_POSES = 400
_MAX_LIFTS = 35
_MAX_CELLS = 40_000_000


class _Corners(NamedTuple):
    """How many of a layout's sharpest corners are examined, and in how many pieces are laid."""

    looked_at: int
    followed: int


_SHARPEST = _Corners(8, 3)
"""The usual setting. It follows several corners, as one may be only damage and take no piece."""
_MOST = _Corners(12, 12)
"""A slower setting, for outlines whose sharpest corners are all due to damage."""


class _Layouts(NamedTuple):
    """Arrays with a row for each layout."""

    free: NDArray[np.bool_]
    """Which cells of the outline are still uncovered."""
    box: NDArray[np.int8]
    poses: Indexes
    shifts: Points
    corners: Points
    """The points that are, or may become, corners of the bare ground."""
    cost: NDArray[np.float64]
    """How much the pieces have lengthened the uncovered area's edge, plus the cost of waste."""


class _Extensions(NamedTuple):
    layout: Indexes
    pose: Indexes
    shift: Points
    cost: NDArray[np.float64]


class BeamSearch:
    def __init__(self, shape: BaseGeometry, search: Search) -> None:
        self._search, pieces = search, search.piece_set
        self._poses: list[Placement] = []
        for grid in landmarks.main_grids(shape, pieces.fold or 4):
            more = [pose for kind in pieces.kinds for pose in pieces.poses(kind, grid, search.flip)]
            self._poses += more if len(self._poses) + len(more) <= _MAX_POSES else more[:0]
            self._poses = self._poses or more
        reach = max(abs(a - b) for k in pieces.kinds for a in k.faces[0] for b in k.faces[0])
        self._raster = raster = Raster(shape, reach)
        self._anchors = np.array(landmarks.anchors(shape))
        self._cover = cache(lambda pose: raster.cover(self._poses[pose]))
        self._kind = np.array([list(pieces.kind_named).index(pose.kind) for pose in self._poses])
        self._area = np.array([pose.area for pose in self._poses])
        self._edge = np.array([sum(abs(b - a) for a, b in sides(p.corners)) for p in self._poses])
        probes, body, halo, tips = zip(*map(_samples_on, self._poses), strict=True)
        self._body, self._halo = raster.steps(np.array(body)), raster.steps(np.array(halo))
        self._tips = _padded(tips)
        self._seat_pose = np.repeat(np.arange(len(tips)), list(map(len, tips)))
        self._seat_tip = np.concatenate(tips)
        self._seat_probes = raster.steps(np.array(probes)[self._seat_pose].T - self._seat_tip)

    def attempts(self, width: int, *, warily: bool = False) -> Iterator[Arrangement]:
        """Up to `width` arrangements of all the pieces, those that cover most first."""
        return self._completed(self._empty(), width, _MOST if warily else _SHARPEST)

    def reworked(
        self, pieces: Sequence[Placement], lifted: int, width: int
    ) -> Iterator[Arrangement]:
        """Like `attempts`, but from these pieces with `lifted` re-laid, earlier ones first."""
        poses = np.array([self._pose_like(piece) for piece in pieces])
        shifts = np.array([piece.centre for piece in pieces])
        everyone = range(len(pieces))
        lifts = itertools.islice(itertools.combinations(everyone, lifted), _MAX_LIFTS)
        staying = np.array([[i for i in everyone if i not in lift] for lift in lifts], np.intp)
        layouts, rows = self._empty(), np.zeros(len(staying), np.intp)
        for which in staying.T:
            moves = _Extensions(rows, poses[which], shifts[which], np.zeros(len(rows)))
            layouts = self._after(layouts, moves)
            rows = np.arange(len(staying))
        bare = np.count_nonzero(layouts.free, axis=1) * CELL**2
        waste = bare + self._area[layouts.poses].sum(axis=1) - TOTAL_AREA
        return self._completed(layouts._replace(cost=_WASTE_PRICE * waste), width, _MOST)

    def _pose_like(self, piece: Placement) -> int:
        def distance(pose: Placement) -> float:
            gaps = np.subtract.outer(piece.corners, pose.corners) - piece.centre
            return np.abs(gaps).min(axis=1).sum() if pose.kind == piece.kind else math.inf

        return int(np.argmin([distance(pose) for pose in self._poses]))

    def _empty(self) -> _Layouts:
        return _Layouts(
            self._raster.ground[None],
            np.array([full_box(self._search.piece_set)], np.int8),
            np.zeros((1, 0), np.intp),
            np.zeros((1, 0), complex),
            self._anchors[None],
            np.zeros(1),
        )

    def _completed(self, layouts: _Layouts, width: int, tried: _Corners) -> Iterator[Arrangement]:
        width = max(2, min(width, _MAX_CELLS // self._raster.size))
        while layouts.box.any():
            self._search.seconds_left()
            moves = self._moves(layouts, tried)
            chosen = self._most_promising(layouts, moves, width)
            layouts = self._after(layouts, _Extensions(*(column[chosen] for column in moves)))  # type: ignore[arg-type]
        order = np.argsort(np.count_nonzero(layouts.free, axis=1), kind="stable")
        return (
            tuple(self._poses[pose].moved(shift=shift) for pose, shift in zip(*laid, strict=True))
            for laid in zip(layouts.poses[order], layouts.shifts[order].tolist(), strict=True)
        )

    def _places(self, row: Indexes, at: Points) -> Steps:
        return self._raster.places(at) + (row * self._raster.size).astype(np.int32)

    def _bare(self, layouts: _Layouts, row: Indexes, at: Points, steps: Steps) -> NDArray[np.bool_]:
        """For each row, whether the cell at each of `steps` from its point is uncovered."""
        return np.asarray(layouts.free.take(self._places(row, at)[..., None] + steps, mode="clip"))

    def _sharpest_corners(self, layouts: _Layouts, count: int) -> tuple[Indexes, Points]:
        rows = np.arange(len(layouts.cost))
        ring = self._bare(layouts, rows[:, None], layouts.corners, self._raster.steps(_RING))
        arcs = np.count_nonzero(ring & ~np.roll(ring, 1, axis=2), axis=2)
        angle = np.count_nonzero(ring, axis=2) / np.maximum(arcs, 1)
        angle[angle < _SLIVER] = 2 * len(_RING)
        found = []
        for _ in range(count):
            found.append(layouts.corners[rows, angle.argmin(axis=1)])
            angle[np.abs(layouts.corners - found[-1][:, None]) < _SAME_PLACE] = 3 * len(_RING)
        return np.tile(rows, count), np.concatenate(found)

    def _moves(self, layouts: _Layouts, tried: _Corners) -> _Extensions:
        """Candidate moves: each unused piece, by each tip, in the sharpest usable corners."""
        rows, corners = self._sharpest_corners(layouts, tried.looked_at)
        places = self._places(rows, corners)[:, None]
        clear = np.zeros((len(rows), len(self._seat_pose)), np.int8)
        for steps in self._seat_probes:
            clear += layouts.free.take(places + steps, mode="clip")
        # Rule out the kinds that are used up.
        clear[layouts.box[:, self._kind[self._seat_pose]][rows] == 0] = -2
        takes = (clear == clear.max()).any(axis=1).reshape(tried.looked_at, -1)
        followed = (takes & (takes.cumsum(axis=0) <= tried.followed)) | ~takes.any(axis=0)
        # Pieces in damaged places are laid last, so follow every corner for the last two.
        followed |= layouts.box.sum(axis=1) <= 2
        corner, seat = np.nonzero(followed.reshape(-1, 1) & (clear >= clear.max() - 1))
        row, pose = rows[corner], self._seat_pose[seat]
        shift = corners[corner] - self._seat_tip[seat]
        waste = 1 - self._bare(layouts, row, shift, self._body[pose]).mean(axis=1)
        exposed = 2 * self._bare(layouts, row, shift, self._halo[pose]).mean(axis=1) - 1
        cost = _WASTE_PRICE * waste * self._area[pose] + exposed * self._edge[pose]
        return _Extensions(row, pose, shift, layouts.cost[row] + cost)

    def _most_promising(self, layouts: _Layouts, moves: _Extensions, width: int) -> Indexes:
        """The indexes of up to `width` moves: the cheapest of each group in turn.

        Moves are grouped by the pieces that they leave, as only those costs compare fairly.
        """
        before = _fingerprints(layouts.poses, layouts.shifts).sum(axis=1)
        prints = before[moves.layout] + _fingerprints(moves.pose, moves.shift)
        order = np.argsort(moves.cost, kind="stable")
        order = order[np.sort(np.unique(prints[order], return_index=True)[1])]
        weights = np.cumprod([1, *(np.array(full_box(self._search.piece_set)[:-1]) + 1)])
        boxes = (layouts.box @ weights)[moves.layout[order]] - weights[
            self._kind[moves.pose[order]]
        ]
        by_box = np.argsort(boxes, kind="stable")
        rank = np.empty(len(order))
        rank[by_box] = np.arange(len(order)) - np.searchsorted(boxes[by_box], boxes[by_box])
        return order[np.argsort(rank, kind="stable")[:width]]

    def _after(self, layouts: _Layouts, moves: _Extensions) -> _Layouts:
        free, box, rows = layouts.free[moves.layout], layouts.box[moves.layout], len(moves.pose)
        box[np.arange(rows), self._kind[moves.pose]] -= 1
        places = self._places(np.arange(rows), moves.shift)
        for pose in np.unique(moves.pose).tolist():
            free.put(places[moves.pose == pose, None] + self._cover(pose), False, mode="clip")
        tips = self._tips[moves.pose] + moves.shift[:, None]
        return _Layouts(
            free,
            box,
            np.column_stack([layouts.poses[moves.layout], moves.pose]),
            np.column_stack([layouts.shifts[moves.layout], moves.shift]),
            np.column_stack([layouts.corners[moves.layout], tips]),
            moves.cost,
        )


def _samples_on(pose: Placement) -> list[Points]:
    origin, turn = pose.corners[0], pose.direction
    face = tuple(_rounded((corner - origin) / turn) for corner in pose.corners)
    return [points * turn + origin for points in samples_of(face)]


def _rounded(point: Point) -> Point:
    return complex(round(point.real, 6), round(point.imag, 6))


def _padded(rows: Sequence[Points]) -> Points:
    return np.array([np.resize(row, max(map(len, rows))) for row in rows])


def _fingerprints(poses: Indexes, shifts: Points) -> NDArray[np.int64]:
    """A hash for each piece. Layouts with the same pieces in nearly the same places sum alike."""
    cells = np.round(shifts / _SAME_PLACE + math.e * (1 + 1j))
    code = (poses * 4099 + cells.real.astype(np.int64)) * 4099 + cells.imag.astype(np.int64)
    return np.asarray(code * code * code % 2_147_483_647)

"""The corner search for any outline at all: noisy, rounded, chipped, or with bumps.

It measures area instead of matching edges, and works like someone doing a jigsaw: of the pieces
that could go in the sharpest corners, it follows up those that sit most snugly. Hundreds of layouts
advance together, as arrays. It proves nothing: polishing and the checker say how near it came.
"""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from tangram_tools.geometry.placement import Arrangement, Placement
from tangram_tools.geometry.plane import Point, compass, sides
from tangram_tools.pieces.sums import full_box
from tangram_tools.solver.nearest import landmarks
from tangram_tools.solver.nearest.raster import Points, Raster, Steps, samples_of
from tangram_tools.solver.search import Search

Indexes = NDArray[np.intp]

_RING = 0.3 * np.array(compass(32))
"""The circle, in units, on which a corner's angle is measured."""
_SLIVER = 2.5
"""Points of that circle. A narrower corner is left over from a loose fit, and stays bare."""
_LOOKED_AT, _FOLLOWED = 8, 3
"""Of each layout's corners. Any one may be damage, and a bump has several that take no piece."""
_SAME_PLACE = 0.17
"""Units within which two corners, or two places of a piece, are one."""
_WASTE_PRICE = 25.0
"""The length of snug edge, in units, that makes up for one square unit of waste."""
_MAX_POSES = 400
_MAX_CELLS = 40_000_000


class _Layouts(NamedTuple):
    """Arrays with a row for each layout."""

    free: NDArray[np.bool_]
    """Its cells of bare ground."""
    box: NDArray[np.int8]
    poses: Indexes
    shifts: Points
    corners: Points
    """The points that are, or may become, corners of the bare ground."""
    cost: NDArray[np.float64]
    """How much its pieces have lengthened the bare ground's edge, plus the price of their waste."""


class _Moves(NamedTuple):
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
        self._probes, self._body, self._halo = (
            raster.steps(np.array(points)) for points in (probes, body, halo)
        )
        self._tips = _padded(tips)
        self._seat_pose = np.repeat(np.arange(len(tips)), list(map(len, tips)))
        self._seat_tip = np.concatenate(tips)

    def attempts(self, width: int) -> list[Arrangement]:
        """Up to `width` arrangements of all the pieces, those that cover most first."""
        width = max(2, min(width, _MAX_CELLS // self._raster.size))
        layouts = _Layouts(
            self._raster.ground[None],
            np.array([full_box(self._search.piece_set)], np.int8),
            np.zeros((1, 0), np.intp),
            np.zeros((1, 0), complex),
            self._anchors[None],
            np.zeros(1),
        )
        for _ in range(self._search.piece_set.count):
            self._search.seconds_left()
            moves = self._moves(layouts)
            chosen = self._most_promising(layouts, moves, width)
            layouts = self._after(layouts, _Moves(*(column[chosen] for column in moves)))  # type: ignore[arg-type]
        order = np.argsort(np.count_nonzero(layouts.free, axis=1), kind="stable")
        return [
            tuple(self._poses[pose].moved(shift=shift) for pose, shift in zip(*laid, strict=True))
            for laid in zip(layouts.poses[order], layouts.shifts[order].tolist(), strict=True)
        ]

    def _bare(self, layouts: _Layouts, row: Indexes, at: Points, steps: Steps) -> NDArray[np.bool_]:
        """For each row, whether the ground is bare at each step from a point."""
        places = self._raster.places(at) + (row * self._raster.size).astype(np.int32)
        return np.asarray(layouts.free.take(places[..., None] + steps, mode="clip"))

    def _sharpest_corners(self, layouts: _Layouts) -> tuple[Indexes, Points]:
        rows = np.arange(len(layouts.cost))
        ring = self._bare(layouts, rows[:, None], layouts.corners, self._raster.steps(_RING))
        arcs = np.count_nonzero(ring & ~np.roll(ring, 1, axis=2), axis=2)
        angle = np.count_nonzero(ring, axis=2) / np.maximum(arcs, 1)
        angle[angle < _SLIVER] = 2 * len(_RING)
        found = []
        for _ in range(_LOOKED_AT):
            found.append(layouts.corners[rows, angle.argmin(axis=1)])
            angle[np.abs(layouts.corners - found[-1][:, None]) < _SAME_PLACE] = 3 * len(_RING)
        return np.tile(rows, _LOOKED_AT), np.concatenate(found)

    def _moves(self, layouts: _Layouts) -> _Moves:
        """Each piece at hand, by each of its tips, in the sharpest corners that can take one."""
        rows, corners = self._sharpest_corners(layouts)
        corner, seat = np.nonzero(layouts.box[rows][:, self._kind[self._seat_pose]])
        row, pose = rows[corner], self._seat_pose[seat]
        shift = corners[corner] - self._seat_tip[seat]
        clear = np.count_nonzero(self._bare(layouts, row, shift, self._probes[pose]), axis=1)
        takes = np.zeros((_LOOKED_AT, len(layouts.cost)), bool)
        takes.flat[corner[clear == clear.max()]] = True
        followed = (takes & (takes.cumsum(axis=0) <= _FOLLOWED)) | ~takes.any(axis=0)
        followed |= layouts.box.sum(axis=1) <= 2  # the damaged pieces are left to the last
        fits = followed.flat[corner] & (clear >= clear.max() - 1)
        row, pose, shift = row[fits], pose[fits], shift[fits]
        waste = 1 - self._bare(layouts, row, shift, self._body[pose]).mean(axis=1)
        exposed = 2 * self._bare(layouts, row, shift, self._halo[pose]).mean(axis=1) - 1
        cost = _WASTE_PRICE * waste * self._area[pose] + exposed * self._edge[pose]
        return _Moves(row, pose, shift, layouts.cost[row] + cost)

    def _most_promising(self, layouts: _Layouts, moves: _Moves, width: int) -> Indexes:
        """Only layouts of the same pieces can be compared, so each box takes its turn."""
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

    def _after(self, layouts: _Layouts, moves: _Moves) -> _Layouts:
        free, box, rows = layouts.free[moves.layout], layouts.box[moves.layout], len(moves.pose)
        box[np.arange(rows), self._kind[moves.pose]] -= 1
        places = self._raster.places(moves.shift) + np.arange(rows) * self._raster.size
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
    """Numbers whose sum is the same for layouts of the same pieces in nearly the same places."""
    cells = np.round(shifts / _SAME_PLACE + math.e * (1 + 1j))
    code = (poses * 4099 + cells.real.astype(np.int64)) * 4099 + cells.imag.astype(np.int64)
    return np.asarray(code * code * code % 2_147_483_647)

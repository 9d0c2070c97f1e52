"""How much whole figures resemble a silhouette: a slower and closer look than the search takes.

Each point of either outline looks for its like on the other: near it, running the same way, and
as much of a tip or a notch. The figure may first be bent a little to fit, as the eye allows.
"""

import numpy as np
from shapely.geometry.base import BaseGeometry

from tangram_tools.figures.suggest.poses import Array, Poses, directions
from tangram_tools.figures.suggest.rim import rim_of

_FIGURE_POINTS, _RIM_POINTS = 64, 80
_SIDE_POINTS = 12
"""Those at which each side of a piece is tested for being on the outline."""
_BLUR = 0.35
"""Units. Tips and notches are told by how much ground lies about this near."""
_TURN, _TIP = 0.33, 1.0
"""Units of distance that count as much as a radian of direction, and as a tip on a straight."""
_SALIENCE = 5.0
"""How much more a tip or a notch counts than a straight."""
_MISSING = 1.5
"""How much worse it is to lack a part of the silhouette than to have a part too many."""
_STIFFNESS = 0.35 * np.array([0, 1, 1, 2, 2, 2], np.float32)
"""The cost of bending a figure: to shift it, to stretch it either way, and to curve it."""
_BATCH = 32
"""Figures that are compared at a time, so that their tables stay in the processor's cache."""


class Judge:
    def __init__(self, shape: BaseGeometry, poses: Poses) -> None:
        self._poses = poses
        rim = rim_of(shape)
        tips = _tips(rim.points[None], (rim.ways * rim.lengths)[None])[0]
        some = np.linspace(0, len(tips), _RIM_POINTS, endpoint=False).astype(int)
        self._points = rim.points[some].astype(np.complex64)
        self._traits = _traits(self._points, rim.ways[some], tips[some])
        self._weights = _weights(tips[some])

    def faults(self, poses: Array, places: Array) -> tuple[Array, Array]:
        """For each figure, how unlike the silhouette it is, and how unlike its mirror image."""
        faults = np.empty((2, len(poses)))
        for first in range(0, len(poses), _BATCH):
            batch = np.s_[first : first + _BATCH]
            points, steps = _outlines(poses[batch], places[batch], self._poses)
            points -= points.mean(axis=1, keepdims=True)
            faults[:, batch] = self._unlikeness(points, steps), _lopsidedness(points)
        return faults[0], faults[1]

    def _unlikeness(self, points: Array, steps: Array) -> Array:
        tips, ways = _tips(points, steps), directions(steps)
        weights, rows = _weights(tips), np.arange(len(points))[:, None]
        points = points * self._points.std() / points.std(axis=1, keepdims=True)
        points += self._points.mean()
        x, y = points.real, points.imag
        terms = np.stack([np.ones_like(x), x, y, x * x / 2, y * y / 2, x * y / 2], axis=-1)
        apart = _squared_distances(_traits(points, ways, tips), self._traits)
        for _ in range(2):
            likes, liked_by = apart.argmin(axis=2), apart.argmin(axis=1)
            pulls = np.hstack([self._points[likes] - points, self._points - points[rows, liked_by]])
            pulled = np.hstack([terms, terms[rows, liked_by]])
            force = np.hstack([weights, np.broadcast_to(self._weights, liked_by.shape)])
            weighted = (pulled * force[..., None]).swapaxes(1, 2)
            bend = np.linalg.solve(
                weighted @ pulled + np.diag(_STIFFNESS),
                weighted @ np.stack([pulls.real, pulls.imag], axis=-1),
            )
            bent = points + (terms @ bend).view(np.complex64)[..., 0]
            apart = _squared_distances(_traits(bent, ways, tips), self._traits)
        extra, missing = (
            (apart.min(axis=2) * weights).sum(axis=1),
            apart.min(axis=1) @ self._weights,
        )
        return np.asarray(extra + _MISSING * missing + (bend**2).sum(axis=2) @ _STIFFNESS)


def _outlines(pose: Array, place: Array, poses: Poses) -> tuple[Array, Array]:
    """Points evenly spread along each figure's outline, and the step that each stands for."""
    count = len(pose)
    corners = (poses.corners[pose] + place[..., None]).reshape(count, -1, 1)
    sides = poses.sides[pose].reshape(count, -1, 1)
    points = (corners + sides * (np.arange(_SIDE_POINTS) + 0.5) / _SIDE_POINTS).reshape(count, -1)
    steps = np.repeat(sides[..., 0], _SIDE_POINTS, axis=1)
    beyond = points - 0.01j * directions(steps)
    ways = poses.part_ways[pose]
    heights = ((poses.parts[pose] + place[..., None, None]) * ways.conj()).imag
    lines = np.stack([-ways.imag, ways.real, -heights], axis=-1).astype(np.float32)
    probes = np.stack([beyond.real, beyond.imag, np.ones(beyond.shape)], axis=1).astype(np.float32)
    is_left = lines.reshape(count, -1, 3) @ probes >= 0
    is_within = is_left.reshape(count, -1, ways.shape[-1], points.shape[1]).all(axis=2)
    is_hidden = np.any(is_within, axis=1)
    run = (abs(steps) * ~is_hidden).cumsum(axis=1)
    rows, marks = np.arange(count)[:, None], (np.arange(_FIGURE_POINTS) + 0.5) / _FIGURE_POINTS
    chosen = np.searchsorted((run / run[:, -1:] + rows).ravel(), marks + rows)
    steps = directions(steps.ravel()[chosen]) * run[:, -1:] / _SIDE_POINTS / _FIGURE_POINTS
    return points.ravel()[chosen].astype(np.complex64), steps.astype(np.complex64)


def _pairs(points: Array) -> Array:
    return np.stack([points.real, points.imag], axis=-1)


def _tips(points: Array, steps: Array) -> Array:
    """From 1 at a tip, with no ground near, to -1 in a notch. By Green's theorem, from the edge."""
    squares = np.maximum(1e-4, _squared_distances(_pairs(points), _pairs(points)))
    spread = (1 - np.exp(np.maximum(-20, squares / (-2 * _BLUR**2)))) / squares
    sums = spread @ np.stack([(points.conj() * steps).imag, steps.imag, steps.real], axis=-1)
    return np.asarray(
        1 - (sums[..., 0] - points.real * sums[..., 1] + points.imag * sums[..., 2]) / np.pi
    )


def _traits(points: Array, ways: Array, tips: Array) -> Array:
    columns = [points.real, points.imag, _TURN * ways.real, _TURN * ways.imag, _TIP * tips]
    return np.stack(columns, axis=-1).astype(np.float32)


def _weights(tips: Array) -> Array:
    weights = 1 + _SALIENCE * abs(tips)
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True), np.float32)


def _squared_distances(a: Array, b: Array) -> Array:
    """From each row of `a` to each of `b`, as one product of matrices."""
    aa, bb = ((rows**2).sum(axis=-1, keepdims=True) for rows in (a, b))
    left = np.concatenate([-2 * a, aa, np.ones_like(aa)], axis=-1)
    right = np.concatenate([b, np.ones_like(bb), bb], axis=-1)
    return np.asarray(left @ np.ascontiguousarray(right.swapaxes(-1, -2)))


def _lopsidedness(points: Array) -> Array:
    """About the upright line through the origin. It rises steeply from 0, as any flaw shows."""
    squares = _squared_distances(_pairs(points), _pairs(-points.conj())).min(axis=1)
    return np.asarray(np.sqrt(np.maximum(0, np.sqrt(abs(squares)) - 0.16).mean(axis=1)))

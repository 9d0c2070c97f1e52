"""How far a figure's shape is from a silhouette's: a chamfer distance, with a little warping.

Each point of either outline is matched to the nearest of the other, by place, direction and
convexity. The figure may first be warped to fit, at a cost, since people overlook proportions.
"""

from collections.abc import Sequence

import numpy as np
from shapely.geometry.base import BaseGeometry

from tangram_tools.figures.suggest.poses import Array, Poses, directions
from tangram_tools.figures.suggest.silhouette import sampled_contour

_FIGURE_POINTS, _CONTOUR_POINTS = 64, 80
_SIDE_POINTS = 12
"""How many points on each side of a piece are tested for lying on the figure's outline."""
_BLUR = 0.35
"""The radius, in units, of the blurred disc whose filled share measures convexity at a point."""
_TURN, _TIP = 0.33, 1.0
"""The weights of direction and of convexity, against 1 for a unit of distance."""
_SALIENCE = 5.0
"""How much more a tip or a notch counts than a point on a straight side."""
_STIFFNESS = np.array([0, 0.5, 0.5, 0.5, 0.5, 0.5], np.float32)
"""The cost of each term of the warp: the shift, two stretches, and three curves."""
_BATCH = 32
"""Figures are compared this many at a time, so that their tables stay in the processor's cache."""


class ShapeDistance:
    def __init__(self, shape: BaseGeometry, poses: Poses) -> None:
        self._poses = poses
        contour = sampled_contour(shape)
        convexity = _convexity(contour.points[None], (contour.ways * contour.lengths)[None])[0]
        some = np.linspace(0, len(convexity), _CONTOUR_POINTS, endpoint=False).astype(int)
        self._points = contour.points[some].astype(np.complex64)
        self._features = _features(self._points, contour.ways[some], convexity[some])
        self._weights = _weights(convexity[some])

    def of_candidates(self, poses: Array, places: Array) -> tuple[Array, Array]:
        """Each figure's distance from the silhouette, and its distance from its own mirror
        image."""
        distances = np.empty((2, len(poses)))
        for first in range(0, len(poses), _BATCH):
            batch = np.s_[first : first + _BATCH]
            points, steps = _outlines(poses[batch], places[batch], self._poses)
            points -= points.mean(axis=1, keepdims=True)
            distances[:, batch] = self._distances(points, steps), _asymmetry(points)
        return distances[0], distances[1]

    def of_shapes(self, shapes: Sequence[BaseGeometry]) -> Array:
        """Each shape's distance from the silhouette: as it is, and mirrored left to right."""
        points, steps = np.array(list(map(_evenly_sampled, shapes)), np.complex64).swapaxes(0, 1)
        points, steps = np.vstack([points, -points.conj()]), np.vstack([steps, steps.conj()])
        batches = (np.s_[first : first + _BATCH] for first in range(0, len(points), _BATCH))
        distances = [self._distances(points[batch], steps[batch]) for batch in batches]
        return np.concatenate(distances).reshape(2, -1).T

    def _distances(self, points: Array, steps: Array) -> Array:
        convexity, ways = _convexity(points, steps), directions(steps)
        weights, rows = _weights(convexity), np.arange(len(points))[:, None]
        points = points * self._points.std() / points.std(axis=1, keepdims=True)
        points += self._points.mean()
        x, y = points.real, points.imag
        terms = np.stack([np.ones_like(x), x, y, x * x / 2, y * y / 2, x * y / 2], axis=-1)
        apart = _squared_distances(_features(points, ways, convexity), self._features)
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
            apart = _squared_distances(_features(bent, ways, convexity), self._features)
        extra, missing = (
            (apart.min(axis=2) * weights).sum(axis=1),
            apart.min(axis=1) @ self._weights,
        )
        return np.asarray(extra + missing + (bend**2).sum(axis=2) @ _STIFFNESS)


def _evenly_sampled(shape: BaseGeometry) -> tuple[Array, Array]:
    """Sample any shape's outline, in the form that `_outlines` returns for pieces."""
    points, ways, _ = sampled_contour(shape).sample(_FIGURE_POINTS)
    return points - points.mean(), ways * shape.length / _FIGURE_POINTS


def _outlines(pose: Array, place: Array, poses: Poses) -> tuple[Array, Array]:
    """Evenly spaced points on each figure's outline, and the vector along the outline at each."""
    count = len(pose)
    corners = (poses.corners[pose] + place[..., None]).reshape(count, -1, 1)
    sides = poses.sides[pose].reshape(count, -1, 1)
    points = (corners + sides * (np.arange(_SIDE_POINTS) + 0.5) / _SIDE_POINTS).reshape(count, -1)
    steps = np.repeat(sides[..., 0], _SIDE_POINTS, axis=1)
    beyond = points - 0.01j * directions(steps)
    ways = poses.part_ways[pose]
    heights = ((poses.parts[pose] + place[..., None, None]) * ways.conj()).imag
    lines = np.stack([-ways.imag, ways.real, -heights], axis=-1).astype(np.float32)
    grid = np.stack([beyond.real, beyond.imag, np.ones(beyond.shape)], axis=1).astype(np.float32)
    is_left = lines.reshape(count, -1, 3) @ grid >= 0
    is_within = is_left.reshape(count, -1, ways.shape[-1], points.shape[1]).all(axis=2)
    is_hidden = np.any(is_within, axis=1)
    run = (abs(steps) * ~is_hidden).cumsum(axis=1)
    rows, marks = np.arange(count)[:, None], (np.arange(_FIGURE_POINTS) + 0.5) / _FIGURE_POINTS
    chosen = np.searchsorted((run / run[:, -1:] + rows).ravel(), marks + rows)
    steps = directions(steps.ravel()[chosen]) * run[:, -1:] / _SIDE_POINTS / _FIGURE_POINTS
    return points.ravel()[chosen].astype(np.complex64), steps.astype(np.complex64)


def _pairs(points: Array) -> Array:
    return np.stack([points.real, points.imag], axis=-1)


def _convexity(points: Array, steps: Array) -> Array:
    """The convexity at each point: 1 at a tip, 0 on a straight side, and -1 in a notch.

    Green's theorem gives the filled share of the disc round each point from the outline alone.
    """
    squares = np.maximum(1e-4, _squared_distances(_pairs(points), _pairs(points)))
    spread = (1 - np.exp(np.maximum(-20, squares / (-2 * _BLUR**2)))) / squares
    sums = spread @ np.stack([(points.conj() * steps).imag, steps.imag, steps.real], axis=-1)
    return np.asarray(
        1 - (sums[..., 0] - points.real * sums[..., 1] + points.imag * sums[..., 2]) / np.pi
    )


def _features(points: Array, ways: Array, convexity: Array) -> Array:
    columns = [points.real, points.imag, _TURN * ways.real, _TURN * ways.imag, _TIP * convexity]
    return np.stack(columns, axis=-1).astype(np.float32)


def _weights(convexity: Array) -> Array:
    weights = 1 + _SALIENCE * abs(convexity)
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True), np.float32)


def _squared_distances(a: Array, b: Array) -> Array:
    """The squared distance from each row of `a` to each row of `b`, by one matrix product."""
    aa, bb = ((rows**2).sum(axis=-1, keepdims=True) for rows in (a, b))
    left = np.concatenate([-2 * a, aa, np.ones_like(aa)], axis=-1)
    right = np.concatenate([b, np.ones_like(bb), bb], axis=-1)
    return np.asarray(left @ np.ascontiguousarray(right.swapaxes(-1, -2)))


def _asymmetry(points: Array) -> Array:
    """The asymmetry about the y axis. It rises steeply from 0, as people notice any flaw."""
    squares = _squared_distances(_pairs(points), _pairs(-points.conj())).min(axis=1)
    return np.asarray(np.sqrt(np.maximum(0, np.sqrt(abs(squares)) - 0.16).mean(axis=1)))

"""Guess what a silhouette shows, with a small neural network.

A car in clip art and a car in tangram pieces have too little in common to be matched directly, but
most cars in clip art are alike. So the network is fitted to public icons, by
scripts/fit_recogniser.py, and the library then supplies a figure of the subject that it names.
"""

from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tangram_tools.figures.suggest.poses import Array, directions
from tangram_tools.geometry.curves import as_path
from tangram_tools.geometry.rings import polygons_of

_POINTS = 192
_CELLS, _WAYS = 8, 12
"""The histogram has this many cells along each side, and this many directions in each cell."""


class Recogniser(NamedTuple):
    """A network with one hidden layer. The last row of each matrix holds its biases."""

    names: Array
    """What each output stands for. Many are not in the library, so that a bus is not a lorry."""
    hidden: Array
    output: Array

    def chances(self, shape: BaseGeometry) -> dict[str, float]:
        """The probability of each name, likeliest first. A mirror image gets the same."""
        points, steps = outer_contour(shape)
        both = edge_histograms(np.array([points, -points.conj()]), np.array([steps, steps.conj()]))
        active = np.maximum(0, both @ self.hidden[:-1] + self.hidden[-1])
        logits = (active @ self.output[:-1] + self.output[-1]).mean(axis=0)
        odds = np.exp(logits - logits.max())
        chances = (odds / odds.sum()).round(3)
        order = np.argsort(-logits.round(2), kind="stable")
        return dict(zip(self.names[order].tolist(), chances[order].tolist(), strict=True))


def outer_contour(shape: BaseGeometry) -> tuple[Array, Array]:
    """Evenly spaced points round a shape, without its holes, and the step along it at each."""
    paths = [as_path(part.exterior) for part in polygons_of(shapely.orient_polygons(shape))]
    ends = np.concatenate([path[1:] for path in paths])
    sides = np.concatenate([np.diff(path) for path in paths])
    run = np.cumsum(abs(sides))
    spacing = run[-1] / _POINTS
    along = (np.arange(_POINTS) + 0.5) * spacing
    side = np.searchsorted(run, along)
    ways = directions(sides[side])
    return ends[side] - ways * (run[side] - along), ways * spacing


def edge_histograms(points: Array, steps: Array) -> Array:
    """For each row's contour, how much of it runs in each direction in each cell of a square."""
    places = np.stack([points.real, points.imag])
    low, high = places.min(axis=2, keepdims=True), places.max(axis=2, keepdims=True)
    scale = (_CELLS - 1) / (high - low).max(axis=0)
    cells = (places - (low + high) / 2) * scale + (_CELLS - 1) / 2
    # Each point is shared between the two nearest columns, rows and directions.
    columns, rows = np.maximum(0, 1 - abs(cells[..., None] - np.arange(_CELLS, dtype=np.float32)))
    ways = np.angle(steps)[..., None] * _WAYS / (2 * np.pi) - np.arange(_WAYS, dtype=np.float32)
    turns = abs(ways - _WAYS * np.round(ways / _WAYS))
    lengths = np.maximum(0, 1 - turns) * (abs(steps) * scale)[..., None]
    by_row = (lengths[..., None] * rows[:, :, None]).reshape(*points.shape, -1)
    return np.asarray(np.sqrt(by_row.swapaxes(1, 2) @ columns).reshape(len(points), -1))

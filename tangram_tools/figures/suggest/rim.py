"""A silhouette's edge as the eye takes it in: where it runs, which way, and how it bends."""

from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tangram_tools.figures.suggest.poses import Array, directions
from tangram_tools.geometry.rings import polygons_of

_STEP = 0.08
"""Units between the points of a rim."""
_NEAR, _FAR = 1, 6
"""Steps, either way, over which its direction is taken, and its bend."""
_SALIENCE = 2.0
"""How much more a point counts at the tip of an ear, or deep in a notch, than on a straight."""


class Rim(NamedTuple):
    points: Array
    ways: Array
    """The direction at each point, with the inside on the left."""
    bends: Array
    """From -1, deep in a notch, through 0 on a straight, to 1 at the tip of a spike."""
    lengths: Array
    """The length that each point stands for."""

    @property
    def weights(self) -> Array:
        return np.asarray(self.lengths * (1 + _SALIENCE * abs(self.bends)))

    def sample(self, count: int) -> "Rim":
        """So many points that count alike: they lie closest where the rim bends."""
        total = np.cumsum(self.weights)
        chosen = np.searchsorted(total, (np.arange(count) + 0.5) * total[-1] / count)
        return Rim(*(column[chosen] for column in self))


def rim_of(shape: BaseGeometry) -> Rim:
    rings = shapely.get_rings(polygons_of(shapely.orient_polygons(shape)))
    columns = zip(*(_along(shapely.get_coordinates(ring) @ (1, 1j)) for ring in rings), strict=True)
    return Rim(*map(np.concatenate, columns))


def _along(path: Array) -> Rim:
    run = np.concatenate([[0], np.cumsum(abs(path[1:] - path[:-1]))])
    count = max(4, round(run[-1] / _STEP))
    index = np.arange(count)
    points = np.interp((index + 0.5) * run[-1] / count, run, path)
    far = min(_FAR, count // 3)
    ahead, behind = points[(index + far) % count] - points, points - points[index - far]
    ways = directions(points[(index + _NEAR) % count] - points[index - _NEAR])
    bends = np.angle(ahead * behind.conj()) / np.pi
    return Rim(points, ways, bends, np.full(count, run[-1] / count))

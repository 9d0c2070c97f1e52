"""A standard position for each outline, however it was turned, mirrored or moved."""

from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import Arrangement, mirrored, moved
from tangram_tools.geometry.plane import Point, unit

Points = NDArray[np.complex128]

_TIE = 0.001
"""Lengths within this many units are equal: well above the rounding error of a turned copy."""
_OFFSET = 0.2718
"""An offset, as a share of a rounding step, that keeps common coordinates off a step's boundary."""
_MAX_TIES = 32


class Pose(NamedTuple):
    """A frame of reference: an origin, the direction of its x axis, and whether it is mirrored."""

    origin: Point
    direction: Point
    mirror: bool

    def points(self, given: Points) -> Points:
        seen = (given - self.origin) / self.direction
        return np.asarray(seen.conj() if self.mirror else seen)

    def pieces(self, given: Arrangement) -> Arrangement:
        seen = moved(given, 1 / self.direction, -self.origin / self.direction)
        return mirrored(seen) if self.mirror else seen

    def back(self, seen: Arrangement) -> Arrangement:
        return moved(mirrored(seen) if self.mirror else seen, self.direction, self.origin)


def canonical_pose(outline: Outline, *, may_mirror: bool = True) -> Pose:
    """The outline's standard frame: of those along a longest edge, the one that sorts first."""
    edges, centre = outline.edges, np.array([outline.centre])
    if not edges:
        return Pose(0j, 1, False)
    longest = max(abs(end - start) for start, end in edges)
    corners = np.array([start for start, _ in edges])
    poses = [
        Pose(a, unit(b - a), mirror)
        for start, end in edges
        if abs(end - start) >= longest - _TIE
        for a, b, mirror in ((start, end, False), (end, start, True))
        if may_mirror or not mirror
    ]
    poses.sort(key=lambda pose: _in_order(pose.points(centre)))
    return min(poses[:_MAX_TIES], key=lambda pose: _in_order(pose.points(corners)))


def _in_order(points: Points) -> list[list[float]]:
    return sorted(np.floor(points[:, None].view(float) / _TIE + _OFFSET).tolist())


def posed(outline: Outline, pose: Pose, step: float) -> Outline:
    """The outline in the frame of `pose`, with its corners rounded to `step` units.

    Rounding removes the noise by which two copies differ. The result's `as_given` converts pieces
    to the coordinates of that frame.
    """

    def seen(at: NDArray[np.float64]) -> NDArray[np.float64]:
        points = pose.points(np.asarray(at @ (1, 1j), complex))
        return np.asarray(np.floor(points[:, None].view(float) / step + _OFFSET) * step)

    return Outline.from_shape(shapely.normalize(shapely.transform(outline.shape, seen)))


def canonical(outline: Outline) -> Outline:
    return posed(outline, canonical_pose(outline), 1e-6)

"""How a camera sees a table or a page, and how to undo that."""

import itertools
import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from tangram_tools.geometry.curves import Contour, as_pairs, unit_of
from tangram_tools.geometry.plane import Point, Ring, sides
from tangram_tools.geometry.rings import rings_of
from tangram_tools.vision.straighten import FIRM_SIDE

Numbers = NDArray[np.float64]

_MOST_TILT = math.radians(52)
_FEWEST_ANGLES = 5
"""The fewest angles between sides needed to untilt a figure with no page in view: two more than a
tilt and a lens can account for."""
_FOCAL_LENGTHS = (0.6, 1.0, 1.6)
"""Focal lengths to start from, as multiples of the picture's longer side. Phones have 0.75-1.5."""
_CAMERA_SPREADS = (0.5, 0.06, 0.06)
"""The usual error in the logarithm of the focal length, and in x and y of where the lens points, as
shares of the picture: a photo may have been cropped."""
_STRAIGHT = 1.3
"""Sides follow their directions if they miss by less than this many times the tracing's error."""


class Homography(NamedTuple):
    """A perspective, from a picture to the table as seen from straight above."""

    centre: Point
    """The point of the picture that is the table's origin."""
    unit: float
    """The length of one unit there, in the picture."""
    squash: complex = 0j
    """Foreshortening. Its modulus is tan²(tilt / 2); its angle is twice the shortened axis's."""
    convergence: complex = 0j
    """The share by which things grow in the picture, for each unit that they move this way."""

    def from_above(self, seen: Contour) -> Contour:
        """Map points of the picture to the table, in units."""
        at = (seen - self.centre) / self.unit
        return (at + self.squash * at.conj()) / (1 + (at * self.convergence.conjugate()).real)

    def as_seen(self, points: Contour) -> Contour:
        """The reverse of `from_above`."""
        at = (points - self.squash * points.conj()) / (1 - abs(self.squash) ** 2)
        return self.centre + self.unit * at / (1 - (at * self.convergence.conjugate()).real)


def mapped(shape: BaseGeometry, mapping: Callable[[Contour], Contour]) -> BaseGeometry:
    return shapely.transform(shape, lambda pairs: as_pairs(mapping(pairs @ np.array([1, 1j]))))


def least_squares(errors: Callable[[Numbers], Numbers], guess: Numbers, steps: int) -> Numbers:
    """Refine a guess to minimise the sum of squared errors, by the Gauss-Newton method."""
    for _ in range(steps):
        now, nudges = errors(guess), 1e-5 * np.eye(len(guess))
        slopes = [(errors(guess + nudge) - now) / nudge.max() for nudge in nudges]
        if not np.isfinite(slopes).all():  # a wild guess has diverged
            break
        guess = guess - np.linalg.lstsq(np.transpose(slopes), now, rcond=1e-6)[0]
    return guess


class Camera(NamedTuple):
    """What is known of how a photo was taken, in its pixels."""

    centre: Point
    size: float
    pages: Sequence[Ring] = ()
    """The four corners of each sheet or card in view."""


class _Lines(NamedTuple):
    ends: Contour
    """A row of starts and a row of ends, from the picture's centre, in shares of its size."""
    fold: int
    """The number of evenly spaced directions that the lines follow, when seen from above."""


def untilted(shape: BaseGeometry, shot: Camera, fold: int) -> BaseGeometry:
    """A photographed silhouette as seen from above; or as it is, if no camera explains it better.

    From above, its sides follow the pieces' few directions, and a page's sides are square. Any
    triangle could be bent into a tangram, so a correction needs more sides than it has freedoms,
    and must be one that a camera could make. A drawing that is merely stretched has no sides that
    converge, and is left as it is.
    """
    unit = unit_of(shape)
    rings = [[s for s in sides(r) if abs(s[1] - s[0]) > FIRM_SIDE * unit] for r in rings_of(shape)]
    pages = [p for p in shot.pages if shapely.Polygon(as_pairs(np.array(p))).contains(shape)][:1]
    noise = (0.3 + 0.003 * unit) / shot.size  # the usual error at the end of a side
    best = None
    # Parts that only touch at a point may each lie their own way.
    for own in [[list(itertools.chain(*rings))], rings][: len(rings)]:
        known = [*((lines, fold) for lines in own), *((list(sides(page)), 4) for page in pages)]
        groups = [_Lines((np.array(s).T - shot.centre) / shot.size, n) for s, n in known if s and n]
        if pages or sum(group.ends.shape[1] - 1 for group in groups) >= _FEWEST_ANGLES:
            best = _camera(groups, noise)
        if best is not None:
            break
    if best is None or not best.any():
        return shape
    camera = best
    above = mapped(shape, lambda at: _from_above((at[None] - shot.centre) / shot.size, camera)[0])
    old, new = (shapely.get_coordinates(each.centroid) for each in (shape, above))
    return shapely.transform(above, lambda at: old + (at - new) * (shape.area / above.area) ** 0.5)


def _camera(groups: list[_Lines], noise: float) -> Numbers | None:
    """The camera under which these lines follow their directions; all zeros if they do already.

    Its five numbers are a tilt in x and y, the logarithm of a focal length, and a centre.
    """
    count = sum(group.ends.shape[1] for group in groups)

    def errors(camera: Numbers) -> Numbers:
        strays = [_strays(group, camera) / noise for group in groups]
        priors = camera[..., 2:] / _CAMERA_SPREADS
        return np.concatenate([*strays, priors], axis=-1)

    def cost(camera: Numbers) -> float:
        return math.sqrt((errors(camera) ** 2).sum() / count)

    flat, cameras = np.zeros(5), _every_camera()
    with np.errstate(all="ignore"):
        starts = cameras[np.argsort((errors(cameras) ** 2).sum(axis=-1))[:6]]
        best = min((least_squares(errors, start, steps=4) for start in starts), key=cost)
    if cost(best) < min(_STRAIGHT, 0.7 * cost(flat)) and math.hypot(*best[:2]) < _MOST_TILT:
        return best
    return flat if cost(flat) < _STRAIGHT else None


def _every_camera() -> Numbers:
    steps = np.arange(-_MOST_TILT, _MOST_TILT, math.radians(3))
    grid = np.meshgrid(steps, steps, np.log(_FOCAL_LENGTHS), 0, 0)
    cameras = np.reshape(grid, (5, -1)).T
    return np.asarray(cameras[np.hypot(*cameras.T[:2]) < _MOST_TILT])


def _from_above(points: Contour, camera: Numbers) -> Contour:
    """Points as seen from above. `points` has two axes, and `camera` may be a row of cameras."""
    x, y, log_focal, across, up = np.moveaxis(camera, -1, 0)[..., None, None]
    tilt, way = np.hypot(x, y), np.exp(1j * np.arctan2(y, x))
    ray = (points - across - 1j * up) / np.minimum(np.exp(log_focal), 2.2) / way
    ahead = ray.real * np.cos(tilt) + np.sin(tilt)
    return np.asarray(way * (ahead + 1j * ray.imag) / (np.cos(tilt) - ray.real * np.sin(tilt)))


def _strays(lines: _Lines, camera: Numbers) -> Numbers:
    """How far each side's ends are from lying along the nearest of the shared directions."""
    lengths = np.abs(lines.ends[1] - lines.ends[0])
    powers = np.exp(1j * lines.fold * np.angle(np.diff(_from_above(lines.ends, camera), axis=-2)))
    common = (powers * lengths**2).sum(axis=-1, keepdims=True)
    return np.asarray(np.angle(powers * common.conj())[..., 0, :] / lines.fold * lengths / 2)

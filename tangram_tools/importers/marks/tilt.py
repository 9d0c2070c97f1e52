"""Undo the perspective in a photo of a printed silhouette.

Seen from above, its sides follow the pieces' few directions, and a page's sides are square to each
other. Any triangle could be bent into a tangram, so a correction needs more sides than it has
freedoms, and must be one that a camera could have made: a drawing that is merely stretched has no
sides that converge, and is left as it is.
"""

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tangram_tools.geometry.curves import Path, as_pairs, unit_of
from tangram_tools.geometry.plane import Point, Ring, sides
from tangram_tools.geometry.rings import rings_of
from tangram_tools.importers.marks.view import Numbers, least_squares

_FEWEST_ANGLES = 5
"""Between its sides, for a figure on no page: two more than a tilt and a lens can account for."""
_SHORTEST_SIDE = 0.3
"""Units. A shorter side has no direction to speak of."""
_MOST_TILT = math.radians(52)
_FOCAL_LENGTHS = (0.6, 1.0, 1.6)
"""Times the picture's longer side. A phone's usual lens has 0.75, and with its zoom 1.5."""
_LONGEST_FOCAL = 2.2
_FOCAL_SPREAD, _CENTRE_SPREAD = 0.5, 0.06
"""The usual error in the logarithm of the focal length, and, as a share of the picture, in where
the lens points: a photo may have been cropped."""
_PIXELS, _UNITS = 0.3, 0.003
"""The usual error at the end of a side is the sum of these two lengths."""
_STRAIGHT = 1.3
"""Times that error, within which sides follow their directions."""
_BETTER = 0.7
"""A tilt must bring the error down to this share."""
_STARTS = 6


class Shot(NamedTuple):
    """What is known of how a photo was taken, in its pixels with y negated."""

    centre: Point
    size: float
    pages: Sequence[Ring] = ()
    """The four corners of each sheet or card in view."""
    has_seams: bool = False
    """Whether the ink is pieces, so that its silhouette would not tell how they were laid."""


class _Lines(NamedTuple):
    ends: Path
    """A row of starts and a row of ends, from the picture's centre, in shares of its size."""
    fold: int


def untilted(shape: BaseGeometry, shot: Shot, fold: int, pixel: float) -> BaseGeometry:
    """A straight-sided figure as seen from above; or as it is, if no camera explains it better."""
    unit = unit_of(shape)
    rings = [
        [s for s in sides(r) if abs(s[1] - s[0]) > _SHORTEST_SIDE * unit] for r in rings_of(shape)
    ]
    pages = [p for p in shot.pages if shapely.Polygon(as_pairs(np.array(p))).contains(shape)][:1]
    noise = (_PIXELS * pixel + _UNITS * unit) / shot.size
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

    def corrected(pairs: Numbers) -> Numbers:
        return as_pairs(
            _from_above(
                (np.ascontiguousarray(pairs).view(complex).T - shot.centre) / shot.size, camera
            )[0]
        )

    above = shapely.transform(shape, corrected)
    old, new = (shapely.get_coordinates(each.centroid) for each in (shape, above))
    return shapely.transform(above, lambda at: old + (at - new) * (shape.area / above.area) ** 0.5)


def _camera(groups: list[_Lines], noise: float) -> Numbers | None:
    """The one that sets these lines straight: a tilt as two numbers, the logarithm of a focal
    length, and a centre as two. It is all zeros if they are straight already."""
    count = sum(group.ends.shape[1] for group in groups)

    def errors(camera: Numbers) -> Numbers:
        strays = [_strays(group, camera) / noise for group in groups]
        doubts = camera[..., 2:] / (_FOCAL_SPREAD, _CENTRE_SPREAD, _CENTRE_SPREAD)
        return np.concatenate([*strays, doubts], axis=-1)

    def cost(camera: Numbers) -> float:
        return math.sqrt((errors(camera) ** 2).sum() / count)

    flat, cameras = np.zeros(5), _every_camera()
    with np.errstate(all="ignore"):
        starts = cameras[np.argsort((errors(cameras) ** 2).sum(axis=-1))[:_STARTS]]
        best = min((least_squares(errors, start, steps=4) for start in starts), key=cost)
    if cost(best) < min(_STRAIGHT, _BETTER * cost(flat)) and math.hypot(*best[:2]) < _MOST_TILT:
        return best
    return flat if cost(flat) < _STRAIGHT else None


def _every_camera() -> Numbers:
    steps = np.arange(-_MOST_TILT, _MOST_TILT, math.radians(3))
    grid = np.meshgrid(steps, steps, np.log(_FOCAL_LENGTHS), 0, 0)
    cameras = np.reshape(grid, (5, -1)).T
    return np.asarray(cameras[np.hypot(*cameras.T[:2]) < _MOST_TILT])


def _from_above(points: Path, camera: Numbers) -> Path:
    """For a table of points, and one camera or a row of them."""
    x, y, log_focal, across, up = np.moveaxis(camera, -1, 0)[..., None, None]
    tilt, way = np.hypot(x, y), np.exp(1j * np.arctan2(y, x))
    ray = (points - across - 1j * up) / np.minimum(np.exp(log_focal), _LONGEST_FOCAL) / way
    ahead = ray.real * np.cos(tilt) + np.sin(tilt)
    return np.asarray(way * (ahead + 1j * ray.imag) / (np.cos(tilt) - ray.real * np.sin(tilt)))


def _strays(lines: _Lines, camera: Numbers) -> Numbers:
    """How far the end of each side is from the nearest of their common directions."""
    lengths = np.abs(lines.ends[1] - lines.ends[0])
    powers = np.exp(1j * lines.fold * np.angle(np.diff(_from_above(lines.ends, camera), axis=-2)))
    common = (powers * lengths**2).sum(axis=-1, keepdims=True)
    return np.asarray(np.angle(powers * common.conj())[..., 0, :] / lines.fold * lengths / 2)

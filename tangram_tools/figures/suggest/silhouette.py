"""Prepare a silhouette for the search: sample, simplify, turn and exaggerate its contour."""

import cmath
import math
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tangram_tools.figures.suggest.poses import Array, directions
from tangram_tools.geometry.placement import TOTAL_AREA
from tangram_tools.geometry.plane import EIGHTH, Point, sides
from tangram_tools.geometry.rings import polygons_of, repaired, rings_of

_CONTOUR_STEP = 0.08
"""The spacing, in units, of the sample points along a contour."""
_DETAIL = 0.02
"""Wobbles in an outline smaller than this many units are ignored."""
_SLIT = 0.14
"""A gap narrower than this many units is taken for a drawn line, and closed. Closing wider gaps
would merge a boat's sails."""
_SMALL_HOLE, _SMALL_PART = 0.3, 0.05
"""Holes smaller than `_SMALL_HOLE` are filled, and separate parts smaller than `_SMALL_PART` are
dropped. Both are in square units."""
_MOST_PARTS = 12
_LONGEST_CONTOUR = 32.0
"""A thin silhouette is thickened until its contour is at most this many units long. The sides of
the classic pieces total 34 units."""
_MIRRORED, _LOPSIDED = 0.042, 0.08
"""Limits on the mean distance, in units, from a contour to its mirror image. Below `_MIRRORED` the
silhouette has a mirror line, and above `_LOPSIDED` it has none."""
_NEARLY_UPRIGHT = math.radians(6)
"""A mirror line within this angle of vertical, horizontal or diagonal is snapped to it."""
_ON_A_GRID = 0.7
"""How well the sides' directions must agree, from 0 to 1, to be on one grid."""
_LEVEL = math.radians(1.5)
"""A grid within this angle of horizontal is not rotated."""
_FEATURE = 0.55
"""Bumps and notches of about this length, in units, are the ones that are exaggerated."""
_NOTCH = 0.01
"""A bump is fully exaggerated if the notches beside it are on average this many units deep."""


class SampledContour(NamedTuple):
    points: Array
    ways: Array
    """The direction at each point, with the inside on the left."""
    lengths: Array
    """The length that each point stands for."""

    def sample(self, count: int) -> "SampledContour":
        """Keep `count` of the points, evenly spread."""
        chosen = np.linspace(0, len(self.points), count, endpoint=False).astype(int)
        return SampledContour(*(column[chosen] for column in self))


def sampled_contour(shape: BaseGeometry) -> SampledContour:
    rings = shapely.get_rings(polygons_of(shapely.orient_polygons(shape)))
    columns = zip(*(_along(shapely.get_coordinates(ring) @ (1, 1j)) for ring in rings), strict=True)
    return SampledContour(*map(np.concatenate, columns))


def _along(path: Array) -> SampledContour:
    run = np.concatenate([[0], np.cumsum(abs(path[1:] - path[:-1]))])
    count = max(4, round(run[-1] / _CONTOUR_STEP))
    index = np.arange(count)
    points = np.interp((index + 0.5) * run[-1] / count, run, path)
    ways = directions(np.roll(points, -1) - np.roll(points, 1))
    return SampledContour(points, ways, np.full(count, run[-1] / count))


class Mirror(NamedTuple):
    turn: Point
    """The rotation that makes the mirror line vertical."""
    confidence: float
    """How sure it is that there is a mirror line, from 0 to 1."""


def transformed(shape: BaseGeometry, turn: Point = 1, shift: Point = 0) -> BaseGeometry:
    """Rotate and scale a shape by the complex factor `turn`, and then shift it."""
    matrix = np.array([[turn.real, turn.imag], [-turn.imag, turn.real]])
    return shapely.transform(shape, lambda at: at @ matrix + (shift.real, shift.imag))


def centre_of(shape: BaseGeometry) -> Point:
    return complex(*shape.centroid.coords[0])


def sized(shape: BaseGeometry) -> BaseGeometry:
    """Scale a shape to the area of the pieces, and centre it on the origin."""
    scale = math.sqrt(TOTAL_AREA / shape.area)
    return transformed(shape, scale, -centre_of(shape) * scale)


def simplified(shape: BaseGeometry) -> BaseGeometry:
    """Scale and centre a shape, and remove the detail that no piece could show."""
    shape = _buffered(_buffered(sized(shape).simplify(_DETAIL), _SLIT / 2), -_SLIT / 2) or shape
    while True:
        parts = sorted(polygons_of(sized(shape)), key=lambda part: -part.area)
        kept = [parts[0], *(part for part in parts[1:_MOST_PARTS] if part.area > _SMALL_PART)]
        shape = sized(shapely.union_all(list(map(_without_small_holes, kept)))).simplify(_DETAIL)
        if shape.length <= _LONGEST_CONTOUR:
            return shape
        shape = _buffered(shape, max(0.05, shape.length / 2000))


def _buffered(shape: BaseGeometry, depth: float) -> BaseGeometry:
    return shape.buffer(depth, quad_segs=2)


def _without_small_holes(part: shapely.Polygon) -> shapely.Polygon:
    holes = [ring for ring in part.interiors if shapely.Polygon(ring).area > _SMALL_HOLE]
    return shapely.Polygon(part.exterior, holes)


def mirror_line(shape: BaseGeometry) -> Mirror:
    """The best line of symmetry of a silhouette that is centred on the origin."""
    contour = sampled_contour(shape)
    points = contour.points.astype(np.complex64)
    turns = np.exp(1j * np.radians(np.arange(-90, 90, 2.5)))[:, None]
    images = -(contour.sample(48).points * turns).conj() / turns
    apart = abs(images.astype(np.complex64)[..., None] - points).min(axis=-1)
    # Of several lines, as a star has, the most upright is the one that people see.
    off = np.minimum(apart, 0.5).mean(axis=1) * np.where(abs(turns[:, 0] - 1) < 0.01, 0.7, 1)
    angle = cmath.phase(turns[off.argmin(), 0])
    if abs(miss := math.remainder(angle, EIGHTH)) < _NEARLY_UPRIGHT:
        angle -= miss
    confidence = float(np.interp(off.min(), (_MIRRORED, _LOPSIDED), (1, 0)))
    return Mirror(cmath.rect(1, angle) if confidence else 1, confidence)


def exaggerated(shape: BaseGeometry, amount: float) -> BaseGeometry:
    """Lengthen a shape's bumps and deepen its notches, as a cartoonist would."""

    def sharpened(ring: shapely.LinearRing) -> Array:
        contour = sampled_contour(shapely.Polygon(ring))
        waves = np.fft.fftfreq(len(contour.points), contour.lengths[0]) * math.tau
        fine, coarse, wide = (np.exp(-((waves * _FEATURE * n) ** 2) / 2) for n in (0.25, 1, 1.6))
        push = np.fft.ifft(np.fft.fft(contour.points) * (fine - coarse))
        # A bump is exaggerated only if it has a notch beside it, so that a box's corners stay.
        notches = np.fft.ifft(
            np.fft.fft(np.maximum(0, (push * contour.ways.conj()).imag)) * wide
        ).real
        points = contour.points + amount * push * np.clip(notches / _NOTCH, 0, 1)
        return np.column_stack([points.real, points.imag])

    if not amount:
        return shape
    parts = [
        repaired(shapely.Polygon(sharpened(part.exterior), list(map(sharpened, part.interiors))))
        for part in polygons_of(shape)
    ]
    return sized(shapely.union_all(parts).simplify(_DETAIL))


def stretched(shape: BaseGeometry, across: float, up: float) -> BaseGeometry:
    return shapely.transform(shape, lambda at: at * (across, up))


def grid_turn(shape: BaseGeometry, fold: int) -> Point:
    """The least rotation that aligns most sides with a grid of `fold` directions, or else 1."""
    edges = np.array([b - a for ring in rings_of(shape.simplify(_DETAIL)) for a, b in sides(ring)])
    ways = np.exp(1j * fold * np.angle(edges))
    mean = np.average(ways, weights=abs(edges))
    if abs(mean) < _ON_A_GRID:
        return 1
    # The few sides that are off the grid must not tilt it.
    mean = np.average(
        ways, weights=abs(edges) * np.exp(-((np.angle(ways / mean) / 0.4) ** 2)) + 1e-9
    )
    angle = cmath.phase(mean) / fold
    return cmath.rect(1, -angle) if abs(angle) > _LEVEL else 1

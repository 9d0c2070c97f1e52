"""The ways of holding a silhouette against the pieces: how turned, how large, how exaggerated."""

import cmath
import math
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tangram_tools.figures.suggest.poses import Array
from tangram_tools.figures.suggest.rim import rim_of
from tangram_tools.geometry.placement import TOTAL_AREA
from tangram_tools.geometry.plane import EIGHTH, Point, sides
from tangram_tools.geometry.rings import polygons_of, repaired, rings_of

_DETAIL = 0.02
"""Units of wobble in an outline that are ignored."""
_SLIT = 0.14
"""Units across which a gap is a drawn line, and is closed."""
_SMALL_HOLE, _SMALL_PART = 0.3, 0.05
"""Square units below which a hole is filled, and a separate part is dropped."""
_MOST_PARTS = 12
_LONGEST_RIM = 32.0
"""Units. A wiry silhouette is thickened until its rim is no longer: the pieces' sides make 34."""
_MIRRORED, _LOPSIDED = 0.042, 0.08
"""Units from a silhouette's rim to its mirror image's, on average: up to the first it has a mirror
line, and from the second it has none."""
_NEARLY_UPRIGHT = math.radians(6)
"""A mirror line this near to upright, level or diagonal is taken to be so."""
_ON_A_GRID = 0.7
"""How well the sides' directions must agree, from 0 to 1, to be on one grid."""
_LEVEL = math.radians(1.5)
"""A grid this near to level is taken to be so."""
_FEATURE = 0.55
"""Units along the rim. Bumps and notches of about this size are the ones that are exaggerated."""
_NOTCH = 0.01
"""Units of depth, averaged along the rim, from which a notch sets off what lies beside it."""


class Mirror(NamedTuple):
    turn: Point
    """What stands the line upright."""
    sureness: float
    """From 0, where there is no such line, to 1."""


def transformed(shape: BaseGeometry, turn: Point = 1, shift: Point = 0) -> BaseGeometry:
    """Multiplied by `turn`, which also scales it, then shifted."""
    matrix = np.array([[turn.real, turn.imag], [-turn.imag, turn.real]])
    return shapely.transform(shape, lambda at: at @ matrix + (shift.real, shift.imag))


def centre_of(shape: BaseGeometry) -> Point:
    return complex(*shape.centroid.coords[0])


def sized(shape: BaseGeometry) -> BaseGeometry:
    """With the area of the pieces, about the origin."""
    scale = math.sqrt(TOTAL_AREA / shape.area)
    return transformed(shape, scale, -centre_of(shape) * scale)


def bold(shape: BaseGeometry) -> BaseGeometry:
    """Sized, and without the detail that no piece could show."""
    shape = _swollen(_swollen(sized(shape).simplify(_DETAIL), _SLIT / 2), -_SLIT / 2) or shape
    while True:
        parts = sorted(polygons_of(sized(shape)), key=lambda part: -part.area)
        kept = [parts[0], *(part for part in parts[1:_MOST_PARTS] if part.area > _SMALL_PART)]
        shape = sized(shapely.union_all(list(map(_without_small_holes, kept)))).simplify(_DETAIL)
        if shape.length <= _LONGEST_RIM:
            return shape
        shape = _swollen(shape, max(0.05, shape.length / 2000))


def _swollen(shape: BaseGeometry, depth: float) -> BaseGeometry:
    return shape.buffer(depth, quad_segs=2)


def _without_small_holes(part: shapely.Polygon) -> shapely.Polygon:
    holes = [ring for ring in part.interiors if shapely.Polygon(ring).area > _SMALL_HOLE]
    return shapely.Polygon(part.exterior, holes)


def mirror_line(shape: BaseGeometry) -> Mirror:
    """For a silhouette about the origin."""
    rim = rim_of(shape)
    points = rim.points.astype(np.complex64)
    turns = np.exp(1j * np.radians(np.arange(-90, 90, 2.5)))[:, None]
    images = -(rim.sample(48).points * turns).conj() / turns
    apart = abs(images.astype(np.complex64)[..., None] - points).min(axis=-1)
    # Of several lines, as a star has, the most upright is the one that people see.
    off = np.minimum(apart, 0.5).mean(axis=1) * np.where(abs(turns[:, 0] - 1) < 0.01, 0.7, 1)
    angle = cmath.phase(turns[off.argmin(), 0])
    if abs(miss := math.remainder(angle, EIGHTH)) < _NEARLY_UPRIGHT:
        angle -= miss
    sureness = float(np.interp(off.min(), (_MIRRORED, _LOPSIDED), (1, 0)))
    return Mirror(cmath.rect(1, angle) if sureness else 1, sureness)


def exaggerated(shape: BaseGeometry, amount: float) -> BaseGeometry:
    """With its ears longer and its notches deeper, as a cartoonist would draw it."""

    def sharpened(ring: shapely.LinearRing) -> Array:
        rim = rim_of(shapely.Polygon(ring))
        waves = np.fft.fftfreq(len(rim.points), rim.lengths[0]) * math.tau
        fine, coarse, wide = (np.exp(-((waves * _FEATURE * n) ** 2) / 2) for n in (0.25, 1, 1.6))
        push = np.fft.ifft(np.fft.fft(rim.points) * (fine - coarse))
        # A bump is a feature only if a notch sets it off: the corner of a box must grow no ear.
        notches = np.fft.ifft(np.fft.fft(np.maximum(0, (push * rim.ways.conj()).imag)) * wide).real
        points = rim.points + amount * push * np.clip(notches / _NOTCH, 0, 1)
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
    """The least turn that lays the sides along a grid of `fold` directions, if most share one."""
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

"""Tell a curve from a polygon, however densely or noisily either is sampled."""

import math

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LinearRing
from shapely.geometry.base import BaseGeometry

from tangram_tools.geometry.placement import TOTAL_AREA

Contour = NDArray[np.complex128]
"""Points along a ring. The first is not repeated at the end."""

FEWEST_POINTS = 20
"""An outline with fewer points is a plain polygon, however round it looks."""
CURVED_SHARE = 0.3
"""An outline with this share of its length in arcs is a curve. Rounded corners take far less."""
_STEP = 0.02
"""The distance, in units, between the points at which a ring is sampled."""
_SMOOTHING = 13
"""How many neighbouring samples are averaged, so that noise does not count as corners."""
_SAG = 0.015
"""The widest gap, in units, between an arc and its chords. A circle of area 8 then has 23 to 46."""
_SHORTEST_CHORD = 0.17
"""A chord shorter than this many units is part of a rounded corner, and not of an arc."""
_GENTLE_TURN = math.radians(28)
"""The most by which one chord of an arc turns from the last. Pieces turn by 45° or more."""
_UNEVEN = 3.0
"""The greatest ratio between the lengths of neighbouring chords of one arc."""
_MAX_SAMPLES = 5000


def unit_of(shape: BaseGeometry) -> float:
    """The length of one unit, if the shape is a whole figure."""
    return math.sqrt(shape.area / TOTAL_AREA)


def as_path(shape: BaseGeometry) -> Contour:
    return np.asarray(shapely.get_coordinates(shape) @ np.array([1, 1j]))


def as_pairs(path: Contour) -> NDArray[np.float64]:
    return np.column_stack([path.real, path.imag])


def sampled(ring: BaseGeometry, step: float) -> Contour:
    """Evenly spaced points round a ring, starting at the corner farthest from its middle."""
    points = as_path(ring)
    along = np.concatenate([[0], np.cumsum(np.abs(np.diff(points)))])
    count = min(_MAX_SAMPLES, max(8, round(along[-1] / step)))
    path = np.interp(np.linspace(0, along[-1], count, endpoint=False), along, points)
    return np.roll(path, -int(np.argmax(np.abs(path - path.mean()))))


def chord_ends(path: Contour, sag: float) -> list[int]:
    """Simplify a ring to chords that stay within `sag` of it, and return the indexes of their ends.

    The last index is `len(path)`, which stands for the first point again.
    """
    numbered = np.column_stack([as_pairs(np.append(path, path[0])), np.arange(len(path) + 1)])
    chords = shapely.simplify(shapely.LineString(numbered), sag, preserve_topology=False)
    return [round(index) for index in shapely.get_coordinates(chords, include_z=True)[:, 2]]


def is_curve(shape: BaseGeometry) -> bool:
    if shapely.get_num_coordinates(shape) <= FEWEST_POINTS or not shape.area > 0:
        return False
    unit = unit_of(shape)
    rings = shapely.get_rings(shapely.get_parts(shape))
    return sum(_length_in_arcs(ring, unit) for ring in rings) > CURVED_SHARE * shape.length / unit


def _length_in_arcs(ring: LinearRing, unit: float) -> float:
    """The length, in units, of the ring's arcs: runs of similar chords that turn gently one way."""
    if ring.length < unit:
        return 0.0
    path = sampled(ring, _STEP * unit) / unit
    path = np.mean([np.roll(path, shift) for shift in range(_SMOOTHING)], axis=0)
    chords = np.diff(path[np.array(chord_ends(path, _SAG)) % len(path)])
    if len(chords) < 3:
        return 0.0
    onward = np.roll(chords, -1) / chords
    turn, growth = np.angle(onward), np.abs(onward)
    gentle = (np.abs(turn) < _GENTLE_TURN) & (growth < _UNEVEN) & (growth > 1 / _UNEVEN)
    in_arc = gentle & np.roll(gentle, 1) & (turn * np.roll(turn, 1) > 0)
    return float(np.abs(chords)[in_arc & (np.abs(chords) > _SHORTEST_CHORD)].sum())

"""How alike two outlines are, however they are turned or mirrored."""

import math
from typing import Generic, TypeVar

import numpy as np
import shapely
from numpy.typing import NDArray

from tangram_tools.geometry.grids import grids_of
from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.plane import COMPASS, EIGHTH, cross, dot, sides

THE_SAME = 0.08
"""Two figures in a deck count as a repeat if their `difference` is below this. It is less than
`NEARLY_THE_SAME` because sampling makes the result depend a little on which figure is first."""
NEARLY_THE_SAME = 0.10
"""If the `difference` of two figures is below this, one of them is left out. Moving one small
triangle makes a difference of 0.2."""
LOOK_ALIKE = 0.30
"""Two figures whose `difference` is below this could be mistaken for each other at a glance."""

_GRID_SLACK = 0.1
_RIVAL_GRID = 0.7
"""A grid with at least this share of the main grid's edge length is sampled too, as it could be the
main grid in another drawing of the same figure."""
_REACH = 2.6
"""The radius of the sampled disc, in radii of gyration."""

Label = TypeVar("Label")


def _sample_points() -> NDArray[np.complex128]:
    """Evenly spread points of a disc, indexed by [mirror, eighth of a turn, point]."""
    steps = np.arange(256) + 0.5
    golden = (math.sqrt(5) - 1) / 2
    wedge = np.sqrt(steps / 256) * np.exp(1j * (steps * golden % 1) * EIGHTH / 2)
    return np.array([[half * turn for turn in COMPASS] for half in (wedge, wedge.conj())])


_SAMPLES = _sample_points()


_WEDGES = np.arange(16).reshape(2, 8)
_WAYS = np.array(
    [np.roll(f, n, 1).ravel() for f in (_WEDGES, _WEDGES[::-1, ::-1]) for n in range(8)]
)
"""For each rotation and reflection, the order in which it puts the disc's 16 sampled wedges."""


def views(outline: Outline) -> NDArray[np.uint64]:
    """The outline as rows of bits, one row for each way to lay it on its main grid."""
    wedges = np.frombuffer(samples(outline), np.uint64).reshape(-1, 16, _SAMPLES.shape[2] // 64)
    return np.asarray(wedges[:, _WAYS].reshape(-1, _SAMPLES.size // 64))


def samples(outline: Outline) -> bytes:
    """A bit for each sample point, set if the outline covers it, for each likely main grid."""
    return outline.recall("samples", lambda: _sampled(outline))


def _sampled(outline: Outline) -> bytes:
    centre = outline.centre
    edges = [(a - centre, b - centre) for ring in outline.rings for a, b in sides(ring)]
    inertia = sum(cross(a, b) * (dot(a, a) + dot(a, b) + dot(b, b)) for a, b in edges) / 12
    radius = _REACH * math.sqrt(inertia / outline.shape.area)
    grids = grids_of(edges, _GRID_SLACK)
    bits = b""
    for grid in grids:
        if grid.length >= _RIVAL_GRID * grids[0].length:
            points = _SAMPLES * (radius * grid.direction) + centre
            inside = shapely.contains_xy(outline.shape, points.real, points.imag)
            bits += np.packbits(inside, axis=-1).tobytes()
    return bits


class LikenessIndex(Generic[Label]):
    """An index of labelled outlines, for finding those that resemble a given outline."""

    def __init__(self) -> None:
        self._labels: list[Label] = []
        self._rows = np.empty((64, _SAMPLES.size // 64), np.uint64)

    def add(self, seen: NDArray[np.uint64], label: Label) -> None:
        """Add an outline, given by its `views`."""
        if len(self._labels) == len(self._rows):
            self._rows = np.concatenate([self._rows, self._rows])
        self._rows[len(self._labels)] = seen[0]
        self._labels.append(label)

    def like(self, seen: NDArray[np.uint64], within: float = NEARLY_THE_SAME) -> list[Label]:
        """The labels of the outlines that differ by less than `within` from this one."""
        differences = _differences(self._rows[: len(self._labels)], seen)
        return [self._labels[index] for index in np.flatnonzero(differences < within)]


def difference(a: Outline, b: Outline) -> float:
    """The area covered by only one of two outlines, as a share of one outline's area.

    Their centres are aligned, and the rotation or reflection that matches best is used.
    """
    return float(_differences(views(a)[:1], views(b))[0])


def _differences(rows: NDArray[np.uint64], seen: NDArray[np.uint64]) -> NDArray[np.float64]:
    unshared = np.bitwise_count(rows ^ seen[:, None]).sum(axis=2, dtype=np.uint16)
    result: NDArray[np.float64] = np.min(unshared, axis=0) / max(1, np.bitwise_count(seen[0]).sum())
    return result

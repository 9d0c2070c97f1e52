"""Look across the sides of a polygon in a picture, for the edges that should be there."""

import cv2
import numpy as np
from numpy.typing import NDArray

from tangram_tools.geometry.curves import Path, as_pairs
from tangram_tools.importers.marks.view import Numbers
from tangram_tools.importers.picture.pixels import Pixels

_STEP = 0.5
"""Pixels between the colours that are read across an edge."""
_STATIONS = np.linspace(0.14, 0.86, 13)
"""Where a side is looked at. Near its ends, other edges are too close."""
_FIRST_EDGE = 0.45
"""The share of the strongest edge in sight that the nearest needs, to be the face's own."""
_FAINTEST = 3.0
"""Levels by which the colour changes in one pixel, across the faintest edge."""
_BEYOND = (255, 0, 255, 128)
"""The colour outside the picture: an unlikely one, as a piece may end at its edge."""
_SHARPEST = 0.1
"""The sine of the least angle at which two sides can be trusted to place a corner."""


def colours_at(pixels: Pixels, points: Path) -> NDArray[np.float32]:
    """At points in pixels, with y negated. The colours' channels are on one more axis."""
    rows = points.reshape(-1, points.shape[-1]).astype(np.complex64)
    where = (rows.real - 0.5, -rows.imag - 0.5)
    read = cv2.remap(pixels, *where, cv2.INTER_LINEAR, borderValue=_BEYOND)
    return np.asarray(read, np.float32).reshape(*points.shape, -1)


def _across(pixels: Pixels, ring: Path, depths: Numbers) -> tuple[Path, Path, Numbers]:
    """Points along each side, its way out, and the change of colour from depth to depth."""
    along = np.roll(ring, -1) - ring
    outwards = -1j * along / np.abs(along)
    stations = ring[:, None] + along[:, None] * _STATIONS
    colours = colours_at(pixels, stations[..., None] + outwards[:, None, None] * depths)
    return stations, outwards, np.linalg.norm(colours[:, :, 2:] - colours[:, :, :-2], axis=-1)


def snapped(pixels: Pixels, ring: Path, inside: float, outside: float) -> Path | None:
    """A ring with each side moved to the first edge that is met on the way out of it.

    So a thick piece is measured by its top, without its wall or its shadow. A ring with a side
    that has no edge gives None.
    """
    depths = np.arange(-inside, outside + _STEP, _STEP)
    stations, outwards, change = _across(pixels, ring, depths)
    if np.median(change.max(axis=-1), axis=-1).min() < _FAINTEST:
        return None
    peaks = change >= _FIRST_EDGE * change.max(axis=-1, keepdims=True)
    peaks[..., :-1] &= change[..., :-1] >= change[..., 1:]
    weights = change * (np.abs(np.arange(change.shape[-1]) - peaks.argmax(-1)[..., None]) < 2)
    depth = (weights * depths[1:-1]).sum(axis=-1) / (weights.sum(axis=-1) + 1e-9)
    points = stations + outwards[:, None] * depth
    lines = np.array(
        [cv2.fitLine(as_pairs(side), cv2.DIST_L12, 0, 0.01, 0.01).ravel() for side in points], float
    )
    ways, middles = lines.view(complex).T
    before, earlier = np.roll(ways, 1), np.roll(middles, 1)
    slants = (ways.conj() * before).imag
    if np.abs(slants).min() < _SHARPEST:
        return None
    return np.asarray(middles + ways * ((earlier - middles).conj() * before).imag / slants)

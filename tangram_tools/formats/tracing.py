"""Trace the edge of a picture's ink, to a fraction of a pixel.

Coordinates are the picture's own: (0, 0) is the top left corner of the first pixel.
"""

import contourpy
import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon

from tangram_tools.errors import TangramError
from tangram_tools.formats.paper import SAME_COLOUR, Paper, difference, spread
from tangram_tools.formats.pixels import Pixels
from tangram_tools.geometry.curves import sampled, unit_of
from tangram_tools.geometry.rings import polygons_of, repaired

BLUR = 2
"""Pixels over which an edge fades, either side of its middle."""
FAINTEST = 0.1
"""Ink has at least this share of the strongest ink's contrast. JPEG's ripples have less."""
DUST = 12.0
"""Square pixels. A smaller mark or hole is never looked at."""
MAX_EDGE_PIXELS = 400_000
"""Pixels along the edges of all the ink. A page of fifty figures with captions has 60,000."""
_SMOOTHING = 0.1
"""Pixels by which a traced edge is simplified, which drops most of its points."""
_WIDEST_STROKE = 0.16
"""Units. A wider band of colour along the outline is not a line."""
_CLEAR_STROKE = 30.0
"""Levels by which a line must stand out from both the paper and the piece."""


def not_plain() -> TangramError:
    return TangramError(
        "the picture is not of a figure on a plain background",
        "Crop it to the figure, or photograph the figure on a sheet of paper.",
    )


def traced(paper: Paper) -> list[Polygon]:
    """The marks on the paper. An edge is where the contrast is half that of the ink beside it."""
    contrast = paper.contrast
    solid = spread(contrast, BLUR, np.minimum)
    least = max(SAME_COLOUR, 3 * paper.noise, FAINTEST * float(solid.max()))
    level = np.maximum(least, spread(solid, 3 * BLUR, np.maximum) / 2)
    level = np.maximum(level, spread(contrast, BLUR, np.maximum) / 5)
    level[solid > 1.5 * least] = least  # no paper is near: a pale piece only meets a dark one
    excess = np.pad(contrast - level, 1, mode="edge")
    excess[[0, -1]], excess[:, [0, -1]] = -np.abs(excess[[0, -1]]), -np.abs(excess[:, [0, -1]])
    if np.count_nonzero(np.diff(excess > 0)) > MAX_EDGE_PIXELS:
        raise not_plain()
    contours = contourpy.contour_generator(z=excess, fill_type="OuterOffset").filled(0, np.inf)
    marks = []
    for points, offsets in zip(*contours, strict=True):
        shell, *holes = np.split(np.asarray(points) - 0.5, np.asarray(offsets)[1:-1])
        if _is_visible(shell):
            mark = Polygon(shell, list(filter(_is_visible, holes)))
            marks += polygons_of(repaired(mark.simplify(_SMOOTHING, preserve_topology=False)))
    return marks


def _is_visible(ring: NDArray[np.float64]) -> bool:
    return len(ring) > 8 and Polygon(ring).area > DUST


def stroke_depth(pixels: Pixels, mark: Polygon) -> float:
    """How far within a mark's edge lies the middle of a line drawn round it; 0 if none is."""
    ring = sampled(shapely.orient_polygons(mark).exterior, mark.exterior.length / 200)
    ahead = np.roll(ring, -1) - np.roll(ring, 1)
    inwards = 1j * np.exp(1j * np.angle(ahead))
    depths = np.arange(-BLUR - 1, _WIDEST_STROKE * unit_of(mark) + BLUR, 0.25)
    spots = ring[:, None] + inwards[:, None] * depths
    rows = spots.imag.astype(int).clip(0, pixels.shape[0] - 1)
    columns = spots.real.astype(int).clip(0, pixels.shape[1] - 1)
    colours = pixels[rows, columns].astype(np.float32)
    # Without a line, each colour on the way in is a blend of the first and the last.
    change, whole = colours - colours[:, :1], colours[:, -1:] - colours[:, :1]
    blend = (change * whole).sum(axis=-1) / ((whole**2).sum(axis=-1) + 1)
    foreign = np.median(difference(change - blend.clip(0, 1)[..., None] * whole), axis=0)
    if foreign.max() < _CLEAR_STROKE:
        return 0.0
    return float(np.average(depths, weights=(foreign - foreign.max() / 3).clip(0)))

"""Trace the edge of a picture's ink, to a fraction of a pixel.

Coordinates are the picture's own: (0, 0) is the top left corner of the first pixel.
"""

import contourpy
import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon

from tangram_tools.errors import TangramError
from tangram_tools.geometry.curves import Path, as_pairs, unit_of
from tangram_tools.geometry.plane import sides
from tangram_tools.geometry.rings import polygons_of, repaired, rings_of
from tangram_tools.importers.picture.background import (
    SAME_COLOUR,
    Levels,
    Paper,
    difference,
    greatest,
    least,
)
from tangram_tools.importers.picture.pixels import Pixels

BLUR = 2
"""Pixels over which a sharp edge fades, either side of its middle."""
_MOST_BLUR = 10
_DIP = 0.6
"""The share of the paler piece's contrast that a fine line between two pieces dips below."""
FAINTEST = 0.1
"""Ink has at least this share of the strongest ink's contrast. JPEG's ripples have less."""
DUST = 12.0
"""Square pixels. A smaller mark or hole is never looked at."""
MAX_EDGE_PIXELS = 400_000
"""Pixels along the edges of all the ink. A page of fifty figures with captions has 60,000."""
_SMOOTHING = 0.1
"""Pixels by which a traced edge is simplified, which drops most of its points."""
_SIDE_SAG = 0.3
"""Pixels by which an edge is simplified, to find which way is inwards."""
_WIDEST_STROKE = 0.16
"""Units. A wider band of colour along the outline is not a line."""
_CLEAR_STROKE = 42.0
"""Levels by which a line must stand out from both the paper and the piece."""


def not_plain() -> TangramError:
    return TangramError(
        "the picture is not of a figure on a plain background",
        "Crop it to the figure, or photograph the figure on a sheet of paper.",
    )


def traced(paper: Paper) -> list[Polygon]:
    """The marks on the paper. An edge is where the contrast is half that of the ink beside it."""
    return where_positive(paper.contrast - _edge_levels(paper))


def patches_of(pixels: Pixels, colour: Levels) -> list[Polygon]:
    """The patches of one colour, roughly."""
    return where_positive(2 * SAME_COLOUR - difference(pixels - colour))


def where_positive(levels: Levels) -> list[Polygon]:
    excess = np.pad(levels, 1, mode="edge")  # with a border below zero, to close every contour
    excess[[0, -1]], excess[:, [0, -1]] = -np.abs(excess[[0, -1]]), -np.abs(excess[:, [0, -1]])
    if np.count_nonzero(np.diff(excess > 0)) > MAX_EDGE_PIXELS:
        raise not_plain()
    contours = contourpy.contour_generator(z=excess, fill_type="OuterOffset").filled(0, np.inf)
    marks = []
    for points, offsets in zip(*contours, strict=True):
        shell, *holes = np.split(np.asarray(points) - 0.5, np.asarray(offsets)[1:-1])
        if _is_visible(shell):
            mark = Polygon(shell, [hole for hole in holes if _is_visible(hole)])
            marks += polygons_of(repaired(mark.simplify(_SMOOTHING, preserve_topology=False)))
    return marks


def _edge_levels(paper: Paper) -> Levels:
    """For each pixel, half the contrast of the nearest flat ink, so pale and dark pieces agree."""
    blur = _blur(paper.contrast)
    contrast = paper.contrast.clip(0, 255).astype(np.uint8)
    low, high = least(contrast, blur), greatest(contrast, blur)
    faintest = max(SAME_COLOUR, 3 * paper.noise, FAINTEST * float(low.max()))
    nearest = high * ((low > faintest) & (low > high // 2))
    for _ in range(5 * blur):
        nearest += greatest(nearest, 1) * (nearest == 0)
    of_lines = high * np.where(nearest == 0, np.float32(1 / 3), np.float32(FAINTEST))
    levels = np.maximum(nearest / np.float32(2), of_lines)
    # Where no paper shows, the tip of a pale piece may lie among dark ones. Only a dip is a gap.
    undipped = least(greatest(contrast, 1), 1)
    np.minimum(levels, undipped * np.float32(_DIP), out=levels, where=low > faintest)
    return np.maximum(levels, faintest)


def _blur(contrast: Levels) -> int:
    """Pixels over which this picture's edges fade, either side of their middle."""
    top = float(contrast.max())
    halfway = np.abs(contrast[:-1, :-1] - top / 2) < top / 5
    here, right, below = contrast[:-1, :-1], contrast[:-1, 1:], contrast[1:, :-1]
    slopes = np.hypot(right[halfway] - here[halfway], below[halfway] - here[halfway])
    slopes = slopes[slopes > top / (4 * _MOST_BLUR)]
    width = top / np.quantile(slopes, 0.75) if len(slopes) else 0
    return int(np.clip(round(0.7 * width), BLUR, _MOST_BLUR))


def _is_visible(ring: NDArray[np.float64]) -> bool:
    return len(ring) > 8 and Polygon(ring).area > DUST


def within_stroke(pixels: Pixels, mark: Polygon) -> list[Polygon]:
    """A mark without the outer half of any line that is drawn round it."""
    unit = unit_of(mark)
    rings = rings_of(mark.simplify(_SIDE_SAG).segmentize(unit / 5))
    edges = [side for ring in rings for side in sides(ring)]
    if not edges:
        return [mark]
    starts, ends = np.array(edges).T
    depths = np.arange(-BLUR - 1, _WIDEST_STROKE * unit + BLUR, 0.25)
    inwards = 1j * np.exp(1j * np.angle(ends - starts))
    foreign = _foreign_colour(pixels, ((starts + ends) / 2)[:, None] + inwards[:, None] * depths)
    if np.median(foreign, axis=0).max() < _CLEAR_STROKE:
        return [mark]
    weights = (foreign - foreign.max(axis=1, keepdims=True) / 3).clip(0) + 1e-9
    middles = (weights * depths).sum(axis=1) / weights.sum(axis=1)
    is_clear = foreign.max(axis=1) > _CLEAR_STROKE
    usual = np.median(middles[is_clear])
    # The edge was traced a little nearer or farther, by the colour of each piece.
    middles = np.where(is_clear & (np.abs(middles - usual) < 1), middles, usual)
    lines = shapely.linestrings(np.stack([as_pairs(starts), as_pairs(ends)], axis=1))
    return polygons_of(mark - shapely.union_all(shapely.buffer(lines, middles, quad_segs=2)))


def _foreign_colour(pixels: Pixels, spots: Path) -> Levels:
    """Along each row of spots, how far the colour is from any blend of the first and the last."""
    rows = spots.imag.astype(int).clip(0, pixels.shape[0] - 1)
    columns = spots.real.astype(int).clip(0, pixels.shape[1] - 1)
    colours = pixels[rows, columns].astype(np.float32)
    change, whole = colours - colours[:, :1], colours[:, -1:] - colours[:, :1]
    blend = (change * whole).sum(axis=-1) / ((whole**2).sum(axis=-1) + 1)
    return difference(change - blend.clip(0, 1)[..., None] * whole)

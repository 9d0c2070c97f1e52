"""From pixels to the solid shape that they show.

The shape is whatever cannot be reached from the picture's border without crossing an edge. So its
colours and inner detail do not matter, nor does a soft shadow on the paper.
"""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from tangram_tools.importers.picture.pixels import Pixels
from tangram_tools.importers.sketch.masks import (
    Mask,
    depths,
    grown,
    nearer,
    outside_of,
    shrunk,
    size_of,
)

WORKING_SIDE = 600
"""Pixels along the longer side of a picture, as it is read."""
_MARGIN = 60
"""Pixels of bare paper that are added all round."""
_FAINTEST = 9
"""Levels, of 255, by which an edge must change the colour."""
_CLEAR = 0.4
"""An edge with this share of the picture's strongest counts, however rough the paper is."""
_UNLIKE_PAPER = 90
"""Levels. A colour this far from the paper's is paint, whatever the light."""
_GAPS = (0.015, 0.03, 0.05, 0.08, 0.11, 0.15)
"""The widths of gap in a line that are bridged, in turn, as shares of the drawing's size."""
_ROOMY = 1.5
"""How many times wider than a gap the ground behind it must be, to be inside the drawing."""
_STROKE = 0.1
"""The share of the drawing's size up to which a mark is a line, and not a solid."""
_LEAST_HOLE, _MOST_HOLES = 0.1, 0.4
"""Shares of a shape: a smaller hole is detail, and more bare paper makes it a line drawing."""
_PANEL_FILL = 0.97
"""The share of its four-sided hull that a sheet of paper, or a frame, fills."""
_CONTENT = 0.05
"""The share of such a panel that a drawing on it covers, at least."""
_SPECK = 0.015
"""The share of the largest part's area below which a separate part is left out."""
_APART = 0.12
"""The share of the largest part's size beyond which another does not belong with it."""


def solid_in(pixels: Pixels, zoom: float) -> Mask:
    """For a picture that `zoom` has brought to the working size. All false if it shows nothing."""
    paper = _paper(pixels)
    unlike_paper = cv2.absdiff(pixels, np.full_like(pixels, paper)).max(axis=2)
    ink = np.pad(_edges(pixels, unlike_paper), _MARGIN)
    solid = _main_parts(_sealed(ink))
    for _ in range(3):  # a frame, on a sheet, on a table
        if not _is_panel(solid):
            break
        _, parts = cv2.connectedComponents(ink.view(np.uint8))
        rim = np.unique(parts[solid & ~shrunk(solid, 3)])
        inner = _main_parts(_sealed(ink & solid & ~np.isin(parts, rim)))
        if inner.sum() < _CONTENT * solid.sum():
            break
        solid = inner
    # An edge reaches beyond its mark, by half a pixel of the original or more.
    solid = shrunk(solid, 1 + max(1, zoom) / 2)[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN]
    return solid & ~_holes(solid, unlike_paper)


def _border(pixels: Pixels) -> Mask:
    border = np.ones(pixels.shape[:2], bool)
    border[4:-4, 4:-4] = False
    return border


def _paper(pixels: Pixels) -> NDArray[Any]:
    """A tightly cropped shape may cover most of the border, but leaves some clear or white."""
    colours = pixels[_border(pixels)]
    blank = (colours[:, 3] == 0) | (colours.min(axis=1) > 245)
    return np.asarray(np.median(colours[blank] if blank.mean() > 0.1 else colours, axis=0))


def _holes(solid: Mask, unlike_paper: NDArray[Any]) -> Mask:
    """Large ones through a bold shape, such as a handle's. Other bare paper is inner detail."""
    bare, area = solid & (unlike_paper < _FAINTEST), solid.sum()
    if not _LEAST_HOLE * area < bare.sum() < _MOST_HOLES * area:
        return np.zeros_like(solid)
    _, parts, stats, _ = cv2.connectedComponentsWithStats(bare.view(np.uint8))
    holes = bare & (stats[:, cv2.CC_STAT_AREA] > _LEAST_HOLE * area)[parts]
    walls = solid & ~holes
    is_bold = _thick(walls & (unlike_paper > _UNLIKE_PAPER), size_of(solid))
    return np.asarray(holes & (is_bold[walls].mean() > 0.5))


def _thick(solid: Mask, size: int) -> Mask:
    """The parts that are more than a line."""
    return grown(shrunk(solid, _STROKE * size / 2), _STROKE * size / 2 + 3)


def _edges(pixels: Pixels, unlike_paper: NDArray[Any]) -> Mask:
    smooth = cv2.GaussianBlur(pixels, (0, 0), 0.8)
    change = cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).max(axis=2)
    border = _border(pixels)
    roughness = 1.6 * np.percentile(change[border], 97)
    edges = change > max(_FAINTEST, min(roughness, _CLEAR * np.percentile(change, 99.9)))
    return np.asarray(edges | border & (unlike_paper > _UNLIKE_PAPER))


def _sealed(ink: Mask) -> Mask:
    """With all that it encloses, or would enclose but for gaps in its lines."""
    solid = ~outside_of(~ink)
    size = size_of(_main_parts(solid, speck=0.002))
    for gap in _GAPS:
        reach = min(gap * size / 2, _MARGIN - 2)
        clearance = depths(~solid)
        outside = outside_of(clearance > reach)
        _, rooms = cv2.connectedComponents(((clearance > reach) & ~outside).view(np.uint8))
        roomy = np.unique(rooms[(clearance > _ROOMY * reach) & ~outside])
        if len(roomy):
            thick = _thick(solid, size)
            for room in roomy:
                walls = grown(rooms == room, reach + 2) & solid
                if thick[walls].mean() < 0.5:
                    rest = (clearance > reach) & (rooms != room)
                    solid |= nearer(rooms == room, rest, ~solid)
            solid = ~outside_of(~solid)
    return solid


def _main_parts(solid: Mask, speck: float = _SPECK) -> Mask:
    """Without specks, a caption, or the table at the picture's border."""
    count, parts, stats, _ = cv2.connectedComponentsWithStats(solid.view(np.uint8))
    if count < 3:
        return solid
    areas = stats[:, cv2.CC_STAT_AREA].astype(float)
    areas[0] = 0
    inset = np.zeros_like(solid)
    inset[_MARGIN + 1 : -_MARGIN - 1, _MARGIN + 1 : -_MARGIN - 1] = True
    is_cut = np.isin(np.arange(count), parts[~inset])
    main = (areas * np.where(is_cut, 0.25, 1)).argmax()
    wanted = np.flatnonzero(areas >= speck * areas[main])
    reach = _APART * size_of(parts == main) / 2
    _, groups = cv2.connectedComponents(grown(np.isin(parts, wanted), reach).view(np.uint8))
    return np.asarray(np.isin(parts, wanted) & (groups == groups[parts == main][0]))


def _is_panel(solid: Mask) -> bool:
    if solid.sum() < 4 * WORKING_SIDE:
        return False
    hull = cv2.convexHull(cv2.findNonZero(solid.view(np.uint8)))
    corners = cv2.approxPolyDP(hull, 0.03 * cv2.arcLength(hull, closed=True), closed=True)
    return len(corners) == 4 and bool(solid.sum() > _PANEL_FILL * cv2.contourArea(hull))

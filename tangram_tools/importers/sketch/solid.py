"""From pixels to the solid shape that they show.

The shape is whatever cannot be reached from the picture's border without crossing an edge. So its
colours and inner detail do not matter, nor does a soft shadow on the paper.
"""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from tangram_tools.importers.picture.pixels import Pixels

Mask = NDArray[Any]
"""Of booleans."""

WORKING_SIDE = 600
"""Pixels along the longer side of a picture, as it is read."""
_MARGIN = 60
"""Pixels of bare paper that are added all round."""
_FAINTEST = 9
"""Levels, of 255, by which an edge must change the colour."""
_CLEAR = 0.4
"""An edge with this share of the picture's strongest counts, however rough the paper is."""
_UNLIKE_PAPER = 90
"""Levels. At the border, a colour this far from the paper's is the shape, cut off by the frame."""
_GAPS = (0.015, 0.03, 0.05, 0.08, 0.11, 0.15)
"""The widths of gap in a line that are bridged, in turn, as shares of the drawing's size."""
_ROOMY = 1.5
"""How many times wider than a gap the ground behind it must be, to be inside the drawing."""
_STROKE = 0.1
"""The share of the drawing's size up to which a mark is a line, and not a solid."""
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
    ink = np.pad(_edges(pixels), _MARGIN)
    solid = _main_parts(_sealed(ink))
    for _ in range(3):  # a frame, on a sheet, on a table
        if not _is_panel(solid):
            break
        _, parts = cv2.connectedComponents(ink.view(np.uint8))
        rim = np.unique(parts[solid & ~_shrunk(solid, 3)])
        inner = _main_parts(_sealed(ink & solid & ~np.isin(parts, rim)))
        if inner.sum() < _CONTENT * solid.sum():
            break
        solid = inner
    # An edge reaches beyond its mark, by half a pixel of the original or more.
    return _shrunk(solid, 1 + max(1, zoom) / 2)[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN]


def _edges(pixels: Pixels) -> Mask:
    smooth = cv2.GaussianBlur(pixels, (0, 0), 0.8)
    change = cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).max(axis=2)
    border = np.ones(change.shape, bool)
    border[4:-4, 4:-4] = False
    roughness = 1.6 * np.percentile(change[border], 97)
    edges = change > max(_FAINTEST, min(roughness, _CLEAR * np.percentile(change, 99.9)))
    colours = pixels[border].astype(int)
    # A tightly cropped shape may cover most of the border, but leaves some of it clear or white.
    blank = (colours[:, 3] == 0) | (colours.min(axis=1) > 245)
    paper = np.median(colours[blank] if blank.mean() > 0.1 else colours, axis=0)
    edges[border] |= abs(colours - paper).max(axis=1) > _UNLIKE_PAPER
    return np.asarray(edges)


def _sealed(ink: Mask) -> Mask:
    """With all that it encloses, or would enclose but for gaps in its lines."""
    solid = ~_outside(~ink)
    size = _size(_main_parts(solid, speck=0.002))
    for gap in _GAPS:
        reach = min(gap * size / 2, _MARGIN - 2)
        clearance = _depth(~solid)
        outside = _outside(clearance > reach)
        _, rooms = cv2.connectedComponents(((clearance > reach) & ~outside).view(np.uint8))
        roomy = np.unique(rooms[(clearance > _ROOMY * reach) & ~outside])
        if len(roomy):
            thick = _grown(_shrunk(solid, _STROKE * size / 2), _STROKE * size / 2 + 3)
            for room in roomy:
                walls = _grown(rooms == room, reach + 2) & solid
                if thick[walls].mean() < 0.5:
                    rest = (clearance > reach) & (rooms != room)
                    solid |= _nearer(rooms == room, rest, ~solid)
            solid = ~_outside(~solid)
    return solid


def _nearer(own: Mask, rival: Mask, floor: Mask) -> Mask:
    """The floor that is a shorter walk from `own` than from `rival`."""
    step = np.ones((3, 3), np.uint8)
    free = floor & ~own & ~rival
    while (gained := cv2.dilate(own.view(np.uint8), step).view(bool) & free).any():
        own, free = own | gained, free & ~gained
        rival = rival | cv2.dilate(rival.view(np.uint8), step).view(bool) & free
        free &= ~rival
    return own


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
    reach = _APART * _size(parts == main) / 2
    _, groups = cv2.connectedComponents(_grown(np.isin(parts, wanted), reach).view(np.uint8))
    return np.asarray(np.isin(parts, wanted) & (groups == groups[parts == main][0]))


def _is_panel(solid: Mask) -> bool:
    if solid.sum() < 4 * WORKING_SIDE:
        return False
    hull = cv2.convexHull(cv2.findNonZero(solid.view(np.uint8)))
    corners = cv2.approxPolyDP(hull, 0.03 * cv2.arcLength(hull, closed=True), closed=True)
    return len(corners) == 4 and bool(solid.sum() > _PANEL_FILL * cv2.contourArea(hull))


def _outside(floor: Mask) -> Mask:
    """The part of it that is joined to the top left corner."""
    _, parts = cv2.connectedComponents(floor.view(np.uint8), connectivity=4)
    return np.asarray(parts == parts[0, 0])


def _size(mask: Mask) -> int:
    return int(max(cv2.boundingRect(mask.view(np.uint8))[2:]))


def _depth(mask: Mask) -> NDArray[Any]:
    return np.asarray(cv2.distanceTransform(mask.view(np.uint8), cv2.DIST_L2, 5))


def _shrunk(mask: Mask, depth: float) -> Mask:
    return _depth(mask) > depth


def _grown(mask: Mask, reach: float) -> Mask:
    return _depth(~mask) <= reach

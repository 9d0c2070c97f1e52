"""The commonest picture, read quickly: one ink on one paper, with no lines, frames or pieces."""

import cv2
import numpy as np
import shapely
from shapely import Polygon

from tangram_tools.importers.marks.grouping import is_boxy
from tangram_tools.importers.picture.background import greatest, least
from tangram_tools.importers.picture.pixels import Pixels
from tangram_tools.importers.picture.tracing import BLUR, where_positive

_EVEN = 8
"""Levels within which ink or paper is of one colour. A faint seam differs by more."""
_LEAST_CONTRAST = 40
_FEWEST_PIECES = 3
_TIP = 3 * BLUR
"""Pixels by which a sharp tip reaches beyond the solid ink."""


def plain_marks(pixels: Pixels) -> list[Polygon]:
    """In pixels, with y down. There are none if the picture needs a closer look."""
    away = cv2.absdiff(pixels, tuple(map(float, pixels[0, 0])))  # type: ignore[call-overload]
    contrast = cv2.transform(away, np.full((1, 4), 1 / 3))
    x, y, across, down = cv2.boundingRect((contrast > _EVEN).view(np.uint8))
    height, width = contrast.shape
    if not (_TIP <= x < width - across - _TIP and _TIP <= y < height - down - _TIP):
        return []
    window = np.s_[y - _TIP : y + down + _TIP, x - _TIP : x + across + _TIP]
    contrast, full = contrast[window], int(contrast.max())
    ink = (contrast > full // 2).view(np.uint8)
    solid = least(ink, BLUR)
    if full < _LEAST_CONTRAST or not solid.any():
        return []
    spread = cv2.meanStdDev(pixels[window], mask=solid)[1]
    palest, darkest, *_ = cv2.minMaxLoc(contrast, solid)
    strays = cv2.minMaxLoc(contrast, 1 - greatest(solid, _TIP + BLUR))[1]
    if max(darkest - palest, strays, 4 * spread.max()) > _EVEN or full - darkest > _EVEN:
        return []
    if cv2.connectedComponents(solid)[0] > _FEWEST_PIECES:  # the paper counts as one
        return []
    marks = where_positive(contrast.astype(np.float32) - np.float32(full / 2))
    if any(mark.interiors and is_boxy(Polygon(mark.exterior)) for mark in marks):
        return []  # a frame or a panel
    corner = np.array([x, y]) - _TIP
    return [shapely.transform(mark, lambda at: at + corner) for mark in marks]

"""Measure, shrink and grow the marked pixels of a picture."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Mask = NDArray[Any]
"""Of booleans."""


def nearer(own: Mask, rival: Mask, floor: Mask) -> Mask:
    """The floor that is a shorter walk from `own` than from `rival`."""
    step = np.ones((3, 3), np.uint8)
    free = floor & ~own & ~rival
    while (gained := cv2.dilate(own.view(np.uint8), step).view(bool) & free).any():
        own, free = own | gained, free & ~gained
        rival = rival | cv2.dilate(rival.view(np.uint8), step).view(bool) & free
        free &= ~rival
    return own


def outside_of(floor: Mask) -> Mask:
    """The part of it that is joined to the top left corner."""
    _, parts = cv2.connectedComponents(floor.view(np.uint8), connectivity=4)
    return np.asarray(parts == parts[0, 0])


def size_of(mask: Mask) -> int:
    return int(max(cv2.boundingRect(mask.view(np.uint8))[2:]))


def depths(mask: Mask) -> NDArray[Any]:
    return np.asarray(cv2.distanceTransform(mask.view(np.uint8), cv2.DIST_L2, 5))


def shrunk(mask: Mask, depth: float) -> Mask:
    return depths(mask) > depth


def grown(mask: Mask, reach: float) -> Mask:
    return depths(~mask) <= reach

"""A picture with what was found in it drawn on top."""

import math
from collections.abc import Sequence

import cv2
import numpy as np
import shapely
from shapely import Polygon

from tangram_tools.importers.picture.pixels import Pixels

_LONGEST_SIDE = 1200
"""Pixels."""
_FOUND, _HALO = (255, 0, 200), (255, 255, 255)
_TINT = 0.25
_FRACTION_BITS = 4


def drawn_over(pixels: Pixels, shapes: Sequence[Polygon]) -> bytes:
    """A JPEG of modest size. The shapes are in pixels, with y negated."""
    zoom = min(1.0, _LONGEST_SIDE / max(pixels.shape))
    size = [math.ceil(side * zoom) for side in pixels.shape[1::-1]]
    small = cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)
    photo = cv2.add(small[..., :3].copy(), np.repeat(255 - small[..., 3:], 3, axis=2))  # on white
    rings = [
        ((shapely.get_coordinates(ring) * (zoom, -zoom) - 0.5) * 2**_FRACTION_BITS).astype(np.int32)
        for shape in shapes
        for ring in shapely.get_rings(shape)
    ]
    filled = cv2.fillPoly(photo.copy(), rings, _FOUND, cv2.LINE_AA, _FRACTION_BITS)
    photo = cv2.addWeighted(photo, 1 - _TINT, filled, _TINT, 0)
    for colour, width in ((_HALO, 4), (_FOUND, 2)):
        cv2.polylines(photo, rings, True, colour, width, cv2.LINE_AA, _FRACTION_BITS)
    return cv2.imencode(".jpg", cv2.cvtColor(photo, cv2.COLOR_RGB2BGR))[1].tobytes()

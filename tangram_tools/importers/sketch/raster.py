"""From a drawing's shapes to pixels, and from pixels to the outline of what they show."""

import operator
from collections.abc import Sequence
from functools import reduce

import cv2
import numpy as np
import shapely
from shapely import Polygon

from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.plane import Point
from tangram_tools.geometry.rings import polygons_of, repaired
from tangram_tools.importers.picture.pixels import Pixels
from tangram_tools.importers.sketch.solid import WORKING_SIDE, solid_in
from tangram_tools.importers.vector.shape import Shape, levels_of

_JAGGED = 0.8
"""Pixels by which a traced outline is smoothed."""
_LEAST_AREA = 60
"""Square pixels, of the working picture, below which a mark is dust."""
_BORDER = 12
"""Clear pixels round a painted drawing."""


def traced(pixels: Pixels, pixel: float, corner: Point = 0j) -> Outline | None:
    """`pixel` is the length of one, and `corner` the top left, in the file's own coordinates."""
    height, width = pixels.shape[:2]
    zoom = WORKING_SIDE / max(width, height)
    size = max(1, round(width * zoom)), max(1, round(height * zoom))
    way = cv2.INTER_AREA if zoom < 1 else cv2.INTER_LINEAR
    solid = solid_in(np.asarray(cv2.resize(pixels, size, interpolation=way), np.uint8), zoom)
    rings, _ = cv2.findContours(solid.astype(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    parts = [repaired(Polygon(ring[:, 0] + 0.5)) for ring in rings if len(ring) > 2]
    shape = reduce(operator.xor, parts, Polygon()).simplify(_JAGGED)
    if shape.area < _LEAST_AREA:
        return None
    scale, shift = np.divide((width, height), size) * pixel, (corner.real, corner.imag)
    return Outline.from_shape(shapely.transform(shape, lambda at: (at * scale + shift) * (1, -1)))


def painted(shapes: Sequence[Shape], page: Polygon) -> tuple[Pixels, float, Point]:
    """On a clear ground, and cut to the page. With the arguments that `traced` takes next."""
    layers = [
        (ground, colour)
        for shape in shapes
        for ground, colour in ((shape.ground, shape.fill), (shape.band, shape.stroke))
        if not ground.is_empty
    ]
    pixels = np.zeros((WORKING_SIDE, WORKING_SIDE, 4), np.uint8)
    if not layers:
        return pixels, 1, 0j
    frame = shapely.box(*shapely.total_bounds([ground for ground, _ in layers]))
    left, top, right, bottom = (frame & page if (frame & page).area else frame).bounds
    pixel = max(right - left, bottom - top) / (WORKING_SIDE - 2 * _BORDER)
    corner = np.array([left, top]) - _BORDER * pixel
    for ground, colour in layers:
        for part in polygons_of(shapely.clip_by_rect(ground, left, top, right, bottom)):
            rings = [
                (shapely.get_coordinates(ring) - corner) / pixel for ring in shapely.get_rings(part)
            ]
            cv2.fillPoly(
                pixels, [ring.astype(np.int32) for ring in rings], (*levels_of(colour), 255)
            )
    return pixels, pixel, complex(*corner)

"""A silhouette in a photo: ink that stays darker, or paler, than its page in light and in shade.

A shadow or a table reaches the edge of the picture, and a page has four corners. So the figure is
the straight-sided patch that does neither, and keeps its shape over a range of thresholds.
"""

import math
from typing import NamedTuple

import cv2
import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon

from tangram_tools.geometry.plane import Ring
from tangram_tools.geometry.rings import polygons_of, repaired, rings_of
from tangram_tools.importers.marks.grouping import LEAST_CONTENT, is_wire
from tangram_tools.importers.marks.straighten import straightened
from tangram_tools.importers.picture.background import least
from tangram_tools.importers.picture.patches import seams_in
from tangram_tools.importers.picture.pixels import Pixels

Contour = NDArray[np.int32]

_THRESHOLDS = range(12, 250, 10)
_STEADY = 1.06
"""The most by which the ink's area grows from one threshold to the next."""
_SMALLEST_SHARE = 1 / 4000
"""Of the picture, for one part of a figure."""
_LEAST_INK = 600
"""Square pixels, for a whole figure."""
_SHORTEST_SIDE = 0.17
"""The usual side of a straight-sided patch, at least, as a share of the root of its area."""
_ROUGHEST = 1.25
"""The length of such a patch's rim, over that of its polygon. Pixel steps alone give 1.08."""
_FAINTEST_SEAM = 5
"""Levels, above the ink's own noise."""
_HOLES, _LEAD = 0.1, 2.0
"""Pale ink with this share of dark within it has to be this much steadier than the dark."""
_SAG = 0.012
"""The share of the root of a patch's area by which its sides may wander."""


class Print(NamedTuple):
    """In pixels, with y negated."""

    marks: list[Polygon]
    pages: list[Ring]


def print_in(pixels: Pixels) -> Print:
    channels = cv2.split(cv2.GaussianBlur(pixels, (0, 0), 0.8))[:3]
    lightness = np.minimum.reduce(channels)  # ink of any colour is dark in one channel
    (dark, of_dark), (pale, of_pale) = (_steadiest(lightness, is_pale) for is_pale in (False, True))
    # What seems a pale figure may be the lit part of the page round a dark one.
    hull = shapely.GeometryCollection(pale.marks).convex_hull
    is_page = sum(mark.area for mark in dark.marks if hull.intersects(mark)) > _HOLES * hull.area
    is_pale = of_pale > of_dark * (_LEAD if is_page else 1)
    return Print((pale if is_pale else dark).marks, dark.pages + pale.pages)


def shows_seams(pixels: Pixels, marks: list[Polygon]) -> bool:
    """Whether fine lines run through the ink, which is then pieces that could not be told apart."""
    ink = np.zeros(pixels.shape[:2], np.uint8)
    for mark in marks:
        rings = [shapely.get_coordinates(ring) * (1, -1) for ring in shapely.get_rings(mark)]
        cv2.fillPoly(ink, [ring.astype(np.int32) for ring in rings], 1)
    size = math.sqrt(ink.sum())
    within = least(ink, round(3 + size / 40)) > 0
    if not within.any():
        return False
    seams = seams_in(cv2.GaussianBlur(cv2.cvtColor(pixels, cv2.COLOR_RGBA2GRAY), (0, 0), 1))
    is_line = within & (seams > _FAINTEST_SEAM + 2 * np.median(seams[within]))
    lines = cv2.HoughLinesP(
        is_line.view(np.uint8), 1, 0.02, round(size / 5), minLineLength=size / 5, maxLineGap=2
    )
    return lines is not None and len(lines) > 0


def _steadiest(lightness: NDArray[np.uint8], is_pale: bool) -> tuple[Print, float]:
    """What is seen in the middle of the best run of thresholds, and how good that run is."""
    prints = [_print(lightness > at if is_pale else lightness < at, is_pale) for at in _THRESHOLDS]
    areas = [sum(mark.area for mark in each.marks) for each in prints]
    runs: list[list[int]] = []
    for index, area in enumerate(areas):
        if runs and 0 < area / _STEADY < areas[index - 1] < area * _STEADY:
            runs[-1].append(index)
        else:
            runs.append([index])

    def steadiness(run: list[int]) -> float:
        return float((len(run) - 1) * areas[run[0]] ** 0.4 * (areas[run[0]] > _LEAST_INK))

    run = max(runs, key=steadiness)
    paged = [each.pages for each in prints if each.pages] or [[]]
    pages = [
        rings[0]
        for page in paged[len(paged) // 2]
        if (rings := rings_of(straightened(page, math.sqrt(page.area / 8), 1)))
    ]
    marks = prints[run[len(run) // 2]].marks if steadiness(run) else []
    return Print(marks, [page for page in pages if len(page) == 4]), steadiness(run)


class _Patches(NamedTuple):
    marks: list[Polygon]
    pages: list[Polygon]


def _print(is_ink: NDArray[np.bool_], is_pale: bool) -> _Patches:
    height, width = is_ink.shape
    smallest = max(30, _SMALLEST_SHARE * is_ink.size)
    contours = cv2.findContours(is_ink.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    areas = [cv2.contourArea(contour, oriented=True) for contour in contours]
    holes = [_polygon(c) for c, area in zip(contours, areas, strict=True) if area > smallest]
    found = _Patches([], [])
    for contour in (c for c, area in zip(contours, areas, strict=True) if -area > smallest):
        x, y, across, down = cv2.boundingRect(contour)
        corners = _corner_count(np.asarray(contour))
        if not (corners and 0 < x < width - across and 0 < y < height - down):
            continue
        ground = _polygon(contour)
        within = [hole for hole in holes if ground.contains(hole)]
        has_content = sum(hole.area for hole in within) > LEAST_CONTENT * ground.area
        is_box = corners == 4 and ground.area > 0.95 * ground.convex_hull.area
        # A contour runs through the middles of the outermost pixels of ink.
        if is_box and (has_content or is_pale):
            found.pages.extend(polygons_of(ground.buffer(0.5, quad_segs=1)))
        else:
            mark = (ground - shapely.union_all(within)).buffer(0.5, quad_segs=1)
            found.marks.extend(part for part in polygons_of(mark) if not is_wire(part))
    return found


def _corner_count(contour: Contour) -> int:
    """Or zero, for a patch that is ragged or round."""
    size = math.sqrt(cv2.contourArea(contour))
    polygon = cv2.approxPolyDP(contour, 1 + _SAG * size, closed=True)
    length = cv2.arcLength(polygon, closed=True)
    is_smooth = cv2.arcLength(contour, closed=True) < _ROUGHEST * length
    is_round = len(polygon) > 7 and length**2 < 13.6 * size**2
    is_plain = is_smooth and length / len(polygon) > _SHORTEST_SIDE * size and not is_round
    return len(polygon) if is_plain else 0


def _polygon(contour: cv2.typing.MatLike) -> shapely.MultiPolygon:
    return repaired(Polygon((contour[:, 0] + 0.5) * (1, -1)))

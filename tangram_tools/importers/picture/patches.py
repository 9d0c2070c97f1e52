"""The patches of even colour in a picture.

No one threshold parts a pale piece from a white table and also keeps a grainy piece whole. So the
picture is cut along its edges at many strengths, and the pieces' shapes choose among the results.
"""

import itertools
from collections.abc import Iterator
from functools import reduce

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from tangram_tools.importers.picture.background import SAME_COLOUR
from tangram_tools.importers.picture.pixels import Pixels

_STRENGTHS = (100, 60, 36, 22, 14, 9, 6, 4)
"""Levels by which a colour changes across three pixels, for that to be an edge."""
_SMALLEST = 40
"""Square pixels."""
_SMALLEST_SHARE = 1 / 12_000
"""Of the picture. A small triangle has this much if its figure is a twentieth of the way across."""
_LOGARITHM = (90 * np.log((np.arange(256) + 16) / 16)).astype(np.uint8)
"""Levels in which a shadow takes the same off every colour."""
_DEEPEST_SHADOW = 60
"""Such levels: a shadow leaves half the light."""
_MOST_PATCHES = 1500
_BOXY = 0.65
"""The share of the box round it that a cell fills, at a tilt. A triangle fills half."""
_MOST_ALIKE = 8
"""Boxes of one colour that may yet be pieces, in a picture that is mostly boxes."""
_SLENDER = 16
"""A piece's length squared over its area, at most. The Stomachion's thinnest has about 13."""
_SEAM = 7
"""Pixels across the widest line that is a seam."""


def patches_in(pixels: Pixels, hard: bool) -> Iterator[NDArray[np.int32]]:
    """The outer contour of each patch that edges enclose."""
    least = max(_SMALLEST, _SMALLEST_SHARE * pixels.shape[0] * pixels.shape[1])
    # The first keeps hairline seams; the second wipes out grain, weave and lettering.
    fine, coarse = cv2.GaussianBlur(pixels, (0, 0), 0.8), cv2.medianBlur(pixels, 5)
    cuts = [(_steps(fine), 3), (_steps(coarse), 5)]
    if hard:
        cuts.append((_edges_in_any_light(fine), 7))
    met = set()
    for edges, neck in cuts:
        disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (neck, neck))
        for strength in _STRENGTHS:
            even = cv2.morphologyEx((edges < strength).view(np.uint8), cv2.MORPH_OPEN, disc)
            contours = cv2.findContours(even, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
            large = [c for c in contours if len(c) > 2 and -cv2.contourArea(c, True) > least]
            for contour in _without_pattern(large, coarse):
                if (key := (*cv2.boundingRect(contour), cv2.contourArea(contour) // 30)) not in met:
                    met.add(key)
                    yield np.asarray(contour, np.int32)


def _without_pattern(contours: list[MatLike], colours: MatLike) -> list[MatLike]:
    """Without streaks of grain, nor the cells of squared paper or of a checked cloth."""
    contours = sorted(contours, key=cv2.contourArea, reverse=True)[:_MOST_PATCHES]
    boxes = np.array([(*at, *size) for at, size, _ in map(cv2.minAreaRect, contours)]).reshape(
        -1, 4
    )
    areas = np.array(list(map(cv2.contourArea, contours)))
    is_boxy = areas > _BOXY * boxes[:, 2] * boxes[:, 3]
    is_cell = np.zeros(len(areas), bool)
    if is_boxy.sum() > max(3 * _MOST_ALIKE, len(areas) / 2):
        x, y = boxes[:, :2].T.astype(int)
        own = colours[y.clip(0, len(colours) - 1), x.clip(0, colours.shape[1] - 1)].astype(np.int16)
        alike = np.abs(own[:, None] - own[is_boxy]).max(axis=-1) < SAME_COLOUR
        is_cell = alike.sum(axis=1) > _MOST_ALIKE
    is_streak = boxes[:, 2:].max(axis=1) ** 2 > _SLENDER * areas
    return list(itertools.compress(contours, ~(is_cell | is_streak)))


def seams_in(grey: MatLike) -> MatLike:
    """How much darker or paler each pixel is than what lies on both sides of it."""
    square = np.ones((_SEAM, _SEAM), np.uint8)
    hats = (cv2.morphologyEx(grey, hat, square) for hat in (cv2.MORPH_BLACKHAT, cv2.MORPH_TOPHAT))
    return cv2.max(*hats)


def _steps(colours: MatLike, across: int = 3) -> MatLike:
    change = cv2.morphologyEx(colours, cv2.MORPH_GRADIENT, np.ones((across, across), np.uint8))
    return reduce(cv2.max, cv2.split(change))


def _edges_in_any_light(colours: MatLike) -> MatLike:
    """Changes of hue, seams, and steps too great for a shadow's edge."""
    red, green, blue, *_ = cv2.split(cv2.LUT(colours, _LOGARITHM))
    grey = cv2.addWeighted(red, 0.4, green, 0.6, 0)
    hues = [cv2.addWeighted(one, 0.5, green, -0.5, 128) for one in (red, blue)]
    hue_steps = _steps(cv2.blur(cv2.merge(hues), (3, 3)), across=5)
    cliffs = _steps(grey, across=5).clip(_DEEPEST_SHADOW) - _DEEPEST_SHADOW
    return reduce(cv2.max, [hue_steps, seams_in(grey), cliffs])

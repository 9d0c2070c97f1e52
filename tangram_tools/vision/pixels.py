"""What the stages do with pixels: compare colours, grow masks, and trace contours."""

from collections import defaultdict
from typing import Any

import cv2
import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from tangram_tools.errors import TangramError
from tangram_tools.geometry.curves import Contour
from tangram_tools.geometry.rings import polygons_of, repaired
from tangram_tools.messages import msg
from tangram_tools.pictures import Pixels

Mask = NDArray[Any]
"""An array of booleans."""
Levels = NDArray[np.float32]
"""Colours, or differences between them. Black differs from white by 255 levels."""

SAME_COLOUR = 14.0
"""Two colours within this many levels count as the same, noise aside."""
BLUR = 2
"""Pixels over which a sharp edge fades, either side of its middle."""
MAX_EDGE_PIXELS = 400_000
"""The limit on pixels along the ink's edges. A page of fifty figures with captions has 60,000."""
LOGARITHM = (90 * np.log((np.arange(256) + 16) / 16)).astype(np.uint8)
"""Maps levels to logarithmic levels, in which a shadow subtracts the same from every colour."""
_DUST = 12.0
"""A mark or hole smaller than this many square pixels is not traced."""
_OFF_THE_PICTURE = (255, 0, 255, 128)
"""The colour outside the picture: an unlikely one, so that a piece that ends there has an edge."""


def difference(colours: Levels) -> Levels:
    """The size of differences of colour, whose channels are on the last axis."""
    return np.asarray(np.sqrt(np.einsum("...i,...i", colours, colours) / 3), np.float32)


def common_colours(colours: Levels, least_share: float) -> list[Levels]:
    """The commonest colour, then any others that make up over `least_share` of the samples."""
    alike = difference(colours[:, None] - colours[None]) < SAME_COLOUR
    common: list[Levels] = []
    while (counts := alike.sum(axis=1)).max() > (least_share * len(colours) if common else 0):
        common.append(colours[counts.argmax()])
        alike = alike & ~alike[counts.argmax()]
    return common


def colours_at(pixels: Pixels, points: Contour) -> Levels:
    """The colour at each point, with its channels on one more axis."""
    rows = points.reshape(-1, points.shape[-1]).astype(np.complex64)
    where = (rows.real - 0.5, -rows.imag - 0.5)
    read = cv2.remap(pixels, *where, cv2.INTER_LINEAR, borderValue=_OFF_THE_PICTURE)
    return np.asarray(read, np.float32).reshape(*points.shape, -1)


def dilated(levels: NDArray[np.uint8], radius: int) -> NDArray[np.uint8]:
    """The greatest value in the square round each pixel."""
    return np.asarray(cv2.dilate(levels, np.ones((2 * radius + 1,) * 2, np.uint8)))


def eroded(levels: NDArray[np.uint8], radius: int) -> NDArray[np.uint8]:
    """The least value in the square round each pixel."""
    return np.asarray(cv2.erode(levels, np.ones((2 * radius + 1,) * 2, np.uint8)))


def depths(mask: Mask) -> Levels:
    """For each pixel of a mask, the distance to the nearest pixel outside it."""
    return np.asarray(cv2.distanceTransform(mask.view(np.uint8), cv2.DIST_L2, 5), np.float32)


def opened(mask: Mask, radius: float) -> Mask:
    """The parts of a mask in which a disc of this radius can lie."""
    return depths(depths(mask) <= radius) <= radius


def thin_lines(grey: NDArray[Any]) -> NDArray[np.uint8]:
    """How much darker or paler each pixel is than what lies within 3 pixels on both sides of it."""
    square = np.ones((7, 7), np.uint8)
    hats = (cv2.morphologyEx(grey, hat, square) for hat in (cv2.MORPH_BLACKHAT, cv2.MORPH_TOPHAT))
    return np.asarray(cv2.max(*hats), np.uint8)


def frame_of(pixels: NDArray[Any]) -> Polygon:
    return shapely.box(0, -pixels.shape[0], pixels.shape[1], 0)


def mask_of(shape: BaseGeometry, size: tuple[int, ...], corner: complex = 0j) -> Mask:
    """The pixels that a shape covers, in a grid of `size` with its top left at `corner`."""
    rings = [
        (16 * (shapely.get_coordinates(ring) - (corner.real, corner.imag)) * (1, -1) - 8).astype(
            np.int32
        )
        for ring in shapely.get_rings(polygons_of(shape) or None)
    ]
    return np.asarray(cv2.fillPoly(np.zeros(size[:2], np.uint8), rings, 1, shift=4), bool)


def contours(levels: Levels, corner: complex = 0j) -> list[Polygon]:
    """The regions where `levels` is above zero, traced to a fraction of a pixel.

    `corner` is where the top left corner of the first pixel lies.
    """
    padded = np.pad(levels, 1, mode="edge")  # with a border below zero, to close every contour
    padded[[0, -1]], padded[:, [0, -1]] = -np.abs(padded[[0, -1]]), -np.abs(padded[:, [0, -1]])
    if np.count_nonzero(np.diff(padded > 0)) > MAX_EDGE_PIXELS:
        raise not_plain()
    rings, links = cv2.findContours(
        (padded > 0).view(np.uint8), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE
    )
    shells, holes = {}, defaultdict(list)
    for index, pixels in enumerate(rings):
        if len(pixels) < 6:
            continue
        ring = (_crossings(padded, pixels[:, 0]) - 0.5) * (1, -1) + (corner.real, corner.imag)
        if abs(cv2.contourArea((ring - ring[0]).astype(np.float32))) > _DUST:
            if (parent := links[0, index, 3]) < 0:
                shells[index] = ring
            else:
                holes[parent].append(ring)
    marks = (Polygon(shell, holes[index]) for index, shell in shells.items())
    return [
        p for m in marks for p in polygons_of(repaired(m.simplify(0.1, preserve_topology=False)))
    ]


def _crossings(levels: Levels, border: NDArray[Any]) -> NDArray[np.float64]:
    """Where `levels` passes zero between each pixel of a border and its neighbours outside it.

    These are the points that marching squares gives, without visiting every square.
    """
    steps = np.array([(1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1)])
    x, y = (np.roll(border, -1, axis=0) - border).T
    onward = np.array([[3, 2, 1], [4, 0, 0], [5, 6, 7]])[y + 1, x + 1]  # as an index of `steps`
    back = np.roll(onward, 1) + 4
    # The neighbours that are outside lie between the way back and the way on.
    turns = np.arange(1, 8)
    ways = (back[:, None] + turns) % 8
    rows, columns = np.nonzero((turns <= (onward - back - 1)[:, None] % 8) & (ways % 2 == 0))
    inner, step = border[rows], steps[ways[rows, columns]]
    here, there = (levels[at[:, 1], at[:, 0]] for at in (inner, inner + step))
    return np.asarray(inner + step * (here / (here - there))[:, None], float)


def not_plain() -> TangramError:
    return TangramError(
        msg("the picture is not of a figure on a plain background"),
        msg("Crop it to the figure, or photograph the figure on a sheet of paper."),
    )

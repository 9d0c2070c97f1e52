"""Any picture as a solid silhouette to suggest figures for: clip art, an icon, a felt-pen drawing.

The subject is whatever cannot be reached from the picture's border without crossing an edge. So its
colours and inner detail do not matter, nor does a soft shadow on the paper.
"""

from collections.abc import Sequence

import cv2
import numpy as np
import shapely
from shapely import Polygon

from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.rings import corner_count
from tangram_tools.pictures import Bitmap, Pixels
from tangram_tools.vision.background import backgrounds_of, without_edge_lines
from tangram_tools.vision.panels import marks_on
from tangram_tools.vision.pixels import SAME_COLOUR, Levels, Mask, contours, depths, mask_of, opened

SKETCH_SIDE = 600
"""Pixels along the longer side of a picture, as it is read."""
_MARGIN = 60
"""Pixels of bare paper that are added all round."""
_CORNER = complex(-_MARGIN, _MARGIN)
_PAINT = 90
"""A colour this many levels from the paper's is paint, whatever the light."""
_GAPS = (0.015, 0.03, 0.05, 0.08, 0.11, 0.15)
"""The widths of gap in a line that are bridged, in turn, as shares of the drawing's size."""
_STROKE = 0.1
"""The share of the drawing's size up to which a mark is a line, and not a solid."""
_THINNEST = 0.022
"""The share of the subject's size below which a line that sticks out of it is left out."""
_APART = 0.06
"""A part farther from the main part than this share of the main part's size is left out."""


def sketch_of(bitmap: Bitmap) -> Outline | None:
    """Trace the subject in the file's coordinates, with y negated. None if the picture is blank."""
    height, width, _ = bitmap.pixels.shape
    zoom = SKETCH_SIDE / max(width, height)
    size = max(1, round(width * zoom)), max(1, round(height * zoom))
    method = cv2.INTER_AREA if zoom < 1 else cv2.INTER_LINEAR
    pixels = np.asarray(
        cv2.resize(without_edge_lines(bitmap.pixels), size, interpolation=method), np.uint8
    )
    everywhere = np.ones(pixels.shape[:2], bool)
    backgrounds = backgrounds_of(pixels, everywhere)
    paper = next((b for b in backgrounds if b.is_blank and b.rim_share > 0.1), backgrounds[0])
    contrast = cv2.absdiff(pixels, cv2.resize(paper.colours, size)).max(axis=2)
    marks = marks_on(_SketchSurface(np.pad(_edges(pixels, contrast), _MARGIN)), least_content=0.05)
    solid = mask_of(shapely.MultiPolygon(marks), np.pad(everywhere, _MARGIN).shape, _CORNER)
    # An edge reaches beyond its mark, by half a pixel of the original or more.
    solid = (depths(solid) > 2 + max(1, zoom) / 2)[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN]
    solid = _without_strings(solid & ~_holes(solid, contrast))
    shape = shapely.MultiPolygon(_traced(solid)).simplify(0.8)
    if shape.area < SKETCH_SIDE / 10:
        return None
    scale, corner = np.divide((width, height), size) * bitmap.pixel, bitmap.corner
    return Outline.from_shape(
        shapely.transform(shape, lambda at: at * scale + (corner.real, -corner.imag))
    )


class _SketchSurface:
    """The edges on a sheet, and the solid subject that they enclose. See `panels.Surface`."""

    frame = Polygon()

    def __init__(self, edges: Mask) -> None:
        self._edges = edges
        self.things = _traced(_main_parts(_sealed(edges)), _CORNER)

    def on(self, box: Polygon) -> "_SketchSurface | None":
        """The surface inside a lone, true quadrilateral. A bus or a house is only nearly a box."""
        hull = box.convex_hull
        corners = corner_count(hull.simplify(0.03 * hull.length))
        is_alone = box.area > 0.8 * sum(thing.area for thing in self.things)
        if corners > 5 or box.area < 0.97 * hull.area or not is_alone:
            return None
        solid = mask_of(box, self._edges.shape, _CORNER)
        _, parts = cv2.connectedComponents(self._edges.view(np.uint8))
        on_rim = np.isin(parts, np.unique(parts[solid & (depths(solid) <= 4)]))
        return _SketchSurface(self._edges & solid & ~on_rim)

    def shows_through(self, box: Polygon, content: Sequence[Polygon]) -> bool:
        return False

    def marks(self, panels: Sequence[Polygon]) -> list[Polygon]:
        return [] if panels else self.things


def _traced(mask: Mask, corner: complex = 0j) -> list[Polygon]:
    return contours(mask.astype(np.float32) - np.float32(0.5), corner)


def _edges(pixels: Pixels, contrast: Levels) -> Mask:
    """Where the colour changes by more than the paper's grain, and where paint meets the border."""
    smooth = cv2.GaussianBlur(pixels, (0, 0), 0.8)
    change = cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).max(axis=2)
    border = np.ones(change.shape, bool)
    border[4:-4, 4:-4] = False
    grain, clear = 1.6 * np.percentile(change[border], 97), 0.4 * np.percentile(change, 99.9)
    edges = change > max(0.65 * SAME_COLOUR, min(grain, clear))
    return np.asarray(edges | border & (contrast > _PAINT))


def _holes(solid: Mask, contrast: Levels) -> Mask:
    """Large holes through a bold shape, such as a handle's. Other bare paper is inner detail."""
    bare, least = solid & (contrast < 0.65 * SAME_COLOUR), solid.sum() / 10
    if not least < bare.sum() < 4 * least:
        return np.zeros_like(solid)
    _, parts, stats, _ = cv2.connectedComponentsWithStats(bare.view(np.uint8))
    holes = bare & (stats[:, cv2.CC_STAT_AREA] > least)[parts]
    walls = solid & ~holes
    is_bold = _thick(walls & (contrast > _PAINT), _size(solid))
    return np.asarray(holes & (is_bold[walls].mean() > 0.5))


def _without_strings(solid: Mask) -> Mask:
    """Remove thin lines, such as a balloon's string or whiskers, which no piece could stand for."""
    radius = _THINNEST * _size(solid) / 2
    body = solid & (depths(depths(solid) <= radius) <= 3 * radius)  # which regains a sharp tip
    return body if body.sum() > 0.85 * solid.sum() else solid


def _sealed(ink: Mask) -> Mask:
    """The ink with all that it encloses, or would enclose but for gaps in its lines."""
    solid = ~_outside(~ink)
    size = _size(_main_parts(solid, least_share=0.002))
    for gap in _GAPS:
        reach = min(gap * size / 2, _MARGIN - 2)
        clearance = depths(~solid)
        outside = _outside(clearance > reach)
        _, rooms = cv2.connectedComponents(((clearance > reach) & ~outside).view(np.uint8))
        # An area is inside if it is much wider than the gap into it, and bounded by thin lines.
        if len(roomy := np.unique(rooms[(clearance > 1.5 * reach) & ~outside])):
            thick = _thick(solid, size)
            for room in roomy:
                walls = (depths(rooms != room) <= reach + 2) & solid
                if thick[walls].mean() < 0.5:
                    solid |= _nearer(rooms == room, (clearance > reach) & (rooms != room), ~solid)
            solid = ~_outside(~solid)
    return solid


def _main_parts(solid: Mask, least_share: float = 0.015) -> Mask:
    """Remove specks, a caption, and the table at the picture's border."""
    count, parts, stats, _ = cv2.connectedComponentsWithStats(solid.view(np.uint8))
    if count < 3:
        return solid
    areas = stats[:, cv2.CC_STAT_AREA].astype(float)
    areas[0] = 0
    inset = np.zeros_like(solid)
    inset[_MARGIN + 1 : -_MARGIN - 1, _MARGIN + 1 : -_MARGIN - 1] = True
    is_cut = np.isin(np.arange(count), parts[~inset])
    main = (areas * np.where(is_cut, 0.25, 1)).argmax()
    wanted = np.isin(parts, np.flatnonzero(areas >= least_share * areas[main]))
    near = depths(~wanted) <= _APART * _size(parts == main)
    _, groups = cv2.connectedComponents(near.view(np.uint8))
    return np.asarray(wanted & (groups == groups[parts == main][0]))


def _thick(solid: Mask, size: int) -> Mask:
    """The parts of a mask that are thicker than a line."""
    return depths(~opened(solid, _STROKE * size / 2)) <= 3


def _nearer(own: Mask, rival: Mask, floor: Mask) -> Mask:
    """Grow `own` over the pixels of `floor` that it reaches before `rival` does."""
    step = np.ones((3, 3), np.uint8)
    free = floor & ~own & ~rival
    while (gained := cv2.dilate(own.view(np.uint8), step).view(bool) & free).any():
        own, free = own | gained, free & ~gained
        rival = rival | cv2.dilate(rival.view(np.uint8), step).view(bool) & free
        free &= ~rival
    return own


def _outside(floor: Mask) -> Mask:
    """The part of a mask that is joined to its top left corner."""
    _, parts = cv2.connectedComponents(floor.view(np.uint8), connectivity=4)
    return np.asarray(parts == parts[0, 0])


def _size(mask: Mask) -> int:
    return int(max(cv2.boundingRect(mask.view(np.uint8))[2:]))

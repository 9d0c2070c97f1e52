"""The marks in a picture: the contours of what stands out from its background."""

from collections.abc import Sequence

import cv2
import numpy as np
import shapely
from shapely import Polygon

from tangram_tools.geometry.curves import Contour, as_pairs, unit_of
from tangram_tools.geometry.plane import sides
from tangram_tools.geometry.rings import polygons_of, rings_of
from tangram_tools.pictures import Pixels
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.vision.background import Background, are_blank, backgrounds_of, main_colours
from tangram_tools.vision.layout import MAX_MARKS, is_boxy, span, thickness, without_pinholes
from tangram_tools.vision.line_art import filled_in
from tangram_tools.vision.pixels import (
    BLUR,
    SAME_COLOUR,
    Levels,
    Mask,
    colours_at,
    contours,
    difference,
    dilated,
    eroded,
    frame_of,
    mask_of,
    not_plain,
)

_FAINTEST = 0.1
"""Ink has at least this share of the strongest ink's contrast. JPEG's ripples have less."""
_SMALLEST_PANEL = 40
"""The side, in pixels, of a square with the least area that a panel may have."""
_THIN_LINE = 0.012
"""Lines are at most this share of the width of what they draw."""
_WIDEST_STROKE = 0.16
"""The widest line round a figure, in units. A wider band of colour is not a line."""


class PixelSurface:
    """A picture, or a panel in it, on one background. See `panels.Surface`."""

    def __init__(
        self, pixels: Pixels, piece_set: PieceSet, background: Background, region: Polygon
    ) -> None:
        self._pixels, self._piece_set = pixels, piece_set
        self.frame = frame_of(pixels)
        crop, mask, corner = _cropped(pixels, region)
        contrast = background.contrast(crop, mask)
        self._marks = contours(contrast - _edge_levels(contrast, background.noise), corner)
        if not region.equals(self.frame):  # what runs into a panel's rim is not on the panel
            self._marks = list(filter(region.buffer(-1).contains, self._marks))
        self.things = self._marks + ([] if background.surrounds else _large_boxes(pixels))

    def on(self, box: Polygon) -> "PixelSurface | None":
        within = polygons_of(Polygon(box.exterior).buffer(-BLUR - span(box) / 300))
        region = max(within, key=lambda part: part.area, default=Polygon())
        if region.area < _SMALLEST_PANEL**2 or thickness(region) < _SMALLEST_PANEL / 8:
            return None
        likeliest = backgrounds_of(*_cropped(self._pixels, region)[:2])[:1]
        if not likeliest or not likeliest[0].surrounds:
            return None
        return PixelSurface(self._pixels, self._piece_set, likeliest[0], region)

    def shows_through(self, box: Polygon, content: Sequence[Polygon]) -> bool:
        return not box.contains(max(content, key=lambda mark: mark.area).point_on_surface())

    def marks(self, panels: Sequence[Polygon]) -> list[Polygon]:
        covered = shapely.union_all([Polygon(panel.exterior) for panel in panels])
        marks = [mark for mark in self._marks if (mark & covered).area < mark.area / 2]
        solid, lines = _solids_and_lines(marks)
        drawn, lines = filled_in(lines, solid, self._piece_set)
        trimmed = (_within_stroke(self._pixels, without_pinholes(m)) for m in drawn + solid)
        return [part for parts in trimmed for part in parts] + lines


def two_tone_marks(pixels: Pixels) -> list[Polygon]:
    """Trace the commonest picture quickly: one or two solid marks of one ink, within a margin.

    The list is empty if the picture has anything else, such as lines, frames or pieces.
    """
    even, tip = 8, 3 * BLUR  # levels within one ink; pixels by which a tip passes the solid ink
    paper = pixels[0, 0].astype(float)
    x, y, across, down = cv2.boundingRect(255 - cv2.inRange(pixels, paper - even, paper + even))
    height, width, _ = pixels.shape
    if not (tip <= x < width - across - tip and tip <= y < height - down - tip):
        return []
    window = np.s_[y - tip : y + down + tip, x - tip : x + across + tip]
    away = cv2.absdiff(pixels[window], tuple(paper))  # type: ignore[call-overload]
    contrast = cv2.transform(away, np.full((1, 4), 1 / 3))
    full = int(contrast.max())
    solid = eroded((contrast > full // 2).view(np.uint8), BLUR)
    if full < 3 * SAME_COLOUR or not solid.any():
        return []
    ink, spread = cv2.meanStdDev(pixels[window], mask=solid)
    palest, darkest, *_ = cv2.minMaxLoc(contrast, solid)
    strays = cv2.minMaxLoc(contrast, 1 - dilated(solid, tip + BLUR))[1]
    if max(darkest - palest, strays, 4 * spread.max(), full - darkest) > even:
        return []
    if are_blank(ink[:, 0]) and not are_blank(pixels[0, 0]):  # it may be a hole in a tight crop
        return []
    marks = contours(contrast.astype(np.float32) - np.float32(full / 2), complex(x - tip, tip - y))
    has_panel = any(mark.interiors and is_boxy(Polygon(mark.exterior)) for mark in marks)
    return [] if has_panel or len(marks) > 2 else marks


def _cropped(pixels: Pixels, region: Polygon) -> tuple[Pixels, Mask, complex]:
    """Crop to a region's bounds. Return the pixels, the region's mask and the top left corner."""
    left, bottom, right, top = (round(edge) for edge in region.bounds)
    crop, corner = pixels[-top:-bottom, left:right], complex(left, top)
    return crop, mask_of(region, crop.shape, corner), corner


def _large_boxes(pixels: Pixels) -> list[Polygon]:
    """Patches of one colour that span over half the picture, as a carelessly cropped panel does."""
    patches = (
        patch
        for colour in main_colours(pixels)[:3]
        for patch in contours(2 * SAME_COLOUR - difference(pixels - colour))
    )
    return [patch for patch in patches if Polygon(patch.exterior).area > frame_of(pixels).area / 2]


def _edge_levels(contrast: Levels, noise: float) -> Levels:
    """For each pixel, the contrast at which an edge is traced: half that of the nearest flat ink.

    So the edges of pale pieces and of dark ones are both traced along their middles.
    """
    blur = _blur(contrast)
    levels8 = contrast.clip(0, 255).astype(np.uint8)
    low, high = eroded(levels8, blur), dilated(levels8, blur)
    faintest = max(SAME_COLOUR, 3 * noise, _FAINTEST * float(low.max()))
    nearest = high * ((low > faintest) & (low > high // 2))
    for _ in range(5 * blur):
        nearest += dilated(nearest, 1) * (nearest == 0)
    of_lines = high * np.where(nearest == 0, np.float32(1 / 3), np.float32(_FAINTEST))
    levels = np.maximum(nearest / np.float32(2), of_lines)
    # The tip of a pale piece may lie among dark ones. There, only a dip in contrast is a gap.
    without_dips = eroded(dilated(levels8, 1), 1)
    np.minimum(levels, without_dips * np.float32(0.6), out=levels, where=low > faintest)
    return np.maximum(levels, faintest)


def _blur(contrast: Levels, most: int = 10) -> int:
    """Pixels over which this picture's edges fade, either side of their middle."""
    top = float(contrast.max())
    halfway = np.abs(contrast[:-1, :-1] - top / 2) < top / 5
    here, right, below = contrast[:-1, :-1], contrast[:-1, 1:], contrast[1:, :-1]
    slopes = np.hypot(right[halfway] - here[halfway], below[halfway] - here[halfway])
    slopes = slopes[slopes > top / (4 * most)]
    width = top / np.quantile(slopes, 0.75) if len(slopes) else 0
    return int(np.clip(round(0.7 * width), BLUR, most))


def _solids_and_lines(marks: list[Polygon]) -> tuple[list[Polygon], list[Polygon]]:
    """The solid marks, without any ruled lines that run into them, and the marks that are lines."""
    solid, lines = [], [mark for mark in marks if span(mark) < 3 * BLUR]
    marks = [mark for mark in marks if span(mark) >= 3 * BLUR]
    if len(marks) > 5 * MAX_MARKS:
        raise not_plain()
    for mark in marks:
        # Eroding a mark by this much leaves its pieces, and none of its lines.
        radius = max(1.5, min(_THIN_LINE * span(mark), 1.5 * thickness(mark)))
        core = mark.buffer(-radius, quad_segs=2) if thickness(mark) > radius / 4 else Polygon()
        if core.area < 0.05 * mark.area:  # a little is left where lines meet
            lines.append(mark)
        else:
            body = core.buffer(3 * radius, quad_segs=2)  # far enough to regain a 45° tip
            has_rules = (mark - body).length > mark.length / 8
            solid += polygons_of(mark & body) if has_rules else [mark]
    return solid, lines


def _within_stroke(pixels: Pixels, mark: Polygon) -> list[Polygon]:
    """A mark without the outer half of any line that is drawn round it."""
    unit, clear = unit_of(mark), 3 * SAME_COLOUR
    if unit < BLUR:
        return [mark]
    edges = [
        side for ring in rings_of(mark.simplify(0.3).segmentize(unit / 5)) for side in sides(ring)
    ]
    if not 0 < len(edges) < 30_000:
        return [mark]
    starts, ends = np.array(edges).T
    depths = np.arange(-BLUR - 1, _WIDEST_STROKE * unit + BLUR, 0.25)
    inwards = 1j * np.exp(1j * np.angle(ends - starts))
    stroke = _third_colour(pixels, ((starts + ends) / 2)[:, None] + inwards[:, None] * depths)
    if np.median(stroke, axis=0).max() < clear:
        return [mark]
    weights = (stroke - stroke.max(axis=1, keepdims=True) / 3).clip(0) + 1e-9
    middles = (weights * depths).sum(axis=1) / weights.sum(axis=1)
    is_clear = stroke.max(axis=1) > clear
    usual = np.median(middles[is_clear])
    # The edge was traced a little nearer or farther, according to the colour of each piece.
    middles = np.where(is_clear & (np.abs(middles - usual) < 1), middles, usual)
    lines = shapely.linestrings(np.stack([as_pairs(starts), as_pairs(ends)], axis=1))
    return polygons_of(mark - shapely.union_all(shapely.buffer(lines, middles, quad_segs=2)))


def _third_colour(pixels: Pixels, spots: Contour) -> Levels:
    """Along each row of spots, how far the colour is from any blend of the first and the last."""
    height, width, _ = pixels.shape
    x, y = np.floor(spots.real).clip(0, width - 1), np.floor(-spots.imag).clip(0, height - 1)
    colours = colours_at(pixels, (x + 0.5) - 1j * (y + 0.5))
    change, whole = colours - colours[:, :1], colours[:, -1:] - colours[:, :1]
    blend = (change * whole).sum(axis=-1) / ((whole**2).sum(axis=-1) + 1)
    return difference(change - blend.clip(0, 1)[..., None] * whole)

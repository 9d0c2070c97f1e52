"""From the marks of one figure to its outline, with straight sides and no seams."""

import math

import shapely
from shapely.geometry.base import BaseGeometry

from tangram_tools.errors import Code, TangramError
from tangram_tools.figures.figure import Figure
from tangram_tools.geometry.cracks import HAIRLINE
from tangram_tools.geometry.curves import curved, is_curve, unit_of
from tangram_tools.geometry.outline import WELD, Outline
from tangram_tools.geometry.plane import bends, inner_angle, sides
from tangram_tools.geometry.rings import check_size, corner_count, polygons_of, repaired, rings_of
from tangram_tools.importers.marks.page import Page
from tangram_tools.importers.marks.seams import without_seams
from tangram_tools.importers.marks.straighten import FIRM_SIDE, straightened
from tangram_tools.importers.marks.tilt import untilted

MAX_CORNERS = 80
"""Corners of one drawn figure, and half as many once its seams are closed. The classic pieces have
23, and a set with more is allowed as many more."""
SMALLEST_UNIT = 6.0
"""Pixels along the small triangle's leg, at least. A figure is then about 25 pixels across."""
_FINE_LINE = 1.2
"""Pixels: half the width of a line that may be too fine to trace whole."""
_ROUNDING = 0.001
"""Units by which a drawing's few decimals may put a point off its side."""
_GENTLE = math.radians(42)
"""The most by which the chords of a curve turn, in the smallest picture."""
_CRUMB = 0.01
"""Square units. A smaller part is left over from closing a seam."""


def silhouette_figure(name: str, marks: BaseGeometry, page: Page) -> Figure:
    unit, pixel, piece_set = unit_of(marks), page.pixel, page.piece_set
    if unit < SMALLEST_UNIT * pixel:
        raise TangramError(
            "the largest mark is too small to read as a figure",
            "Give a figure that is 100 pixels across, or more.",
        )
    check_size(int(shapely.get_num_coordinates(marks)) if not pixel else 0)
    if pixel and len(polygons_of(marks)) != piece_set.count:
        # Lines this fine are traced in fits and starts, so they tell nothing of the pieces.
        fine = min(_FINE_LINE * pixel, HAIRLINE * unit)
        marks = marks.buffer(fine, quad_segs=2).buffer(-fine, quad_segs=2)
    shape = marks if pixel else marks.simplify(WELD * unit)
    most_corners = max(MAX_CORNERS, MAX_CORNERS * piece_set.corner_count // 23)
    is_rough = bool(pixel) or corner_count(shape) > piece_set.corner_count + 5
    if is_rough:
        shape = straightened(marks, unit, pixel)
    if _gentle_bends(shape) > 2 and is_curve(
        marks
    ):  # the first test spares most figures the second
        raise TangramError(curved().cause, curved().cure, code=Code.NOT_A_TANGRAM)
    _refuse_ragged(shape, most_corners)
    closed = without_seams(shape, piece_set, pixel)
    if is_rough:
        if any(abs(b - a) < FIRM_SIDE * unit for ring in rings_of(closed) for a, b in sides(ring)):
            closed = straightened(closed, unit, pixel)
        _refuse_ragged(closed, most_corners // 2)
    parts = [part for part in polygons_of(closed) if part.area > _CRUMB * unit**2]
    shape = repaired(shapely.MultiPolygon(parts).simplify(_ROUNDING * unit))
    if page.shot:
        shape = untilted(shape, page.shot, piece_set.fold, pixel)
    return Figure(name, Outline.from_shape(shape), piece_set=piece_set, traced=bool(pixel))


def _gentle_bends(shape: BaseGeometry) -> int:
    angles = (inner_angle(*bend) for ring in rings_of(shape) for bend in bends(ring))
    return sum(abs(angle - math.pi) < _GENTLE for angle in angles)


def _refuse_ragged(shape: BaseGeometry, most_corners: int) -> None:
    if not 0 < corner_count(shape) <= most_corners:
        raise TangramError(
            "the outline is too ragged to be a tangram figure",
            "Give a figure with straight sides, alone on a plain background.",
            code=Code.NOT_A_TANGRAM,
        )

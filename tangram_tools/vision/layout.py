"""Sort the marks of a page into groups that may each be a figure, whatever their scale."""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from tangram_tools.errors import Code, TangramError
from tangram_tools.geometry.contacts import groups
from tangram_tools.geometry.curves import is_curve, unit_of
from tangram_tools.geometry.placement import TOTAL_AREA, Placement
from tangram_tools.geometry.rings import corner_count, polygons_of
from tangram_tools.messages import msg
from tangram_tools.pieces.piece_set import PieceSet

MAX_MARKS = 1000
"""The most marks allowed on one page, counting only those solid enough to be pieces."""
NEAR = 0.35
"""Two marks or pieces within this many units surely belong to one figure."""
BESIDE = 1.2
"""A small group of marks within this many units of a figure may be a separate part of it."""
FRAGMENT = 0.3
"""A group with less than this share of a figure's area is too small to be another like it."""
_WIRE = 400.0
"""Perimeter² / area beyond which a mark is a line or a frame. Seven loose pieces reach 145."""
_PINHOLE = 0.003
"""A hole with less than this share of its mark's area is a speck."""


def thickness(mark: BaseGeometry) -> float:
    """Roughly the width of a line, or the radius of the circle inscribed in a piece."""
    return 2 * mark.area / mark.length


def span(mark: BaseGeometry) -> float:
    left, bottom, right, top = mark.bounds
    return max(right - left, top - bottom)


def is_boxy(shape: BaseGeometry) -> bool:
    """Whether it is a rectangle, allowing for round corners and for perspective."""
    return shape.area > 0.9 * shapely.oriented_envelope(shape).area


def is_plain(shape: BaseGeometry) -> bool:
    """Whether it is one triangle or quadrilateral, as a piece, a hole, a bullet or a box is."""
    return corner_count(shape.simplify(unit_of(shape) / 8)) <= 5 and (
        shape.area > 0.93 * shape.convex_hull.area
        and corner_count(shape.convex_hull.simplify(unit_of(shape) / 4)) <= 4
    )


def without_pinholes(mark: Polygon) -> Polygon:
    least = _PINHOLE * mark.area
    return Polygon(mark.exterior, [hole for hole in mark.interiors if Polygon(hole).area > least])


def speck_share(piece_set: PieceSet) -> float:
    """A mark with less than this share of a figure's area is not part of it."""
    return piece_set.box[-1].area / TOTAL_AREA / 4


def solid_marks(marks: Sequence[Polygon], piece_set: PieceSet) -> list[Polygon]:
    """The marks that pieces could make: not specks, rules, frames, lettering or symbols."""
    marks = [without_pinholes(mark) for mark in marks if mark.area > 0]
    marks = sorted((m for m in marks if m.length**2 < _WIRE * m.area), key=lambda m: -m.area)
    if len(marks) > 1:
        # The smallest figure of a poster has a hundredth of the area of its largest, or more.
        least = speck_share(piece_set) * marks[0].area / 100
        marks = _without_lettering([mark for mark in marks if mark.area > least], piece_set)
        tree = shapely.STRtree(marks)
        marks = [mark for mark in marks if piece_set.is_curved or not _is_symbol(mark, tree)]
    if len(marks) > MAX_MARKS:
        raise TangramError(
            msg(
                "it has {count:,} shapes, and the limit is {limit:,}",
                count=len(marks),
                limit=MAX_MARKS,
            ),
            msg("Give fewer figures."),
            code=Code.OVER_LIMIT,
        )
    return marks


def _is_symbol(mark: Polygon, marks: shapely.STRtree) -> bool:
    """Whether it is a small round mark beside a larger one, as a bullet or a badge is."""
    near = marks.geometries[marks.query(mark, "dwithin", distance=2 * span(mark))]
    return mark.area < FRAGMENT * shapely.area(near).max() and is_curve(Polygon(mark.exterior))


def _without_lettering(marks: list[Polygon], piece_set: PieceSet) -> list[Polygon]:
    """Drop letters: marks too slender to hold a piece, and those in a row with such marks.

    A slender mark that dwarfs nearly all others is kept, as it is the picture's subject.
    """
    areas = shapely.area(marks)
    radii = shapely.length(shapely.maximum_inscribed_circle(marks, np.sqrt(areas) / 100))
    stoutness = radii / np.sqrt(areas) / _least_stoutness(piece_set)
    is_letter = stoutness < 0.75  # seams may shave a quarter off a piece
    if (areas > FRAGMENT * areas[0]).sum() < 3:
        is_letter &= (areas < FRAGMENT * areas[0]) | (radii < radii.max() / 2)
    left, bottom, right, top = shapely.bounds(marks).T
    heights = top - bottom
    rows = shapely.box(left - heights / 3, bottom, right + heights / 3, top)
    one, other = shapely.STRtree(marks).query(rows)
    is_beside = (one != other) & (np.abs(bottom[one] - bottom[other]) < heights[one] / 8)
    is_beside &= (heights[other] < 1.5 * heights[one]) & (radii[other] < 2 * radii[one])
    is_bold_word = (stoutness[one] < 1.05) & (stoutness[other] < 1.05)
    is_letter[other[is_beside & (is_letter[one] | is_bold_word)]] = True
    return [mark for mark, is_left_out in zip(marks, is_letter, strict=True) if not is_left_out]


@cache
def _least_stoutness(piece_set: PieceSet) -> float:
    """The least inscribed radius of a mark made of pieces, over the square root of its area.

    The bound comes from a whole figure, which must have room for the set's stoutest piece.
    """
    pieces = [Placement("", kind.faces[0]).polygon for kind in piece_set.kinds]
    radius = shapely.length(shapely.maximum_inscribed_circle(pieces, 0.001)).max()
    return float(radius / math.sqrt(TOTAL_AREA))


def clusters(marks: Sequence[Polygon], piece_set: PieceSet) -> list[BaseGeometry]:
    """Group the marks that only a seam separates, and drop specks. The largest group is first."""
    if len(marks) < 2:
        return list(marks)
    areas, largest_piece = shapely.area(marks), piece_set.box[0].area
    # A mark that looks like one piece has a longer unit than if it were a whole figure.
    is_convex = areas > 0.9 * shapely.area(shapely.convex_hull(marks))
    reaches = NEAR * np.sqrt(areas / np.where(is_convex, largest_piece, TOTAL_AREA))
    pairs = shapely.STRtree(marks).query(marks, "dwithin", distance=reaches).T
    links = [
        (i, j)
        for i, j in pairs.tolist()
        if areas[i] >= areas[j] > speck_share(piece_set) * areas[i]
        and marks[i].distance(marks[j]) < 2 * reaches[j]
    ]
    found = []
    for members in groups(len(marks), links):
        least = speck_share(piece_set) * areas[members].sum()
        found.append(shapely.union_all([marks[i] for i in members if areas[i] > least]))
    return sorted(filter(None, found), key=lambda cluster: -cluster.area)


def could_be_part(part: BaseGeometry, body: BaseGeometry, piece_set: PieceSet) -> bool:
    """Whether a smaller cluster is near enough, and large enough, to be part of a figure."""
    unit = math.sqrt((body.area + part.area) / TOTAL_AREA)
    largest = max(mark.area for mark in polygons_of(part))
    return largest > piece_set.box[-1].area * unit**2 / 2.5 and body.distance(part) < BESIDE * unit


def reading_order(figures: Sequence[BaseGeometry]) -> list[int]:
    """The figures' indexes, row by row from the top, and each row from the left."""

    def height(index: int) -> float:
        return (figures[index].bounds[1] + figures[index].bounds[3]) / 2

    rows: list[list[int]] = []
    for index in sorted(range(len(figures)), key=height, reverse=True):
        last = rows[-1][-1] if rows else index
        if rows and (
            height(index) > figures[last].bounds[1] or figures[index].bounds[3] > height(last)
        ):
            rows[-1].append(index)
        else:
            rows.append([index])
    return [index for row in rows for index in sorted(row, key=lambda i: figures[i].centroid.x)]

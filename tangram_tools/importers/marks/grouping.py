"""What is what on a page: panels, frames, captions, specks, and the marks of each figure."""

import math
from collections.abc import Sequence

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from tangram_tools.errors import TangramError
from tangram_tools.geometry.curves import is_curve, unit_of
from tangram_tools.geometry.rings import corner_count, polygons_of
from tangram_tools.pieces.classic import CLASSIC
from tangram_tools.pieces.piece_set import PieceSet

MAX_MARKS = 1000
"""Marks on one page that are large enough to be pieces."""
SPECK = 1 / 60
"""A mark with less than this share of a figure's area is not of it. The least classic piece
has 1/16; for a set with a smaller one, this and the next are smaller in proportion."""
SLENDER = 1 / 7
"""A mark this much thinner than the thickest is a letter or a rule. The least piece has 1/4.8."""
WIRE = 400.0
"""Perimeter² / area beyond which a mark is a line or a frame. Seven loose pieces reach 145."""
NEAR = 0.35
"""Units within which two marks are surely of one figure."""
BESIDE = 1.2
"""Units within which a small group of marks is a separate part of a figure."""
FRAGMENT = 0.3
"""A group of marks with less than this share of the usual area and size is no figure by itself."""
BOXY = 0.9
"""The share of the box around it that a panel fills, despite round corners or perspective."""
LEAST_CONTENT = 0.004
"""The share of a panel or a frame that a figure on it covers, at least."""
_WIDEST_HOLE = 0.75
"""The share of a rectangular figure's width that a hole in it can span."""
_PINHOLE = 0.003
"""A hole with less than this share of its mark's area is a speck."""
_MOST_CORNERS = 8
"""Corners of a figure that could be taken for a panel, and corners of its holes."""


def thickness(mark: BaseGeometry) -> float:
    """The width of a line, or the radius of the circle within a piece."""
    return 2 * mark.area / mark.length


def span(mark: BaseGeometry) -> float:
    left, bottom, right, top = mark.bounds
    return max(right - left, top - bottom)


def is_wire(mark: BaseGeometry) -> bool:
    return mark.length**2 > WIRE * mark.area


def is_boxy(shape: BaseGeometry) -> bool:
    return shape.area > BOXY * shapely.oriented_envelope(shape).area


def could_be_holes(marks: Sequence[Polygon], box: BaseGeometry) -> bool:
    """Whether paper-coloured marks in a box are holes in a figure, not a figure on a panel."""
    holes = shapely.MultiPolygon(list(marks))
    corners = max(corner_count(shape.simplify(span(box) / 80)) for shape in (holes, box))
    return corners <= _MOST_CORNERS and span(holes) < _WIDEST_HOLE * span(box)


def figures_are_on_panels(on_panels: list[Polygon], between: list[Polygon]) -> bool:
    """So they are on a card. They lie between the panels if those are only banners."""
    if not on_panels:
        return False
    loose = [mark for mark in between if not is_boxy(mark) and not is_wire(mark)]
    on, off = (sum(mark.area for mark in figure_marks(marks)) for marks in (on_panels, loose))
    return on >= off


def figure_marks(marks: Sequence[Polygon], piece_set: PieceSet = CLASSIC) -> list[Polygon]:
    """The marks that could be pieces or figures: not specks, letters, discs, rules or frames."""
    cleaned = ((mark.area, without_specks(mark)) for mark in marks if mark.area > 0)
    solid = [(area, mark) for area, mark in cleaned if not is_wire(mark)]
    if not solid:
        return []
    largest = max(area for area, _ in solid)
    thickest = max(thickness(mark) for _, mark in solid)
    smaller = min(1, piece_set.box[-1].area / CLASSIC.box[-1].area)
    kept = [
        mark
        for _, mark in solid
        if mark.area > SPECK * smaller * largest and thickness(mark) > SLENDER * smaller * thickest
    ]
    if len(kept) > MAX_MARKS:
        raise TangramError(
            f"it has {len(kept):,} shapes, and the limit is {MAX_MARKS:,}", "Give fewer figures."
        )
    least = SPECK * smaller * max(group.area for group in _near_groups(kept, piece_set))
    kept = [mark for mark in kept if mark.area > least]
    return [mark for mark in kept if mark.area > FRAGMENT * largest or not _is_symbol(mark)]


def _is_symbol(mark: Polygon) -> bool:
    return is_curve(Polygon(mark.exterior))


def without_specks(mark: Polygon) -> Polygon:
    least = _PINHOLE * mark.area
    return Polygon(mark.exterior, [hole for hole in mark.interiors if Polygon(hole).area > least])


def _is_convex(mark: Polygon) -> bool:
    return mark.area > BOXY * mark.convex_hull.area


def _near_groups(marks: Sequence[Polygon], piece_set: PieceSet) -> list[BaseGeometry]:
    if len(marks) == 1:
        return list(marks)
    are_pieces = len(marks) >= piece_set.count and all(map(_is_convex, marks))
    largest = max(marks, key=lambda mark: mark.area)
    reach = NEAR * (
        math.sqrt(largest.area / piece_set.box[0].area) if are_pieces else unit_of(largest)
    )
    rough = shapely.simplify(marks, reach / 10)
    grounds = polygons_of(shapely.union_all(shapely.buffer(rough, reach / 2, quad_segs=3)))
    tree = shapely.STRtree(shapely.point_on_surface(marks))
    members = (tree.query(ground, predicate="contains") for ground in grounds)
    return [shapely.union_all([marks[index] for index in indexes]) for indexes in members]


def separate_figures(
    marks: Sequence[Polygon], piece_set: PieceSet
) -> tuple[list[BaseGeometry], list[BaseGeometry]]:
    """The marks of each figure, and the small groups that are beside none of them."""
    groups = sorted(_near_groups(marks, piece_set), key=lambda group: -group.area)
    usual = groups[len([group for group in groups if group.area > groups[0].area / 8]) // 3]

    def is_fragment(group: BaseGeometry) -> bool:
        return group.area < FRAGMENT * usual.area and span(group) < 2 * FRAGMENT * span(usual)

    figures = [group for group in groups if not is_fragment(group)]
    strays = []
    for fragment in filter(is_fragment, groups):
        gaps = shapely.distance(figures, fragment)
        nearest = int(gaps.argmin())
        unit = unit_of(figures[nearest])
        if gaps[nearest] < BESIDE * unit and fragment.area > piece_set.box[-1].area * unit**2 / 2:
            figures[nearest] |= fragment
        else:
            strays.append(fragment)
    return figures, strays


def reading_order(figures: Sequence[BaseGeometry]) -> list[int]:
    """Their indexes, row by row from the top, and each row from the left."""

    def height(figure: BaseGeometry) -> float:
        return (figure.bounds[1] + figure.bounds[3]) / 2

    rows: list[list[BaseGeometry]] = []
    for figure in sorted(figures, key=height, reverse=True):
        last = rows[-1][-1] if rows else None
        if last and (height(figure) > last.bounds[1] or figure.bounds[3] > height(last)):
            rows[-1].append(figure)
        else:
            rows.append([figure])
    index_of = {id(figure): index for index, figure in enumerate(figures)}
    return [index_of[id(f)] for row in rows for f in sorted(row, key=lambda one: one.centroid.x)]

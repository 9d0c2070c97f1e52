"""From a page of painted shapes to its figures: a figure is what is painted over the background."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from tangram_tools.figures.found import Found
from tangram_tools.geometry.rings import polygons_of
from tangram_tools.importers.marks.figures_on import figures_on
from tangram_tools.importers.marks.grouping import figure_marks
from tangram_tools.importers.vector.limits import refuse_scribble, uninterpreted
from tangram_tools.importers.vector.paint import Ink, ink_of
from tangram_tools.importers.vector.shape import Shape, within
from tangram_tools.pieces.piece_set import PieceSet

_OVERHANG = 0.02
"""The share of a page's size by which a shape may stick out, as tips do, and be read whole."""
_TOUCHING = 0.001
"""The share of the largest mark's size within which two marks touch."""
_NO_CHANGE = 0.002
"""The share of a figure's area that a doubtful shape may change. An exact fit misses by 0.001."""


def on_page(shapes: Sequence[Shape], page: Polygon) -> list[Shape]:
    """What shows of each shape. An empty page is one without edges."""
    if page.is_empty:
        return list(shapes)
    ample = page.buffer(_OVERHANG * page.length / 4, join_style="mitre")
    shown = []
    for shape in shapes:
        lines = shapely.MultiLineString(shape.paths)
        if ample.covers(lines):
            shown.append(shape)
        elif page.intersects(lines.envelope):
            shown.append(replace(shape, clip=within(shape.clip, page)))
    return shown


def sure_ink(shapes: Sequence[Shape], page: Polygon, piece_set: PieceSet) -> Ink:
    """The ink, if it is the same whether or not each doubtful shape shows."""
    refuse_scribble([path for shape in shapes for path in shape.paths])
    ink = ink_of([shape for shape in shapes if not shape.doubt], page, piece_set)
    doubts = dict.fromkeys(shape.doubt for shape in shapes if shape.doubt)
    without = _body(ink, piece_set) if doubts else Polygon()
    for doubt in doubts:
        shown = [shape for shape in shapes if shape.doubt in ("", doubt)]
        with_it = _body(ink_of(shown, page, piece_set), piece_set)
        if (with_it ^ without).area > _NO_CHANGE * without.area:
            raise uninterpreted(doubt)
    return ink


def _body(ink: Ink, piece_set: PieceSet) -> BaseGeometry:
    return shapely.union_all(figure_marks(ink.marks, piece_set))


def figures_of_ink(ink: Ink, stem: str, split: bool, piece_set: PieceSet) -> list[Found]:
    body = shapely.STRtree(_without_lettering(ink.marks, piece_set))

    def upright(polygons: list[Polygon]) -> list[Polygon]:
        on_body = body.query(shapely.point_on_surface(np.array(polygons, object)), "intersects")[0]
        return [shapely.transform(polygons[i], lambda at: at * (1, -1)) for i in np.unique(on_body)]

    return figures_on(upright(ink.marks), stem, split, piece_set, upright(ink.faces))


def _without_lettering(marks: list[Polygon], piece_set: PieceSet) -> list[Polygon]:
    """Letters are slow to rule out as pieces. Marks that touch are kept or left out together."""
    reach = _TOUCHING * max(mark.area for mark in marks) ** 0.5
    joined = shapely.union_all(shapely.buffer(marks, reach, quad_segs=1))
    return figure_marks(polygons_of(joined), piece_set)

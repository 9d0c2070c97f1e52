"""What is left of a drawing's shapes once they are painted in order, backgrounds aside."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from tangram_tools.geometry.curves import unit_of
from tangram_tools.geometry.outline import corners_of
from tangram_tools.geometry.plane import xy
from tangram_tools.geometry.rings import polygons_of, repaired, rings_of
from tangram_tools.importers.marks.grouping import figures_are_on_panels
from tangram_tools.importers.marks.line_art import filled_in
from tangram_tools.importers.vector.panels import Paint, Panels
from tangram_tools.importers.vector.shape import Shape, are_alike
from tangram_tools.pieces.piece_set import PieceSet

_SMALLEST_DRAWING = 1e-9
"""The drawing's own units across."""
_GRID = 1e-9
"""The share of the drawing's size to which points are rounded, so that shared sides match."""
_PEN = 1e-3
"""The width given to lines, as a share of the drawing's size: ends that close are joined."""
_BROAD_FOR_SHAPE, _BROAD_FOR_DRAWING = 1 / 5, 1 / 25
"""A stroke wider than these shares of its shape, and of the drawing, is an area and not a line."""
_TRUE_TO_SIZE = 0.008
"""Units. Measured against the figure with its hole filled, a hole like a piece misses by 0.02."""
_OPAQUE = 0.9
"""Anything more opaque than this hides what is under it."""


class Ink(NamedTuple):
    marks: list[Polygon]
    faces: list[Polygon]
    """Each separate fill, and each cell that lines cut from the marks. These may be pieces."""


def ink_of(shapes: Sequence[Shape], page: Polygon, piece_set: PieceSet) -> Ink:
    """What the fills leave, and what bare lines enclose."""
    points = np.vstack([path for shape in shapes for path in shape.paths] or [np.zeros(2)])
    size = float(np.ptp(points, axis=0).max())
    if not page.is_empty:
        size = min(size, page.length / 2)
    if size < _SMALLEST_DRAWING:
        return Ink([], [])
    grid, pen = 10.0 ** round(np.log10(_GRID * size)), _PEN * size
    broad = _broad(shapes, size)
    paints = [paint for shape in shapes for paint in _paints(shape, shape in broad, grid * size)]
    all_lines = _webs([paint.ground for paint in paints if paint.is_line], pen)
    panels = Panels(paints, page, [Polygon(web.exterior) for web in all_lines if web.interiors])
    sheet = _Sheet(panels, piece_set, grid, pen)
    for index, paint in enumerate(paints):
        sheet.paint(index, paint)
    sheet.count_in_unseen()
    marks = sheet.solid()
    if drawn := filled_in(_webs(sheet.lines, pen), marks, piece_set):
        marks = polygons_of(shapely.union_all(marks + drawn, grid_size=grid))
    faces = [face for ground in sheet.areas for face in polygons_of(ground)]
    if all_lines:
        cells = polygons_of(shapely.MultiPolygon(marks) - shapely.MultiPolygon(all_lines))
        # Where one line ends on another it leaves a nick, which is no corner.
        rings = (corners_of(rings_of(cell)[0], reach=2 * pen) for cell in cells)
        plain = (Polygon(list(map(xy, ring))) for ring in rings if len(ring) > 2)
        faces += [
            p for cell in plain for p in polygons_of(cell.buffer(pen / 2, join_style="mitre"))
        ]
    return Ink(marks, faces)


def _broad(shapes: Sequence[Shape], size: float) -> set[Shape]:
    """Those whose stroke is an area. The pen that draws most of the shapes draws lines."""
    uses = Counter(round(shape.stroke_width / size, 3) for shape in shapes)
    return {
        shape
        for shape in shapes
        if shape.stroke_width > max(_BROAD_FOR_SHAPE * shape.span, _BROAD_FOR_DRAWING * size)
        and uses[round(shape.stroke_width / size, 3)] <= len(shapes) / 2
    }


def _paints(shape: Shape, is_broad: bool, least_area: float) -> Iterator[Paint]:
    is_opaque, has_area = shape.opacity > _OPAQUE, shape.ground.area > least_area
    if has_area:
        is_stroked = bool(shape.stroke) and not are_alike(shape.stroke, shape.fill)
        yield Paint(shape.ground, shape.fill, is_stroked, is_opaque)
    if is_broad and shape.band.area:
        yield Paint(shape.band, shape.stroke, is_opaque=is_opaque)
    elif not has_area and shape.line.length:
        yield Paint(shape.line, shape.stroke)


def _webs(lines: Sequence[BaseGeometry], pen: float) -> list[Polygon]:
    strokes = shapely.buffer(lines, pen / 2, join_style="mitre", cap_style="square")
    return polygons_of(shapely.union_all(strokes))


class _Sheet:
    """The ink so far, with its points rounded to `grid`, so that shared sides match."""

    def __init__(self, panels: Panels, piece_set: PieceSet, grid: float, pen: float) -> None:
        self._panels, self._piece_set, self._grid, self._pen = panels, piece_set, grid, pen
        self.areas: list[BaseGeometry] = []
        self.lines: list[BaseGeometry] = []
        self._under: list[int | None] = []
        """The panel under each area."""
        self._unseen: list[Paint] = []
        """White on a page that has no colour of its own."""

    def paint(self, index: int, paint: Paint) -> None:
        panel = self._panels.under(index)
        if index in self._panels.beneath:
            self._erase(paint)
        elif not are_alike(paint.colour, self._panels.colour_of(panel)):
            self._add(paint, panel)
        elif below := self._areas_at(paint.ground.point_on_surface()):
            if not (paint.is_stroked and self._is_hint(paint.ground, below[-1])):
                self._erase(paint)
        elif paint.is_stroked:
            self._add(paint, panel)
        else:
            core = paint.ground if paint.is_line else paint.ground.buffer(-self._pen)
            if panel is None and not shapely.intersects(self.areas, core).any():
                self._unseen.append(paint)
            self._erase(paint)

    def count_in_unseen(self) -> None:
        """White counts if nothing else is drawn, or if it is what the set of pieces lacks."""
        unseen, pieces = self._unseen, self._piece_set.count
        if self.areas or self.lines:
            unseen = [paint for paint in unseen if not paint.is_line]
            if not len(unseen) == pieces - len(self.areas) < pieces / 2:
                return
        for paint in unseen:
            self._add(paint, None)

    def solid(self) -> list[Polygon]:
        innermost = self._panels.innermost
        is_on = np.array([panel in innermost for panel in self._under], bool)
        on, between = (
            polygons_of(shapely.union_all(np.array(self.areas)[some], grid_size=self._grid))
            for some in (is_on, ~is_on)
        )
        return on if figures_are_on_panels(on, between) else between

    def _areas_at(self, spot: BaseGeometry) -> list[BaseGeometry]:
        return [self.areas[i] for i in np.flatnonzero(shapely.intersects(self.areas, spot))]

    def _is_hint(self, ground: BaseGeometry, figure: BaseGeometry) -> bool:
        """Whether a shape is one of the figure's own pieces, drawn in on it, and not a hole."""
        ring = corners_of(tuple(corner / unit_of(figure) for corner in rings_of(ground)[0]))
        return len(ring) > 2 and self._piece_set.identify(ring, _TRUE_TO_SIZE) is not None

    def _add(self, paint: Paint, panel: int | None) -> None:
        if paint.is_line:
            self.lines.append(paint.ground)
        else:
            self.areas.append(paint.ground)
            self._under.append(panel)

    def _erase(self, paint: Paint) -> None:
        if paint.is_line or not paint.is_opaque:
            return
        for i in np.flatnonzero(shapely.intersects(self.areas, paint.ground)):
            left = shapely.difference(self.areas[i], paint.ground, grid_size=self._grid)
            self.areas[i] = repaired(left)
        core = paint.ground.buffer(-self._pen)  # a line along its edge still half shows
        for i in np.flatnonzero(shapely.intersects(self.lines, core)):
            self.lines[i] -= core

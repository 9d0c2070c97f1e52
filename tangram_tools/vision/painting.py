"""The marks in a vector drawing: what is left once its shapes are painted in order."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from tangram_tools.geometry.curves import unit_of
from tangram_tools.geometry.outline import corners_of
from tangram_tools.geometry.plane import signed_area, xy
from tangram_tools.geometry.rings import enclosed, polygons_of, repaired, rings_of
from tangram_tools.messages import msg
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.shapes import (
    OPAQUE,
    WHITE,
    Shape,
    VectorDrawing,
    are_alike,
    matrix_of,
    over_limit,
    refuse_scribble,
    unsupported,
)
from tangram_tools.vision.layout import is_boxy, solid_marks, speck_share
from tangram_tools.vision.line_art import filled_in
from tangram_tools.vision.panels import is_piece, marks_on

MAX_OVERLAPS = 40_000
"""The limit on pairs of filled shapes whose bounding boxes overlap."""
_PEN = 1e-3
"""The width given to lines, as a share of the drawing's size: ends that close are joined."""
_TRUE_TO_SIZE = 0.008
"""The tolerance, in units, for taking a shape as one of the figure's own pieces. A hole of a
piece's shape misses by 0.02, as the figure's size is measured with the hole filled."""
_NO_CHANGE = 0.002
"""The share of a figure's area that an unsupported feature may change. An exact fit has 0.001."""


class Inked(NamedTuple):
    marks: list[Polygon]
    faces: list[Polygon]
    """Each separate fill, and each cell that lines cut from the marks. These may be pieces."""


def ink_of(
    drawing: VectorDrawing, piece_set: PieceSet, is_tangram: Callable[[BaseGeometry], bool]
) -> Inked:
    """Paint the drawing, and return its marks and the faces that may be pieces.

    Raises `UnsupportedError` if the ink differs with and without an unsupported shape.
    """
    refuse_scribble([path for shape in drawing.shapes for path in shape.paths])
    _refuse_bow_tie(drawing.shapes)
    shapes = [shape.moved(matrix_of(1, 0, 0, -1, 0, 0)) for shape in drawing.shapes]
    page, *captions = shapely.transform([drawing.page, *drawing.captions], lambda at: at * (1, -1))

    def ink_with(feature: str | None) -> Inked:
        shown = [shape for shape in shapes if shape.unsupported in (None, feature)]
        return _ink(shown, page, captions, piece_set, is_tangram)

    def body_of(ink: Inked) -> BaseGeometry:
        solid = solid_marks(ink.marks, piece_set)
        return shapely.union_all(
            [m for m in solid if m.area > speck_share(piece_set) * solid[0].area]
        )

    ink = ink_with(None)
    for feature in dict.fromkeys(shape.unsupported for shape in shapes if shape.unsupported):
        without, with_it = body_of(ink), body_of(ink_with(feature))
        if (with_it ^ without).area > _NO_CHANGE * without.area:
            raise unsupported(feature)
    return ink


def _refuse_bow_tie(shapes: Sequence[Shape]) -> None:
    """Refuse a lone ring whose lobes wind opposite ways: its points are in the wrong order."""
    if [len(shape.paths) for shape in shapes] == [1] and shapes[0].clip is None:
        [path] = shapes[0].paths
        ring = (path @ np.array([1, 1j])).tolist()
        if 3 < len(path) <= 80 and abs(signed_area(ring)) < 0.99 * repaired(Polygon(path)).area:
            enclosed([ring])  # which raises the error that names the crossing


class _Coat(NamedTuple):
    """One colour, painted on an area or along a line."""

    ground: BaseGeometry
    """The area, or the middle of the line."""
    colour: str
    is_edged: bool = False
    """Whether an area has a stroke of another colour."""
    is_opaque: bool = True


def _ink(
    shapes: Sequence[Shape],
    page: Polygon,
    captions: Sequence[BaseGeometry],
    piece_set: PieceSet,
    is_tangram: Callable[[BaseGeometry], bool],
) -> Inked:
    points = np.vstack([path for shape in shapes for path in shape.paths] or [np.zeros(2)])
    size = min(float(np.ptp(points, axis=0).max()), page.length / 2 or np.inf)
    if size < 1e-9:
        return Inked([], [])
    coats = list(_coats(shapes, size))
    areas = [coat.ground for coat in coats if coat.ground.area]
    tree = shapely.STRtree(areas)
    if any(total > MAX_OVERLAPS for total in accumulate(len(tree.query(a)) for a in areas)):
        raise over_limit(MAX_OVERLAPS, msg("pairs of overlapping shapes"))
    marks = marks_on(_PaintedSurface(coats, page, piece_set, size), is_tangram)
    words = shapely.GeometryCollection(captions)
    labels = [m for m in marks if is_boxy(m) and m.intersects(words) and not is_piece(m, marks)]
    marks = [mark for mark in marks if mark not in labels] or marks
    faces = [face for area in areas for face in polygons_of(area)]
    pen = _PEN * size
    if lines := _webs([coat.ground for coat in coats if not coat.ground.area], pen):
        cells = polygons_of(shapely.union_all(marks) - shapely.MultiPolygon(lines))
        # Where one line ends on another it leaves a nick, which is no corner.
        rings = (corners_of(rings_of(cell)[0], reach=2 * pen) for cell in cells)
        plain = (Polygon(list(map(xy, ring))) for ring in rings if len(ring) > 2)
        faces += [
            p for cell in plain for p in polygons_of(cell.buffer(pen / 2, join_style="mitre"))
        ]
    return Inked(marks, faces)


def _coats(shapes: Sequence[Shape], size: float) -> Iterator[_Coat]:
    """Yield the coats in painting order.

    A stroke counts as an area only if it is broad and most shapes have another stroke width.
    """
    uses = Counter(round(shape.stroke_width / size, 3) for shape in shapes)
    for shape in shapes:
        is_opaque, has_area = shape.opacity > OPAQUE, shape.ground.area > 1e-9 * size**2
        if has_area:
            is_edged = bool(shape.stroke) and not are_alike(shape.stroke, shape.fill)
            yield _Coat(shape.ground, shape.fill, is_edged, is_opaque)
        is_broad = shape.stroke_width > max(shape.span / 5, size / 25)
        is_usual = uses[round(shape.stroke_width / size, 3)] > len(shapes) / 2
        if is_broad and not is_usual and shape.band.area:
            yield _Coat(shape.band, shape.stroke, is_opaque=is_opaque)
        elif not has_area and shape.line.length:
            yield _Coat(shape.line, shape.stroke)


def _webs(lines: Sequence[BaseGeometry], pen: float) -> list[Polygon]:
    strokes = shapely.buffer(lines, pen / 2, join_style="mitre", cap_style="square")
    return polygons_of(shapely.union_all(strokes))


@dataclass(frozen=True)
class _PaintedSurface:
    """The page, or a panel, with the coats that are painted on it. See `panels.Surface`."""

    coats: list[_Coat]
    frame: Polygon
    piece_set: PieceSet
    size: float
    colour: str | None = None
    """None for a page that has no colour of its own, and shows as white."""

    @cached_property
    def _index_of(self) -> dict[Polygon, int]:
        """The index of each thing's coat. Of two coats with the same shape, the later one shows."""
        least = max(shapely.area([coat.ground for coat in self.coats]), default=0) / 300
        parts = ((polygons_of(coat.ground), index) for index, coat in enumerate(self.coats))
        return {part: index for some, index in parts for part in some if part.area > least}

    @cached_property
    def _spots(self) -> np.ndarray:
        return shapely.point_on_surface(np.array([coat.ground for coat in self.coats], object))

    @property
    def things(self) -> list[Polygon]:
        return list(self._index_of)

    def _painted_on(self, box: Polygon) -> list[int]:
        return [
            i
            for i in np.flatnonzero(shapely.contains(box, self._spots)).tolist()
            if i > self._index_of[box]
        ]

    def on(self, box: Polygon) -> "_PaintedSurface | None":
        later = [self.coats[index] for index in self._painted_on(box)]
        colour = self.coats[self._index_of[box]].colour
        return replace(self, coats=later, colour=colour) if later else None

    def shows_through(self, box: Polygon, content: Sequence[Polygon]) -> bool:
        own = self.coats[self._index_of[box]].colour
        shown = (self.coats[index] for index in self._painted_on(box))
        return all(
            coat.ground.area and are_alike(coat.colour, self.colour or WHITE)
            for coat in shown
            if coat.is_edged or not are_alike(coat.colour, own)
        )

    def marks(self, panels: Sequence[Polygon]) -> list[Polygon]:
        paper = self.colour or WHITE
        blanked = {self._index_of[panel] for panel in panels}
        skipped = {index for panel in panels for index in self._painted_on(panel)}
        ink = _InkSoFar(self.piece_set, self.size)
        for index, coat in enumerate(self.coats):
            is_page = bool(self.frame) and (coat.ground & self.frame).area > 0.95 * self.frame.area
            if index in skipped:
                continue
            if index in blanked or (
                is_page and not coat.is_edged and are_alike(coat.colour, paper)
            ):
                ink.erase(coat)
            elif are_alike(coat.colour, paper):
                ink.paint_in_paper_colour(coat)
            else:
                ink.add(coat)
        if self.colour is None and not panels:
            ink.count_in_unseen()
        return ink.marks()


class _InkSoFar:
    def __init__(self, piece_set: PieceSet, size: float) -> None:
        self._piece_set, self._pen = piece_set, _PEN * size
        self._grid = 10.0 ** round(np.log10(1e-9 * size))
        """Points are rounded to this, so that shared sides match."""
        self._areas: list[BaseGeometry] = []
        self._lines: list[BaseGeometry] = []
        self._unseen: list[_Coat] = []
        """Coats of the paper's colour that lie on bare paper."""

    def add(self, coat: _Coat) -> None:
        (self._areas if coat.ground.area else self._lines).append(coat.ground)

    def erase(self, coat: _Coat) -> None:
        if not coat.ground.area or not coat.is_opaque:
            return
        for i in np.flatnonzero(shapely.intersects(self._areas, coat.ground)):
            left = shapely.difference(self._areas[i], coat.ground, grid_size=self._grid)
            self._areas[i] = repaired(left)
        core = coat.ground.buffer(-self._pen)  # a line along its edge still half shows
        for i in np.flatnonzero(shapely.intersects(self._lines, core)):
            self._lines[i] -= core

    def paint_in_paper_colour(self, coat: _Coat) -> None:
        """Cut a hole in the ink, unless the coat is a piece with an edge drawn round it."""
        below = np.flatnonzero(shapely.intersects(self._areas, coat.ground.point_on_surface()))
        if coat.is_edged and not len(below):
            self.add(coat)
        elif not (coat.is_edged and self._is_hint(coat.ground, self._areas[below[-1]])):
            core = coat.ground.buffer(-self._pen) if coat.ground.area else coat.ground
            if not shapely.intersects(self._areas, core).any():
                self._unseen.append(coat)
            self.erase(coat)

    def _is_hint(self, ground: BaseGeometry, figure: BaseGeometry) -> bool:
        """Whether a shape is one of the figure's own pieces, drawn in on it."""
        ring = corners_of(tuple(corner / unit_of(figure) for corner in rings_of(ground)[0]))
        return len(ring) > 2 and self._piece_set.identify(ring, _TRUE_TO_SIZE) is not None

    def count_in_unseen(self) -> None:
        """Count white coats as ink if nothing else is drawn, or if they are the missing pieces."""
        unseen, pieces = self._unseen, self._piece_set.count
        if self._areas or self._lines:
            unseen = [coat for coat in unseen if coat.ground.area]
            if not len(unseen) == pieces - len(self._areas) < pieces / 2:
                return
        for coat in unseen:
            self.add(coat)

    def marks(self) -> list[Polygon]:
        solid = polygons_of(shapely.union_all(self._areas, grid_size=self._grid))
        drawn, _ = filled_in(_webs(self._lines, self._pen), solid, self._piece_set)
        return (
            polygons_of(shapely.union_all(solid + drawn, grid_size=self._grid)) if drawn else solid
        )

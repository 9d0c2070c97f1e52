"""SVG: a figure is what is painted over the background. Strokes have no width here."""

from typing import NamedTuple

import numpy as np
import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from tangram_tools.errors import TangramError
from tangram_tools.formats.found import Found
from tangram_tools.formats.line_art import filled_in
from tangram_tools.formats.page import figures_on
from tangram_tools.formats.svg_document import over_limit, parse
from tangram_tools.formats.svg_shapes import Drawing, Shape
from tangram_tools.formats.worksheet import SPECK, could_be_holes, is_boxy, span
from tangram_tools.geometry.rings import MAX_RINGS, check_size, polygons_of, repaired

MAX_CROSSINGS = 20_000
"""Pairs of sides that cross, in the whole drawing."""
WHITE = "#ffffff"
_COVERED = 0.95
"""A shape lies on another if this share of its area does."""
_GRID = 1e-9
"""The share of the drawing's size to which points are rounded, so that shared sides match."""
_PEN = 1e-3
"""The width given to lines, as a share of the drawing's size: ends that close are joined."""


class _Paint(NamedTuple):
    ground: BaseGeometry
    colour: str
    is_stroked: bool


def read(text: str, stem: str, split: bool) -> list[Found]:
    shapes = _shapes(text)
    _refuse_scribble(shapes)
    paints = [
        _Paint(ground, shape.fill, shape.stroke not in ("", shape.fill))
        for shape in shapes
        if shape.fill and (ground := _filled(shape)).area > 0
    ]
    lines = [LineString(path) for shape in shapes if not shape.fill for path in shape.paths]
    marks = _marks(paints, lines)
    if not marks:
        raise TangramError(
            "the drawing shows no shape with an area",
            "Draw the figure with paths or polygons. Text, images and linked files are not read.",
        )
    return figures_on([shapely.transform(m, lambda at: at * (1, -1)) for m in marks], stem, split)


def _shapes(text: str) -> list[Shape]:
    """The shapes that show; of those, only the ones on the page, if any is."""
    try:
        with np.errstate(all="ignore"):
            drawing = Drawing(parse(text))
            shapes = [s for s in drawing.shapes() if s.paths and (s.fill or s.stroke)]
    except TangramError:
        raise
    except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError):
        # svgelements has no error of its own, and fails in all these ways at a bad value.
        raise TangramError(
            "a path, length, colour or transform in the drawing is not valid",
            "Open it in a drawing program, and save it again as plain SVG.",
        ) from None
    if drawing.view is None:
        return shapes
    page = shapely.box(*drawing.view)
    return [s for s in shapes if page.intersects(LineString(np.vstack(s.paths)).envelope)] or shapes


def _refuse_scribble(shapes: list[Shape]) -> None:
    """Overlaying shapes takes time and memory for each crossing, of which there can be millions."""
    paths = [path for shape in shapes for path in shape.paths]
    if not paths:
        return
    ends = np.vstack([np.stack([path, np.roll(path, 1, axis=0)], axis=1) for path in paths])
    edges = np.asarray(shapely.linestrings(ends))
    tree, crossings = shapely.STRtree(edges), 0
    for batch in np.array_split(edges, len(edges) // 20 + 1):
        crossings += tree.query(batch).shape[1] - 3 * len(batch)
        if crossings > 20 * MAX_CROSSINGS:
            raise over_limit(MAX_CROSSINGS, "crossing lines")


def _filled(shape: Shape) -> BaseGeometry:
    """The ground that a shape's fill covers, by its fill rule."""
    rings = [np.vstack([path, path[:1]]) for path in shape.paths if len(path) > 2]
    check_size(sum(map(len, rings)))
    if len(rings) == 1 and (simple := Polygon(rings[0])).is_valid:
        return simple
    borders = shapely.union_all([LineString(ring) for ring in rings])
    faces = polygons_of(shapely.polygonize(shapely.get_parts(borders)))
    if len(faces) > 4 * MAX_RINGS:
        raise over_limit(4 * MAX_RINGS, "faces in one path")
    paths = [ring @ np.array([1, 1j]) for ring in rings]
    starts = np.concatenate([path[:-1] for path in paths] or [[]])
    ends = np.concatenate([path[1:] for path in paths] or [[]])

    def is_filled(face: Polygon) -> bool:
        spot = complex(*face.representative_point().coords[0])
        winding = round(np.angle((ends - spot) * (starts - spot).conj()).sum() / (2 * np.pi))
        return bool(winding % 2 if shape.even_odd else winding)

    return shapely.union_all(list(filter(is_filled, faces)))


def _marks(paints: list[_Paint], lines: list[LineString]) -> list[Polygon]:
    """What is left when the shapes have been painted in order, panels aside."""
    everything = shapely.GeometryCollection([paint.ground for paint in paints] + list(lines))
    if everything.is_empty or not span(everything) > 0:
        return []
    grid = 10.0 ** round(np.log10(_GRID * span(everything)))
    panels = _panels(paints)
    inks: list[BaseGeometry] = []
    for index, (ground, colour, is_stroked) in enumerate(paints):
        if index in panels:
            continue
        under = [paints[i] for i in panels if i < index and _lies_on(ground, paints[i].ground)]
        if colour != (under[-1].colour if under else WHITE):
            inks.append(ground)
        elif touched := np.flatnonzero(
            shapely.intersects(inks, ground.point_on_surface())
        ).tolist():
            for i in touched:
                inks[i] = repaired(shapely.difference(inks[i], ground, grid_size=grid))
        elif is_stroked or not under:
            inks.append(ground)
    solid = polygons_of(shapely.union_all(inks, grid_size=grid))
    pen = _PEN * span(everything)
    drawn = shapely.union_all(
        shapely.buffer(lines, pen / 2, join_style="mitre", cap_style="square")
    )
    drawn = filled_in(polygons_of(drawn), solid)
    return polygons_of(shapely.union_all(solid + drawn, grid_size=grid)) if drawn else solid


def _lies_on(shape: BaseGeometry, ground: BaseGeometry) -> bool:
    return shape.intersects(ground) and (shape & ground).area > _COVERED * shape.area


def _panels(paints: list[_Paint]) -> list[int]:
    """The indexes of the backgrounds: boxes with a figure, or another box, painted on them."""
    grounds = [paint.ground for paint in paints]
    boxy = [is_boxy(ground) for ground in grounds]
    # A square piece is smaller than other shapes of its figure; a panel is not.
    others = [
        part.area
        for g, box in zip(grounds, boxy, strict=True)
        for part in polygons_of(g)
        if not box
    ]
    least = max([max(shapely.area(grounds), default=0) / 300, *others])
    tree = shapely.STRtree(grounds)
    panels: list[int] = []
    for index, (box, colour, _) in enumerate(paints):
        if not boxy[index] or box.area < least:
            continue
        under = [paints[i].colour for i in panels if _lies_on(box, grounds[i])]
        paper = under[-1] if under else WHITE
        later = [paints[i] for i in tree.query(box) if i > index]
        on_it = [
            p for p in later if (p.colour != colour or p.is_stroked) and _lies_on(p.ground, box)
        ]
        marks = [mark for paint in on_it for mark in polygons_of(paint.ground)]
        are_holes = (
            all(p.colour == paper != colour for p in on_it)
            and bool(marks)
            and could_be_holes(marks, box)
        )
        is_twin = any(abs(grounds[i].area / box.area - 1) < 0.01 for i in panels)
        is_page = colour == paper and len(paints) > 1 and box.area >= max(shapely.area(grounds))
        if (
            is_twin
            or is_page
            or (sum(m.area for m in marks) > box.area * SPECK / 4 and not are_holes)
        ):
            panels.append(index)
    return panels

"""SVG: a figure is what is painted over the background. Strokes have no width here."""

import numpy as np
import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry
from shapely.ops import polygonize

from tangram_tools.errors import TangramError
from tangram_tools.geometry.curves import Path, as_pairs
from tangram_tools.geometry.plane import signed_area
from tangram_tools.geometry.rings import MAX_RINGS, check_size, enclosed, polygons_of
from tangram_tools.importers.marks.figures_on import MAX_CORNERS, figures_on
from tangram_tools.importers.marks.line_art import filled_in
from tangram_tools.importers.svg.document import over_limit, parse
from tangram_tools.importers.svg.paint import Paint, marks_of
from tangram_tools.importers.svg.shapes import Drawing, Shape
from tangram_tools.storage.found import Found

MAX_TANGLE = 400_000
"""Pairs of sides whose boxes overlap. A sheet of nine cards has under a tenth as many."""
_SMALLEST_DRAWING = 1e-9
"""User units across."""
_UNTWISTED = 0.99
"""The share of a ring's area that is left when lobes that wind the other way are taken off."""
_GRID = 1e-9
"""The share of the drawing's size to which points are rounded, so that shared sides match."""
_PEN = 1e-3
"""The width given to lines, as a share of the drawing's size: ends that close are joined."""


def read(text: str, stem: str, split: bool) -> list[Found]:
    shapes, page = _shapes(text)
    _refuse_scribble(shapes)
    if [len(shape.paths) for shape in shapes] == [1]:
        _refuse_bow_tie(shapes[0].paths[0] @ np.array([1, 1j]))
    marks = _marks(shapes, page) if shapes else []
    if not marks:
        raise TangramError(
            "the drawing shows no shape with an area",
            "Draw the figure with paths or polygons. Text, images and linked files are not read.",
        )
    return figures_on([shapely.transform(m, lambda at: at * (1, -1)) for m in marks], stem, split)


def _shapes(text: str) -> tuple[list[Shape], Polygon]:
    """The page, and the shapes on it; or all the shapes, if none is on it."""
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
    page = shapely.box(*drawing.view) if drawing.view else Polygon()
    on_page = [s for s in shapes if page.intersects(LineString(np.vstack(s.paths)).envelope)]
    return on_page or shapes, page


def _refuse_scribble(shapes: list[Shape]) -> None:
    """Overlaying shapes takes time and memory for each crossing, of which there can be millions."""
    paths = [path for shape in shapes for path in shape.paths]
    if not paths:
        return
    ends = np.vstack([np.stack([path, np.roll(path, 1, axis=0)], axis=1) for path in paths])
    edges = np.asarray(shapely.linestrings(ends))
    tree, pairs = shapely.STRtree(edges), 0
    for batch in np.array_split(edges, len(edges) // 20 + 1):
        pairs += tree.query(batch).shape[1] - 3 * len(batch)  # not itself, nor its neighbours
        if pairs > MAX_TANGLE:
            raise over_limit(MAX_TANGLE, "pairs of overlapping sides")


def _refuse_bow_tie(ring: Path) -> None:
    """A lone ring with lobes that wind opposite ways has its points in the wrong order."""
    if 3 < len(ring) <= MAX_CORNERS:
        covered = shapely.make_valid(Polygon(as_pairs(ring))).area
        if abs(signed_area(ring.tolist())) < _UNTWISTED * covered:
            enclosed([ring.tolist()])


def _filled(shape: Shape) -> BaseGeometry:
    """The ground that a shape's fill covers, by its fill rule."""
    rings = [np.vstack([path, path[:1]]) for path in shape.paths if len(path) > 2]
    check_size(sum(map(len, rings)))
    if len(rings) == 1 and (simple := Polygon(rings[0])).is_valid:
        return simple
    borders = shapely.union_all([LineString(ring) for ring in rings])
    faces = list(polygonize(borders))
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


def _marks(shapes: list[Shape], page: Polygon) -> list[Polygon]:
    """What the fills leave, and what bare lines enclose."""
    size = float(
        np.ptp(np.vstack([path for shape in shapes for path in shape.paths]), axis=0).max()
    )
    if size < _SMALLEST_DRAWING:
        return []
    grid = 10.0 ** round(np.log10(_GRID * size))
    paints = [
        Paint(ground, shape.fill, shape.stroke not in ("", shape.fill))
        for shape in shapes
        if shape.fill and (ground := _filled(shape)).area > grid * size
    ]
    solid = marks_of(paints, page, grid)
    lines = [LineString(path) for shape in shapes if not shape.fill for path in shape.paths]
    strokes = shapely.buffer(lines, _PEN * size / 2, join_style="mitre", cap_style="square")
    drawn = filled_in(polygons_of(shapely.union_all(strokes)), solid)
    return polygons_of(shapely.union_all(solid + drawn, grid_size=grid)) if drawn else solid

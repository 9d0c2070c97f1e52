"""SVG: what is read is what a browser shows."""

import numpy as np
import shapely
from shapely import Polygon

from tangram_tools.errors import TangramError
from tangram_tools.figures.found import Found
from tangram_tools.geometry.plane import signed_area
from tangram_tools.geometry.rings import enclosed
from tangram_tools.importers.marks.figures_on import MAX_CORNERS
from tangram_tools.importers.svg.document import MAX_DEPTH, parse
from tangram_tools.importers.svg.shapes import Drawing
from tangram_tools.importers.vector.limits import over_limit
from tangram_tools.importers.vector.reader import figures_of_ink, on_page, sure_ink
from tangram_tools.importers.vector.shape import Points, Shape
from tangram_tools.pieces.piece_set import PieceSet

_UNTWISTED = 0.99
"""The share of a ring's area that is left when lobes that wind the other way are taken off."""


def read(text: str, stem: str, split: bool, piece_set: PieceSet) -> list[Found]:
    shapes, page = shapes_on_page(text)
    if [len(shape.paths) for shape in shapes] == [1] and shapes[0].clip is None:
        _refuse_bow_tie(shapes[0].paths[0])
    ink = sure_ink(shapes, page, piece_set)
    if not ink.marks:
        raise TangramError(
            "the drawing shows no shape with an area",
            "Draw the figure with paths or polygons. Text, images and linked files are not read.",
        )
    return figures_of_ink(ink, stem, split, piece_set)


def shapes_on_page(text: str) -> tuple[list[Shape], Polygon]:
    """The shapes that show, in the order of painting; and the page, or an empty polygon."""
    try:
        with np.errstate(all="ignore"):
            drawing = Drawing(*parse(text))
            shapes, page = drawing.shapes(), drawing.page
    except RecursionError:
        raise over_limit(MAX_DEPTH, "levels of nesting, in its styles or clip paths") from None
    shown = on_page(shapes, page)
    if shapes and not shown:
        raise TangramError(
            "everything in the drawing lies off its page, so a browser shows nothing",
            "Fit the page (the viewBox) to the drawing.",
        )
    return shown, page


def _refuse_bow_tie(path: Points) -> None:
    """A lone ring with lobes that wind opposite ways has its points in the wrong order."""
    if 3 < len(path) <= MAX_CORNERS:
        ring = (path @ np.array([1, 1j])).tolist()
        if abs(signed_area(ring)) < _UNTWISTED * shapely.make_valid(Polygon(path)).area:
            enclosed([ring])

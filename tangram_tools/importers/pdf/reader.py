"""A page's own shapes give exact coordinates, so they are used if they account for how it looks."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import shapely
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image, ImageDraw
from shapely import Polygon

from tangram_tools.errors import Code, TangramError
from tangram_tools.figures.found import Found
from tangram_tools.importers.marks.grouping import figure_marks
from tangram_tools.importers.pages import figures_by_page
from tangram_tools.importers.pdf.pages import Document, Page, opened, rendered
from tangram_tools.importers.pdf.shapes import Drawing
from tangram_tools.importers.picture.pixels import Pixels
from tangram_tools.importers.vector.limits import UninterpretedError
from tangram_tools.importers.vector.paint import Ink
from tangram_tools.importers.vector.reader import figures_of_ink, on_page, sure_ink
from tangram_tools.importers.vector.shape import Shape, levels_of
from tangram_tools.pieces.piece_set import PieceSet

_PROOF_PIXELS = 250_000
"""In the rendering with which the shapes are compared. On A4, a pixel is then half a millimetre."""
_OTHER_COLOUR = 24
"""Levels, of 255, by which a pixel may differ from what the shapes paint there."""
_SCANNED = 0.5
"""The share of a page that a scan covers, at least."""
_STAMP = 0.01
"""Less than this share of a scanned page, drawn on it, is a stamp or a note."""


def read(data: bytes, stem: str, split: bool, piece_set: PieceSet) -> list[Found]:
    with opened(data) as document:
        pages = [partial(_figures, document, i, split, piece_set) for i in range(document.count)]
        return figures_by_page(pages, stem)


def _figures(
    document: Document, index: int, split: bool, piece_set: PieceSet, name: str
) -> list[Found]:
    with document.page(index) as page:
        ink = _drawn(page, piece_set)
        if ink is None:
            from tangram_tools.importers.picture.pages import figures_on_page

            return figures_on_page(rendered(page)[0], 1, name, split, piece_set)
    return figures_of_ink(ink, name, split, piece_set) if figure_marks(ink.marks, piece_set) else []


def _drawn(page: Page, piece_set: PieceSet) -> Ink | None:
    """The page's ink; or None if it is scanned, or uses masks, patterns or blends."""
    drawing = Drawing(page)
    try:
        shapes = on_page(drawing.shapes(), drawing.page)
        ink = sure_ink(shapes, drawing.page, piece_set)
    except TangramError as error:
        if isinstance(error, UninterpretedError) or error.code is Code.OVER_LIMIT:
            return None
        raise
    images = sum(shape.ground.area for shape in shapes if shape.doubt) / drawing.page.area
    if images > _SCANNED and sum(mark.area for mark in ink.marks) < _STAMP * drawing.page.area:
        return None
    return ink if _account_for(rendered(page, _PROOF_PIXELS)[0], shapes, drawing.page) else None


def _account_for(proof: Pixels, shapes: Sequence[Shape], page: Polygon) -> bool:
    """Whether painting the shapes gives the rendering, but for fine lines and edges."""
    left, top, right, bottom = page.bounds
    height, width, _ = proof.shape
    xs = left + (np.arange(width) + 0.5) * (right - left) / width
    ys = top + (np.arange(height) + 0.5) * (bottom - top) / height
    painted = np.full((height, width, 3), 255.0)
    for shape in shapes:
        is_wide = shape.stroke_width > (right - left) / width
        coats = [(shape.ground, shape.fill), *([(shape.band, shape.stroke)] if is_wide else [])]
        for ground, colour in coats:
            if ground.is_empty:
                continue
            columns = slice(*np.searchsorted(xs, ground.bounds[::2]))
            rows = slice(*np.searchsorted(ys, ground.bounds[1::2]))
            hit = shapely.contains_xy(ground, xs[columns], ys[rows, None])
            coat = proof[rows, columns, :3][hit] if shape.doubt else list(levels_of(colour))
            painted[rows, columns][hit] += shape.opacity * (coat - painted[rows, columns][hit])
    differs = np.abs(painted - proof[..., :3]).max(axis=2) > _OTHER_COLOUR
    edges = Image.new("1", (width, height))
    for path in (path for shape in shapes for path in shape.paths):
        in_pixels = (path - (left, top)) * width / (right - left)
        ImageDraw.Draw(edges).line(in_pixels.ravel().tolist(), 1, width=3)
    differs &= ~np.asarray(edges)
    return not sliding_window_view(np.pad(differs, 1), (3, 3)).all(axis=(2, 3)).any()

"""From a picture to its figures: the pieces as laid if it shows them, or else silhouettes."""

from dataclasses import replace

import cv2
import numpy as np
import shapely
from shapely import Polygon

from tangram_tools.errors import TangramError
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.found import Found, Unreadable
from tangram_tools.importers.marks.figures_on import figures_of
from tangram_tools.importers.marks.laid import Laid
from tangram_tools.importers.marks.page import Page
from tangram_tools.importers.marks.tilt import Shot
from tangram_tools.importers.picture.background import is_drawn
from tangram_tools.importers.picture.overlay import drawn_over
from tangram_tools.importers.picture.panels import marks_in
from tangram_tools.importers.picture.pixels import Pixels, decode_picture
from tangram_tools.importers.picture.plain import plain_marks
from tangram_tools.importers.picture.printed import print_in, shows_seams
from tangram_tools.importers.picture.sets import sets_in
from tangram_tools.pieces.classic import CLASSIC
from tangram_tools.pieces.piece_set import PieceSet

_IN_SHADE = 0.5
"""The share of a printed figure that a shadow's mark covers, if it has swallowed the figure."""


def read(data: bytes, stem: str, split: bool, piece_set: PieceSet = CLASSIC) -> list[Found]:
    pixels, pixel = decode_picture(data)
    return read_pixels(pixels, pixel, stem, split, piece_set)


def read_pixels(
    pixels: Pixels, pixel: float, stem: str, split: bool, piece_set: PieceSet
) -> list[Found]:
    """`pixel` is the size of one, in the coordinates that the figures are to have.

    Whatever cannot be read comes with the picture, and with what was found drawn over it.
    """
    page = Page([], piece_set, pixel=1)
    try:
        page = _page(pixels, piece_set, split)
        found = figures_of(page.enlarged(pixel), stem, split)
    except TangramError as error:
        found = [Unreadable(stem, error)]
    if all(isinstance(each, Figure) for each in found):
        return found
    pieces = [piece.polygon for laid in page.sets for piece in laid.seen]
    shown = drawn_over(pixels, pieces or page.marks)
    return [replace(f, picture=shown) if isinstance(f, Unreadable) else f for f in found]


def _page(pixels: Pixels, piece_set: PieceSet, split: bool) -> Page:
    if marks := plain_marks(pixels):
        return Page(_upright(marks), piece_set, pixel=1)
    is_photo = not is_drawn(pixels)
    is_opaque = pixels[::4, ::4, 3].min() == 255
    colours = (
        np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGBA2RGB), np.uint8) if is_opaque else pixels
    )
    sets = sets_in(colours, piece_set, tilted=is_photo, many=split)
    has_whole = any(laid.is_whole(piece_set) for laid in sets)
    if not is_photo:
        return Page(_drawn_marks(pixels, sets if has_whole else []), piece_set, sets, pixel=1)
    height, width, _ = pixels.shape
    marks, pages = ([], []) if has_whole and not split else print_in(colours)
    if not marks and not sets:
        marks = _clear_of_the_edges(_upright(marks_in(pixels)), pixels)
    has_seams = not split and shows_seams(pixels, marks)
    shot = Shot(complex(width, -height) / 2, max(width, height), pages, has_seams)
    return Page(marks, piece_set, sets, pixel=1, shot=shot)


def _drawn_marks(pixels: Pixels, sets: list[Laid]) -> list[Polygon]:
    try:
        marks = _upright(marks_in(pixels))
    except TangramError:
        if sets:
            return []
        raise
    clear = _clear_of_the_edges(marks, pixels)
    if cut := [mark for mark in marks if mark not in clear and not sets]:
        printed = print_in(pixels).marks
        inner = shapely.union_all(printed)
        has_rim = any(Polygon(ring).intersects(inner) for mark in cut for ring in mark.interiors)
        if (
            printed
            and not has_rim
            and (inner & shapely.union_all(cut)).area > _IN_SHADE * inner.area
        ):
            return printed
    return marks


def _clear_of_the_edges(marks: list[Polygon], pixels: Pixels) -> list[Polygon]:
    height, width, _ = pixels.shape
    return [mark for mark in marks if shapely.box(1, 1 - height, width - 1, -1).contains(mark)]


def _upright(marks: list[Polygon]) -> list[Polygon]:
    return [shapely.transform(mark, lambda at: at * (1, -1)) for mark in marks]

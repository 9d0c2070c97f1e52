"""The sets of pieces that a picture shows. Each way of looking is tried only if the last fails."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from tangram_tools.importers.marks.laid import Face, Laid
from tangram_tools.importers.marks.matching import sets_among
from tangram_tools.importers.picture.faces import faces_in
from tangram_tools.importers.picture.missing import completed
from tangram_tools.importers.picture.pixels import Pixels
from tangram_tools.pieces.piece_set import PieceSet

_ONE_FIGURE, _COARSE = 900_000, 200_000
"""Pixels to which a picture is reduced: at first, and then to see past blur and grain."""
_BEST_UNIT = 70.0
"""Pixels to a unit at which faces are seen best."""
_AROUND = 3.0
"""Units round a part of a set, in which the rest is looked for."""
_MOST_PARTS = 12
"""Parts of sets that get a closer look, on a full page."""


def sets_in(pixels: Pixels, piece_set: PieceSet, *, tilted: bool, many: bool) -> list[Laid]:
    """Whole sets and parts of sets, fullest first. With `many`, the picture may be a full page."""
    height, width, _ = pixels.shape
    whole = (0, -height, width, 0)
    most_corners = max(len(kind.faces[0]) for kind in piece_set.kinds)

    def look(zoom: float, box: Sequence[float] = whole, hard: bool = True) -> list[Laid]:
        faces = _faces_within(pixels, box, zoom, most_corners, hard)
        return sets_among(faces, piece_set, tilted=tilted, pixel=max(1, 1 / zoom))

    def zoom_to(count: int) -> float:
        return min(1.0, math.sqrt(count / (width * height)))

    found = look(1 if many else zoom_to(_ONE_FIGURE), hard=many)
    for size in (_ONE_FIGURE, _COARSE) if tilted else ():
        if not any(laid.is_whole(piece_set) for laid in found):
            found = _distinct(found + look(zoom_to(size)), piece_set)
    better: list[Laid] = []
    for part in [laid for laid in found if not laid.is_whole(piece_set)][
        : _MOST_PARTS if many else 2
    ]:
        done = [laid for laid in found + better if laid.is_whole(piece_set)]
        if any(laid.overlaps(part) or (len(part.pieces) < 3 and not many) for laid in done):
            continue
        box = part.ground.buffer(_AROUND * part.view.unit).bounds
        closer = [laid for laid in look(_BEST_UNIT / part.view.unit, box) if laid.overlaps(part)]
        fullest = max([part, *closer], key=lambda laid: laid.merit(piece_set))
        better.append(completed(fullest, pixels, piece_set))
    return _distinct(found + better, piece_set)


def _faces_within(
    pixels: Pixels, box: Sequence[float], zoom: float, most_corners: int, hard: bool
) -> list[Face]:
    left, bottom, right, top = (round(edge) for edge in box)
    left, top = max(0, left), max(0, -top)
    crop = pixels[top:-bottom, left:right]
    if min(crop.shape[:2]) * zoom < 8:
        return []
    method = cv2.INTER_AREA if zoom < 1 else cv2.INTER_CUBIC
    crop = np.asarray(cv2.resize(crop, None, fx=zoom, fy=zoom, interpolation=method))
    return [
        face._replace(corners=face.corners / zoom + complex(left, -top))
        for face in faces_in(crop, most_corners, hard)
    ]


def _distinct(sets: list[Laid], piece_set: PieceSet) -> list[Laid]:
    kept: list[Laid] = []
    for laid in sorted(sets, key=lambda laid: -laid.merit(piece_set)):
        if not any(laid.overlaps(other) for other in kept):
            kept.append(laid)
    return kept

"""The sets of pieces that a picture shows. Each way of looking is tried only if the last fails."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from tangram_tools.pictures import Pixels
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.vision.pieces.faces import curved_faces_in, faces_in
from tangram_tools.vision.pieces.matching import sets_among
from tangram_tools.vision.pieces.missing import completed
from tangram_tools.vision.pieces.seen import SeenFace, SeenSet
from tangram_tools.vision.pixels import frame_of

_SIZES = (900_000, 200_000)
"""Pixels to which a picture of one figure is reduced: at first, and to see past blur and grain."""
_BEST_UNIT = 70.0
"""The scale at which faces are found best, in pixels per unit."""


def sets_in(pixels: Pixels, piece_set: PieceSet, *, tilted: bool, many: bool) -> list[SeenSet]:
    """Find whole and partial sets of pieces, the fullest first.

    `tilted` allows for a photo's perspective, and `many` for a page of several figures.
    """
    frame = frame_of(pixels)
    if pixels[::4, ::4, 3].min() == 255:
        pixels = np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGBA2RGB), np.uint8)

    def look(
        zoom: float, box: Sequence[float] = frame.bounds, thorough: bool = True
    ) -> list[SeenSet]:
        faces = _faces_within(pixels, box, zoom, piece_set, thorough)
        return sets_among(faces, piece_set, tilted=tilted, pixel=max(1, 1 / zoom))

    def whole(sets: list[SeenSet]) -> list[SeenSet]:
        return [seen for seen in sets if seen.is_whole(piece_set)]

    zooms = [min(1.0, math.sqrt(size / frame.area)) for size in _SIZES]
    found = look(1 if many else zooms[0], thorough=many)
    for zoom in zooms if tilted else ():
        if not whole(found):
            found = _distinct(found + look(zoom), piece_set)
    better: list[SeenSet] = []
    for part in [seen for seen in found if not seen.is_whole(piece_set)][: 12 if many else 2]:
        is_slight = len(part.pieces) < 3 and not many
        if any(is_slight or seen.overlaps(part) for seen in whole(found + better)):
            continue
        box = part.ground.buffer(3 * part.view.unit).bounds
        closer = [seen for seen in look(_BEST_UNIT / part.view.unit, box) if seen.overlaps(part)]
        fullest = max([part, *closer], key=lambda seen: seen.merit(piece_set))
        better.append(completed(fullest, pixels, piece_set))
    return _distinct(found + better, piece_set)


def _faces_within(
    pixels: Pixels, box: Sequence[float], zoom: float, piece_set: PieceSet, thorough: bool
) -> list[SeenFace]:
    left, bottom, right, top = (round(edge) for edge in box)
    left, top = max(0, left), max(0, -top)
    crop = pixels[top:-bottom, left:right]
    if min(crop.shape[:2]) * zoom < 8:
        return []
    method = cv2.INTER_AREA if zoom < 1 else cv2.INTER_CUBIC
    crop = np.asarray(cv2.resize(crop, None, fx=zoom, fy=zoom, interpolation=method))
    finder = curved_faces_in if piece_set.is_curved else faces_in
    faces = finder(crop, piece_set.most_corners, thorough)
    return [face._replace(corners=face.corners / zoom + complex(left, -top)) for face in faces]


def _distinct(sets: list[SeenSet], piece_set: PieceSet) -> list[SeenSet]:
    kept: list[SeenSet] = []
    for seen in sorted(sets, key=lambda seen: -seen.merit(piece_set)):
        if not any(seen.overlaps(other) for other in kept):
            kept.append(seen)
    return kept

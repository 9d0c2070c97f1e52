"""Find pieces that are pushed so tight that no patch shows them, though their outline shows.

Each dissection of the outline is laid over the photo. Averaged along its whole length, a true seam
stands out even if it is fainter than the wood's grain, or fades out in places.
"""

import itertools
from collections.abc import Callable, Iterator, Sequence
from functools import cache

import cv2
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tangram_tools.geometry.curves import Contour, as_pairs, as_path, unit_of
from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import Arrangement, same_dissection
from tangram_tools.geometry.plane import sides, unit
from tangram_tools.geometry.rings import corner_count
from tangram_tools.pictures import Pixels
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.solver.engines import dissections
from tangram_tools.solver.search import Search, within_steps
from tangram_tools.vision.perspective import Camera, untilted
from tangram_tools.vision.pieces.faces import faces_in
from tangram_tools.vision.pieces.matching import sets_among
from tangram_tools.vision.pieces.seen import SeenFace, SeenSet
from tangram_tools.vision.pixels import colours_at, frame_of
from tangram_tools.vision.straighten import straightened

_SLACK = 0.1
"""Units by which the outline may be off, and a seam may lie beside where it is expected."""
_CLEAR = 1.8
"""A seam shows if it is this many times as strong as a line at random across the figure."""
_SHOWN = 0.85
"""The share of a dissection's seams that must show."""
_LEAD = 0.35
"""Units of clear seam by which the best dissection must beat any other."""


def sets_by_seams(
    pixels: Pixels, silhouettes: Sequence[BaseGeometry], camera: Camera, piece_set: PieceSet
) -> Iterator[SeenSet]:
    """Yield a set for each tray and each of these silhouettes whose seams leave no doubt."""
    grey = np.asarray(
        cv2.GaussianBlur(cv2.cvtColor(pixels, cv2.COLOR_RGBA2GRAY), (0, 0), 0.7), np.uint8
    )
    for in_picture, from_above in _outlines(pixels, grey, silhouettes, camera, piece_set):
        outline = Outline.from_shape(from_above)
        as_seen = _mapping(
            (as_path(from_above) - outline.origin) / outline.scale, as_path(in_picture)
        )
        if pieces := _clearest(outline, piece_set, grey, as_seen):
            faces = [SeenFace(as_seen(np.array(piece.corners))) for piece in pieces]
            sets = sets_among(faces, piece_set, tilted=True, pixel=_SLACK * unit_of(in_picture))
            if sets and sets[0].is_whole(piece_set):
                yield sets[0]


def _mapping(points: Contour, images: Contour) -> Callable[[Contour], Contour]:
    """The homography that takes some points to their images."""
    matrix = cv2.findHomography(as_pairs(points), as_pairs(images))[0]

    def mapped(at: Contour) -> Contour:
        pairs = cv2.perspectiveTransform(
            as_pairs(at.ravel())[None], np.eye(3) if matrix is None else matrix
        )
        return np.asarray(pairs[0, :, 0] + 1j * pairs[0, :, 1]).reshape(at.shape)

    return mapped


def _within_rim(tray: Contour, grey: Pixels) -> Contour:
    """The corners of the clearest quadrilateral that lies evenly within a tray's own."""
    square = np.array([0, 1, 1 + 1j, 1j])
    as_seen, depths = _mapping(square, tray), np.linspace(0.02, 0.22, 100)
    rims = []
    for start, end in sides(square.tolist()):
        points = start + (end - start) * (np.linspace(0.25, 0.75, 40)[:, None] + 1j * depths)
        profile = colours_at(grey, as_seen(points)).mean(axis=0)[:, 0]
        rims.append(depths[2 + np.abs(profile[4:] - profile[:-4]).argmax()])
    bottom, right, top, left = rims
    return as_seen(
        complex(left, bottom)
        + square.real * (1 - left - right)
        + 1j * square.imag * (1 - bottom - top)
    )


def _outlines(
    pixels: Pixels,
    grey: Pixels,
    silhouettes: Sequence[BaseGeometry],
    camera: Camera,
    piece_set: PieceSet,
) -> Iterator[tuple[BaseGeometry, BaseGeometry]]:
    """Yield each candidate outline as a pair: as in the photo, and as seen from above."""
    tray, frame = Outline.around(piece_set.packing).rings[0], frame_of(pixels)
    if len(tray) == 4:
        faces = (face for face in faces_in(pixels, 4, thorough=False) if len(face.corners) == 4)
        large = [f.corners for f in faces if 0.02 < f.polygon.area / frame.area < 0.95][:4]
        inner = [_within_rim(corners, grey) for corners in large]
        is_square = np.ptp(np.abs(np.diff(tray))) < _SLACK
        for corners, turn in itertools.product(inner + large, range(1 if is_square else 2)):
            yield shapely.Polygon(as_pairs(corners)), shapely.Polygon(as_pairs(np.roll(tray, turn)))
    for marks in silhouettes:
        shape = straightened(marks, unit_of(marks), 1)
        if 4 < corner_count(shape) <= piece_set.corner_count:
            yield shape, untilted(shape, camera, piece_set.fold)


def _clearest(
    outline: Outline, piece_set: PieceSet, grey: Pixels, as_seen: Callable[[Contour], Contour]
) -> Arrangement:
    """The dissection whose seams show best, if most do and no other comes close."""
    inside = outline.shape.buffer(-1.5 * _SLACK)

    @cache
    def seam(start: complex, end: complex) -> tuple[float, float]:
        """The length of a line that is clear of the outline, and the strength of any seam there."""
        along = np.linspace(start, end, 60)
        along = along[shapely.contains_xy(inside, along.real, along.imag)]
        if len(along) < 10:
            return 0, 0
        across = 1j * unit(end - start) * np.linspace(-_SLACK, _SLACK, 25)
        slants = np.linspace(-0.5, 0.5, len(along)) * across[6:-6:2, None]
        levels = colours_at(grey, as_seen((along + slants)[..., None] + across))[..., 0]
        # A seam shows in most thirds of the line, and a thing that only crosses it in one.
        profiles = np.array([third.mean(axis=1) for third in np.array_split(levels, 3, axis=1)])
        dips = np.median(profiles[..., 3:-3] - (profiles[..., :-6] + profiles[..., 6:]) / 2, axis=0)
        return abs(end - start) * len(along) / 60, float(np.abs(dips).max())

    random = np.random.default_rng(0)
    middles = (random.random((120, 2)) * outline.shape.bounds[2:]) @ (1, 1j)
    ways = 0.7 * np.exp(2j * np.pi * random.random(len(middles)))
    at_random = [
        strength
        for a, b in zip(middles - ways, middles + ways, strict=True)
        if (strength := seam(a, b)[1])
    ]
    clear = _CLEAR * max(0.5, float(np.quantile(at_random or [255], 0.3)))
    ranked = []
    search = Search(piece_set=piece_set).roughly(_SLACK)
    for pieces in itertools.islice(within_steps(dissections(outline, search)), 200):
        lengths, strengths = np.transpose([seam(*s) for p in pieces for s in sides(p.corners)])
        evidence = (
            lengths @ np.log((strengths + 0.1) / clear).clip(-1, 0.7) / 2
        )  # each is met twice
        ranked.append((evidence, lengths @ (strengths > clear) / max(1, lengths.sum()), pieces))
    if not ranked:
        return ()
    (evidence, shown, best), *others = sorted(ranked, key=lambda each: -each[0])
    rival = next((e for e, _, pieces in others if not same_dissection(best, pieces, 3 * _SLACK)), 0)
    return best if shown > _SHOWN and evidence > rival + _LEAD else ()

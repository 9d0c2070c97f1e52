"""The patches of a picture that are polygons: any may be the top of a piece."""

import itertools
import math
from collections.abc import Iterator

import cv2
import numpy as np
import shapely
from numpy.typing import NDArray

from tangram_tools.geometry.curves import Path, as_pairs
from tangram_tools.geometry.plane import Point, cross, meeting, signed_area
from tangram_tools.importers.marks.laid import MAX_FACES, Face
from tangram_tools.importers.picture.edges import snapped
from tangram_tools.importers.picture.patches import patches_in
from tangram_tools.importers.picture.pixels import Pixels
from tangram_tools.importers.picture.table import with_doubts

_TIP = 0.045
"""The share of a patch's area that may be added or taken, to do away with one corner."""
_LIKENESS = 0.88
"""The share of their joint area that a patch and its polygon have in common, at least."""
_SAME_FACE = 0.04
"""The share of their size within which the corners of two polygons are the same."""


def faces_in(pixels: Pixels, most_corners: int, hard: bool) -> list[Face]:
    """In pixels, with y negated. Looking `hard` takes longer, and sees through shadows."""
    polygons = (_polygon(patch, most_corners) for patch in patches_in(pixels, hard))
    rough = _distinct([ring for ring in polygons if ring is not None])
    rough.sort(key=lambda ring: -signed_area(ring.tolist()))
    fitted = (_on_edges(pixels, ring) for ring in rough[:MAX_FACES])
    rings = _distinct([ring for ring in fitted if ring is not None])
    return with_doubts(pixels, rings)


def _polygon(contour: NDArray[np.int32], most_corners: int) -> Path | None:
    """The polygon that a patch is, but for its worn tips and a few nicks."""
    area = cv2.contourArea(contour)
    points = cv2.approxPolyDP(contour, 0.7 + 0.03 * math.sqrt(area), closed=True)[:, 0]
    if not 3 <= len(points) <= 3 * most_corners + 6:
        return None
    ring = [complex(x + 0.5, -y - 0.5) for x, y in points.tolist()]
    while len(ring) > 3:
        change, fewer = min(_with_fewer_corners(ring), key=lambda option: option[0])
        if change > _TIP * area:
            break
        ring = fewer
    if len(ring) > most_corners or signed_area(ring) <= 0:
        return None
    polygon, patch = (
        shapely.Polygon(as_pairs(np.array(ring))),
        shapely.Polygon(points * (1, -1) + (0.5, -0.5)),
    )
    if not (polygon.is_valid and patch.is_valid):
        return None
    shared = (polygon & patch).area
    return np.array(ring) if shared > _LIKENESS * (polygon.area + patch.area - shared) else None


def _with_fewer_corners(ring: list[Point]) -> Iterator[tuple[float, list[Point]]]:
    """Each ring that lacks one corner or one side, with the area that this changes."""
    for start in range(len(ring)):
        a, b, c, d, *rest = ring[start:] + ring[:start]
        yield abs(cross(b - a, c - b)) / 2, [a, c, d, *rest]
        if cross(b - a, d - c):
            tip = meeting(a, b - a, d, c - d)
            if abs(tip - b) + abs(tip - c) < 6 * abs(c - b):
                # Tips are what blur wears away, so putting one back costs less.
                yield abs(cross(tip - b, c - b)) / 3, [a, tip, d, *rest]


def _on_edges(pixels: Pixels, ring: Path) -> Path | None:
    size = math.sqrt(signed_area(ring.tolist()))
    near = snapped(pixels, ring, min(1 + size / 20, 5), min(4 + size / 15, 9))
    face = None if near is None else snapped(pixels, near, min(1.5 + size / 25, 4), 2.5)
    if face is None or signed_area(face.tolist()) < size**2 / 2:
        return None
    return face if shapely.Polygon(as_pairs(face)).is_valid else None


def _distinct(rings: list[Path]) -> list[Path]:
    """The first of each run of rings that have the same corners."""
    middles = np.array([ring.mean() for ring in rings])
    is_kept = np.zeros(len(rings), bool)
    for index, ring in enumerate(rings):
        reach = 1 + _SAME_FACE * abs(ring[1] - ring[0])
        near = (
            rings[i] for i in np.flatnonzero(is_kept & (np.abs(middles - middles[index]) < reach))
        )
        is_kept[index] = not any(
            len(other) == len(ring) and np.abs(other[:, None] - ring).min(axis=0).max() < reach
            for other in near
        )
    return list(itertools.compress(rings, is_kept))

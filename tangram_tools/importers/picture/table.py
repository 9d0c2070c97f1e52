"""Tell the table from what lies on it, by colour."""

import math

import cv2
import numpy as np
import shapely
from numpy.typing import NDArray

from tangram_tools.geometry.curves import Path, as_pairs
from tangram_tools.importers.marks.laid import Face
from tangram_tools.importers.picture.edges import colours_at
from tangram_tools.importers.picture.pixels import Pixels

_TABLE_DOUBT, _WHOLE_DOUBT, _ENCLOSED_DOUBT = 0.15, 0.1, 0.04
"""For a face of the table's colour, one that others subdivide, and one that others surround."""
_TABLE_LIKE = 25.0
"""Levels within which a colour may be the table's, in the shade of the pieces."""
_AROUND = np.exp(2.4j * np.arange(60)) * np.linspace(1, 6, 60)
"""Spots round a face, in a sunflower's spiral, in lengths of the face's size."""
_LEAST_TABLE = 0.25
"""The share of the bare spots that has a colour of the table, if that is checked or in shadow."""
_BIN = 16
"""Levels that are counted as one."""
_RARER = 3.0
"""A colour that is this much commoner near the pieces than far from them is not the table's."""


def with_doubts(pixels: Pixels, rings: list[Path]) -> list[Face]:
    """A gap among the pieces can have a piece's shape, and so can two pieces together."""
    polygons = np.array([shapely.Polygon(as_pairs(ring)) for ring in rings], object)
    areas, tree = shapely.area(polygons), shapely.STRtree(polygons)
    picture = shapely.box(0, -pixels.shape[0], pixels.shape[1], 0)

    def is_on_piece(points: Path, area: float) -> NDArray[np.bool_]:
        spots, hosts = tree.query(shapely.points(as_pairs(points)), "within")
        return np.isin(np.arange(len(points)), spots[areas[hosts] < 8 * area])

    faces = []
    for ring, polygon, area in zip(rings, polygons, areas, strict=True):
        middle, size = complex(*polygon.point_on_surface().coords[0]), math.sqrt(area)
        own = np.median(colours_at(pixels, (ring + 2 * middle) / 3), axis=0)
        spots: Path = np.asarray(middle + size * _AROUND, complex)
        is_bare = shapely.contains_xy(picture, spots.real, spots.imag) & ~is_on_piece(spots, area)
        apart = np.sort(np.abs(colours_at(pixels, spots)[is_bare] - own).max(axis=1))
        from_table = apart[int(_LEAST_TABLE * len(apart))] if len(apart) else math.inf
        along = np.roll(ring, -1) - ring
        beside = ring + along / 2 - 0.15j * size * along / np.abs(along)
        inner = areas[tree.query(polygon.buffer(0.05 * size), "contains")]
        is_enclosed = bool(is_on_piece(beside, area).all())
        doubt = (
            _TABLE_DOUBT * math.exp(-from_table / _TABLE_LIKE)
            + _WHOLE_DOUBT * bool(((inner > 0.2 * area) & (inner < 0.7 * area)).sum() > 1)
            + _ENCLOSED_DOUBT * is_enclosed
        )
        faces.append(Face(ring, doubt, from_table < _TABLE_LIKE, is_enclosed))
    return faces


def not_table(
    colours: NDArray[np.float32], near: NDArray[np.bool_], far: NDArray[np.bool_]
) -> NDArray[np.float32]:
    """For each dot, 1 if its colour belongs near the pieces, and 0 if it is as common far away."""
    levels = (cv2.blur(colours[..., :3], (3, 3)) // _BIN).astype(int)
    bins = np.ravel_multi_index(tuple(np.moveaxis(levels, -1, 0)), (256 // _BIN,) * 3, "clip")
    close, distant = (
        np.bincount(bins[zone], minlength=(256 // _BIN) ** 3) / (zone.sum() + 1)
        for zone in (near, far)
    )
    return np.asarray((close > _RARER * distant)[bins], np.float32)

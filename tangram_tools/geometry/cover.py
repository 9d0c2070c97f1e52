"""How well some polygons cover some ground."""

import math
from collections.abc import Sequence

import shapely
from shapely.geometry.base import BaseGeometry

Points = Sequence[tuple[float, float]]


def miscovered(ground: BaseGeometry, pieces: Sequence[Points]) -> float:
    """(Area uncovered + area outside + overlap) / the ground's area."""
    polygons = [shapely.polygons(piece) for piece in pieces]
    # Without a grid, edges that nearly coincide can make the overlay lose a whole piece.
    grid = 1e-8 * math.sqrt(ground.area)
    cover = shapely.union_all(polygons, grid_size=grid)
    overlap = max(0.0, float(shapely.area(polygons).sum()) - cover.area)
    return (cover.symmetric_difference(ground, grid_size=grid).area + overlap) / ground.area

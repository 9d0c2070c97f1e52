"""Figures drawn in lines alone: an outline, or seven pieces that are not filled in."""

from collections.abc import Sequence

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from tangram_tools.formats.worksheet import SPECK, is_boxy, thickness
from tangram_tools.geometry.pieces import BOX
from tangram_tools.geometry.rings import polygons_of

_PIECE_SHAPES = (16.0, 23.3)
"""Perimeter² / area: of the square, and of both the triangles and the parallelogram."""


def filled_in(lines: Sequence[Polygon], solid: Sequence[Polygon]) -> list[Polygon]:
    """The ground that thin marks enclose, to the middle of their lines. Frames enclose nothing."""
    grounds = [_ground(line) for line in lines]
    grounds = [ground for ground in grounds if not ground.is_empty]
    things = [*solid, *grounds]
    tree = shapely.STRtree(things)
    figures: list[BaseGeometry] = []
    for ground in sorted(grounds, key=lambda ground: -ground.area):
        within = [things[i] for i in tree.query(ground, predicate="intersects")]
        held = sum((thing & ground).area for thing in within if thing.area < ground.area)
        is_frame = is_boxy(ground.convex_hull) and held > SPECK * ground.area
        host = next((i for i, figure in enumerate(figures) if figure.contains(ground)), None)
        if host is not None:
            figures[host] -= ground
        elif not is_frame:
            figures.append(ground)
    return [part for figure in figures for part in polygons_of(figure)]


def _ground(line: Polygon) -> BaseGeometry:
    width = thickness(line)
    faces = [Polygon(hole).buffer(width / 2, join_style="mitre") for hole in line.interiors]
    holes = [face.buffer(width / 2, join_style="mitre") for face in holes_among(faces)]
    ground = Polygon(line.exterior) - shapely.union_all([h.buffer(-width) for h in holes])
    return ground.buffer(-width / 2) if faces else Polygon()


def holes_among(faces: Sequence[Polygon]) -> list[Polygon]:
    """Of the faces that a figure's lines enclose, those beyond its seven pieces."""
    if not len(BOX) < len(faces) <= 2 * len(BOX):
        return []
    outside = Polygon(shapely.union_all([f.buffer(thickness(f) / 20) for f in faces]).convex_hull)
    largest = sorted(faces, key=lambda face: -face.area)
    # Two large triangles are among the three largest faces, so the second is one of them.
    unit_area = largest[1].area / 2
    spare = list(faces)
    for area, shape in [(2, 1), (2, 1), (1, 0), (1, 1), (1, 1), (0.5, 1), (0.5, 1)]:

        def unlikeness(face: Polygon, area: float = area, shape: int = shape) -> float:
            size = abs(face.area / unit_area / area - 1)
            form = abs(face.length**2 / face.area / _PIECE_SHAPES[shape] - 1)
            return size + form + face.distance(outside.exterior) / outside.length

        spare.remove(min(spare, key=unlikeness))
    return spare

"""Figures drawn in lines alone: an outline, or pieces that are not filled in."""

from collections.abc import Sequence
from functools import partial

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from tangram_tools.geometry.placement import Placement
from tangram_tools.geometry.rings import polygons_of
from tangram_tools.importers.marks.grouping import LEAST_CONTENT, could_be_holes, is_boxy, thickness
from tangram_tools.pieces.classic import CLASSIC
from tangram_tools.pieces.kinds import Kind
from tangram_tools.pieces.piece_set import PieceSet

_MOST_FACES = 2
"""Lines that enclose more faces than this for each piece are a grid or a table."""
_BESIDE_SOLID = 0.45
"""Lines that enclose less than this share of the largest filled mark are decoration."""
_OPEN_SIDE = 0.3
"""The share of its rim by which a part of an outlined figure borders on the paper. A hole: none."""


def filled_in(
    lines: Sequence[Polygon], solid: Sequence[Polygon], piece_set: PieceSet = CLASSIC
) -> list[Polygon]:
    """The ground that thin marks enclose, to the middle of their lines. Frames enclose nothing."""
    grounds = sorted(
        filter(None, (_ground(line, piece_set) for line in lines)), key=lambda ground: -ground.area
    )
    things = [*solid, *grounds]
    tree = shapely.STRtree(things)
    figures: list[BaseGeometry] = []
    for ground in grounds:
        met = [things[index] for index in tree.query(ground, predicate="intersects")]
        held = [thing for thing in met if LEAST_CONTENT < thing.area / ground.area < 1]
        host = next((i for i, figure in enumerate(figures) if figure.contains(ground)), None)
        if host is not None:
            figures[host] -= ground
        elif not _is_frame(ground, held, solid):
            figures.append(ground)
    least = _BESIDE_SOLID * max((mark.area for mark in solid), default=0)
    return [part for figure in figures if figure.area > least for part in polygons_of(figure)]


def _is_frame(ground: BaseGeometry, held: list[BaseGeometry], solid: Sequence[Polygon]) -> bool:
    if not held or not is_boxy(ground.convex_hull):
        return False
    holes = [part for thing in held for part in polygons_of(thing)]
    return any(hole in solid for hole in holes) or not could_be_holes(holes, ground)


def _ground(line: Polygon, piece_set: PieceSet) -> BaseGeometry:
    width, whole = thickness(line), Polygon(line.exterior)
    faces = [Polygon(ring) for ring in line.interiors]
    least = LEAST_CONTENT * max((face.area for face in faces), default=0)
    faces = [face.buffer(width / 2, join_style="mitre") for face in faces if face.area > least]
    if (
        not 0 < len(faces) <= _MOST_FACES * piece_set.count
        or max(shapely.area(faces)) < whole.area / piece_set.count / 2
    ):
        return Polygon()
    if len(faces) < piece_set.count:
        rim = line.exterior.buffer(width)
        holes = [face for face in faces if (face.boundary & rim).length < _OPEN_SIDE * face.length]
    else:
        holes = _beyond_the_pieces(faces, line, piece_set)
    return whole.buffer(-width / 2, join_style="mitre") - shapely.union_all(holes)


def _beyond_the_pieces(faces: list[Polygon], line: Polygon, piece_set: PieceSet) -> list[Polygon]:
    """The faces that are left when each piece has taken the one most like it."""
    # A hole may be the largest face, so the scale is taken from the next.
    unit_area = sorted(face.area for face in faces)[-2] / piece_set.box[1].area

    def unlikeness(kind: Kind, face: Polygon) -> float:
        piece = Placement(kind.name, kind.faces[0]).polygon
        size = face.area / (piece.area * unit_area)
        form = (face.length**2 / face.area) / (piece.length**2 / piece.area)
        # Of two faces alike, the one that lies farther within the figure is the hole.
        within = face.centroid.distance(line.exterior) / line.exterior.length
        return abs(size - 1) + abs(form - 1) + within

    spare = list(faces)
    for kind in piece_set.box:
        spare.remove(min(spare, key=partial(unlikeness, kind)))
    return spare

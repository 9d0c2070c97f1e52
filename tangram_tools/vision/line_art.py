"""Figures drawn in lines alone: an outline, or pieces that are not filled in."""

from collections.abc import Sequence
from functools import partial

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from tangram_tools.geometry.placement import Placement
from tangram_tools.geometry.rings import polygons_of
from tangram_tools.pieces.kinds import Kind
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.vision.layout import is_boxy, thickness
from tangram_tools.vision.panels import LEAST_CONTENT, could_be_holes

_OPEN_SIDE = 0.3
"""An enclosed area is a hole if less than this share of its rim lies on the figure's outline."""


def filled_in(
    lines: Sequence[Polygon], solid: Sequence[Polygon], piece_set: PieceSet
) -> tuple[list[Polygon], list[Polygon]]:
    """The areas that thin marks enclose, to the middle of their lines; and the other thin marks.

    A frame round other marks encloses nothing.
    """
    grounds = [_ground(line, piece_set) if line.interiors else Polygon() for line in lines]
    open_lines = [line for line, ground in zip(lines, grounds, strict=True) if not ground]
    grounds = sorted(filter(None, grounds), key=lambda ground: -ground.area)
    things = [*solid, *open_lines, *grounds]
    tree = shapely.STRtree(things)
    figures: list[BaseGeometry] = []
    for ground in grounds:
        held = [i for i in tree.query(ground, "intersects") if things[i].area < ground.area]
        host = next((i for i, figure in enumerate(figures) if figure.contains(ground)), None)
        if host is not None:
            figures[host] -= (
                ground if ground.area > LEAST_CONTENT * figures[host].area else Polygon()
            )
        elif not _is_frame(ground, [things[i] for i in held], any(i < len(solid) for i in held)):
            figures.append(ground)
    return [part for figure in figures for part in polygons_of(figure)], open_lines


def _is_frame(ground: BaseGeometry, held: list[BaseGeometry], holds_solid: bool) -> bool:
    parts = [part for thing in held for part in polygons_of(thing)]
    if sum(part.area for part in parts) < LEAST_CONTENT * ground.area:
        return False
    return is_boxy(ground.convex_hull) and (holds_solid or not could_be_holes(parts, ground))


def _ground(line: Polygon, piece_set: PieceSet) -> BaseGeometry:
    """The area that one web of lines encloses; empty for a grid or a table of many equal cells."""
    width, whole = thickness(line), Polygon(line.exterior)
    faces = [Polygon(ring) for ring in line.interiors]
    least = LEAST_CONTENT * max((face.area for face in faces), default=0)
    faces = [face.buffer(width / 2, join_style="mitre") for face in faces if face.area > least]
    if sum(face.area for face in faces) < 1.5 * line.area:  # the eye of a letter
        return Polygon()
    if (
        not 0 < len(faces) <= 2 * piece_set.count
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
    """The holes: the faces left over once each piece is matched to the face most like it."""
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

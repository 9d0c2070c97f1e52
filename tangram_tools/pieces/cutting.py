"""Make pieces by cutting a shape along lines."""

from collections.abc import Sequence

import shapely
from shapely import LineString
from shapely.ops import polygonize

from tangram_tools.errors import Code, TangramError
from tangram_tools.geometry.arcs import points_on_arcs
from tangram_tools.geometry.curves import unit_of
from tangram_tools.geometry.outline import corners_of
from tangram_tools.geometry.plane import Point, Ring, sides, unit, xy
from tangram_tools.geometry.rings import enclosed, left_to_right, rings_of
from tangram_tools.messages import msg
from tangram_tools.pieces.define import FINEST

MAX_CUT_POINTS = 400
_OVERSHOOT = 0.004
"""Each cut is extended by this many units, so that one typed with three decimals meets its edge."""


def cut_up(shape: Sequence[Point], cuts: Sequence[Sequence[Point]]) -> list[Ring]:
    """The pieces that the cuts make. A cut is a path, which may start and end outside the shape."""
    if len(shape) + sum(map(len, cuts)) > MAX_CUT_POINTS:
        raise TangramError(
            msg("the shape and its cuts have over {most} points", most=MAX_CUT_POINTS),
            msg("Give corners only."),
            code=Code.OVER_LIMIT,
        )
    ground = enclosed([shape])
    if not ground.area > 0:
        raise TangramError(
            msg("the shape has no area"), msg("Give corners that are not in a line.")
        )
    reach = _OVERSHOOT * unit_of(ground)
    lines = [_lengthened(cut, number, reach) for number, cut in enumerate(cuts, 1)]
    borders = shapely.union_all([ground.boundary, *lines], grid_size=reach * 1e-9)
    # Three typed cuts that nearly meet at a point enclose a speck, which is not a piece.
    pieces = [
        face
        for face in polygonize(borders)
        if ground.contains(face.representative_point()) and face.area > (2 * reach) ** 2
    ]
    if any(piece.interiors for piece in pieces):
        raise TangramError(
            msg("a piece has a hole"), msg("Add a cut from the hole to the piece's edge.")
        )
    edges = shapely.union_all([piece.exterior.buffer(reach) for piece in pieces])
    for number, line in enumerate(lines, 1):
        inner = line & ground.buffer(reach)
        if inner.is_empty or (inner - edges).length > FINEST * unit_of(ground):
            raise TangramError(
                msg("cut {number} parts nothing", number=number),
                msg("Let it run from one edge or cut to another."),
            )
    along_arcs = points_on_arcs(shape)
    return left_to_right(_tidied(rings_of(piece)[0], along_arcs, reach) for piece in pieces)


def _tidied(ring: Ring, along_arcs: set[Point], reach: float) -> Ring:
    """The ring without needless corners. A corner near a point of an arc snaps to it."""
    snapped = (next((p for p in along_arcs if abs(p - at) <= reach), at) for at in ring)
    return corners_of(tuple(dict.fromkeys(snapped)), along_arcs, reach)


def _lengthened(cut: Sequence[Point], number: int, reach: float) -> LineString:
    if len(set(cut)) < 2:
        raise TangramError(
            msg("cut {number} has no length", number=number),
            msg("Give two or more different points."),
        )
    steps = [(a, b) for a, b in list(sides(cut))[:-1] if a != b]
    (first, second), (before, last) = steps[0], steps[-1]
    path = [first + reach * unit(first - second), *cut, last + reach * unit(last - before)]
    return LineString([xy(point) for point in path])

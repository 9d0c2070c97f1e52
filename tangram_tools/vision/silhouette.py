"""Read a group of marks as a silhouette: an outline with straight sides and no seams."""

import math

import shapely
from shapely.geometry.base import BaseGeometry

from tangram_tools.errors import Code, TangramError
from tangram_tools.geometry.cracks import HAIRLINE
from tangram_tools.geometry.curves import is_curve, unit_of
from tangram_tools.geometry.outline import WELD, Outline
from tangram_tools.geometry.plane import bends, inner_angle, sides
from tangram_tools.geometry.rings import check_size, corner_count, polygons_of, repaired, rings_of
from tangram_tools.messages import Message, command, msg
from tangram_tools.pieces.piece_set import CLASSIC, PieceSet
from tangram_tools.vision.perspective import Camera, untilted
from tangram_tools.vision.seams import without_cracks, without_seams
from tangram_tools.vision.straighten import FIRM_SIDE, SMALLEST_HOLE, straightened

MAX_CORNERS = 80
"""The most corners in one drawn figure, or half as many once its seams are closed. The classic
pieces have 23, and a set with more is allowed more in proportion."""
SMALLEST_UNIT = 6.0
"""The fewest pixels allowed along the small triangle's leg: a figure about 25 pixels across."""


def outline_of(
    marks: BaseGeometry, piece_set: PieceSet, pixel: float, camera: Camera | None = None
) -> Outline:
    """Straighten marks and close their seams. `pixel` is 1 if traced, 0 for a vector drawing."""
    unit = unit_of(marks)
    if unit < SMALLEST_UNIT * pixel:
        raise too_small()
    check_size(int(shapely.get_num_coordinates(marks)) if not pixel else 0)
    if pixel and len(polygons_of(marks)) != piece_set.count:
        # Lines this fine are traced only in places, so they tell nothing of the pieces.
        fine = min(1.2 * pixel, HAIRLINE * unit)
        marks = marks.buffer(fine, quad_segs=2).buffer(-fine, quad_segs=2)
    if piece_set.is_curved:  # the solver fits its arcs to the contour itself
        whole = without_cracks(marks, max(HAIRLINE * unit, 2 * pixel))
        return Outline.from_shape(whole.simplify(max(pixel / 3, WELD * unit)))
    shape = marks if pixel else marks.simplify(WELD * unit)
    most_corners = MAX_CORNERS * max(1, piece_set.corner_count / CLASSIC.corner_count)
    is_rough = bool(pixel) or corner_count(shape) > piece_set.corner_count + 5
    if is_rough:
        shape = straightened(marks, unit, pixel)
    if _gentle_bends(shape) > 2 and is_curve(
        marks
    ):  # the first test spares most figures the second
        raise _not_a_tangram(msg("the outline is curved, so it is not a tangram figure"))
    _refuse_ragged(shape, most_corners)
    closed = without_seams(shape, piece_set, pixel)
    if is_rough:
        if any(abs(b - a) < FIRM_SIDE * unit for ring in rings_of(closed) for a, b in sides(ring)):
            closed = straightened(closed, unit, pixel)
        _refuse_ragged(closed, most_corners / 2)
    parts = [part for part in polygons_of(closed) if part.area > SMALLEST_HOLE * unit**2]
    shape = repaired(shapely.MultiPolygon(parts).simplify(10 * WELD * unit))
    if camera and corner_count(shape) <= piece_set.corner_count + 5:
        shape = untilted(shape, camera, piece_set.fold)
    return Outline.from_shape(shape)


def too_small() -> TangramError:
    return TangramError(
        msg("the mark is too small to read as a figure"),
        msg("Give a figure that is 100 pixels across, or more."),
    )


def _gentle_bends(shape: BaseGeometry) -> int:
    """Count corners that turn by under 42°, as a curve's chords do even in a tiny picture."""
    angles = (inner_angle(*bend) for ring in rings_of(shape) for bend in bends(ring))
    return sum(abs(angle - math.pi) < math.radians(42) for angle in angles)


def _refuse_ragged(shape: BaseGeometry, most_corners: float) -> None:
    if not 0 < corner_count(shape) <= most_corners:
        raise _not_a_tangram(msg("the outline is too ragged to be a tangram figure"))


def _not_a_tangram(cause: Message) -> TangramError:
    cure = msg(
        "Give a figure with straight sides, or let {suggest} turn this into one.",
        suggest=command("suggest"),
    )
    return TangramError(cause, cure, code=Code.NOT_A_TANGRAM)

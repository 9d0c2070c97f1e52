"""Why an outline cannot be made, in words that a designer can act on."""

import itertools
import math
from collections.abc import Iterator

import shapely
from shapely.geometry.base import BaseGeometry

from tangram_tools.geometry.curves import is_curve
from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import Arrangement
from tangram_tools.geometry.plane import Point, Ring, bends, inner_angle
from tangram_tools.geometry.rings import polygons_of, rings_of
from tangram_tools.messages import Message, joined, msg
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.pieces.sums import STEPS, Sums, full_box, nearest_row
from tangram_tools.solver.precision import full_sides

# Errors up to these three sizes come from drawing by hand, and are not reported as faults.
_AREA_NOISE = 0.08
"""The error allowed in a part's area, in square units."""
_ANGLE_NOISE = 3.0
"""The error allowed in a corner's angle, in degrees."""
_LENGTH_NOISE = 0.04
"""The error allowed in a side's length, in units."""
_SIDE = 0.25
"""The shortest edge, in units, that is checked. The angles beside a shorter one are unreliable."""
_GRID = 1e-7


def why_not(
    outline: Outline, attempt: Arrangement, pieces: PieceSet, *, traced: bool = False
) -> Message:
    """A message naming the outline's plainest fault, or else how many pieces the attempt fits.

    An outline that was `traced` from a picture has no coordinates that its owner would know, so
    faults at a point are not named.
    """
    if not pieces.is_curved and is_curve(outline.shape):
        return msg("the outline is curved, and the pieces have straight sides")
    rings = [] if pieces.is_curved else rings_of(outline.shape.simplify(_LENGTH_NOISE / 2))
    faults = itertools.chain(
        _part_faults(outline, pieces),
        *(_corner_faults(outline, ring, pieces) for ring in rings),
        *(_side_faults(outline, ring, pieces) for ring in rings),
    )
    return (None if traced else next(faults, None)) or _shortfall(outline, attempt)


def about_turning_over(piece_set: PieceSet, *, is_needed: bool = True) -> Message:
    """A message saying whether a piece must be flipped. Empty if flipping changes no piece."""
    kinds = [kind.name for kind in piece_set.chiral_kinds for _ in range(kind.copies)]
    if not kinds:
        return joined("", [])
    if kinds == ["parallelogram"] and is_needed:
        return msg("the parallelogram must be turned over")
    if kinds == ["parallelogram"]:
        return msg("the parallelogram need not be turned over")
    return msg("a piece must be turned over") if is_needed else msg("no piece need be turned over")


def trouble(outline: Outline, attempt: Arrangement) -> BaseGeometry:
    """The area where an attempt, in units, leaves the outline bare, overlaps, or sticks out."""
    polygons = [piece.polygon for piece in attempt]
    twice = [a.intersection(b, grid_size=_GRID) for a, b in itertools.combinations(polygons, 2)]
    cover = shapely.union_all(polygons, grid_size=_GRID)
    wrong = [cover.symmetric_difference(outline.shape, grid_size=_GRID), *twice]
    return shapely.union_all([part for area in wrong for part in polygons_of(area)])


def _at(outline: Outline, point: Point) -> str:
    """Format a point in the user's coordinates, rounded to about a hundredth of a unit."""
    given = point * outline.scale + outline.origin
    decimals = 2 - math.floor(math.log10(outline.scale) + 0.5)
    x, y = (round(value, decimals) + 0.0 for value in (given.real, given.imag))
    return f"({x:.12g}, {y:.12g})"


def _part_faults(outline: Outline, pieces: PieceSet) -> Iterator[Message]:
    smallest = pieces.kinds[-1].area
    areas = Sums([[kind.area] for kind in pieces.kinds], _AREA_NOISE).bits(full_box(pieces))
    for part in sorted(outline.shape.geoms, key=lambda part: part.area)[:-1]:
        where = _at(outline, complex(*part.representative_point().coords[0]))
        if part.area < smallest - min(_AREA_NOISE, smallest / 4):
            yield msg("the separate part at {point} is too small for any piece", point=where)
        elif not areas >> round(part.area * STEPS) & 1:
            yield msg(
                "the separate part at {point} has {times:.1f} times the area of the smallest "
                "piece, and no pieces add up to that",
                point=where,
                times=part.area / smallest,
            )


def _corner_faults(outline: Outline, ring: Ring, pieces: PieceSet) -> Iterator[Message]:
    angles = [
        (math.degrees(inner_angle(before, corner, after)), _at(outline, corner))
        for before, corner, after in bends(ring)
        if min(abs(before - corner), abs(after - corner)) >= _SIDE
    ]
    faces = (kind.faces[0] for kind in pieces.kinds)
    own = [[inner_angle(*bend) for bend in bends(face)] for face in faces]
    sums = Sums(own, math.radians(_ANGLE_NOISE)).bits(full_box(pieces))
    sharpest = math.degrees(pieces.angles[0])
    for angle, where in sorted(angles):
        if angle < sharpest - _ANGLE_NOISE:
            yield msg(
                "the corner at {point} is {angle:.0f}°; no piece is sharper than {sharpest:.0f}°",
                point=where,
                angle=angle,
                sharpest=sharpest,
            )
        elif angle < 180 - _ANGLE_NOISE and not sums >> round(math.radians(angle) * STEPS) & 1:
            yield _odd_angle(where, angle, pieces)


def _odd_angle(point: str, angle: float, pieces: PieceSet) -> Message:
    if not pieces.fold:
        return msg(
            "the corner at {point} is {angle:.0f}°; no corners of pieces add up to that",
            point=point,
            angle=angle,
        )
    return msg(
        "the corner at {point} is {angle:.0f}°; the pieces make only multiples of {step:g}°",
        point=point,
        angle=angle,
        step=360 / pieces.fold,
    )


def _side_faults(outline: Outline, ring: Ring, pieces: PieceSet) -> Iterator[Message]:
    for start, end in full_sides(ring):
        length = abs(end - start)
        nearest = nearest_row(length, pieces)
        if length >= _SIDE and abs(nearest - length) > _LENGTH_NOISE:
            yield msg(
                "the side from {start} to {end} is {length:.4g} long; in a figure of this area, "
                "the nearest that pieces make is {nearest:.4g}",
                start=_at(outline, start),
                end=_at(outline, end),
                length=length * outline.scale,
                nearest=nearest * outline.scale,
            )


def _shortfall(outline: Outline, attempt: Arrangement) -> Message:
    """A message saying how many pieces fit: never all of them, as the figure has no solution."""
    polygons = [piece.polygon for piece in attempt]
    outside = [polygon.difference(outline.shape, grid_size=_GRID).area for polygon in polygons]
    shared = {
        (i, j): polygons[i].intersection(polygons[j], grid_size=_GRID).area
        for i, j in itertools.permutations(range(len(polygons)), 2)
    }
    kept = set(range(len(polygons)))

    def waste(index: int) -> float:
        return outside[index] + sum(shared[index, other] for other in kept - {index})

    while kept and (len(kept) == len(polygons) or sum(map(waste, kept)) > _AREA_NOISE):
        kept.remove(max(sorted(kept), key=waste))
    if not kept:
        return msg("the outline is too narrow for the pieces")
    if len(kept) == len(polygons) - 1:
        return msg(
            "at most {fitted} of the {total} pieces fit", fitted=len(kept), total=len(polygons)
        )
    return msg(
        "the best attempt fits only {fitted} of the {total} pieces",
        fitted=len(kept),
        total=len(polygons),
    )

"""Random arrangements, grown piece by piece against what is already there."""

import random
from functools import lru_cache
from typing import Literal

import shapely
from shapely.geometry.base import BaseGeometry

from tangram_tools.figures.generate.places import TOUCH, Growth, places
from tangram_tools.geometry.contacts import widest_gap
from tangram_tools.geometry.placement import TOTAL_AREA, Arrangement, Placement, coincide
from tangram_tools.geometry.plane import mean
from tangram_tools.pieces.kinds import Kind
from tangram_tools.pieces.piece_set import PieceSet

Symmetry = Literal["mirror", "turn"]

AVERAGE_GROWTH = Growth(snugness=-0.5, sprawl=0.7)
_INTRICATE = 30
"""A set with at least this many corners often encloses holes by chance, so each step checks."""
_SEAL = 0.02
"""Pieces are enlarged by this many units, so that a hole closed by a point contact is found."""


def _hole(pieces: PieceSet, rng: random.Random) -> Kind:
    """Choose the shape of a hole, at random from the smaller kinds of piece."""
    return rng.choice(pieces.kinds[len(pieces.kinds) // 4 :])


def grown(pieces: PieceSet, growth: Growth, rng: random.Random) -> Arrangement:
    """Lay all the pieces at random, each against those before. Empty if one cannot be placed."""
    # A hole is one more piece, which is laid first, surrounded, and taken away at the end.
    kinds = [_hole(pieces, rng)] * growth.hole + rng.sample(pieces.box, pieces.count)
    loose = rng.randrange(len(kinds) // 2, len(kinds)) if growth.point_contact else None
    laid = [rng.choice(pieces.poses(kinds[0]))]
    for step, kind in enumerate(kinds[1:], 1):
        free = places(laid, kind, pieces, growth, rng, by_point=step == loose)
        if growth.hole:
            free.sort(key=lambda piece: not _faces(piece, laid[0]))
        elif pieces.corner_count >= _INTRICATE:
            free = _first_without_hole(laid, free)
        if not free:
            return ()
        laid.append(free[0])
    return tuple(laid[growth.hole :])


def _first_without_hole(laid: list[Placement], free: list[Placement]) -> list[Placement]:
    for piece in free:
        whole = _covered((*laid, piece))
        if not shapely.get_num_interior_rings(shapely.get_parts(whole)).any():
            return [piece]
    return []


@lru_cache(maxsize=64)
def _covered(pieces: Arrangement) -> BaseGeometry:
    """The union of the pieces, each enlarged by `_SEAL`. Cached, so each step adds one piece."""
    last = pieces[-1].polygon.buffer(_SEAL, join_style="mitre", mitre_limit=6)
    return _covered(pieces[:-1]) | last if pieces[:-1] else last


def _faces(piece: Placement, hole: Placement) -> bool:
    return sum(abs(a - b) <= TOUCH for a in piece.corners for b in hole.corners) > 1


def grown_in_pairs(
    pieces: PieceSet, growth: Growth, symmetry: Symmetry, rng: random.Random
) -> Arrangement:
    """Lay piece shapes in symmetric pairs until they have the area of the set. Empty on failure.

    The count of each kind may be wrong, but the real set can often fill the outline that results.
    """

    def with_image(piece: Placement) -> list[Placement]:
        image = piece.mirrored() if symmetry == "mirror" else piece.moved(-1)
        if coincide(piece, image):
            return [piece]
        return [piece, image] if widest_gap(piece.corners, image.corners)[0] >= -TOUCH else []

    # The largest pieces must fit, so they are always among the shapes.
    large = pieces.kinds[0]
    others = pieces.box[large.copies :] or pieces.box
    seeds = [
        pose.moved(shift=-point)
        for pose in pieces.poses(_hole(pieces, rng) if growth.hole else rng.choice(pieces.box))
        for point in (0j, pose.corners[0], mean(pose.true_corners[1:3]))
    ]
    laid = next(filter(None, map(with_image, rng.sample(seeds, len(seeds)))), [])
    skipped = len(laid) * growth.hole
    for step in range(pieces.count + 5 if laid else 0):
        # Round, or floating-point error would break ties below differently in each Python version.
        left = round(TOTAL_AREA - sum(piece.area for piece in laid[skipped:]), 4)
        if left <= 0:
            return tuple(laid[skipped:]) if left == 0 else ()
        owed = large.area * max(0, large.copies - sum(piece.kind == large.name for piece in laid))
        kind = large if owed and (left < owed + 0.99 or rng.random() < 0.4) else rng.choice(others)
        room = left - (0 if kind == large else owed) + 0.001
        free = places(laid, kind, pieces, growth, rng, by_point=growth.point_contact and step == 2)
        pairs = map(with_image, free)
        laid += next((pair for pair in pairs if 0 < len(pair) * kind.area <= room), [])
    return ()

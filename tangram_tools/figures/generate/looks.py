"""Whether an outline looks designed, and which way up it looks best."""

import cmath

import numpy as np
import shapely

from tangram_tools.geometry.arcs import straight_sides
from tangram_tools.geometry.outline import WELD, Outline
from tangram_tools.geometry.placement import Arrangement, moved
from tangram_tools.geometry.plane import COMPASS, Point, unit
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.pieces.sums import nearest_row
from tangram_tools.solver.skeleton import skeleton_of, symmetries_for

_FINEST = 0.28
"""The shortest edge or narrowest gap allowed, in units. Anything finer is under 1.5 mm on a card,
and looks like a flaw."""
WIDEST = 6.4
"""The greatest distance across a figure, in units. A longer figure would be small on a card."""


def is_presentable(outline: Outline, pieces: PieceSet) -> bool:
    edges, finest = skeleton_of(outline, pieces).edges, _FINEST * pieces.fineness
    # The outline must hide a few of the pieces' corners: at least 4 of the classic set's 23.
    if len(edges) > pieces.corner_count - min(pieces.count - 3, 4):
        return False
    starts, ends = np.array(edges).T
    along = np.clip(((starts[:, None] - starts) / (ends - starts)).real, 0, 1)
    gaps = np.abs(starts[:, None] - starts - along * (ends - starts))
    return bool(
        np.abs(starts[:, None] - starts).max() <= WIDEST
        and np.abs(ends - starts).min() >= finest
        and not ((gaps > WELD) & (gaps < finest)).any()
        and is_connected(outline)
    )


def clutter(outline: Outline, pieces: PieceSet) -> float:
    """Score how untidy an outline looks, by its edges: their number, and odd or short lengths."""
    lengths = [abs(end - start) for start, end in skeleton_of(outline, pieces).edges]
    odd = sum(abs(nearest_row(length, pieces) - length) > WELD for length in lengths)
    return len(lengths) / 2 + odd + sum(length < pieces.lengths[0] / 2 for length in lengths)


def is_connected(outline: Outline) -> bool:
    shape = outline.shape
    return len(shape.geoms) == 1 or len(shapely.get_parts(shape.buffer(100 * WELD))) == 1


def has_hole(outline: Outline) -> bool:
    """Whether the outline has a hole, including one enclosed by parts that touch only at points."""
    if len(outline.rings) == 1:
        return False
    return any(part.interiors for part in shapely.get_parts(outline.shape.buffer(100 * WELD)))


def has_point_contact(outline: Outline) -> bool:
    """Whether a connected outline has parts that are joined only at points."""
    return len(outline.shape.geoms) > 1


def upright(pieces: Arrangement, outline: Outline, piece_set: PieceSet) -> Arrangement:
    """Rotate the pieces so that any mirror line is vertical, and the figure stands most firmly."""
    # A reflection in the line at angle a is a flip and a turn by 2a.
    mirrors = [motion.turn for motion in symmetries_for(outline, piece_set) if motion.mirror]
    turns = [sign * cmath.sqrt(-1 / mirror) for mirror in mirrors for sign in (1, -1)]
    straight = [side for ring in outline.rings for side in straight_sides(ring)]
    level = [1 / unit(end - start) for start, end in straight or outline.edges]
    turns = turns or [*level, *(turn * COMPASS[1] for turn in level)]
    corners = [corner - outline.centre for ring in outline.rings for corner in ring]
    best = max(turns, key=lambda turn: round(_stance([c * turn for c in corners]), 6))
    return moved(pieces, best)


def _stance(corners: list[Point]) -> float:
    """Score how firmly a figure stands, given its corners relative to its centre of mass."""
    floor, top = min(c.imag for c in corners), max(c.imag for c in corners)
    feet = [c.real for c in corners if c.imag <= floor + WELD]
    balanced = min(feet) - WELD <= 0 <= max(feet) + WELD
    width = max(c.real for c in corners) - min(c.real for c in corners)
    low_centre = 1 + floor / (top - floor)
    return (
        2 * balanced
        + min(max(feet) - min(feet), 3) / 2
        + 4 * low_centre
        - max(width, top - floor) / 2
    )

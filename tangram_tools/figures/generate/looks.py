"""Whether an outline looks designed, and which way up it looks best."""

import itertools

import shapely

from tangram_tools.geometry.outline import WELD, Outline
from tangram_tools.geometry.placement import Arrangement, moved
from tangram_tools.geometry.plane import COMPASS, Point, distance_to_segment
from tangram_tools.geometry.symmetry import symmetries
from tangram_tools.solver.precision import nearest_row

_FINEST = 0.28
"""Units. A shorter edge or a narrower gap is under 1.5 mm on a card, and reads as a flaw."""
WIDEST = 6.4
"""Units from end to end. A longer figure would be small in its cell."""
_MAX_CORNERS = 19


def is_presentable(outline: Outline) -> bool:
    edges = outline.edges
    return (
        len(edges) <= _MAX_CORNERS
        and all(abs(end - start) >= _FINEST for start, end in edges)
        and 2 * float(shapely.minimum_bounding_radius(outline.shape)) <= WIDEST
        and not any(
            WELD < distance_to_segment(point, start, end) < _FINEST
            for (point, _), (start, end) in itertools.permutations(edges, 2)
        )
        and is_connected(outline)
    )


def clutter(outline: Outline) -> float:
    """Lower is better: few corners, and edges that are whole sides of pieces."""
    lengths = [abs(end - start) for start, end in outline.edges]
    odd = sum(abs(nearest_row(length) - length) > WELD for length in lengths)
    return len(lengths) / 2 + odd + sum(length < 0.5 for length in lengths)


def is_connected(outline: Outline) -> bool:
    return len(shapely.get_parts(outline.shape.buffer(100 * WELD))) == 1


def has_hole(outline: Outline) -> bool:
    """Also one that is closed by parts that only touch."""
    return any(part.interiors for part in shapely.get_parts(outline.shape.buffer(100 * WELD)))


def has_point_contact(outline: Outline) -> bool:
    """Whether two parts hold together by points alone."""
    return len(outline.shape.geoms) > 1


def upright(pieces: Arrangement, outline: Outline) -> Arrangement:
    """Turned so that any mirror line is vertical, and the figure stands as firmly as it can."""
    # A reflection in the line at angle a is a flip and a turn by 2a.
    mirrors = [motion.turn for motion in symmetries(outline) if motion.mirror]
    turns = [turn for turn in COMPASS if any(abs(m * turn**2 + 1) < WELD for m in mirrors)]
    corners = [corner - outline.centre for ring in outline.rings for corner in ring]
    best = max(turns or COMPASS, key=lambda turn: round(_stance([c * turn for c in corners]), 6))
    return moved(pieces, best)


def _stance(corners: list[Point]) -> float:
    """How well a figure stands, given its corners about its centre of mass."""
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

"""Fit a suggested figure over the silhouette that it is meant to resemble."""

import itertools
from dataclasses import dataclass, field, replace

from shapely.geometry.base import BaseGeometry

from tangram_tools.errors import Code, TangramError
from tangram_tools.figures.exact import exact_arrangement
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.suggest.poses import FLUSH
from tangram_tools.figures.suggest.silhouette import centre_of, transformed
from tangram_tools.geometry.contacts import widest_gap
from tangram_tools.geometry.cracks import has_hairline
from tangram_tools.geometry.outline import WELD, silhouette
from tangram_tools.geometry.placement import Arrangement, moved
from tangram_tools.geometry.plane import COMPASS, Point
from tangram_tools.geometry.rings import repaired
from tangram_tools.messages import msg
from tangram_tools.notebook import DrawsItself

_STEPS, _FINE_STEPS = (0.16, 0.05), (0.04, 0.012, 0.004)
"""The step sizes, in units, for sliding and scaling a figure to fit, from coarse to fine.
`_FINE_STEPS` is for a figure that keeps its true size."""
_RADIUS = 2.0
"""The rough radius of a figure, in units, which turns a step into a change of scale."""
_DETAIL = 0.01
"""Details of the silhouette smaller than this many units are ignored while fitting."""


@dataclass(frozen=True, kw_only=True)
class Suggestion(DrawsItself):
    figure: Figure
    """An exact figure, which has the names of the picture that it was suggested for."""
    pieces: Arrangement = field(repr=False)
    """The figure's pieces laid over the silhouette, in the silhouette's original coordinates."""
    overlap: float
    """The area that figure and silhouette share, divided by the area of their union."""
    library_name: str = ""
    """If it is a figure of the library, the name that it has there."""


def laid_over(sketch: Figure, pieces: Arrangement, *, true_size: bool = False) -> Suggestion | None:
    """Slide and scale the pieces to fit the sketch best. With `true_size`, only nudge them.

    Returns None if they leave a hairline gap, or cannot be laid without overlapping.
    """
    gaps = (widest_gap(a.corners, b.corners)[0] for a, b in itertools.combinations(pieces, 2))
    # Such tiny gaps come from a set whose coordinates were typed with few decimals.
    if any(WELD / 100 < abs(gap) <= FLUSH for gap in gaps):
        pieces = exact_arrangement(pieces, 0, sketch.piece_set)
    if not pieces or has_hairline((figure := sketch.with_pieces(pieces)).outline):
        return None
    area_covered, target = repaired(silhouette(pieces)), sketch.outline.shape
    centre = centre_of(area_covered)
    shape = transformed(area_covered, 1, -centre)
    start = centre if true_size else sketch.outline.centre
    scale, shift = _best_fit(shape, target.simplify(_DETAIL), start, true_size)
    return Suggestion(
        figure=replace(figure, source=""),
        pieces=sketch.outline.as_given(moved(pieces, scale, shift - centre * scale)),
        overlap=_overlap(transformed(shape, scale, shift), target),
    )


def nothing_found(sketch: Figure) -> TangramError:
    cause = msg("no way was found to lay all the pieces over it")
    return TangramError(cause, msg("Try a bolder, simpler shape."), sketch.place, Code.UNDECIDED)


def _best_fit(
    shape: BaseGeometry, target: BaseGeometry, shift: Point, true_size: bool
) -> tuple[float, Point]:
    moves = [(0, way) for way in COMPASS] + ([] if true_size else [(1, 0j), (-1, 0j)])
    scale, best = 1.0, _overlap(transformed(shape, 1, shift), target)
    for step in _FINE_STEPS if true_size else _STEPS:
        for grow, slide in moves:
            while True:
                trial = scale * (1 + grow * step / _RADIUS), shift + slide * step
                if (overlap := _overlap(transformed(shape, *trial), target)) <= best:
                    break
                best, (scale, shift) = overlap, trial
    return scale, shift


def _overlap(a: BaseGeometry, b: BaseGeometry) -> float:
    shared = repaired(a).intersection(b).area
    return round(shared / (a.area + b.area - shared), 5)

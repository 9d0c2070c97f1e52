"""From the marks on a page, traced or drawn, to its figures. Pictures and SVG share this."""

from collections.abc import Sequence
from functools import partial
from itertools import islice

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from tangram_tools.errors import TangramError, option
from tangram_tools.figures.figure import Figure
from tangram_tools.geometry.curves import refuse_curve, unit_of
from tangram_tools.geometry.outline import WELD, Outline
from tangram_tools.geometry.rings import check_size, corner_count, polygons_of, repaired
from tangram_tools.importers.marks.grouping import figure_marks, in_reading_order, separate_figures
from tangram_tools.importers.marks.seams import HAIRLINE, without_seams
from tangram_tools.importers.marks.straighten import straightened
from tangram_tools.pieces.classic import CLASSIC
from tangram_tools.storage.found import Found, Unreadable, attempt, numbered

MAX_CORNERS = 80
"""Corners of one drawn figure, and half as many once its seams are closed. Pieces have 23."""
SMALLEST_UNIT = 6.0
"""Pixels along the small triangle's leg, at least. A figure is then about 25 pixels across."""
_FINE_LINE = 1.2
"""Pixels: half the width of a line that may be too fine to trace whole."""
_ROUNDING = 0.001
"""Units by which a drawing's few decimals may put a point off its side."""
_SECONDS_TO_TELL_APART = 0.5
"""Seconds given to the solver, to tell several figures from one. A solution takes far less."""
_CRUMB = 0.01
"""Square units. A smaller part is left over from closing a seam."""


def figures_on(marks: Sequence[Polygon], stem: str, split: bool, pixel: float = 0.0) -> list[Found]:
    """The figures that marks make. `pixel` is the size of one, if the marks were traced."""
    marks = figure_marks(marks)
    if not marks or max(mark.area for mark in marks) < (SMALLEST_UNIT * pixel) ** 2:
        raise TangramError(
            "there is no figure in it", "Give a filled shape that stands out from its background."
        )
    groups = in_reading_order(separate_figures(marks))
    apart = (
        attempt(name, partial(_figure, name, group, pixel))
        for name, group in zip(numbered(stem, len(groups)), groups, strict=True)
    )
    if split:
        return list(apart)
    whole = attempt(stem, partial(_figure, stem, shapely.union_all(marks), pixel))
    if len(groups) > 1 and _are_several(list(islice(apart, 2 * CLASSIC.count)), whole):
        raise TangramError(
            f"it seems to hold {len(groups)} figures",
            f"Add {option('split')} to read each by itself.",
        )
    if isinstance(whole, Unreadable):
        raise TangramError(whole.error.cause, whole.error.cure)
    return [whole]


def _figure(name: str, marks: BaseGeometry, pixel: float) -> Figure:
    unit = unit_of(marks)
    if unit < SMALLEST_UNIT * pixel:
        raise TangramError(
            "the largest mark is too small to read as a figure",
            "Give a figure that is 100 pixels across, or more.",
        )
    check_size(int(shapely.get_num_coordinates(marks)) if not pixel else 0)
    if pixel and len(polygons_of(marks)) != CLASSIC.count:
        # Lines this fine are traced in fits and starts, so they tell nothing of the pieces.
        fine = min(_FINE_LINE * pixel, HAIRLINE * unit)
        marks = marks.buffer(fine, quad_segs=2).buffer(-fine, quad_segs=2)
    refuse_curve(marks)
    shape = marks.simplify(WELD * unit)
    is_rough = bool(pixel) or corner_count(shape) > 4 * CLASSIC.count
    if is_rough:
        shape = straightened(marks, unit, pixel)
    _refuse_ragged(shape, MAX_CORNERS)
    shape = without_seams(shape, pixel)
    if is_rough:
        shape = straightened(shape, unit, pixel)
        _refuse_ragged(shape, MAX_CORNERS // 2)
    parts = [part for part in polygons_of(shape) if part.area > _CRUMB * unit**2]
    shape = repaired(shapely.MultiPolygon(parts).simplify(_ROUNDING * unit))
    return Figure(name, Outline.from_shape(shape))


def _refuse_ragged(shape: BaseGeometry, most_corners: int) -> None:
    if not 0 < corner_count(shape) <= most_corners:
        raise TangramError(
            "the outline is too ragged to be a tangram figure",
            "Give a figure with straight sides, alone on a plain background.",
        )


def _are_several(apart: list[Found], whole: Found) -> bool:
    """Whether marks that lie apart are figures each, rather than the parts of one."""
    figures = [found for found in apart if isinstance(found, Figure)]
    if len(figures) < 2:
        return False
    if isinstance(whole, Unreadable) or len(figures) > CLASSIC.count:
        return True
    from tangram_tools.solver.answer import Verdict
    from tangram_tools.solver.policy import solve

    def is_tangram(figure: Figure) -> bool:
        return solve(figure.outline, time_limit=_SECONDS_TO_TELL_APART).verdict is Verdict.SOLVABLE

    return not is_tangram(whole) and sum(map(is_tangram, figures)) > 1

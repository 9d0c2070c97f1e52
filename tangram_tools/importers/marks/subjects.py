"""What may be one figure on a page: a set of pieces, or a group of marks."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from tangram_tools.figures.figure import Figure
from tangram_tools.figures.found import Found, attempt
from tangram_tools.importers.marks.as_laid import has_seam, is_finished, laid_figure, too_few
from tangram_tools.importers.marks.grouping import (
    figure_marks,
)
from tangram_tools.importers.marks.laid import Laid
from tangram_tools.importers.marks.page import Page
from tangram_tools.importers.marks.silhouette import silhouette_figure
from tangram_tools.solver.policy import fits_readily

_MARGIN = 0.15
"""Units round a piece within which ink is its outline, and half the width of a bar or a rule."""
_SURE = 2.2
"""The merit of three likely pieces: more than a cloth or a print shows by chance."""
_SPARE = 0.1
"""Square units of ink beyond the pieces, from which it is part of their figure."""


class Subject(NamedTuple):
    """What may be one figure."""

    ground: BaseGeometry
    read: Callable[[str], Figure]
    """From its name."""


def silhouette(marks: BaseGeometry, page: Page) -> Subject:
    return Subject(marks, partial(silhouette_figure, marks=marks, page=page))


def found_in(subject: Subject, name: str) -> Found:
    return attempt(name, partial(subject.read, name))


def is_tangram(found: Found) -> bool:
    """Within so many steps, not seconds: what is read never depends on the machine's load."""
    return isinstance(found, Figure) and fits_readily(found.outline, found.piece_set)


def laid_out(page: Page, split: bool) -> tuple[list[Subject], list[Polygon], list[str]]:
    """The figures that show their pieces, the marks that are not theirs, and pieces left out."""
    piece_set, marks = page.piece_set, list(page.marks)
    whole = [laid for laid in page.sets if laid.is_whole(piece_set)]
    finished = list(filter(is_finished, whole)) if page.shot else whole
    subjects, failed, left_out = [], [], []
    for laid in page.sets:
        own = [mark for mark in marks if mark.intersects(laid.ground)]
        ink = shapely.union_all([mark for mark in own if not _is_under(mark, laid)])
        is_whole, is_all = laid.is_whole(piece_set), not _has_spare(ink, [laid, *whole])
        if is_whole and (page.shot or is_all) and (laid in finished or not finished):
            subjects.append(
                Subject(laid.ground, partial(laid_figure, laid=laid, marks=ink, page=page))
            )
        elif is_whole and page.shot:
            left_out.append(f"loose pieces {page.where(laid.ground)}")
        elif not is_whole and _is_missing_some(laid, page, is_all, ink):
            failed.append(laid)
            left_out.append(
                f"{len(laid.pieces)} of {piece_set.count} pieces {page.where(laid.ground)}"
            )
        else:
            continue
        marks = [mark for mark in marks if mark not in own]
    has_seams = page.shot and page.shot.has_seams
    if (failed or has_seams) and not subjects and not (split and marks):
        raise too_few(max((len(laid.pieces) for laid in failed or page.sets), default=0), page)
    return subjects, marks, left_out


def _is_missing_some(laid: Laid, page: Page, is_all: bool, ink: BaseGeometry) -> bool:
    """Whether part of a set is all that can be seen of real pieces, or of a drawing of them."""
    count = len(laid.pieces)
    if page.shot:
        return laid.merit(page.piece_set) > _SURE and (count > 3 or has_seam(laid))
    is_most = count > max(3, page.piece_set.count - 3) and has_seam(laid)
    others = figure_marks(page.marks, page.piece_set)
    is_alone = sum(mark.area for mark in others) < (1 + _SPARE) * ink.area
    return is_most and is_all and is_alone and not is_tangram(found_in(silhouette(ink, page), ""))


def _is_under(mark: Polygon, laid: Laid) -> bool:
    """Whether a mark is a page or a panel on which the pieces lie."""
    return Polygon(mark.exterior).contains(laid.ground.buffer(2 * _MARGIN * laid.view.unit))


def _has_spare(ink: BaseGeometry, sets: list[Laid]) -> bool:
    unit = sets[0].view.unit
    spare = ink - shapely.union_all([laid.ground for laid in sets]).buffer(_MARGIN * unit)
    return spare.buffer(-_MARGIN * unit / 2, quad_segs=2).area > _SPARE * unit**2

"""From what is on a page, traced or drawn, to its figures. Pictures and drawings share this."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NamedTuple

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from tangram_tools.errors import TangramError, option
from tangram_tools.figures.figure import Figure
from tangram_tools.importers.marks.as_laid import has_seam, is_finished, laid_figure, too_few
from tangram_tools.importers.marks.grouping import (
    FRAGMENT,
    figure_marks,
    reading_order,
    separate_figures,
)
from tangram_tools.importers.marks.laid import Laid, faces_of, sets_among
from tangram_tools.importers.marks.page import Page
from tangram_tools.importers.marks.silhouette import MAX_CORNERS, SMALLEST_UNIT, silhouette_figure
from tangram_tools.pieces.classic import CLASSIC
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.solver.policy import fits_readily
from tangram_tools.storage.found import Found, Unreadable, attempt, numbered

__all__ = ["MAX_CORNERS", "figures_of", "figures_on"]

_MARGIN = 0.15
"""Units round a piece within which ink is its outline, and half the width of a bar or a rule."""
_SURE = 2.2
"""The merit of three likely pieces: more than a cloth or a print shows by chance."""
_SPARE = 0.1
"""Square units of ink beyond the pieces, from which it is part of their figure."""


class _Subject(NamedTuple):
    """What may be one figure."""

    ground: BaseGeometry
    read: Callable[[str], Figure]
    """From its name."""


def figures_on(
    marks: Sequence[Polygon],
    stem: str,
    split: bool,
    piece_set: PieceSet = CLASSIC,
    faces: Sequence[Polygon] = (),
) -> list[Found]:
    """The figures that the ink of a vector drawing makes, with y up.

    `faces` are its separate fills, and the cells that its lines enclose, in the same coordinates.
    Where those are the pieces, the figure keeps their arrangement.
    """
    sets = sets_among(faces_of(faces or marks, marks), piece_set, tilted=False)
    return figures_of(Page(marks, piece_set, sets), stem, split)


def figures_of(page: Page, stem: str, split: bool) -> list[Found]:
    laid, marks, left_out = _laid_out(page, split)
    marks = figure_marks(marks, page.piece_set)
    if marks and max(mark.area for mark in marks) < (SMALLEST_UNIT * page.pixel) ** 2:
        marks = []
    if not marks and not laid:
        raise _nothing_on(page)
    groups, strays = separate_figures(marks, page.piece_set) if marks else ([], [])
    drawn = [_silhouette(group, page) for group in groups]
    if laid:  # beside pieces, a mark has to prove that it is a figure
        least = FRAGMENT * min(subject.ground.area for subject in laid)
        drawn = [s for s in drawn if s.ground.area > least and _is_tangram(_read(s, stem))]
        strays += [group for group in groups if all(group is not s.ground for s in drawn)]
    subjects = laid + drawn
    if not split and not laid and len(groups) + len(strays) > 1:
        whole = _silhouette(shapely.union_all(marks), page)
        subjects, strays = _whole_or_apart(whole, drawn, strays, stem)
    elif not split and len(subjects) > 1:
        raise _several(len(subjects))
    subjects = [subjects[index] for index in reading_order([s.ground for s in subjects])]
    found = list(map(_read, subjects, numbered(stem, len(subjects))))
    if not split and isinstance(found[0], Unreadable):
        raise TangramError(found[0].error.cause, found[0].error.cure)
    left_out += [f"a mark {page.where(stray)}" for stray in strays]
    return _noted(found, left_out)


def _laid_out(page: Page, split: bool) -> tuple[list[_Subject], list[Polygon], list[str]]:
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
                _Subject(laid.ground, partial(laid_figure, laid=laid, marks=ink, page=page))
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
    return is_most and is_all and is_alone and not _is_tangram(_read(_silhouette(ink, page), ""))


def _is_under(mark: Polygon, laid: Laid) -> bool:
    """Whether a mark is a page or a panel on which the pieces lie."""
    return Polygon(mark.exterior).contains(laid.ground.buffer(2 * _MARGIN * laid.view.unit))


def _has_spare(ink: BaseGeometry, sets: list[Laid]) -> bool:
    unit = sets[0].view.unit
    spare = ink - shapely.union_all([laid.ground for laid in sets]).buffer(_MARGIN * unit)
    return spare.buffer(-_MARGIN * unit / 2, quad_segs=2).area > _SPARE * unit**2


def _silhouette(marks: BaseGeometry, page: Page) -> _Subject:
    return _Subject(marks, partial(silhouette_figure, marks=marks, page=page))


def _read(subject: _Subject, name: str) -> Found:
    return attempt(name, partial(subject.read, name))


def _whole_or_apart(
    whole: _Subject, apart: list[_Subject], strays: list[BaseGeometry], stem: str
) -> tuple[list[_Subject], list[BaseGeometry]]:
    """Marks that lie apart are the parts of one figure, unless only by themselves are they any."""
    together = _read(whole, stem)
    most = together.piece_set.count if isinstance(together, Figure) else 1
    figures = [f for s in apart[: 2 * most + 14] if isinstance(f := _read(s, stem), Figure)]
    if len(figures) > most:
        raise _several(len(apart))
    if _is_tangram(together):
        return [whole], []
    tangrams = len(list(islice(filter(_is_tangram, figures), 2)))
    if tangrams > 1:
        raise _several(len(apart))
    return (apart, strays) if tangrams == len(apart) == 1 else ([whole], [])


def _is_tangram(found: Found) -> bool:
    """Within so many steps, not seconds: what is read never depends on the machine's load."""
    return isinstance(found, Figure) and fits_readily(found.outline, found.piece_set)


def _several(count: int) -> TangramError:
    return TangramError(
        f"it seems to hold {count} figures", f"Add {option('split')} to read each by itself."
    )


def _nothing_on(page: Page) -> TangramError:
    cure = "Give a filled shape that stands out from its background."
    if page.shot:
        cure = (
            "Photograph it whole and sharp, from above, on a plain background of another colour."
            f" For pieces of another set, give {option('pieces')}."
        )
    return TangramError("there is no figure in it", cure)


def _noted(found: list[Found], left_out: list[str]) -> list[Found]:
    if not left_out:
        return found
    listed = "; ".join(left_out[:8]) + (f"; and {len(left_out) - 8} more" * (len(left_out) > 8))
    notes = (f"Left out, as no finished figure: {listed}.",)
    return [replace(each, notes=notes) if isinstance(each, Figure) else each for each in found]

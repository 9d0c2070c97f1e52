"""From what is on a page, traced or drawn, to its figures. Pictures and drawings share this."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from tangram_tools.errors import Code, TangramError
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.found import Found, Unreadable, numbered
from tangram_tools.importers.marks.grouping import (
    FRAGMENT,
    figure_marks,
    reading_order,
    separate_figures,
)
from tangram_tools.importers.marks.laid import faces_of
from tangram_tools.importers.marks.matching import sets_among
from tangram_tools.importers.marks.page import Page
from tangram_tools.importers.marks.silhouette import MAX_CORNERS, SMALLEST_UNIT
from tangram_tools.importers.marks.subjects import (
    Subject,
    found_in,
    is_tangram,
    laid_out,
    silhouette,
)
from tangram_tools.messages import option
from tangram_tools.pieces.classic import CLASSIC
from tangram_tools.pieces.piece_set import PieceSet

__all__ = ["MAX_CORNERS", "figures_of", "figures_on"]

_LOGO = 1 / 12
"""The share of a figure's area below which a mark is no figure, and is left out without a word."""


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
    laid, marks, left_out = laid_out(page, split)
    marks = figure_marks(marks, page.piece_set)
    if marks and max(mark.area for mark in marks) < (SMALLEST_UNIT * page.pixel) ** 2:
        marks = []
    if not marks and not laid:
        raise _nothing_on(page)
    groups, strays = separate_figures(marks, page.piece_set) if marks else ([], [])
    drawn = [silhouette(group, page) for group in groups]
    laid = _without_logos(laid, [] if page.shot else drawn)
    if laid:
        drawn, strays = [], groups + strays
    if laid or split:  # what is small, or lies beside pieces, has to prove that it is a figure
        least = (_LOGO if split else FRAGMENT) * min(s.ground.area for s in laid + drawn)
        proven = [s for s in (silhouette(stray, page) for stray in strays) if _proves(s, least)]
        drawn += proven
        strays = [stray for stray in strays if all(stray is not s.ground for s in proven)]
    subjects = laid + drawn
    if not split and not laid and len(groups) + len(strays) > 1:
        whole = silhouette(shapely.union_all(marks), page)
        subjects, strays = _whole_or_apart(whole, drawn, strays, stem)
    elif not split and len(subjects) > 1:
        raise _several(len(subjects))
    subjects = [subjects[index] for index in reading_order([s.ground for s in subjects])]
    found = list(map(found_in, subjects, numbered(stem, len(subjects))))
    if not split and isinstance(found[0], Unreadable):
        raise TangramError(found[0].error.cause, found[0].error.cure, code=found[0].error.code)
    least = _LOGO * min(subject.ground.area for subject in subjects)
    left_out += [f"a mark {page.where(mark)}" for mark in strays if mark.area > least]
    return _noted(found, left_out)


def _without_logos(laid: list[Subject], drawn: list[Subject]) -> list[Subject]:
    """A logo may be made of pieces too, but it is far smaller than a figure."""

    def is_logo(subject: Subject) -> bool:
        least = subject.ground.area / _LOGO
        return any(s.ground.area > least for s in laid) or any(_proves(s, least) for s in drawn)

    return [subject for subject in laid if not is_logo(subject)]


def _proves(subject: Subject, least_area: float) -> bool:
    if subject.ground.area < least_area or not isinstance(found := found_in(subject, ""), Figure):
        return False
    is_plain = len(found.outline.edges) < 5 and subject.ground.area < least_area * FRAGMENT / _LOGO
    return not is_plain and is_tangram(found)  # any small square would be one


def _whole_or_apart(
    whole: Subject, apart: list[Subject], strays: list[BaseGeometry], stem: str
) -> tuple[list[Subject], list[BaseGeometry]]:
    """Marks that lie apart are the parts of one figure, unless only by themselves are they any."""
    together = found_in(whole, stem)
    most = together.piece_set.count if isinstance(together, Figure) else 1
    figures = [f for s in apart[: 2 * most + 14] if isinstance(f := found_in(s, stem), Figure)]
    if len(figures) > most:
        raise _several(len(apart))
    if is_tangram(together):
        return [whole], []
    tangrams = len(list(islice(filter(is_tangram, figures), 2)))
    if tangrams > 1:
        raise _several(len(apart))
    return (apart, strays) if tangrams == len(apart) == 1 else ([whole], [])


def _several(count: int) -> TangramError:
    return TangramError(
        f"it seems to hold {count} figures",
        f"Add {option('split')} to read each by itself.",
        code=Code.SEVERAL_FIGURES,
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

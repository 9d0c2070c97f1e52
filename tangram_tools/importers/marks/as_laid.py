"""From pieces as they were found to a figure that keeps their arrangement."""

import itertools
from dataclasses import replace

import numpy as np
from shapely.geometry.base import BaseGeometry

from tangram_tools.errors import TangramError
from tangram_tools.figures.exact import exact_arrangement
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.found import attempt
from tangram_tools.geometry.contacts import distance, shared_length, touching_groups, widest_gap
from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import Arrangement, moved
from tangram_tools.importers.marks.laid import Laid
from tangram_tools.importers.marks.page import Page
from tangram_tools.importers.marks.silhouette import silhouette_figure
from tangram_tools.messages import option
from tangram_tools.pieces.checker import DEFAULT_TOLERANCE

_FAITHFUL, _ROUGH = 0.01, 0.1
"""Misfits of drawn pieces on their own silhouette: as good as it gets, and worth polishing."""
_TRUE_SHAPE = 0.02
"""Units, besides half a pixel, by which the corners of a drawn piece may miss a true one's."""
_TOUCHING = 0.3
"""Units of gap that a hand leaves between the pieces of a finished figure, at most."""
_LOOSE = 0.035
"""Units of usual gap, from which pieces were laid apart on purpose."""
_MOST_SHIFT = 0.5
"""Units by which closing the gaps may move a piece."""
_MOST_OVERLAP = 0.03
"""The share of their area by which pieces may seem to overlap."""


def is_finished(laid: Laid) -> bool:
    """Whether its pieces lie together."""
    return len(touching_groups(laid.pieces, _TOUCHING)) == 1


def has_seam(laid: Laid) -> bool:
    """Whether two of its pieces lie side by side, as the parts of a silhouette do not."""
    return any(
        shared_length(a.corners, b.corners, _TOUCHING / 3) > _TOUCHING
        for index, a in enumerate(laid.pieces)
        for b in laid.pieces[:index]
    )


def too_few(found: int, page: Page) -> TangramError:
    count = page.piece_set.count
    lost = "one may be" if count - found == 1 else "the others may be" if found else "they may be"
    ground = "table" if page.shot else "background"
    return TangramError(
        f"{found} of the {count} pieces were found; {lost} the {ground}'s colour, or show no edge",
        "Show every piece whole, in even light, on a surface of another colour, and leave hairline"
        f" gaps between pieces of one colour. For another set, give {option('pieces')}.",
    )


def laid_figure(name: str, laid: Laid, marks: BaseGeometry, page: Page) -> Figure:
    """The figure of a whole set, on which these marks lie.

    A drawing keeps its own outline, and so its own flaws, unless its pieces are true and only their
    gaps spoil it. Real pieces are true by nature.
    """
    piece_set = page.piece_set
    laid = laid._replace(pieces=piece_set.largest_first(map(piece_set.trued, laid.pieces)))
    seen = laid.seen if page.pixel else ()
    if not page.shot and not marks.is_empty:
        is_true = laid.miss <= _TRUE_SHAPE + page.pixel / 2 / laid.view.unit
        drawn = attempt(name, lambda: silhouette_figure(name, marks, page))
        if isinstance(drawn, Figure):
            pieces = drawn.outline.in_units(laid.seen)
            is_apart = is_true and _overlap(laid.pieces) <= _MOST_OVERLAP
            is_loose = len(drawn.outline.rings) >= piece_set.count and has_seam(laid)
            leeway = _ROUGH if not is_apart else 0 if is_loose else _FAITHFUL
            if drawn.outline.misfit(pieces) < leeway:
                return replace(drawn, laid=pieces, seen=seen)
            if not is_apart:
                return drawn
    exact = _closed(laid.pieces, page)
    outline = Outline.around(exact)
    placed = Outline(
        outline.shape, laid.view.unit, laid.view.centre + laid.view.unit * outline.origin
    )
    return Figure(
        name,
        placed,
        piece_set=piece_set,
        laid=outline.in_units(exact),
        seen=seen,
        traced=bool(page.pixel),
    )


def _overlap(pieces: Arrangement) -> float:
    polygons = [piece.polygon for piece in pieces]
    shared = sum((a & b).area for index, a in enumerate(polygons) for b in polygons[:index])
    return shared / sum(piece.area for piece in pieces)


def _pushed_together(pieces: Arrangement) -> Arrangement:
    """Pieces that all lie apart, moved as little as will close their gaps."""
    rows, gaps, seams = [], [], []
    for (i, a), (j, b) in itertools.combinations(enumerate(pieces), 2):
        if distance(a.corners, b.corners) < _TOUCHING:
            gap, normal = widest_gap(a.corners, b.corners)
            row = np.zeros(len(pieces), complex)
            row[i], row[j] = normal, -normal
            rows.append(row.view(float))
            gaps.append(gap)
            seams.append(shared_length(a.corners, b.corners, _TOUCHING) > _TOUCHING)
    if not any(seams) or (usual := np.median(np.compress(seams, gaps))) < _LOOSE:
        return pieces
    weights = np.where(seams, 1, 0.2) * (np.array(gaps) < 2 * usual + _LOOSE)
    shifts = np.linalg.lstsq(np.array(rows) * weights[:, None], gaps * weights, rcond=0.02)[0]
    pushed = tuple(
        p.moved(shift=s) for p, s in zip(pieces, shifts.view(complex).tolist(), strict=True)
    )
    return pushed if _overlap(pushed) <= _MOST_OVERLAP else pieces


def _closed(pieces: Arrangement, page: Page) -> Arrangement:
    """The exact arrangement that was meant, lying where these pieces do."""
    is_apart = _overlap(pieces) <= _MOST_OVERLAP
    if is_apart and (
        exact := exact_arrangement(_pushed_together(pieces), DEFAULT_TOLERANCE, page.piece_set)
    ):
        old, new = (np.array([piece.centre for piece in each]) for each in (pieces, exact))
        turn = np.exp(1j * np.angle(np.vdot(new - new.mean(), old - old.mean())))
        shift = old.mean() - new.mean() * turn
        if np.abs(new * turn + shift - old).max() <= _MOST_SHIFT:
            return moved(exact, complex(turn), complex(shift))
    raise TangramError("the pieces overlap", "Lay them flat, side by side.")

"""From pieces as a hand laid them, a little apart and askew, to the exact figure that was meant."""

import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tangram_tools.geometry.contacts import (
    distance,
    overlapping_pair,
    shared_length,
    touching_groups,
    widest_gap,
)
from tangram_tools.geometry.cracks import HAIRLINE, grown
from tangram_tools.geometry.outline import WELD, silhouette
from tangram_tools.geometry.placement import Arrangement, motion_onto, moved
from tangram_tools.geometry.plane import dot, mean, unit
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.vision.perspective import Numbers
from tangram_tools.vision.seams import WIDEST_SEAM

MOST_OVERLAP = 0.03
"""The share of their area by which pieces may seem to overlap."""
_SLOPPY = 0.22
"""The widest gap, in units, that a hand leaves without meaning to."""
_NEAT = 0.03
"""Units by which even a careful hand, and the reading, put a piece out of place."""
_REACHES = (0.07, 0.12, 0.2, 0.3)
"""The widest gap to close, in units, in each attempt to settle the pieces."""
_MEETING, _CRACK, _PART = 3.0, 12.0, 60.0
"""The reward for each two corners that meet, and the penalties for a crack and for a part that has
come loose. Moving one piece by the usual error of the hand costs a half."""


def overlap_of(pieces: Arrangement) -> float:
    pairs = itertools.combinations([piece.polygon for piece in pieces], 2)
    return sum((a & b).area for a, b in pairs) / sum(piece.area for piece in pieces)


def closed(pieces: Arrangement, piece_set: PieceSet) -> Arrangement:
    """The exact arrangement that was meant, lying where these pieces do. Empty if they overlap.

    Several ways to close the gaps are tried. The likeliest has corners that meet and no cracks, and
    moves the pieces little for how loosely they were laid.
    """
    if overlap_of(pieces) > MOST_OVERLAP:
        return ()
    contacts = _contacts(pieces)
    seams = [contact.gap for contact in contacts if contact.is_seam]
    # The median, as a neat figure may have a few narrow gaps on purpose.
    sloppiness = max(_NEAT, 0.7 * float(np.median([contact.gap for contact in contacts] or [0])))
    parts = len(touching_groups(pieces, WIDEST_SEAM))
    widest_crack = min(_SLOPPY, 2 * sloppiness + max(seams, default=0)) * piece_set.fineness
    starts = [pieces] if sloppiness == _NEAT else [_drawn_in(pieces, contacts)]
    starts += [_pushed_together(pieces, contacts)] if max(seams, default=0) > _NEAT else []
    best: Arrangement = ()
    least = math.inf
    for exact in _settlings(starts, piece_set):
        shifts = _shifts(exact, pieces)
        loose = max(0, len(touching_groups(exact, WELD)) - parts)
        flaws = _PART * loose + _CRACK * _is_cracked(exact, widest_crack)
        cost = flaws + (shifts**2).sum() / (2 * sloppiness**2) - _MEETING * _meetings(exact)
        if cost < least and shifts.max() < WIDEST_SEAM + sloppiness:
            best, least = exact, cost
        if not flaws and sloppiness == _NEAT and shifts.max() < 2 * _NEAT:
            break
    if not best:
        return ()
    turn = unit(motion_onto(best, pieces)[0])
    old, new = (mean([piece.centre for piece in each]) for each in (pieces, best))
    return moved(best, turn, old - new * turn)


def _settlings(starts: list[Arrangement], piece_set: PieceSet) -> Iterator[Arrangement]:
    from tangram_tools.solver.nearest.settle import settled  # which loads a large library

    # Some figures have pieces at odd angles, and are spoilt if those are lined up.
    ways = [*itertools.product(_REACHES, [False]), (_REACHES[0], True)]
    for (reach, freely), start in itertools.product(ways, starts):
        exact = settled(start, reach * piece_set.fineness, piece_set, freely=freely)
        if exact and not overlapping_pair(exact, WELD / 10):
            yield exact


def _shifts(exact: Arrangement, laid: Arrangement) -> Numbers:
    """How far each piece's corners moved, not counting a uniform contraction of the layout."""
    turn, shift = motion_onto(exact, laid)
    spread_out = (p.moved(unit(turn), shift + p.centre * (turn - unit(turn))) for p in exact)
    nearest = (
        np.abs(np.subtract.outer(new.corners, old.corners)).min(axis=1)
        for new, old in zip(spread_out, laid, strict=True)
    )
    return np.array([np.sqrt((each**2).mean()) for each in nearest])


def _meetings(pieces: Arrangement) -> int:
    """The number of corners that lie on an earlier one."""
    corners = np.concatenate([piece.corners for piece in pieces])
    return int(np.tril(np.abs(corners[:, None] - corners) < WELD, -1).any(axis=1).sum())


def _is_cracked(pieces: Arrangement, width: float) -> bool:
    shape = silhouette(pieces)
    return grown(grown(shape, width / 2), -width / 2).area - shape.area > HAIRLINE / 6


class _Contact(NamedTuple):
    """Two pieces that nearly touch, by their indexes."""

    first: int
    second: int
    gap: float
    normal: complex
    """The direction across the gap, from the first piece to the second."""
    is_seam: bool
    """Whether they lie side by side, and not only corner to side."""


def _contacts(pieces: Arrangement) -> list[_Contact]:
    rings = [piece.corners for piece in pieces]
    return [
        _Contact(i, j, *widest_gap(a, b), shared_length(a, b, WIDEST_SEAM) > WIDEST_SEAM)
        for (i, a), (j, b) in itertools.combinations(enumerate(rings), 2)
        if distance(a, b) < WIDEST_SEAM
    ]


def _drawn_in(pieces: Arrangement, contacts: list[_Contact]) -> Arrangement:
    """Move the pieces towards the middle in proportion, far enough to close the median seam."""
    shares = [
        gap / max(WIDEST_SEAM, dot(pieces[j].centre - pieces[i].centre, normal))
        for i, j, gap, normal, is_seam in contacts
        if is_seam
    ]
    share = float(np.median(shares or [0]))
    return tuple(piece.moved(shift=-share * piece.centre) for piece in pieces)


def _pushed_together(pieces: Arrangement, contacts: list[_Contact]) -> Arrangement:
    """Each piece moved as little as will close all the gaps, by least squares."""
    rows = np.zeros((len(contacts) + 1, len(pieces)), complex)
    gaps = np.zeros(len(rows))
    for row, (i, j, gap, normal, is_seam) in enumerate(contacts):
        weight = 1 if is_seam else 0.2
        rows[row, [i, j]], gaps[row] = (weight * normal, -weight * normal), weight * gap
    shifts = np.linalg.lstsq(rows.view(float), gaps, rcond=0.02)[0].view(complex).tolist()
    return tuple(piece.moved(shift=shift) for piece, shift in zip(pieces, shifts, strict=True))

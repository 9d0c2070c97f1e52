"""From pieces as a hand laid them, a little apart and askew, to the exact figure that was meant."""

import itertools
from collections.abc import Iterator

import numpy as np
import shapely

from tangram_tools.geometry.contacts import (
    distance,
    overlapping_pair,
    shared_length,
    touching_groups,
    widest_gap,
)
from tangram_tools.geometry.cracks import HAIRLINE, grown
from tangram_tools.geometry.outline import WELD, silhouette
from tangram_tools.geometry.placement import Arrangement, Placement, motion_onto, moved
from tangram_tools.geometry.plane import mean, unit
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.vision.seams import WIDEST_SEAM

MOST_OVERLAP = 0.03
"""The share of their area by which pieces may seem to overlap."""
_SLOPPY = 0.22
"""Units of gap that a hand leaves without meaning to, at most."""
_REACHES = (0.07, 0.12, 0.2, 0.3)
"""Units of gap that are closed, in each attempt to settle the pieces."""
_MOST_SHIFT = 0.6
"""Units by which closing the gaps may move a piece."""


def overlap_of(pieces: Arrangement) -> float:
    pairs = itertools.combinations([piece.polygon for piece in pieces], 2)
    return sum((a & b).area for a, b in pairs) / sum(piece.area for piece in pieces)


def closed(pieces: Arrangement, piece_set: PieceSet) -> Arrangement:
    """The exact arrangement that was meant, lying where these pieces do. Empty if they overlap.

    Several ways to close the gaps are tried. The best leaves the fewest parts and cracks, and then
    moves the pieces least.
    """
    if overlap_of(pieces) > MOST_OVERLAP:
        return ()
    parts = len(touching_groups(pieces, WIDEST_SEAM))
    ranked = []
    for start, exact in _settlings(pieces, piece_set):
        shift = max(abs(a.centre - b.centre) for a, b in zip(exact, pieces, strict=True))
        change = max(_change(a, b) for a, b in zip(exact, start, strict=True))
        if shift > _MOST_SHIFT:
            continue
        # A figure that is laid neatly shows its narrow slits on purpose.
        is_neat = start is pieces and change < HAIRLINE * 0.75
        cracks = _crack_area(exact, (HAIRLINE if is_neat else _SLOPPY) * piece_set.fineness)
        flaws = max(0, len(touching_groups(exact, WELD)) - parts) + (cracks > 0.01) * (0.1 + cracks)
        if not flaws and change < 2 * HAIRLINE:
            return exact
        ranked.append((flaws + change, exact))
    return min(ranked, key=lambda each: each[0], default=(0, ()))[1]


def _settlings(
    pieces: Arrangement, piece_set: PieceSet
) -> Iterator[tuple[Arrangement, Arrangement]]:
    """Each start, with an exact arrangement near it."""
    from tangram_tools.solver.nearest.settle import settled  # which loads a large library

    starts = [_pushed_together(pieces), pieces]
    starts = starts if starts[0] is not pieces else starts[:1]
    ways = [*itertools.product(_REACHES, [False]), (_REACHES[0], True)]
    for (reach, freely), start in itertools.product(ways, starts):
        exact = settled(start, reach * piece_set.fineness, piece_set, freely=freely)
        if exact and not overlapping_pair(exact, WELD / 10):
            turn, _ = motion_onto(exact, start)
            old, new = (mean([piece.centre for piece in each]) for each in (start, exact))
            yield start, moved(exact, unit(turn), old - new * unit(turn))


def _change(piece: Placement, before: Placement) -> float:
    return float(shapely.hausdorff_distance(piece.polygon, before.polygon))


def _crack_area(pieces: Arrangement, width: float) -> float:
    shape = silhouette(pieces)
    return grown(grown(shape, width / 2), -width / 2).area - shape.area


def _pushed_together(pieces: Arrangement) -> Arrangement:
    """Pieces that all lie apart, moved as little as will close their gaps, by least squares."""
    rows, gaps, seams = [], [], []
    for (i, a), (j, b) in itertools.combinations(enumerate(pieces), 2):
        if distance(a.corners, b.corners) < WIDEST_SEAM:
            gap, normal = widest_gap(a.corners, b.corners)
            row = np.zeros(len(pieces), complex)
            row[i], row[j] = normal, -normal
            rows.append(row.view(float))
            gaps.append(gap)
            seams.append(shared_length(a.corners, b.corners, WIDEST_SEAM) > WIDEST_SEAM)
    if not any(seams) or (usual := np.median(np.compress(seams, gaps))) < HAIRLINE / 2:
        return pieces
    weights = np.where(seams, 1, 0.2) * (np.array(gaps) < 2 * usual + HAIRLINE / 2)
    shifts = np.linalg.lstsq(np.array(rows) * weights[:, None], gaps * weights, rcond=0.02)[0]
    pushed = tuple(
        p.moved(shift=s) for p, s in zip(pieces, shifts.view(complex).tolist(), strict=True)
    )
    return pushed if overlap_of(pushed) <= MOST_OVERLAP else pieces

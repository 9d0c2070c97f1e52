"""Fit a perspective to faces whose pieces are known."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely

from tangram_tools.geometry.curves import Path
from tangram_tools.geometry.placement import Placement
from tangram_tools.importers.marks.laid import Face, Laid
from tangram_tools.importers.marks.moulds import Moulds, laid_on
from tangram_tools.importers.marks.view import Numbers, View, least_squares

_PRIORS = np.array([0.03, 0.03, 0.15, 0.15, 0.15])
"""Weights that hold the squash, the nearing and the rim at zero where the pieces leave them open:
a corner's usual error over the usual size of each."""
_LEAST_RIM, WIDEST_RIM = 0.01, 0.16
"""Units. The first is no more than an error of measurement."""


class Match(NamedTuple):
    """A face, taken for a piece. The numbers are indexes."""

    face: int
    mould: int
    kind: str
    cost: float


def fitted(
    faces: Sequence[Face],
    all_moulds: dict[int, Moulds],
    tilted: bool,
    matches: list[Match],
    view: View,
    rim: float,
) -> tuple[Laid, dict[Match, float]]:
    """The view and the rim that fit the faces to their pieces best, and each face's miss."""
    batches = []
    for count, moulds in all_moulds.items():
        if some := [m for m in matches if len(faces[m.face].corners) == count]:
            seen = np.array([faces[match.face].corners for match in some])
            batches.append((some, seen, moulds, [match.mould for match in some]))

    def view_of(numbers: Numbers) -> View:
        squash, nearing = numbers[1:5].view(complex).tolist() if tilted else (0j, 0j)
        return View(view.centre, view.unit * math.exp(min(1, numbers[0])), squash, nearing)

    def offsets(numbers: Numbers) -> Iterator[Path]:
        for _, seen, moulds, rows in batches:
            above, shaved = view_of(numbers).from_above(seen), moulds.shaved(numbers[5])[rows]
            yield above - laid_on(above, shaved, shaved)

    def errors(numbers: Numbers) -> Numbers:
        flat = [each.ravel().view(float) for each in offsets(numbers)]
        excess = numbers[5:] - numbers[5:].clip(-_LEAST_RIM, widest_rim)
        return np.concatenate([*flat, _PRIORS * numbers[1:], 10 * excess])

    polygons = np.array([faces[match.face].polygon for match in matches], object)
    gaps = shapely.distance(polygons[:, None], polygons)[np.triu_indices(len(matches), 1)]
    widest_rim = gaps.min(initial=np.inf) / view.unit / 2 + _LEAST_RIM  # pieces cannot overlap

    guess = np.array([0, *np.array([view.squash, view.nearing], complex).view(float), rim])
    best = least_squares(errors, guess, steps=3)
    view, rim = view_of(best), float(best[5])
    pieces = []
    for some, seen, moulds, rows in batches:
        rings = laid_on(view.from_above(seen), moulds.shaved(rim)[rows], moulds.corners[rows])
        pieces += [Placement(m.kind, tuple(r)) for m, r in zip(some, rings.tolist(), strict=True)]
    best[0] = 0
    each = np.concatenate([np.sqrt((np.abs(o) ** 2).mean(axis=1)) for o in offsets(best)])
    order = [match for some, *_ in batches for match in some]
    return Laid(tuple(pieces), view, rim, float(each.max()), sum(m.cost for m in matches)), dict(
        zip(order, each, strict=True)
    )

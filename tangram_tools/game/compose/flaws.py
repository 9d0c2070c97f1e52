"""The cost of a card, which composing and rebalancing try to lower.

A card costs more if it misses the total, if its figures are far from their bands' centres, and if
two of them share a theme or look alike. One unit is a tenth of a point away from a band's centre.
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tangram_tools.figures.figure import GENERATED
from tangram_tools.game.compose.candidates import Candidate
from tangram_tools.geometry.likeness import LOOK_ALIKE, LikenessIndex

Integers = NDArray[np.int64]

_UNEVEN = 15
"""Weight of the squared gap, in tenths of a point, between a card's total and the target.

Squaring prefers many small gaps to one large one.
"""
_SAME_THEME, _LOOK_ALIKE = 250, 1500
"""Costs of two figures on one card that share a theme, or look alike.

They equal the costs of missing the total by 0.4 points and by 1 point.
"""
_TWICE = 10**12
"""Cost of one figure twice on a card: more than all other costs can add up to."""
_CLASHES = np.array([0, _SAME_THEME, _LOOK_ALIKE, _SAME_THEME + _LOOK_ALIKE, _TWICE])


class Flaws:
    """Works out the costs of cards, each given as indexes into a list of candidates."""

    def __init__(self, candidates: Sequence[Candidate], centres: Sequence[float]) -> None:
        self.scores = np.array([tenths(candidate.score) for candidate in candidates], np.int64)
        self._centres = np.array([tenths(centre) for centre in centres], np.int64)
        self._clashes = _clashes(candidates)
        self._pairs = np.triu_indices(len(centres), 1)

    def of(self, cards: Integers, total: int) -> Integers:
        """The cost of each card. The last axis is the card's figures; `total` is in tenths."""
        scores, (first, second) = self.scores[cards], self._pairs
        costs: Integers = (
            _UNEVEN * (scores.sum(-1) - total) ** 2
            + np.abs(scores - self._centres).sum(-1)
            + _CLASHES[self._clashes[cards[..., first], cards[..., second]]].sum(-1)
        )
        return costs


def cost_of_missing_by(points: float) -> int:
    return _UNEVEN * tenths(points) ** 2


def tenths(score: float) -> int:
    """Convert a score to whole tenths of a point, since integers add up alike on every machine."""
    return round(score * 10)


def _clashes(candidates: Sequence[Candidate]) -> NDArray[np.uint8]:
    """A matrix with an index into `_CLASHES` for each pair of candidates.

    Two figures of the same subject count as looking alike.
    """
    themes, numbers = np.unique([c.figure.theme for c in candidates], return_inverse=True)
    has_theme = ~np.isin(themes, ("", GENERATED))[numbers]
    clashes: NDArray[np.uint8] = ((numbers[:, None] == numbers) & has_theme).astype(np.uint8)
    known: LikenessIndex[int] = LikenessIndex()
    showing = defaultdict[str, list[int]](list)
    for index, candidate in enumerate(candidates):
        alike = list({*known.like(candidate.views, LOOK_ALIKE), *showing[candidate.subject]})
        clashes[index, alike] += 2
        clashes[alike, index] += 2
        known.add(candidate.views, index)
        showing[candidate.subject] += [index] if candidate.subject else []
    np.fill_diagonal(clashes, len(_CLASHES) - 1)
    return clashes

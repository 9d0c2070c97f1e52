"""What makes a card worse. Composing, rebalancing and swapping all weigh it here.

The unit of cost is a tenth of a point between a figure's score and its band's centre.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tangram_tools.figures.generate.generator import THEME as GENERATED
from tangram_tools.game.compose.pool import Candidate
from tangram_tools.geometry.likeness import LOOK_ALIKE, LikenessIndex

Integers = NDArray[np.int64]

_UNEVEN = 15
"""Times the square of the tenths by which a card misses its total, so that misses are shared."""
_SAME_THEME, _LOOK_ALIKE = 250, 1500
"""For each such pair on a card: as bad as missing its total by 0.4 of a point, and by one."""
_TWICE = 10**12
"""For one figure twice on a card: more than any other flaws can add up to."""
_CLASHES = np.array([0, _SAME_THEME, _LOOK_ALIKE, _SAME_THEME + _LOOK_ALIKE, _TWICE])


class Flaws:
    """The cost of any card made of these candidates, which it takes by their indexes."""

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
    """Scores have one decimal, and whole numbers add up alike on every machine."""
    return round(score * 10)


def _clashes(candidates: Sequence[Candidate]) -> NDArray[np.uint8]:
    """For each two candidates, an index into `_CLASHES`."""
    themes, numbers = np.unique([c.figure.theme for c in candidates], return_inverse=True)
    has_theme = ~np.isin(themes, ("", GENERATED))[numbers]
    clashes: NDArray[np.uint8] = ((numbers[:, None] == numbers) & has_theme).astype(np.uint8)
    known: LikenessIndex[int] = LikenessIndex()
    for index, candidate in enumerate(candidates):
        alike = known.like(candidate.views, LOOK_ALIKE)
        clashes[index, alike] += 2
        clashes[alike, index] += 2
        known.add(candidate.views, index)
    np.fill_diagonal(clashes, len(_CLASHES) - 1)
    return clashes

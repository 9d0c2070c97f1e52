"""Choose a few plainly different suggestions from the many figures that were found."""

from contextlib import suppress

import numpy as np

from tangram_tools.errors import TangramError
from tangram_tools.figures.exact import make_exact
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.suggest.candidates import Candidates
from tangram_tools.figures.suggest.masks import bits
from tangram_tools.figures.suggest.overlay import Suggestion, laid_over
from tangram_tools.figures.suggest.poses import Array
from tangram_tools.figures.suggest.scores import ScoreTables
from tangram_tools.figures.suggest.silhouette import transformed
from tangram_tools.geometry.contacts import touching_groups
from tangram_tools.geometry.curves import is_curve
from tangram_tools.geometry.outline import WELD
from tangram_tools.geometry.placement import TOTAL_AREA, moved
from tangram_tools.geometry.plane import Point

_PLAIN, _CLEAR, _SLIGHT = 0.3, 0.2, 0.1
"""Suggestions should differ by `_PLAIN`, as a share of their area. The other two are fallbacks."""
_EDGE_AREA = 0.01
"""In choosing the figure that is closest by area, each edge costs this many square units."""
_MAY_BE_TRUE = 0.88
"""At this overlap or more, the solver checks whether a straight-sided picture is solvable."""
_NEAR_MISS = 0.94
"""At this overlap or more the picture is nearly a tangram, so the closest figure comes first."""


class Selection:
    def __init__(
        self, sketch: Figure, candidates: Candidates, scores: ScoreTables, turn: Point
    ) -> None:
        """The candidates are sorted best first, and fit the sketch when it is turned by `turn`."""
        self._sketch, self._candidates, self._scores, self._turn = sketch, candidates, scores, turn
        centred = candidates.places - candidates.centres(scores.poses)[:, None]
        self._masks = np.bitwise_or.reduce(scores.grid.under(candidates.poses, centred), axis=1)
        self._novelty = np.full(len(centred), np.inf)
        """How much each candidate differs from the nearest suggestion that is already taken."""
        self._taken: dict[int, Suggestion] = {}

    def best(self, count: int, from_library: Suggestion | None, it_leads: bool) -> list[Suggestion]:
        """Up to `count` suggestions, best first. Of three or more, one is the closest by area.

        A picture that is nearly a tangram already gets that tangram first. A library figure comes
        next if `it_leads`, and otherwise last of four or more.
        """
        shared = bits(self._masks & self._mask_of(self._sketch)) * self._scores.grid.area
        by_area = np.argsort(_EDGE_AREA * self._candidates.edges - shared, kind="stable")
        by_likeness = np.arange(len(by_area))
        closest = self._laid(by_area[0])
        if closest and closest.overlap >= _MAY_BE_TRUE:
            closest = self._itself() or closest
        is_near_miss = closest and closest.overlap >= _NEAR_MISS
        if closest and is_near_miss:
            self._take(-2, closest)
            if from_library and from_library.overlap >= _NEAR_MISS:  # it would be a repeat
                from_library = None
        if from_library and (len(self._taken) < count if it_leads else count > 3):
            self._take(-1 if it_leads else len(by_area), from_library)
        if len(self._taken) < count and not is_near_miss:
            self._take_first(by_likeness, _SLIGHT)
            if count > 2 and len(self._taken) < count:
                self._take_first(by_area, _CLEAR)
        for difference in (_PLAIN, _CLEAR, _SLIGHT):
            for _ in range(count - len(self._taken)):
                self._take_first(by_likeness, difference)
        return [self._taken[rank] for rank in sorted(self._taken)]

    def _itself(self) -> Suggestion | None:
        """The sketch itself, if solvable. Its pieces may lie where the search would not try."""
        sketch = self._sketch
        is_straight = not is_curve(sketch.outline.shape)
        if is_straight and len(sketch.outline.edges) <= sketch.piece_set.corner_count:
            with suppress(TangramError):
                pieces = make_exact(sketch).solution or ()
                if len(touching_groups(pieces, WELD)) == 1:
                    return laid_over(sketch, pieces)
        return None

    def _take_first(self, order: Array, difference: float) -> None:
        for row in order[self._novelty[order] >= difference].tolist():
            self._novelty[row] = -np.inf
            if suggestion := self._laid(row):
                self._take(row, suggestion)
                return

    def _take(self, rank: int, suggestion: Suggestion) -> None:
        self._taken[rank] = suggestion
        mask = self._mask_of(suggestion.figure)
        unshared = bits(self._masks ^ mask) * self._scores.grid.area
        self._novelty = np.minimum(self._novelty, unshared / TOTAL_AREA)

    def _mask_of(self, figure: Figure) -> Array:
        outline, turn = figure.outline, self._turn
        return self._scores.grid.mask_of(transformed(outline.shape, turn, -outline.centre * turn))

    def _laid(self, row: int) -> Suggestion | None:
        pieces = self._scores.poses.laid(self._candidates.poses[row], self._candidates.places[row])
        return laid_over(self._sketch, moved(pieces, 1 / self._turn))

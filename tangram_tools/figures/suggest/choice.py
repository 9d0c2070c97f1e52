"""Choose a few plainly different suggestions from the many figures that were found."""

from contextlib import suppress

import numpy as np

from tangram_tools.errors import TangramError
from tangram_tools.figures.exact import make_exact
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.suggest.chart import Chart
from tangram_tools.figures.suggest.drafts import Drafts
from tangram_tools.figures.suggest.overlay import Suggestion, laid_over
from tangram_tools.figures.suggest.poses import Array
from tangram_tools.figures.suggest.probes import bits
from tangram_tools.figures.suggest.views import transformed
from tangram_tools.geometry.contacts import touching_groups
from tangram_tools.geometry.curves import is_curve
from tangram_tools.geometry.outline import WELD
from tangram_tools.geometry.placement import TOTAL_AREA, moved
from tangram_tools.geometry.plane import Point

_PLAIN, _CLEAR, _SLIGHT = 0.3, 0.2, 0.1
"""Shares of a figure's area by which two suggestions differ. Less is a last resort."""
_EDGE_AREA = 0.01
"""Square units of overlap that are given up, in the closest figure by area, for an edge less."""
_MAY_BE_TRUE = 0.88
"""From this overlap, the solver is asked whether a straight-sided picture is a true figure."""
_NEAR_MISS = 0.94
"""From this overlap, the picture is all but a tangram already, and is not to be exaggerated."""


class Choice:
    def __init__(self, sketch: Figure, drafts: Drafts, chart: Chart, turn: Point) -> None:
        """The drafts come with the most alike first, and were made for the sketch times `turn`."""
        self._sketch, self._drafts, self._chart, self._turn = sketch, drafts, chart, turn
        centred = drafts.places - drafts.centres(chart.poses)[:, None]
        self._grounds = np.bitwise_or.reduce(chart.probes.under(drafts.poses, centred), axis=1)
        self._novelty = np.full(len(centred), np.inf)
        """How far each draft is from the nearest that is taken."""
        self._taken: dict[int, Suggestion] = {}

    def best(self, count: int) -> list[Suggestion]:
        """The most alike, in order. Of three or more, one is the closest by area."""
        outline = self._sketch.outline
        shape = transformed(outline.shape, self._turn, -outline.centre * self._turn)
        shared = self._chart.probes.shared_with(shape, self._grounds)
        by_area = np.argsort(_EDGE_AREA * self._drafts.edges - shared, kind="stable")
        by_likeness = np.arange(len(by_area))
        closest = self._laid(by_area[0])
        if closest and closest.overlap >= _MAY_BE_TRUE:
            closest = self._itself() or closest
        if closest and closest.overlap >= _NEAR_MISS:
            self._take(-1, by_area[0], closest)
        else:
            self._take_first(by_likeness, 0)
            if count > 2:
                self._take_first(by_area, _CLEAR)
        for difference in (_PLAIN, _CLEAR, _SLIGHT):
            for _ in range(count - len(self._taken)):
                self._take_first(by_likeness, difference)
        return [self._taken[rank] for rank in sorted(self._taken)]

    def _itself(self) -> Suggestion | None:
        """The sketch may be a true figure, with pieces where the search would not try them."""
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
            if suggestion := self._laid(row):
                self._take(row, row, suggestion)
                return
            self._novelty[row] = -np.inf

    def _take(self, rank: int, row: int, suggestion: Suggestion) -> None:
        self._taken[rank] = suggestion
        unshared = bits(self._grounds ^ self._grounds[row]) * self._chart.probes.area
        self._novelty = np.minimum(self._novelty, unshared / TOTAL_AREA)

    def _laid(self, row: int) -> Suggestion | None:
        pieces = self._chart.poses.laid(self._drafts.poses[row], self._drafts.places[row])
        return laid_over(self._sketch, moved(pieces, 1 / self._turn))

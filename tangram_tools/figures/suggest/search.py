"""From a silhouette to a few true figures like it: grow many, judge them, and rework the best."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tangram_tools.errors import TangramError, option
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.suggest import views
from tangram_tools.figures.suggest.beam import Beam
from tangram_tools.figures.suggest.chart import Chart
from tangram_tools.figures.suggest.drafts import Drafts, Taste
from tangram_tools.figures.suggest.judge import Judge
from tangram_tools.figures.suggest.overlay import Suggestion, laid_over, nothing_found
from tangram_tools.figures.suggest.poses import Array, poses_of
from tangram_tools.figures.suggest.probes import bits
from tangram_tools.geometry.placement import TOTAL_AREA, moved
from tangram_tools.progress import tracked

DEFAULT_COUNT, MAX_COUNT = 4, 24


class View(NamedTuple):
    """The silhouette as one search sees it, and what that search looks for."""

    across: float
    up: float
    exaggeration: float
    taste: Taste


BY_AREA = Taste(worth=1.5, follows=5, strays=0.1, edges=0.03, loose=0.1)
_BY_OUTLINE = Taste(worth=0.45, follows=14, strays=0.55, edges=0.04, loose=0.06)
_VIEWS = (
    View(1, 1, 0, BY_AREA),
    View(1.04, 1.04, 0, _BY_OUTLINE),
    View(0.94, 0.94, 0.3, _BY_OUTLINE),
    View(1.08, 0.96, 0.4, _BY_OUTLINE),
    View(0.96, 1.08, 0.4, _BY_OUTLINE),
    View(1.04, 1.04, 0.9, _BY_OUTLINE),
)
_WIDTH = 200
"""Drafts that a search keeps at each step, for a set as quick to search as the classic one."""
_LIFTS = (3, 2, 3, 2)
"""In each round of reworking, the pieces that are lifted and laid anew."""
_MIRROR_TASTE = 1.5
_CLUTTER, _LOPSIDED = 0.003, 0.15
"""What an edge, and the lack of the silhouette's mirror line, add to a figure's unlikeness."""
_DIFFERENCES = (0.3, 0.2, 0.1)
"""The share of a figure's area by which suggestions differ. A set of few pieces may need less."""


class _Lot(NamedTuple):
    """Whole figures from one search, with the least faulty first."""

    beam: Beam
    drafts: Drafts
    faults: Array


def suggest(sketch: Figure, *, count: int = DEFAULT_COUNT) -> list[Suggestion]:
    """Up to `count` true figures of the sketch's piece set that resemble its outline, best first.

    They are exact, connected, and plainly different from each other. The result is repeatable.
    """
    check_count(count)
    search = _Search(sketch)
    lots = list(tracked(search.lots(), len(_VIEWS) + len(_LIFTS), "searching"))
    if chosen := search.chosen([lot for lot in lots if len(lot.faults)], count):
        return chosen
    raise nothing_found(sketch)


def check_count(count: int) -> None:
    if not 1 <= count <= MAX_COUNT:
        raise TangramError(f"{option('count')} is {count}", f"Give 1 to {MAX_COUNT}.")


class _Search:
    def __init__(self, sketch: Figure) -> None:
        self.sketch, self.poses = sketch, poses_of(sketch.piece_set)
        shape = views.bold(sketch.outline.shape)
        self.mirror = views.mirror_line(shape)
        self.turn = self.mirror.turn
        self.shape = views.transformed(shape, self.turn)
        self.judge = Judge(self.shape, self.poses)

    def lots(self) -> Iterator[_Lot]:
        lots = []
        for number, view in enumerate(_VIEWS):
            seen = views.exaggerated(self.shape, view.exaggeration)
            chart = Chart(views.stretched(seen, view.across, view.up), self.poses)
            # A doubtful mirror line is kept in every other view, and the judge decides.
            taste = view.taste
            if number % 2 and self.mirror.sureness > (0.9 if number > 1 else 0):
                taste = taste._replace(mirrored=True)
            elif number and self.mirror.sureness > 0.5:
                taste = taste._replace(lopsided=_MIRROR_TASTE)
            beam = Beam(chart, taste, _WIDTH)
            lots.append(self._judged(beam, beam.grown()))
            yield lots[-1]
        random = np.random.default_rng(0)
        for number, lifted in enumerate(_LIFTS):
            beam, drafts, _ = sorted(lots, key=lambda lot: lot.faults.min(initial=np.inf))[
                number % 2
            ]
            lots.append(self._judged(beam, beam.reworked(drafts, lifted, random)))
            yield lots[-1]

    def _judged(self, beam: Beam, drafts: Drafts) -> _Lot:
        unlike, lopsided = self.judge.faults(drafts.poses, drafts.places)
        faults = unlike + _CLUTTER * drafts.edges + _LOPSIDED * self.mirror.sureness**2 * lopsided
        order = np.argsort(faults.round(4), kind="stable")
        return _Lot(beam, drafts.rows(order), faults[order].round(4))

    def chosen(self, lots: list[_Lot], count: int) -> list[Suggestion]:
        """The judge's favourites. Of three or more, one is the closest by area."""
        if not lots:
            return []
        drafts = Drafts(*map(np.concatenate, zip(*(lot.drafts for lot in lots), strict=True)))
        faults = np.concatenate([lot.faults for lot in lots])
        probes = lots[0].beam.chart.probes
        centred = drafts.places - drafts.centres(self.poses)[:, None]
        under = probes.under(drafts.poses.ravel(), centred.ravel())
        grounds = np.bitwise_or.reduce(under.reshape(*centred.shape, -1), axis=1)
        by_likeness = np.argsort(faults, kind="stable")
        by_area = np.argsort(-lots[0].beam.merit(lots[0].drafts), kind="stable")
        novelty, chosen = np.full(len(faults), np.inf), dict[int, Suggestion]()

        def take_first(order: Array, difference: float) -> None:
            for row in order[novelty[order] >= difference].tolist():
                novelty[row] = 0
                pieces = self.poses.laid(drafts.poses[row], drafts.places[row])
                if suggestion := laid_over(self.sketch, moved(pieces, 1 / self.turn)):
                    chosen[row] = suggestion
                    unshared = bits(grounds ^ grounds[row]) * probes.area / TOTAL_AREA
                    np.minimum(novelty, unshared, out=novelty)
                    return

        take_first(by_likeness, 0)
        if count > 2:
            take_first(by_area, _DIFFERENCES[1])
        for difference in _DIFFERENCES:
            for _ in range(count - len(chosen)):
                take_first(by_likeness, difference)
        return [chosen[row] for row in by_likeness.tolist() if row in chosen]

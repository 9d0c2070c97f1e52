"""From a silhouette to a few true figures like it: grow many, judge them, and rework the best."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tangram_tools.errors import TangramError
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.suggest import views
from tangram_tools.figures.suggest.beam import Beam
from tangram_tools.figures.suggest.chart import Chart
from tangram_tools.figures.suggest.choice import Choice
from tangram_tools.figures.suggest.drafts import Drafts, Taste, stacked
from tangram_tools.figures.suggest.judge import Judge
from tangram_tools.figures.suggest.overlay import Suggestion, nothing_found
from tangram_tools.figures.suggest.poses import Array, poses_of
from tangram_tools.messages import msg, option
from tangram_tools.progress import tracked

DEFAULT_COUNT, MAX_COUNT = 4, 24


class View(NamedTuple):
    """The silhouette as one search sees it, and what that search looks for."""

    across: float
    up: float
    exaggeration: float
    taste: Taste


_BY_AREA = Taste(worth=1.5, follows=5, strays=0.1, edges=0.02, loose=0.03)
_BY_OUTLINE = Taste(worth=0.45, follows=14, strays=0.55, edges=0.04, loose=0.06)
_VIEWS = (
    View(1, 1, 0, _BY_AREA),
    View(1, 1, 1, _BY_OUTLINE),
    View(1.06, 1.06, 1, _BY_OUTLINE),
    View(0.94, 1.08, 1.4, _BY_OUTLINE),
    View(1.08, 0.96, 1.4, _BY_OUTLINE),
    View(1.07, 1.07, 0.4, _BY_OUTLINE),
)
_WIDTH, _MIRROR_WIDTH = 200, 360
"""Drafts that a search keeps at each step. Few of them end as their own mirror images."""
_LIFTS = ((3, 3), (2, 3), (1, 3), (0, 3), (1, 2), (0, 2))
"""For each round of reworking: which view, from the best, and how many pieces are laid anew."""
_MIRROR_TASTE = 1.5
"""What a square unit of lopsidedness takes from a draft's merit, where there is a mirror line."""
_CLUTTER, _LOOSE, _LOPSIDED = 0.022, 0.03, 2.2
"""The shares by which a figure's unlikeness is raised for each edge, for each piece that hangs by
a point, and for a lost mirror line."""
_ANY_FLAW = 0.08
"""Lopsidedness that is added for the least flaw in a mirror image, as the eye finds it at once."""
_RIMS, _EXAGGERATIONS = (11, 22), (0.85, 0.3)
"""A lump, with the first length of rim, is exaggerated more than a shape with many limbs."""


class _Lot(NamedTuple):
    """Whole figures from one search, with the least faulty first."""

    beam: Beam
    drafts: Drafts
    faults: Array

    @classmethod
    def of(cls, beam: Beam, drafts: Drafts, faults: Array) -> "_Lot":
        order = np.argsort(faults, kind="stable")
        return cls(beam, drafts.rows(order), faults[order])


def suggest(sketch: Figure, *, count: int = DEFAULT_COUNT) -> list[Suggestion]:
    """Up to `count` true figures of the sketch's piece set that resemble its outline, best first.

    They are exact, connected, and plainly different from each other. The result is repeatable.
    """
    check_count(count)
    search = _Search(sketch)
    lots = list(tracked(search.lots(), len(_VIEWS) + len(_LIFTS), "searching"))
    if chosen := search.chosen(lots, count):
        return chosen
    raise nothing_found(sketch)


def check_count(count: int) -> None:
    if not 1 <= count <= MAX_COUNT:
        raise TangramError(
            msg("{option} is {value}", option=option("count"), value=count),
            msg("Give 1 to {limit}.", limit=MAX_COUNT),
        )


class _Search:
    def __init__(self, sketch: Figure) -> None:
        self.sketch, self.poses = sketch, poses_of(sketch.piece_set)
        shape = views.bold(sketch.outline.shape)
        self.mirror = views.mirror_line(shape)
        grid_turn = views.grid_turn(sketch.outline.shape, sketch.piece_set.fold or 4)
        self.turn = self.mirror.turn if self.mirror.sureness else grid_turn
        self.shape = views.transformed(shape, self.turn)
        self.exaggeration = float(np.interp(shape.length, _RIMS, _EXAGGERATIONS))
        self.judge = Judge(views.exaggerated(self.shape, self.exaggeration), self.poses)
        self._seen: set[tuple[Beam, float]] = set()

    def lots(self) -> Iterator[_Lot]:
        lots = []
        for number, view in enumerate(_VIEWS):
            seen = views.exaggerated(self.shape, view.exaggeration * self.exaggeration)
            chart = Chart(views.stretched(seen, view.across, view.up), self.poses)
            # A doubtful mirror line is kept in every other view, and the judge decides.
            taste = view.taste
            if number % 2 and self.mirror.sureness > (0.9 if number > 1 else 0):
                taste = taste._replace(mirrored=True)
            elif number and self.mirror.sureness > 0.5:
                taste = taste._replace(lopsided=_MIRROR_TASTE)
            beam = Beam(chart, taste, _MIRROR_WIDTH if taste.mirrored else _WIDTH)
            lots.append(self._judged(beam, beam.grown()))
            yield lots[-1]
        random = np.random.default_rng(0)
        for rank, lifted in _LIFTS:
            lots.sort(key=lambda lot: lot.faults.min(initial=np.inf))
            beam, drafts, faults = lots[rank]
            anew = self._judged(beam, beam.reworked(drafts, lifted, random))
            if len(anew.faults):
                lots[rank] = _Lot.of(
                    beam, stacked([drafts, anew.drafts]), np.r_[faults, anew.faults]
                )
            yield anew

    def _judged(self, beam: Beam, drafts: Drafts) -> _Lot:
        """Only the figures that this search has not found before."""
        shapes = drafts.shapes(self.poses).round(6).tolist()
        drafts = drafts.rows(np.array([(beam, shape) not in self._seen for shape in shapes], bool))
        self._seen.update((beam, shape) for shape in shapes)
        unlike, lopsided = self.judge.faults(drafts.poses, drafts.places)
        faults = unlike * (1 + _CLUTTER * drafts.edges + _LOOSE * drafts.loose)
        lopsided = np.where(beam.chart.probes.is_even(drafts.ground), 0, lopsided + _ANY_FLAW)
        faults *= 1 + _LOPSIDED * self.mirror.sureness**2 * lopsided
        return _Lot.of(beam, drafts, faults.round(4))

    def chosen(self, lots: list[_Lot], count: int) -> list[Suggestion]:
        if not (lots := [lot for lot in lots if len(lot.faults)]):
            return []
        faults = np.concatenate([lot.faults for lot in lots])
        pool = _Lot.of(lots[0].beam, stacked([lot.drafts for lot in lots]), faults)
        return Choice(self.sketch, pool.drafts, pool.beam.chart, self.turn).best(count)

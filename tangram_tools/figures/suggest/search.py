"""From a silhouette to a few true figures like it.

1. The silhouette is simplified, and turned so that its mirror line or its sides suit the pieces.
2. A beam search grows figures over it, once for each of a few variants of its size and features.
3. The library figures that are nearest in shape are reworked to fit it.
4. All are ranked by their shape distance, and the best are reworked again.
5. A few that differ plainly are chosen. A library figure leads if the picture has its subject, by
   the file's name or else by `recogniser`.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from shapely.geometry.base import BaseGeometry

from tangram_tools.errors import TangramError
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.suggest import known
from tangram_tools.figures.suggest import silhouette as silhouettes
from tangram_tools.figures.suggest.beam import Beam
from tangram_tools.figures.suggest.candidates import Candidates, Weights, stacked
from tangram_tools.figures.suggest.distance import ShapeDistance
from tangram_tools.figures.suggest.overlay import Suggestion, laid_over, nothing_found
from tangram_tools.figures.suggest.poses import Array, poses_of
from tangram_tools.figures.suggest.scores import ScoreTables
from tangram_tools.figures.suggest.selection import Selection
from tangram_tools.geometry.placement import moved
from tangram_tools.messages import msg, option
from tangram_tools.progress import tracked

DEFAULT_COUNT, MAX_COUNT = 4, 24


class _Variant(NamedTuple):
    """One search's settings: how the silhouette is stretched and exaggerated, and the weights."""

    across: float
    up: float
    exaggeration: float
    weights: Weights


_BY_AREA = Weights(cover=1.5, matched=5, unmatched=0.1, edges=0.02, loose=0.03)
_BY_OUTLINE = Weights(cover=0.45, matched=14, unmatched=0.55, edges=0.04, loose=0.06)
"""Scoring by area alone gives lumps. Scoring by outline keeps the legs and beaks that identify a
subject."""
_VARIANTS = (
    _Variant(1, 1, 0, _BY_AREA),
    _Variant(1, 1, 1, _BY_OUTLINE),
    _Variant(1.06, 1.06, 1, _BY_OUTLINE),
    _Variant(0.94, 1.08, 1.4, _BY_OUTLINE),
    _Variant(1.08, 0.96, 1.4, _BY_OUTLINE),
)
_EXAGGERATION = 0.5
"""How far bumps and notches are enlarged, since most ears and wheels are smaller than any piece."""
_BEAM_WIDTH = 200
_MIRROR_WIDTH = 360
_ASYMMETRY = 1.5
"""If the silhouette has a mirror line: the beam's penalty for each asymmetric square unit."""
_LIFTED = 3
"""How many pieces are taken off a figure and laid anew, to rework it."""
_REWORKED = 3
"""The figures of this many of the best searches are reworked."""
_SEEDS, _SUBJECTS = 12, 30
"""The search also starts from the `_SEEDS` library figures that are nearest in shape, among those
of the `_SUBJECTS` likeliest subjects."""
_CLUTTER, _LOOSE, _LOST_SYMMETRY = 0.022, 0.03, 2.2
"""A figure's cost rises by these fractions: for each edge, for each piece attached only at a point,
and for lacking the silhouette's symmetry."""
_ANY_FLAW = 0.08
"""Added to the asymmetry of a figure that is not quite symmetric, as people see that at once."""


class _Ranked(NamedTuple):
    """Whole figures from one beam, with the lowest cost first."""

    beam: Beam
    candidates: Candidates
    costs: Array

    @classmethod
    def of(cls, beam: Beam, candidates: Candidates, costs: Array) -> "_Ranked":
        order = np.argsort(costs, kind="stable")
        return cls(beam, candidates.rows(order), costs[order])


def suggest(
    sketch: Figure, knowledge: known.Knowledge | None = None, *, count: int = DEFAULT_COUNT
) -> list[Suggestion]:
    """Up to `count` figures for the sketch's piece set that resemble its outline, best first.

    They are exact, connected, and plainly different from each other. The result is repeatable.
    """
    check_count(count)
    search = _SuggestionSearch(sketch, knowledge or known.Knowledge())
    rounds = tracked(search.rounds(), len(_VARIANTS) + 1 + _REWORKED, "searching")
    found = [each for each in rounds if len(each.costs)]
    if not found:
        raise nothing_found(sketch)
    pool = _Ranked.of(
        found[0].beam,
        stacked([each.candidates for each in found]),
        np.concatenate([each.costs for each in found]),
    )
    selection = Selection(sketch, pool.candidates, pool.beam.scores, search.turn)
    if chosen := selection.best(count, *search.library_offer()):
        return chosen
    raise nothing_found(sketch)


def check_count(count: int) -> None:
    if not 1 <= count <= MAX_COUNT:
        raise TangramError(
            msg("{option} is {value}", option=option("count"), value=count),
            msg("Give 1 to {limit}.", limit=MAX_COUNT),
        )


class _SuggestionSearch:
    def __init__(self, sketch: Figure, knowledge: known.Knowledge) -> None:
        self.sketch, self.poses = sketch, poses_of(sketch.piece_set)
        shape = silhouettes.simplified(sketch.outline.shape)
        self.mirror = silhouettes.mirror_line(shape)
        grid_turn = silhouettes.grid_turn(sketch.outline.shape, sketch.piece_set.fold or 4)
        self.turn = self.mirror.turn if self.mirror.confidence else grid_turn
        self.shape = silhouettes.transformed(shape, self.turn)
        self.distance = self._distance_to(self.shape)
        upright = self._distance_to(shape)  # library figures are compared as the picture stands
        guesses = knowledge.guesses(sketch)
        of_subject, self._chance = guesses[0] if guesses else known.Guess([], 0)
        is_possible = self._chance >= known.POSSIBLE
        self._of_subject = known.nearest(of_subject, upright, 1) if is_possible else []
        alike = [figure for guess in guesses[:_SUBJECTS] for figure in guess.figures]
        self._nearest = known.nearest(alike, upright, _SEEDS)

    def _distance_to(self, shape: BaseGeometry) -> ShapeDistance:
        return ShapeDistance(silhouettes.exaggerated(shape, _EXAGGERATION), self.poses)

    def rounds(self) -> Iterator[_Ranked]:
        """The figures of each search, then those made from the library's, then reworked ones."""
        random, found = np.random.default_rng(0), []
        for number, variant in enumerate(_VARIANTS):
            beam = self._beam(variant, number)
            found.append(self._ranked(beam, beam.grown()))
            yield found[-1]
        beam = found[2].beam
        found.append(self._ranked(beam, beam.reworked(self._seeds(beam), _LIFTED, random)))
        yield found[-1]
        found.sort(key=lambda each: each.costs.min(initial=np.inf))
        for beam, candidates, _ in found[:_REWORKED]:
            yield self._ranked(beam, beam.reworked(candidates, _LIFTED, random))

    def _beam(self, variant: _Variant, number: int) -> Beam:
        """Set up a variant's search. Only some variants enforce a doubtful mirror line."""
        seen = silhouettes.exaggerated(self.shape, variant.exaggeration * _EXAGGERATION)
        scores = ScoreTables(silhouettes.stretched(seen, variant.across, variant.up), self.poses)
        confidence, weights = self.mirror.confidence, variant.weights
        if number % 2 and confidence > (0.9 if number > 1 else 0):
            return Beam(scores, weights._replace(mirrored=True), _MIRROR_WIDTH)
        if number and confidence > 0.5:
            weights = weights._replace(asymmetry=_ASYMMETRY)
        return Beam(scores, weights, _BEAM_WIDTH)

    def _seeds(self, beam: Beam) -> Candidates:
        """The nearest library figures, except those with a piece in a pose that the beam lacks."""
        matches = (*self._of_subject, *self._nearest)
        found = (self.poses.find(moved(match.pieces, self.turn)) for match in matches)
        seeds = np.array(list(filter(None, found))).reshape(-1, self.poses.piece_set.count, 2)
        return Candidates.of(seeds[..., 0].real.astype(np.intp), seeds[..., 1] + 0j, beam.scores)

    def _ranked(self, beam: Beam, candidates: Candidates) -> _Ranked:
        distances, asymmetry = self.distance.of_candidates(candidates.poses, candidates.places)
        costs = distances * (1 + _CLUTTER * candidates.edges + _LOOSE * candidates.loose)
        is_symmetric = beam.scores.grid.is_symmetric(candidates.mask)
        asymmetry = np.where(is_symmetric, 0, asymmetry + _ANY_FLAW)
        costs *= 1 + _LOST_SYMMETRY * self.mirror.confidence**2 * asymmetry
        return _Ranked.of(beam, candidates, costs.round(4))

    def library_offer(self) -> tuple[Suggestion | None, bool]:
        """The library's figure of the sketch's subject, if any, and whether it goes first."""
        for match in self._of_subject:
            if offer := laid_over(self.sketch, match.pieces):
                return replace(offer, library_name=match.figure.name), self._chance >= known.LIKELY
        return None, False

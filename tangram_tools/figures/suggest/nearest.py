"""Mend a near miss: find the solvable figure that differs least from a drawing."""

from collections.abc import Iterator

import numpy as np

from tangram_tools.figures.exact import exact_arrangement
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.suggest import silhouette as silhouettes
from tangram_tools.figures.suggest.beam import Beam
from tangram_tools.figures.suggest.candidates import Weights
from tangram_tools.figures.suggest.overlay import Suggestion, laid_over, nothing_found
from tangram_tools.figures.suggest.poses import poses_of
from tangram_tools.figures.suggest.scores import ScoreTables
from tangram_tools.geometry.contacts import touching_groups
from tangram_tools.geometry.outline import WELD
from tangram_tools.geometry.placement import Arrangement, moved
from tangram_tools.solver.answer import Answer

_CLOSEST = Weights(cover=1.5, matched=8, unmatched=0.3, edges=0.01, loose=0, least_gap=0.07)
_WIDTH = 400
_FINALISTS = 6
"""How many of the best figures of each search have their overlap measured exactly."""


def nearest_figure(drawn: Figure, answer: Answer) -> Suggestion:
    """The closest solvable figure: the solver's best fit made exact, or a beam search's result.

    The solver's fit keeps pieces that were slid or rotated freely. The beam search copes better
    with a drawing whose pieces overlap.
    """
    candidates = [*_settled(drawn, answer), *([] if answer.exact else _searched(drawn))]
    laid = [over for pieces in candidates if (over := laid_over(drawn, pieces, true_size=True))]
    if not laid:
        raise nothing_found(drawn)
    return max(laid, key=lambda suggestion: round(suggestion.overlap, 3))


def _settled(drawn: Figure, answer: Answer) -> Iterator[Arrangement]:
    """Yield the solver's fit made exact, unless it has more separate parts than the drawing."""
    if fit := drawn.outline.in_units(answer.pieces or answer.attempt):
        pieces = exact_arrangement(fit, drawn.outline.misfit(fit), drawn.piece_set)
        if pieces and len(touching_groups(pieces, WELD)) <= len(drawn.outline.shape.geoms):
            yield pieces


def _searched(drawn: Figure) -> Iterator[Arrangement]:
    poses, shape = poses_of(drawn.piece_set), silhouettes.simplified(drawn.outline.shape)
    turn = silhouettes.grid_turn(drawn.outline.shape, drawn.piece_set.fold or 4)
    beam = Beam(ScoreTables(silhouettes.transformed(shape, turn), poses), _CLOSEST, _WIDTH)
    grown = beam.grown()
    for candidates in (grown, beam.reworked(grown, 3, np.random.default_rng(0))):
        for figure in zip(candidates.poses[:_FINALISTS], candidates.places, strict=False):
            yield moved(poses.laid(*figure), 1 / turn, drawn.outline.centre)

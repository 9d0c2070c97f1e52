"""Cut the pool into five bands of difficulty that do not overlap."""

import itertools
import statistics
from collections.abc import Sequence
from typing import NamedTuple

from ortools.sat.python.cp_model import CpModel

from tangram_tools.game.compose.optimise import distance, optimised
from tangram_tools.game.compose.pool import Candidate
from tangram_tools.game.deck import Colour

_TIE_COST = 100
"""Places that a cut may move, so that two figures of one score stay in one band."""


class Band(NamedTuple):
    centre: float
    candidates: list[Candidate]
    """Required ones first, and then the nearest to the centre."""


def bands_of(pool: Sequence[Candidate], cards: int) -> list[Band]:
    """Each band has a figure for every card, and a few spare if the pool allows."""
    ranked = sorted(pool, key=lambda candidate: candidate.score)
    bands = []
    for start, end in itertools.pairwise(_cuts(ranked, cards)):
        members = ranked[start:end]
        # The band gathers round its required figures, as far as they fill it.
        fixed = [member.score for member in members if member.required]
        middle = statistics.median(member.score for member in members)
        centre = statistics.fmean(fixed + [middle] * (cards - len(fixed)))
        members.sort(key=lambda c: (not c.required, abs(c.score - centre)))
        bands.append(Band(centre, members[: cards + max(2, cards // 5)]))
    return bands


def _cuts(ranked: Sequence[Candidate], cards: int) -> list[int]:
    """Cuts as even as can be, such that no band has too few figures or too many required ones."""
    model, size = CpModel(), len(ranked)
    required_before = [0, *itertools.accumulate(int(c.required) for c in ranked)]
    splits_a_tie = [0, *(int(a.score == b.score) for a, b in itertools.pairwise(ranked)), 0]
    cuts, required, costs = [], [], []
    for index in range(len(Colour) + 1):
        cuts.append(model.new_int_var(0, size, ""))
        required.append(model.new_int_var(0, size, ""))
        tie = model.new_bool_var("")
        model.add_element(cuts[-1], required_before, required[-1])
        model.add_element(cuts[-1], splits_a_tie, tie)
        costs += [_TIE_COST * tie, distance(model, cuts[-1] - index * size // len(Colour), size)]
    model.add(cuts[0] == 0)
    model.add(cuts[-1] == size)
    for index in range(len(Colour)):
        model.add(cuts[index + 1] - cuts[index] >= cards)
        model.add(required[index + 1] - required[index] <= cards)
    model.minimize(sum(costs))
    solver = optimised(model, effort=10)
    assert solver, "any large enough pool can be cut"
    return [solver.value(cut) for cut in cuts]

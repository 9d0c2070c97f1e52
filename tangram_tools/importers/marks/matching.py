"""Find whole sets of pieces among the polygons that a picture or a drawing shows.

Any one polygon, taken for any one piece, implies a view. The right guess is the one under which
its neighbours look like the other pieces. Their known shapes then fix the perspective, many times
over, so no marker is needed, and a table or a logo is never taken for a figure.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon

from tangram_tools.importers.marks.fitting import WIDEST_RIM, Match, fitted
from tangram_tools.importers.marks.laid import Face, Laid
from tangram_tools.importers.marks.moulds import centred, misses, moulds_of
from tangram_tools.importers.marks.view import MOST_SQUASH, Numbers, View
from tangram_tools.pieces.piece_set import PieceSet

_LEEWAYS = (0.24, 0.17, 0.12, 0.09)
"""For each round of matching, the share of a piece's radius by which its corners may miss."""
_WORST_MISS = 0.045
"""Units by which they may miss in the end, besides half a pixel."""
_PROOF = 5.0
"""A doubtful face has to fit better: its miss counts this much more for each unit of doubt."""
_REACH = 9.0
"""Units from one piece within which the others of its set are looked for."""
_GAP_COST = 0.15
"""The doubt for each unit between a piece and the nearest other one."""
_WIDEST_GAP = 1.8
"""Units. A piece that lies further from all the others is another figure's."""
_BEAM, _RIVALS = 12, 8
_FRUITLESS = 16
"""Guesses in a row that may lead to no whole set."""


def sets_among(
    faces: Sequence[Face], piece_set: PieceSet, *, tilted: bool, pixel: float = 0.0
) -> list[Laid]:
    """The sets, and parts of sets, that share no ground, fullest first.

    Unless `tilted`, the view is from straight above, so that a stretched drawing fits no set.
    """
    search = _Search(faces, piece_set, tilted, pixel)
    found: list[tuple[list[Match], Laid]] = []
    tried: Counter[tuple[int, str]] = Counter()
    settled: set[int] = set()
    fruitless = 0
    for seed, view in search.guesses():
        if seed.face in settled or tried[seed.face, seed.kind] > 1:
            continue
        matches, laid = search.grown(seed, view)
        found.append((matches, laid))
        tried.update((match.face, match.kind) for match in matches)
        fruitless += 1
        if len(matches) == piece_set.count and search.is_together(matches, laid.view):
            settled.update(*(search.overlapping[match.face] for match in matches))
            fruitless = 0
        if fruitless > _FRUITLESS:
            break
    found.sort(key=lambda each: -each[1].merit(piece_set))
    sets: list[Laid] = []
    taken: set[int] = set()
    for matches, laid in found:
        if len(matches) > 1 and taken.isdisjoint(match.face for match in matches):
            sets.append(laid)
            taken.update(*(search.overlapping[match.face] for match in matches))
    return sets


def _gap_costs(some: NDArray[np.object_], others: NDArray[np.object_], unit: float) -> Numbers:
    return np.asarray(_GAP_COST * (shapely.distance(some, others) / unit - WIDEST_RIM).clip(0))


class _Search:
    def __init__(
        self, faces: Sequence[Face], piece_set: PieceSet, tilted: bool, pixel: float
    ) -> None:
        self.moulds = moulds_of(piece_set)
        self.faces = [face for face in faces if len(face.corners) in self.moulds]
        self.copies = {kind.name: kind.copies for kind in piece_set.kinds}
        self.tilted, self.pixel = tilted, pixel
        self.fitted = partial(fitted, self.faces, self.moulds, tilted)
        self.polygons = np.array([face.polygon for face in self.faces], object)
        cores = shapely.buffer(self.polygons, -0.1 * shapely.area(self.polygons) ** 0.5)
        tree = shapely.STRtree(cores)
        self.overlapping = [
            {index, *tree.query(core, "intersects").tolist()} for index, core in enumerate(cores)
        ]
        self.by_corners = {
            count: (indexes, np.array([self.faces[index].corners for index in indexes]))
            for count in self.moulds
            if (indexes := [i for i, face in enumerate(self.faces) if len(face.corners) == count])
        }

    def guesses(self) -> list[tuple[Match, View]]:
        """Each face as each piece that it could be, those that explain most of the others first."""

        def promise(guess: tuple[Match, View]) -> float:
            costs = defaultdict(list)
            for match in self.matches(guess[1], 0, _LEEWAYS[0]):
                costs[match.kind].append(match.cost)
            best = (c for kind, some in costs.items() for c in sorted(some)[: self.copies[kind]])
            return sum(2 * _LEEWAYS[0] - cost for cost in best)

        return sorted(self._guesses(), key=promise, reverse=True)

    def _guesses(self) -> Iterator[tuple[Match, View]]:
        for index, face in enumerate(self.faces):
            moulds, arms = self.moulds[len(face.corners)], centred(face.corners)
            terms = np.column_stack([arms, arms.conj()][: 1 + self.tilted])
            weights = np.linalg.lstsq(terms, moulds.corners.T)[0]
            errors = np.linalg.norm(terms @ weights - moulds.corners.T, axis=0)
            for row in np.flatnonzero(
                errors < _LEEWAYS[1] * np.linalg.norm(moulds.corners, axis=1)
            ):
                squash = weights[1, row] / weights[0, row] if self.tilted else 0j
                if abs(squash) < MOST_SQUASH:
                    view = View(
                        complex(face.corners.mean()), 1 / abs(weights[0, row].item()), squash
                    )
                    yield Match(index, int(row), moulds.kinds[row], 0), view

    def matches(self, view: View, rim: float, leeway: float) -> list[Match]:
        """Each face within reach, as each kind of piece that it is like."""
        best: dict[tuple[int, str], Match] = {}
        for count, (indexes, seen) in self.by_corners.items():
            moulds = self.moulds[count]
            radii = np.linalg.norm(moulds.corners, axis=1) / math.sqrt(count)
            shares = misses(view.from_above(seen), moulds.shaved(rim)) / radii
            near = np.abs(seen[:, :1] - view.centre) < _REACH * view.unit
            for place, row in np.argwhere((shares < leeway) & near).tolist():
                face, kind = indexes[place], moulds.kinds[row]
                match = Match(face, row, kind, shares[place, row] + self.faces[face].doubt)
                if match.cost <= best.get((face, kind), match).cost:
                    best[face, kind] = match
        return list(best.values())

    def grown(self, seed: Match, view: View) -> tuple[list[Match], Laid]:
        """The set around one piece: choose faces, fit the view to them, and again more strictly."""
        chosen, laid = [seed], Laid((), view, 0, 0)
        for leeway in _LEEWAYS:
            options = self.matches(laid.view, laid.rim, leeway)
            chosen = self._chosen(options, seed.face, laid.view.unit)
            if len(chosen) < 2:
                break
            laid, each_miss = self.fitted(chosen, laid.view, laid.rim)
        bare = [match for match in chosen if self.faces[match.face].is_table_coloured]
        gaps = [match for match in bare if self.faces[match.face].is_enclosed]
        if self.tilted and gaps and 2 * len(bare) < len(chosen):  # the table, seen through a hole
            chosen = [match for match in chosen if match not in gaps]
            laid, each_miss = self.fitted(chosen, laid.view, laid.rim)
        while len(chosen) > 1:
            weighed = {m: each_miss[m] * (1 + _PROOF * self.faces[m.face].doubt) for m in chosen}
            if max(weighed.values()) <= _WORST_MISS + self.pixel / 2 / laid.view.unit:
                break
            chosen.remove(max(chosen, key=weighed.__getitem__))
            laid, each_miss = self.fitted(chosen, laid.view, laid.rim)
        is_sound = abs(laid.view.squash) < 1.5 * MOST_SQUASH and abs(laid.rim) < WIDEST_RIM
        return (chosen if is_sound else []), laid

    def is_together(self, matches: list[Match], view: View) -> bool:
        polygons = self.polygons[[match.face for match in matches]]
        return isinstance(shapely.union_all(shapely.buffer(polygons, view.unit / 2)), Polygon)

    def _chosen(self, options: list[Match], near: int, unit: float) -> list[Match]:
        """The most pieces that share no ground, and of those the likeliest and closest."""
        start = _gap_costs(self.polygons[[o.face for o in options]], self.polygons[near], unit)
        counts: Counter[str] = Counter()
        likely = []  # of each kind, since squared paper has hundreds of squares
        for index in np.argsort(start / 4 + [option.cost for option in options]).tolist():
            counts[kind := options[index].kind] += 1
            likely += [index] if counts[kind] <= _RIVALS * self.copies[kind] else []
        options, start = [options[index] for index in likely], start[likely]
        polygons = self.polygons[[option.face for option in options]]
        gaps = _gap_costs(polygons[:, None], polygons, unit)
        costs = np.array([option.cost for option in options])
        kinds = np.array([option.kind for option in options])
        clashes = np.array([[b.face in self.overlapping[a.face] for b in options] for a in options])
        beam: list[tuple[float, tuple[int, ...]]] = [(0.0, ())]
        while True:
            longer: dict[frozenset[int], tuple[float, tuple[int, ...]]] = {}
            for cost, some in beam:
                free = ~clashes[list(some)].any(axis=0) if some else np.ones(len(options), bool)
                for kind, count in Counter(options[index].kind for index in some).items():
                    if count == self.copies[kind]:
                        free &= kinds != kind
                nearest = gaps[list(some)].min(axis=0) if some else start
                free &= nearest < _GAP_COST * _WIDEST_GAP
                totals = cost + costs + nearest
                for index in np.flatnonzero(free).tolist():
                    state = (totals[index], (*some, index))
                    longer[frozenset(state[1])] = min(state, longer.get(frozenset(state[1]), state))
            if not longer:
                return [options[i]._replace(cost=beam[0][0] / len(beam[0][1])) for i in beam[0][1]]
            beam = sorted(longer.values())[:_BEAM]

"""Find whole sets of pieces among the polygons that a picture or a drawing shows.

Any one polygon, taken for any one piece, implies a homography. The right guess is the one under
which its neighbours look like the other pieces. Their known shapes then fix the perspective many
times over, so the photo needs no marker.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon

from tangram_tools.geometry.arcs import stretches_of
from tangram_tools.geometry.curves import Contour
from tangram_tools.geometry.placement import Placement
from tangram_tools.geometry.plane import inset
from tangram_tools.pieces.kinds import SAME_SHAPE
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.vision.perspective import Homography, Numbers, least_squares
from tangram_tools.vision.pieces.seen import SeenFace, SeenSet

_LEEWAYS = (0.24, 0.17, 0.12, 0.09)
"""For each round of matching, the share of a piece's radius by which its corners may be off."""
_WORST_ERROR = 0.045
"""Units by which a piece's corners may be off after the last round, plus half a pixel."""
_MOST_SQUASH = 0.3
"""The most foreshortening allowed: a tilt of 57°. A phone at 40° sees the far side at about 50°."""
_LEAST_RIM, _WIDEST_RIM = 0.01, 0.16
"""Bounds on the rim, in units: the first is mere measuring error, the second the widest rim."""
_PRIORS = np.array([0.03, 0.03, 0.15, 0.15, 0.15])
"""Weights that hold the squash, the convergence and the rim at zero where the pieces leave them
open: a corner's usual error, over the usual size of each."""
_GAP_COST = 0.15
"""The penalty for each unit between a piece and the nearest other one."""
_APART_COST = 0.06
"""The further penalty for a drawn piece that touches no other."""
_WIDEST_GAP = 1.8
"""Units. A piece that lies further from all the others is another figure's."""
_BEAM_WIDTH = 12


class _Templates(NamedTuple):
    """The pieces that have one number of corners: a row for each way up and each first corner."""

    kinds: tuple[str, ...]
    corners: Contour
    """Each template's corners, relative to their mean."""
    inwards: Contour
    """How each corner moves as the sides move in by one unit."""
    is_round: NDArray[np.bool_]
    """Whether the side that leaves each corner is an arc."""
    rings: tuple[Contour, ...]
    """Each template's whole outline, including the points along its arcs."""

    def shaved(self, rim: float) -> Contour:
        """The corners of the top faces, if a rim or a line takes this much off every side."""
        return self.corners + rim * self.inwards


class _Pairing(NamedTuple):
    """A face, taken for a piece. `face` and `template` are indexes."""

    face: int
    template: int
    kind: str
    cost: float


def sets_among(
    faces: Sequence[SeenFace], piece_set: PieceSet, *, tilted: bool, pixel: float = 0.0
) -> list[SeenSet]:
    """Find the sets and partial sets among the faces, fullest first. No two of them overlap.

    Unless `tilted`, the view is from straight above, so that a stretched drawing fits no set.
    """
    search = _SetSearch(faces, piece_set, tilted, pixel)
    found: list[tuple[list[_Pairing], SeenSet]] = []
    tried: Counter[tuple[int, str]] = Counter()
    settled: set[int] = set()
    fruitless = 0
    for seed, view in search.guesses():
        if seed.face in settled or tried[seed.face, seed.kind] > 1:
            continue
        matches, seen_set = search.grown(seed, view)
        found.append((matches, seen_set))
        tried.update((match.face, match.kind) for match in matches)
        fruitless += 1
        if len(matches) == piece_set.count and search.is_together(matches, seen_set.view):
            settled.update(*(search.overlapping[match.face] for match in matches))
            fruitless = 0
        if fruitless > 16:
            break
    found.sort(key=lambda each: -each[1].merit(piece_set))
    sets: list[SeenSet] = []
    taken: set[int] = set()
    for matches, seen_set in found:
        if len(matches) > 1 and taken.isdisjoint(match.face for match in matches):
            is_whole = seen_set.is_whole(piece_set)
            sets.append(search.with_spares(seen_set, matches) if is_whole else seen_set)
            taken.update(*(search.overlapping[match.face] for match in matches))
    return sets


@lru_cache(maxsize=8)
def _templates_of(piece_set: PieceSet) -> dict[int, _Templates]:
    """The set's templates, keyed by their number of corners."""
    rows: dict[int, list[tuple[str, Contour, Contour, list[bool], Contour]]] = defaultdict(list)
    for kind in piece_set.kinds:
        for face in kind.faces:
            stretches = stretches_of(face)
            true = [face.index(stretch.start) for stretch in stretches]
            whole = np.array(face) - np.mean([stretch.start for stretch in stretches])
            inwards, alike = np.array(inset(face, 1)) - face, rows[len(true)]
            for start in range(len(true)):
                order = true[start:] + true[:start]
                is_round = [bool(each.sweep) for each in stretches[start:] + stretches[:start]]
                twins = (row[1] for row in alike if row[3] == is_round)
                if all(_errors(whole[None, order], row[None]).item() > SAME_SHAPE for row in twins):
                    ring = np.roll(whole, -order[0])
                    alike.append((kind.name, whole[order], inwards[order], is_round, ring))
    columns = {count: list(zip(*alike, strict=True)) for count, alike in rows.items()}
    return {
        count: _Templates(kinds, np.array(a), np.array(b), np.array(c), rings)
        for count, (kinds, a, b, c, rings) in columns.items()
    }


def _centred(rings: Contour) -> Contour:
    return np.asarray(rings - rings.sum(axis=-1, keepdims=True) / rings.shape[-1])


def _errors(rings: Contour, templates: Contour) -> Numbers:
    """For each ring and template, the RMS distance between their corners, once aligned."""
    rings, templates = _centred(rings), _centred(templates)
    squares = (np.abs(rings) ** 2).sum(axis=1)[:, None] + (np.abs(templates) ** 2).sum(axis=1)
    left = squares - 2 * np.abs(rings @ templates.conj().T)
    return np.asarray(np.sqrt(np.maximum(left, 0) / rings.shape[1]))


def _aligned(rings: Contour, templates: Contour, whole: Contour) -> Contour:
    """Each row of `whole`, moved as its template must move to lie on its ring."""
    turns = np.exp(1j * np.angle((_centred(rings) * templates.conj()).sum(axis=-1, keepdims=True)))
    return np.asarray(whole * turns + (rings - templates * turns).mean(axis=-1, keepdims=True))


class _SetSearch:
    def __init__(
        self, faces: Sequence[SeenFace], piece_set: PieceSet, tilted: bool, pixel: float
    ) -> None:
        self.templates = _templates_of(piece_set)
        self.faces = [face for face in faces if len(face.corners) in self.templates]
        self.copies = {kind.name: kind.copies for kind in piece_set.kinds}
        self.tilted, self.pixel = tilted, pixel
        self.polygons = np.array([face.polygon for face in self.faces], object)
        cores = shapely.buffer(self.polygons, -0.1 * shapely.area(self.polygons) ** 0.5)
        tree = shapely.STRtree(cores)
        self.overlapping = [
            {index, *tree.query(core, "intersects").tolist()} for index, core in enumerate(cores)
        ]
        self.by_corners = {
            count: (indexes, np.array([self.faces[index].corners for index in indexes]))
            for count in self.templates
            if (indexes := [i for i, face in enumerate(self.faces) if len(face.corners) == count])
        }
        # A quarter circle has the corners of a triangle, so round sides must agree too.
        self.is_like = [
            (self.templates[len(face.corners)].is_round == (np.array(face.sweeps or 0) != 0)).all(1)
            for face in self.faces
        ]
        self.are_like = {
            count: np.array([self.is_like[index] for index in indexes])
            for count, (indexes, _) in self.by_corners.items()
        }

    def guesses(self) -> list[tuple[_Pairing, Homography]]:
        """Pair each face with each piece that it could be. Guesses that explain most come first."""

        def promise(guess: tuple[_Pairing, Homography]) -> float:
            costs = defaultdict(list)
            for match in self.matches(guess[1], 0, _LEEWAYS[0]):
                costs[match.kind].append(match.cost)
            best = (c for kind, some in costs.items() for c in sorted(some)[: self.copies[kind]])
            return sum(2 * _LEEWAYS[0] - cost for cost in best)

        return sorted(self._guesses(), key=promise, reverse=True)

    def _guesses(self) -> Iterator[tuple[_Pairing, Homography]]:
        for index, face in enumerate(self.faces):
            templates, arms = self.templates[len(face.corners)], _centred(face.corners)
            terms = np.column_stack([arms, arms.conj()][: 1 + self.tilted])
            weights = np.linalg.lstsq(terms, templates.corners.T)[0]
            errors = np.linalg.norm(terms @ weights - templates.corners.T, axis=0)
            for row in np.flatnonzero(
                (errors < _LEEWAYS[1] * np.linalg.norm(templates.corners, axis=1))
                & self.is_like[index]
            ):
                squash = weights[1, row] / weights[0, row] if self.tilted else 0j
                if abs(squash) < _MOST_SQUASH:
                    view = Homography(
                        complex(face.corners.mean()), 1 / abs(weights[0, row].item()), squash
                    )
                    yield _Pairing(index, int(row), templates.kinds[row], 0), view

    def matches(self, view: Homography, rim: float, leeway: float) -> list[_Pairing]:
        """Pair each face within reach with each kind of piece that it resembles in this view."""
        best: dict[tuple[int, str], _Pairing] = {}
        for count, (indexes, seen) in self.by_corners.items():
            templates = self.templates[count]
            radii = np.linalg.norm(templates.corners, axis=1) / math.sqrt(count)
            shares = _errors(view.from_above(seen), templates.shaved(rim)) / radii
            near = np.abs(seen[:, :1] - view.centre) < 9 * view.unit  # as far as one figure reaches
            for place, row in np.argwhere((shares < leeway) & near & self.are_like[count]).tolist():
                face, kind = indexes[place], templates.kinds[row]
                match = _Pairing(face, row, kind, shares[place, row] + self.faces[face].penalty)
                if match.cost <= best.get((face, kind), match).cost:
                    best[face, kind] = match
        return list(best.values())

    def grown(self, seed: _Pairing, view: Homography) -> tuple[list[_Pairing], SeenSet]:
        """Grow a set from one piece: choose faces, fit the view, and repeat more strictly."""
        chosen, seen_set = [seed], SeenSet((), view, 0, 0)
        for leeway in _LEEWAYS:
            options = self.matches(seen_set.view, seen_set.rim, leeway)
            chosen = self._chosen(options, seed.face, seen_set)
            if len(chosen) < 2:
                break
            seen_set, errors = self.fitted(chosen, seen_set.view, seen_set.rim)
        bare = [match for match in chosen if self.faces[match.face].is_table_coloured]
        gaps = [match for match in bare if self.faces[match.face].is_enclosed]
        if self.tilted and gaps and 2 * len(bare) < len(chosen):  # the table, seen through a hole
            chosen = [match for match in chosen if match not in gaps]
            seen_set, errors = self.fitted(chosen, seen_set.view, seen_set.rim)
        while len(chosen) > 1:
            # A face that is unlikely to be a piece has to fit better.
            weighed = {m: errors[m] * (1 + 5 * self.faces[m.face].penalty) for m in chosen}
            if max(weighed.values()) <= _WORST_ERROR + self.pixel / 2 / seen_set.view.unit:
                break
            chosen.remove(max(chosen, key=weighed.__getitem__))
            seen_set, errors = self.fitted(chosen, seen_set.view, seen_set.rim)
        is_sound = (
            abs(seen_set.view.squash) < 1.5 * _MOST_SQUASH and abs(seen_set.rim) < _WIDEST_RIM
        )
        return (chosen if is_sound else []), seen_set

    def fitted(
        self, matches: list[_Pairing], view: Homography, rim: float
    ) -> tuple[SeenSet, dict[_Pairing, float]]:
        """The set whose homography and rim fit these faces best, and each face's error."""
        batches = []
        for count, templates in self.templates.items():
            if some := [m for m in matches if len(self.faces[m.face].corners) == count]:
                corners = np.array([self.faces[match.face].corners for match in some])
                batches.append((some, corners, templates, [match.template for match in some]))
        polygons = self.polygons[[match.face for match in matches]]
        gaps = shapely.distance(polygons[:, None], polygons)[np.triu_indices(len(matches), 1)]
        widest_rim = gaps.min(initial=np.inf) / view.unit / 2 + _LEAST_RIM  # pieces cannot overlap

        def view_of(numbers: Numbers) -> Homography:
            squash, convergence = numbers[1:5].view(complex).tolist() if self.tilted else (0j, 0j)
            return Homography(
                view.centre, view.unit * math.exp(max(-1, min(1, numbers[0]))), squash, convergence
            )

        def offsets(numbers: Numbers) -> Iterator[Contour]:
            for _, corners, templates, rows in batches:
                above, shaved = (
                    view_of(numbers).from_above(corners),
                    templates.shaved(numbers[5])[rows],
                )
                yield above - _aligned(above, shaved, shaved)

        def residuals(numbers: Numbers) -> Numbers:
            flat = [each.ravel().view(float) for each in offsets(numbers)]
            excess = numbers[5:] - numbers[5:].clip(-_LEAST_RIM, widest_rim)
            return np.concatenate([*flat, _PRIORS * numbers[1:], 10 * excess])

        guess = np.array([0, *np.array([view.squash, view.convergence], complex).view(float), rim])
        best = least_squares(residuals, guess, steps=3)
        found, rim = view_of(best), float(best[5])
        pieces = []
        for some, corners, templates, rows in batches:
            above, shaved = found.from_above(corners), templates.shaved(rim)
            for match, seen, row in zip(some, above, rows, strict=True):
                ring = _aligned(seen, shaved[row], templates.rings[row])
                pieces.append(Placement(match.kind, tuple(ring.tolist())))
        each = np.concatenate([np.sqrt((np.abs(o) ** 2).mean(axis=1)) for o in offsets(best)])
        order = [match for some, *_ in batches for match in some]
        seen_set = SeenSet(
            tuple(pieces), found, rim, float(each.max()), sum(m.cost for m in matches)
        )
        return seen_set, dict(zip(order, each, strict=True))

    def with_spares(self, seen: SeenSet, matches: list[_Pairing]) -> SeenSet:
        """Add the faces that look like pieces in the set's view, and overlap none of its own."""
        taken = set().union(*(self.overlapping[match.face] for match in matches))
        spares = (
            Placement(m.kind, tuple(seen.view.from_above(self.faces[m.face].corners).tolist()))
            for m in self.matches(seen.view, seen.rim, _LEEWAYS[-1])
            if m.face not in taken
        )
        return seen._replace(spares=tuple(spares))

    def is_together(self, matches: list[_Pairing], view: Homography) -> bool:
        polygons = self.polygons[[match.face for match in matches]]
        return isinstance(shapely.union_all(shapely.buffer(polygons, view.unit / 2)), Polygon)

    def _gap_costs(
        self, some: NDArray[np.object_], others: NDArray[np.object_], seen: SeenSet
    ) -> Numbers:
        gaps = shapely.distance(some, others) / seen.view.unit
        costs = _GAP_COST * (gaps - _WIDEST_RIM).clip(0)
        if not self.tilted:
            # Drawn pieces abut, so even a slight gap beyond their lines may part two figures.
            line = 2 * max(0, seen.rim) + self.pixel / seen.view.unit
            costs += (gaps - line).clip(0, _APART_COST)
        return np.asarray(costs)

    def _chosen(self, options: list[_Pairing], near: int, seen: SeenSet) -> list[_Pairing]:
        """Choose the most pieces that do not overlap, preferring likely and close ones."""
        start = self._gap_costs(self.polygons[[o.face for o in options]], self.polygons[near], seen)
        counts: Counter[str] = Counter()
        # Keep only the best few of each kind, since squared paper has hundreds of squares.
        likely = []
        for index in np.argsort(start / 4 + [option.cost for option in options]).tolist():
            counts[kind := options[index].kind] += 1
            likely += [index] if counts[kind] <= 8 * self.copies[kind] else []
        options, start = [options[index] for index in likely], start[likely]
        polygons = self.polygons[[option.face for option in options]]
        gaps = self._gap_costs(polygons[:, None], polygons, seen)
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
            beam = sorted(longer.values())[:_BEAM_WIDTH]

"""Find whole sets of pieces among the polygons that a picture or a drawing shows.

Any one polygon, taken for any one piece, implies a view. The right guess is the one under which
its neighbours look like the other pieces. Their known shapes then fix the perspective, many times
over, so no marker is needed, and a table or a logo is never taken for a figure.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from tangram_tools.geometry.curves import Path, as_pairs
from tangram_tools.geometry.placement import Arrangement, Placement
from tangram_tools.geometry.rings import repaired, rings_of
from tangram_tools.importers.marks.moulds import centred, laid_on, misses, moulds_of
from tangram_tools.importers.marks.straighten import straightened
from tangram_tools.importers.marks.view import MOST_SQUASH, Numbers, View, least_squares
from tangram_tools.pieces.piece_set import PieceSet

MAX_FACES = 600
"""Polygons that are compared with the pieces. A page of fifty solutions has 350."""
_FEW_POINTS, _MOST_POINTS = 14, 2000
"""A drawn shape with a number of points between these may be a piece with round corners."""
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
_DOUBT_WEIGHT = 3.0
_BEAM, _RIVALS = 12, 8
_FEWEST_SEEDS = 60
"""Of more faces than this, only the least doubtful third start a guess: a set needs but one."""
_FRUITLESS = 16
"""Guesses in a row that may lead to no whole set."""
_PRIORS = np.array([0.03, 0.03, 0.15, 0.15, 0.15])
"""Weights that hold the squash, the nearing and the rim at zero where the pieces leave them open:
a corner's usual error over the usual size of each."""
_LEAST_RIM, _WIDEST_RIM = 0.01, 0.16
"""Units. The first is no more than an error of measurement."""


class Face(NamedTuple):
    """A polygon that may be the top of a piece."""

    corners: Path
    """Anticlockwise, with y up."""
    doubt: float = 0.0
    """Reason to prefer another that fits as well. It is added to a miss, as a share of a radius."""

    @property
    def polygon(self) -> Polygon:
        return Polygon(as_pairs(self.corners))


class Laid(NamedTuple):
    """The pieces of one set that were found together: perhaps not all of them."""

    pieces: Arrangement
    """In their true shapes, in units, as seen from above."""
    view: View
    rim: float
    """Units by which a face stops short of its piece's edge."""
    miss: float
    """Units by which the worst face's corners miss its piece's."""
    doubt: float = 0.0
    """The sum of its faces' misses and doubts, and of the costs of the gaps between them."""

    def merit(self, piece_set: PieceSet) -> float:
        """A whole set beats any part. A few likely pieces beat more that are scattered or faint."""
        return len(self.pieces) - _DOUBT_WEIGHT * self.doubt + 100 * self.is_whole(piece_set)

    @property
    def seen(self) -> Arrangement:
        return tuple(
            Placement(kind, tuple(self.view.as_seen(np.array(corners)).tolist()))
            for kind, corners in self.pieces
        )

    @property
    def ground(self) -> BaseGeometry:
        """What it covers in the picture."""
        return shapely.union_all([repaired(piece.polygon) for piece in self.seen])

    def is_whole(self, piece_set: PieceSet) -> bool:
        return len(self.pieces) == piece_set.count

    def overlaps(self, other: "Laid") -> bool:
        mine, theirs = self.ground, other.ground
        return (mine & theirs).area > 0.1 * min(mine.area, theirs.area)


class _Match(NamedTuple):
    face: int
    mould: int
    kind: str
    cost: float


def faces_of(shapes: Sequence[Polygon], ink: Sequence[Polygon]) -> list[Face]:
    """Those of a vector drawing's shapes that lie on its ink, with only their true corners."""
    if not 1 < len(shapes) <= MAX_FACES * 4:
        return []
    inked = shapely.STRtree(ink).query(shapely.point_on_surface(shapes), "intersects")[0]
    faces = []
    for shape in (shapes[index] for index in np.unique(inked)):
        if shapely.get_num_coordinates(shape) < _MOST_POINTS:
            outer = (
                straightened(Polygon(shape.exterior), math.sqrt(shape.area), 0)
                if (shapely.get_num_coordinates(shape) > _FEW_POINTS)
                else Polygon(shape.exterior).simplify(math.sqrt(shape.area) / 200)
            )
            faces += [Face(np.array(ring)) for ring in rings_of(outer)[:1]]
    return faces[:MAX_FACES]


def sets_among(
    faces: Sequence[Face], piece_set: PieceSet, *, tilted: bool, pixel: float = 0.0
) -> list[Laid]:
    """The sets, and parts of sets, that share no ground, fullest first.

    Unless `tilted`, the view is from straight above, so that a stretched drawing fits no set.
    """
    search = _Search(faces, piece_set, tilted, pixel)
    found: list[tuple[list[_Match], Laid]] = []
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
    return np.asarray(_GAP_COST * (shapely.distance(some, others) / unit - _WIDEST_RIM).clip(0))


class _Search:
    def __init__(
        self, faces: Sequence[Face], piece_set: PieceSet, tilted: bool, pixel: float
    ) -> None:
        self.moulds = moulds_of(piece_set)
        self.faces = [face for face in faces if len(face.corners) in self.moulds]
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
            for count in self.moulds
            if (indexes := [i for i, face in enumerate(self.faces) if len(face.corners) == count])
        }

    def guesses(self) -> list[tuple[_Match, View]]:
        """Each face as each piece that it could be, those that explain most of the others first."""

        def promise(guess: tuple[_Match, View]) -> float:
            costs = defaultdict(list)
            for match in self.matches(guess[1], 0, _LEEWAYS[0]):
                costs[match.kind].append(match.cost)
            best = (c for kind, some in costs.items() for c in sorted(some)[: self.copies[kind]])
            return sum(2 * _LEEWAYS[0] - cost for cost in best)

        return sorted(self._guesses(), key=promise, reverse=True)

    def _guesses(self) -> Iterator[tuple[_Match, View]]:
        order = np.argsort([face.doubt for face in self.faces], kind="stable")
        for index in order[: max(_FEWEST_SEEDS, len(order) // 3)].tolist():
            face = self.faces[index]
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
                    yield _Match(index, int(row), moulds.kinds[row], 0), view

    def matches(self, view: View, rim: float, leeway: float) -> list[_Match]:
        """Each face within reach, as each kind of piece that it is like."""
        best: dict[tuple[int, str], _Match] = {}
        for count, (indexes, seen) in self.by_corners.items():
            moulds = self.moulds[count]
            radii = np.linalg.norm(moulds.corners, axis=1) / math.sqrt(count)
            shares = misses(view.from_above(seen), moulds.shaved(rim)) / radii
            near = np.abs(seen[:, :1] - view.centre) < _REACH * view.unit
            for place, row in np.argwhere((shares < leeway) & near).tolist():
                face, kind = indexes[place], moulds.kinds[row]
                match = _Match(face, row, kind, shares[place, row] + self.faces[face].doubt)
                if match.cost <= best.get((face, kind), match).cost:
                    best[face, kind] = match
        return list(best.values())

    def grown(self, seed: _Match, view: View) -> tuple[list[_Match], Laid]:
        """The set around one piece: choose faces, fit the view to them, and again more strictly."""
        chosen, laid = [seed], Laid((), view, 0, 0)
        for leeway in _LEEWAYS:
            options = self.matches(laid.view, laid.rim, leeway)
            chosen = self._chosen(options, seed.face, laid.view.unit)
            if len(chosen) < 2:
                break
            laid, each_miss = self._fitted(chosen, laid.view, laid.rim)
        while len(chosen) > 1:
            weighed = {m: each_miss[m] * (1 + _PROOF * self.faces[m.face].doubt) for m in chosen}
            if max(weighed.values()) <= _WORST_MISS + self.pixel / 2 / laid.view.unit:
                break
            chosen.remove(max(chosen, key=weighed.__getitem__))
            laid, each_miss = self._fitted(chosen, laid.view, laid.rim)
        is_sound = abs(laid.view.squash) < 1.5 * MOST_SQUASH and abs(laid.rim) < _WIDEST_RIM
        return (chosen if is_sound else []), laid

    def is_together(self, matches: list[_Match], view: View) -> bool:
        polygons = self.polygons[[match.face for match in matches]]
        return isinstance(shapely.union_all(shapely.buffer(polygons, view.unit / 2)), Polygon)

    def _chosen(self, options: list[_Match], near: int, unit: float) -> list[_Match]:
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
                totals = cost + costs + (gaps[list(some)].min(axis=0) if some else start)
                for index in np.flatnonzero(free).tolist():
                    state = (totals[index], (*some, index))
                    longer[frozenset(state[1])] = min(state, longer.get(frozenset(state[1]), state))
            if not longer:
                return [options[i]._replace(cost=beam[0][0] / len(beam[0][1])) for i in beam[0][1]]
            beam = sorted(longer.values())[:_BEAM]

    def _fitted(
        self, matches: list[_Match], view: View, rim: float
    ) -> tuple[Laid, dict[_Match, float]]:
        batches = []
        for count, moulds in self.moulds.items():
            if some := [m for m in matches if len(self.faces[m.face].corners) == count]:
                seen = np.array([self.faces[match.face].corners for match in some])
                batches.append((some, seen, moulds, [match.mould for match in some]))

        def view_of(numbers: Numbers) -> View:
            squash, nearing = numbers[1:5].view(complex).tolist() if self.tilted else (0j, 0j)
            return View(view.centre, view.unit * math.exp(min(1, numbers[0])), squash, nearing)

        def offsets(numbers: Numbers) -> Iterator[Path]:
            for _, seen, moulds, rows in batches:
                above, shaved = view_of(numbers).from_above(seen), moulds.shaved(numbers[5])[rows]
                yield above - laid_on(above, shaved, shaved)

        def errors(numbers: Numbers) -> Numbers:
            flat = [each.ravel().view(float) for each in offsets(numbers)]
            excess = numbers[5:] - numbers[5:].clip(-_LEAST_RIM, widest_rim)
            return np.concatenate([*flat, _PRIORS * numbers[1:], 10 * excess])

        polygons = self.polygons[[match.face for match in matches]]
        gaps = shapely.distance(polygons[:, None], polygons)[np.triu_indices(len(matches), 1)]
        widest_rim = gaps.min(initial=np.inf) / view.unit / 2 + _LEAST_RIM  # pieces cannot overlap

        guess = np.array([0, *np.array([view.squash, view.nearing], complex).view(float), rim])
        best = least_squares(errors, guess, steps=3)
        view, rim = view_of(best), float(best[5])
        pieces = []
        for some, seen, moulds, rows in batches:
            rings = laid_on(view.from_above(seen), moulds.shaved(rim)[rows], moulds.corners[rows])
            pieces += [
                Placement(m.kind, tuple(r)) for m, r in zip(some, rings.tolist(), strict=True)
            ]
        best[0] = 0
        each = np.concatenate([np.sqrt((np.abs(o) ** 2).mean(axis=1)) for o in offsets(best)])
        order = [match for some, *_ in batches for match in some]
        return Laid(
            tuple(pieces), view, rim, float(each.max()), sum(m.cost for m in matches)
        ), dict(zip(order, each, strict=True))

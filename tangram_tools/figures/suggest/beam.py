"""Grow figures over a silhouette a piece at a time, keeping the most promising at each step."""

from typing import Any, NamedTuple

import numpy as np

from tangram_tools.figures.suggest.chart import CELL, Chart, followed
from tangram_tools.figures.suggest.drafts import (
    Drafts,
    Taste,
    are_connected,
    fingerprints,
    number_of,
)
from tangram_tools.figures.suggest.poses import Array
from tangram_tools.figures.suggest.probes import EVEN
from tangram_tools.figures.suggest.sifting import classes, fairly, firsts, ranges
from tangram_tools.progress import checkpoint

_KINDS_AHEAD = 2
"""The next piece is of one of so many largest kinds in the box, unless few moves are open."""
_MANY_PIECES = 14
_PRESSED: dict[str, Any] = {"worth": 1.2, "strays": 0.9, "edges": 0.1, "loose": 2, "crack": 0.07}
"""Pieces of odd angles, or more than so many, would scatter if they were not pressed together."""
_OWED, _EVENED = 0.4, 0.4
"""The share of a draft's lopsidedness that always counts; and the share of the area in the box
that may be hoped to even it out."""
_SHORTLIST = 3
"""Drafts that are measured exactly, for each one that is kept."""
_FEW = 8
"""When fewer drafts than this can take a piece, it is tried in hopeless places too."""
_SAME_PLACE = 0.5
"""Units within which two drafts of one shape are the same idea."""
_HOPEFUL = 7.0
"""Square units. For each pose, only the best places are tried, and they make up this much."""
_PARENTS = 20
"""The best drafts, from which pieces are lifted to rework them."""


class _Moves(NamedTuple):
    """Pieces that could be joined to drafts."""

    row: Array
    pose: Array
    place: Array
    spot: Array
    seam: Array


class Beam:
    def __init__(self, chart: Chart, taste: Taste, width: int) -> None:
        """`width` is the number of drafts that are kept, and is cut for a set that is slower."""
        self.chart, self.poses = chart, chart.poses
        self.width = max(12, round(width / self.poses.effort))
        piece_set = self.poses.piece_set
        is_awkward = not piece_set.fold or piece_set.count > _MANY_PIECES
        self.taste = taste = taste._replace(**_PRESSED) if is_awkward else taste
        is_free = taste.mirrored or not piece_set.fold
        self._ahead = len(piece_set.kinds) if is_free else _KINDS_AHEAD + bool(taste.lopsided)
        self._crack = min(taste.crack, max(0.07, piece_set.lengths[0] / 3))
        self._kind_areas = np.array([kind.area for kind in piece_set.kinds])
        self._kind_prints = np.log(np.arange(len(piece_set.kinds)) + np.pi)
        self._alone = taste.worth * chart.worth + taste.follows * followed(chart.follows)
        """The merit of each spot, with no other piece laid."""
        by_pose = self._alone.reshape(len(self.poses.kind), -1)
        hopeless = max(0, 1 - _HOPEFUL / CELL**2 / len(chart.places))
        kinds = (by_pose[self.poses.kind == kind] for kind in range(len(piece_set.kinds)))
        least = np.array([np.quantile(merits, hopeless) for merits in kinds])
        self._is_hopeful = (by_pose >= least[self.poses.kind, None]).ravel()

    def grown(self) -> Drafts:
        """Whole figures, best first. There may be none."""
        return self._completed(self._seeds())

    def reworked(self, drafts: Drafts, lifted: int, random: np.random.Generator) -> Drafts:
        """The figures made by lifting a few pieces off the first drafts, and laying them anew."""
        count = self.poses.piece_set.count
        if count <= lifted or not len(drafts.poses):
            return drafts
        rows = (random.random(2 * self.width) ** 2 * min(len(drafts.poses), _PARENTS)).astype(int)
        kept = np.sort(np.argsort(random.random((len(rows), count)))[:, lifted:])
        pose, place = (column[rows[:, None], kept] for column in (drafts.poses, drafts.places))
        once = firsts(fingerprints(pose, place, self.poses).sum(axis=1))
        once = once[are_connected(pose[once], place[once], self.poses)][: self.width]
        return self._completed(Drafts.of(pose[once], place[once], self.chart))

    def merit(self, drafts: Drafts) -> Array:
        merit = self._plain_merit(drafts) + self.taste.follows * followed(drafts.follows)
        return np.asarray(merit - self._lopsidedness(drafts.ground, drafts.left @ self._kind_areas))

    def _plain_merit(self, drafts: Drafts) -> Array:
        """An untidy outline counts more as the figure nears its end: till then it may be hidden."""
        taste, done = self.taste, drafts.poses.shape[1] / self.poses.piece_set.count
        untidy = taste.strays * drafts.strays + taste.edges * drafts.edges
        return np.asarray(taste.worth * drafts.worth - taste.loose * drafts.loose - done * untidy)

    def _lopsidedness(self, ground: Array, area_left: Array) -> Array | float:
        if not self.taste.lopsided:
            return 0.0
        area = self.chart.probes.lopsided(ground)
        return np.asarray(
            self.taste.lopsided * np.maximum(_OWED * area, area - _EVENED * area_left)
        )

    def _seeds(self) -> Drafts:
        """The largest piece in good places, with a corner or a side's middle on any mirror line."""
        chart, poses = self.chart, self.poses
        pose = np.repeat(np.flatnonzero((poses.kind == 0) | self.taste.mirrored), len(chart.places))
        place = np.resize(chart.places, len(pose))
        if self.taste.lopsided or self.taste.mirrored:
            marks = np.hstack([poses.corners, poses.corners + poses.sides / 2]).real[pose]
            nearest = abs(marks + place.real[:, None]).argmin(axis=1)
            place = 1j * place.imag - marks[np.arange(len(pose)), nearest]
        order = fairly(self._alone[chart.spot(pose, place)], poses.kind[pose], len(pose))
        cells = number_of((2 * place[order] / _SAME_PLACE).round())
        order = order[firsts(cells + pose[order])][: self.width // 2]
        return Drafts.of(pose[order, None], place[order, None], chart)

    def _completed(self, drafts: Drafts) -> Drafts:
        while drafts.left.any():
            checkpoint()
            grown = self._one_more(drafts)
            if len(grown.poses) < _FEW and not self.taste.mirrored:
                grown = self._one_more(drafts, anywhere=True)
            drafts = grown
        return drafts

    def _one_more(self, drafts: Drafts, anywhere: bool = False) -> Drafts:
        moves = self._moves(drafts, anywhere)
        chosen = self._shortlist(drafts, moves, _SHORTLIST * self.width * (10 if anywhere else 1))
        drafts, pose, place = (
            drafts.rows(moves.row[chosen]),
            moves.pose[chosen],
            moves.place[chosen],
        )
        fits = drafts.has_room(pose, place, self.poses, self._crack)
        return self._best(drafts.rows(fits).with_piece(pose[fits], place[fits], self.chart))

    def _moves(self, drafts: Drafts, anywhere: bool) -> _Moves:
        """Each hopeful way to join a piece to a draft, unless it surely overlaps."""
        chart, joints, kinds = self.chart, self.poses.joints, drafts.left.shape[1]
        in_box = drafts.left > 0
        rows, kind = np.nonzero(in_box & (in_box.cumsum(axis=1) <= self._ahead))
        groups, places = (
            (drafts.poses[rows] * kinds + kind[:, None]).ravel(),
            drafts.places[rows].ravel(),
        )
        # Many drafts share a piece, so its joints with each kind are sifted only once.
        _, first, shared = np.unique(places + 1000 * groups, return_index=True, return_inverse=True)
        piece, joint = ranges(joints.first[groups[first]], joints.first[groups[first] + 1])
        pose, place = joints.pose[joint], places[first][piece] + joints.shift[joint]
        spot = chart.spot(pose, place)
        hopeful = np.flatnonzero(self._is_hopeful[spot] | anywhere)
        starts = np.searchsorted(piece[hopeful], np.arange(len(first) + 1))
        which, move = ranges(starts[shared], starts[shared + 1])
        row, move = np.repeat(rows, drafts.poses.shape[1])[which], hopeful[move]
        clash = drafts.ground.take(row, axis=0) & chart.ground.take(spot[move], axis=0)
        free = (clash[:, 0] | clash[:, 1] | clash[:, 2] | clash[:, 3]) == 0
        row, move = row[free], move[free]
        if self.taste.mirrored:  # a draft that is lopsided must be evened out before all else
            is_even = chart.probes.is_even(drafts.ground)
            grounds = drafts.ground.take(row, axis=0), chart.ground.take(spot[move], axis=0)
            allowed = is_even[row] | chart.probes.evened(*grounds)
            row, move = row[allowed], move[allowed]
        return _Moves(row, pose[move], place[move], spot[move], joints.seam[joint[move]])

    def _shortlist(self, drafts: Drafts, moves: _Moves, count: int) -> Array:
        """The moves that promise most by the chart alone, and that give different ground."""
        chart, poses, taste = self.chart, self.poses, self.taste
        row, pose, place, spot, seam = moves
        done = (drafts.poses.shape[1] + 1) / poses.piece_set.count
        follows = drafts.follows.take(row, axis=0) | chart.follows.take(spot, axis=0)
        guess = self._plain_merit(drafts)[row] + taste.follows * followed(follows)
        guess += taste.worth * chart.worth[spot] - taste.loose * (seam == 0)
        # Only one seam is known yet: others are likely to hide some more of what strays.
        guess -= done * taste.strays * np.maximum(-1, 0.6 * chart.strays[spot] - 1.5 * seam)
        if taste.lopsided:
            ground = drafts.ground.take(row, axis=0) | chart.ground.take(spot, axis=0)
            area_left = (drafts.left @ self._kind_areas)[row] - poses.area[pose]
            guess -= self._lopsidedness(ground, area_left)
        boxes = (drafts.left @ self._kind_prints)[:, None] - self._kind_prints
        box = classes(boxes)[row, poses.kind[pose]]
        was_even = taste.mirrored and chart.probes.is_even(drafts.ground)[row]
        order = fairly(guess, 2 * box + was_even, 4 * count)
        prints = fingerprints(drafts.poses, drafts.places, poses).sum(axis=1)[row[order]]
        prints += fingerprints(pose[order], place[order], poses) + box[order]
        return np.asarray(order[firsts(prints)][:count])

    def _best(self, drafts: Drafts) -> Drafts:
        """Only one of each shape at about each place."""
        box, centre = classes(drafts.left @ self._kind_prints), drafts.centres(self.poses)
        owed = self.chart.probes.lopsided(drafts.ground) * self.taste.mirrored
        order = fairly(self.merit(drafts), 2 * box + (owed < EVEN), len(box))
        order = order[(owed < drafts.left @ self._kind_areas + EVEN)[order]]
        shape = drafts.shapes(self.poses)
        where = number_of((centre / _SAME_PLACE).round()) * drafts.left.any()
        return drafts.rows(order[firsts((shape + box + where)[order])][: self.width])

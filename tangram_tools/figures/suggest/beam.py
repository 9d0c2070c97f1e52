"""Beam search: grow figures over a silhouette a piece at a time, keeping the best at each step."""

from typing import Any, NamedTuple

import numpy as np

from tangram_tools.figures.suggest.candidates import (
    Candidates,
    Weights,
    are_connected,
    fingerprints,
    hashed,
)
from tangram_tools.figures.suggest.masks import SYMMETRIC
from tangram_tools.figures.suggest.poses import Array
from tangram_tools.figures.suggest.scores import CELL, ScoreTables, matched_share
from tangram_tools.progress import checkpoint

_KINDS_AHEAD = 2
"""Large pieces are laid first: the next piece comes from this many of the largest kinds left."""
_MANY_PIECES = 14
_COMPACT: dict[str, Any] = {
    "cover": 1.2,
    "unmatched": 0.9,
    "edges": 0.1,
    "loose": 2,
    "least_gap": 0.07,
}
"""The weights for a set whose angles fit no grid, or that has more than `_MANY_PIECES` pieces. With
the usual weights, its pieces would scatter instead of lying side against side."""
_OWED, _EVENED = 0.4, 0.4
"""Later pieces may mend an unfinished figure's asymmetry. `_OWED` is the share of the asymmetry
that is always penalised. `_EVENED` is the share of the unlaid area that is expected to mend it."""
_SHORTLIST = 3
"""For each candidate that the beam keeps, this many are measured exactly."""
_FEW = 8
"""If fewer candidates than this survive a step, it is repeated with poor places allowed too."""
_SAME_PLACE = 0.5
"""Two candidates of one shape are duplicates if they lie within this many units of each other."""
_PROMISING_AREA = 7.0
"""A piece is tried only in its best places, which together have this area, in square units."""
_PARENTS = 20
"""How many of the best candidates are reworked."""


class _Moves(NamedTuple):
    """Possible next pieces: each array has an entry for each move, and `row` is its candidate."""

    row: Array
    pose: Array
    place: Array
    table_row: Array
    seam: Array


class Beam:
    def __init__(self, scores: ScoreTables, weights: Weights, width: int) -> None:
        """`width` is the beam width for the classic set. Slower sets get a narrower beam."""
        self.scores, self.poses = scores, scores.poses
        self.width = max(12, round(width / self.poses.effort))
        piece_set = self.poses.piece_set
        is_awkward = not piece_set.fold or piece_set.count > _MANY_PIECES
        self.weights = weights = weights._replace(**_COMPACT) if is_awkward else weights
        is_free = weights.mirrored or not piece_set.fold
        self._ahead = len(piece_set.kinds) if is_free else _KINDS_AHEAD + bool(weights.asymmetry)
        self._least_gap = min(weights.least_gap, max(0.07, piece_set.lengths[0] / 3))
        self._kind_areas = np.array([kind.area for kind in piece_set.kinds])
        self._kind_hashes = np.log(np.arange(len(piece_set.kinds)) + np.pi)
        self._alone = weights.cover * scores.cover + weights.matched * matched_share(scores.matched)
        """The score of each pose at each place, if no other piece were laid."""
        by_pose = self._alone.reshape(len(self.poses.kind), -1)
        poor = max(0, 1 - _PROMISING_AREA / CELL**2 / len(scores.places))
        kinds = (by_pose[self.poses.kind == kind] for kind in range(len(piece_set.kinds)))
        least = np.array([np.quantile(scores_of_kind, poor) for scores_of_kind in kinds])
        self._is_promising = (by_pose >= least[self.poses.kind, None]).ravel()

    def grown(self) -> Candidates:
        """Run the search, and return the complete figures, best first. There may be none."""
        return self._completed(self._seeds())

    def reworked(
        self, candidates: Candidates, lifted: int, random: np.random.Generator
    ) -> Candidates:
        """Make new figures from the best candidates, by laying `lifted` of their pieces again."""
        count = self.poses.piece_set.count
        if count <= lifted or not len(candidates.poses):
            return candidates
        rows = (random.random(2 * self.width) ** 2 * min(len(candidates.poses), _PARENTS)).astype(
            int
        )
        kept = np.sort(np.argsort(random.random((len(rows), count)))[:, lifted:])
        pose, place = (
            column[rows[:, None], kept] for column in (candidates.poses, candidates.places)
        )
        once = first_of_each(fingerprints(pose, place, self.poses).sum(axis=1))
        once = once[are_connected(pose[once], place[once], self.poses)][: self.width]
        return self._completed(Candidates.of(pose[once], place[once], self.scores))

    def score(self, candidates: Candidates) -> Array:
        score = self._partial_score(candidates) + self.weights.matched * matched_share(
            candidates.matched
        )
        return np.asarray(
            score - self._asymmetry(candidates.mask, candidates.left @ self._kind_areas)
        )

    def _partial_score(self, candidates: Candidates) -> Array:
        """The score without the contour and symmetry terms.

        An untidy outline costs little at first, because later pieces may still hide it.
        """
        weights, done = self.weights, candidates.poses.shape[1] / self.poses.piece_set.count
        untidy = weights.unmatched * candidates.unmatched + weights.edges * candidates.edges
        return np.asarray(
            weights.cover * candidates.cover - weights.loose * candidates.loose - done * untidy
        )

    def _asymmetry(self, mask: Array, area_left: Array) -> Array | float:
        if not self.weights.asymmetry:
            return 0.0
        area = self.scores.grid.asymmetry(mask)
        return np.asarray(
            self.weights.asymmetry * np.maximum(_OWED * area, area - _EVENED * area_left)
        )

    def _seeds(self) -> Candidates:
        """The starting candidates: the largest piece in its best places, on any mirror line."""
        scores, poses = self.scores, self.poses
        pose = np.repeat(
            np.flatnonzero((poses.kind == 0) | self.weights.mirrored), len(scores.places)
        )
        place = np.resize(scores.places, len(pose))
        if self.weights.asymmetry or self.weights.mirrored:
            marks = np.hstack([poses.corners, poses.corners + poses.sides / 2]).real[pose]
            nearest = abs(marks + place.real[:, None]).argmin(axis=1)
            place = 1j * place.imag - marks[np.arange(len(pose)), nearest]
        order = best_within_groups(
            self._alone[scores.index(pose, place)], poses.kind[pose], len(pose)
        )
        cells = hashed((2 * place[order] / _SAME_PLACE).round())
        order = order[first_of_each(cells + pose[order])][: self.width // 2]
        return Candidates.of(pose[order, None], place[order, None], scores)

    def _completed(self, candidates: Candidates) -> Candidates:
        while candidates.left.any():
            checkpoint()
            grown = self._one_more(candidates)
            if len(grown.poses) < _FEW and not self.weights.mirrored:
                grown = self._one_more(candidates, anywhere=True)
            candidates = grown
        return candidates

    def _one_more(self, candidates: Candidates, anywhere: bool = False) -> Candidates:
        moves = self._moves(candidates, anywhere)
        chosen = self._shortlist(
            candidates, moves, _SHORTLIST * self.width * (10 if anywhere else 1)
        )
        candidates, pose, place = (
            candidates.rows(moves.row[chosen]),
            moves.pose[chosen],
            moves.place[chosen],
        )
        fits = candidates.has_room(pose, place, self.poses, self._least_gap)
        return self._best(candidates.rows(fits).with_piece(pose[fits], place[fits], self.scores))

    def _moves(self, candidates: Candidates, anywhere: bool) -> _Moves:
        """Each promising way to join a piece to a candidate, unless it surely overlaps."""
        scores, joints, kinds = self.scores, self.poses.joints, candidates.left.shape[1]
        in_box = candidates.left > 0
        rows, kind = np.nonzero(in_box & (in_box.cumsum(axis=1) <= self._ahead))
        groups, places = (
            (candidates.poses[rows] * kinds + kind[:, None]).ravel(),
            candidates.places[rows].ravel(),
        )
        # Many candidates share a piece, so the ways to join onto it are filtered only once.
        _, first, shared = np.unique(places + 1000 * groups, return_index=True, return_inverse=True)
        piece, joint = ranges(joints.first[groups[first]], joints.first[groups[first] + 1])
        pose, place = joints.pose[joint], places[first][piece] + joints.shift[joint]
        index = scores.index(pose, place)
        promising = np.flatnonzero(self._is_promising[index] | anywhere)
        starts = np.searchsorted(piece[promising], np.arange(len(first) + 1))
        which, move = ranges(starts[shared], starts[shared + 1])
        row, move = np.repeat(rows, candidates.poses.shape[1])[which], promising[move]
        clash = candidates.mask.take(row, axis=0) & scores.mask.take(index[move], axis=0)
        free = (clash[:, 0] | clash[:, 1] | clash[:, 2] | clash[:, 3]) == 0
        row, move = row[free], move[free]
        if self.weights.mirrored:
            # An asymmetric candidate may only take a piece that restores its symmetry.
            is_symmetric = scores.grid.is_symmetric(candidates.mask)
            masks = candidates.mask.take(row, axis=0), scores.mask.take(index[move], axis=0)
            allowed = is_symmetric[row] | scores.grid.reduces_asymmetry(*masks)
            row, move = row[allowed], move[allowed]
        return _Moves(row, pose[move], place[move], index[move], joints.seam[joint[move]])

    def _shortlist(self, candidates: Candidates, moves: _Moves, count: int) -> Array:
        """The indexes of the best moves by a quick estimate, keeping one for each area covered."""
        scores, poses, weights = self.scores, self.poses, self.weights
        row, pose, place, index, seam = moves
        done = (candidates.poses.shape[1] + 1) / poses.piece_set.count
        matched = candidates.matched.take(row, axis=0) | scores.matched.take(index, axis=0)
        guess = self._partial_score(candidates)[row] + weights.matched * matched_share(matched)
        guess += weights.cover * scores.cover[index] - weights.loose * (seam == 0)
        # Only one seam is known yet. Others will probably hide more of the unmatched sides.
        guess -= (
            done * weights.unmatched * np.maximum(-1, 0.6 * scores.unmatched[index] - 1.5 * seam)
        )
        if weights.asymmetry:
            mask = candidates.mask.take(row, axis=0) | scores.mask.take(index, axis=0)
            area_left = (candidates.left @ self._kind_areas)[row] - poses.area[pose]
            guess -= self._asymmetry(mask, area_left)
        boxes = (candidates.left @ self._kind_hashes)[:, None] - self._kind_hashes
        box = group_numbers(boxes)[row, poses.kind[pose]]
        was_symmetric = weights.mirrored and scores.grid.is_symmetric(candidates.mask)[row]
        order = best_within_groups(guess, 2 * box + was_symmetric, 4 * count)
        hashes = fingerprints(candidates.poses, candidates.places, poses).sum(axis=1)[row[order]]
        hashes += fingerprints(pose[order], place[order], poses) + box[order]
        return np.asarray(order[first_of_each(hashes)][:count])

    def _best(self, candidates: Candidates) -> Candidates:
        """The candidates that the beam keeps, without duplicates."""
        box, centre = (
            group_numbers(candidates.left @ self._kind_hashes),
            candidates.centres(self.poses),
        )
        uneven = self.scores.grid.asymmetry(candidates.mask) * self.weights.mirrored
        order = best_within_groups(self.score(candidates), 2 * box + (uneven < SYMMETRIC), len(box))
        order = order[(uneven < candidates.left @ self._kind_areas + SYMMETRIC)[order]]
        shape = candidates.shapes(self.poses)
        where = hashed((centre / _SAME_PLACE).round()) * candidates.left.any()
        return candidates.rows(order[first_of_each((shape + box + where)[order])][: self.width])


_DECIMALS = 6
"""Hashes and scores are rounded to this many decimals. Further ones differ between machines."""


def ranges(starts: Array, ends: Array) -> tuple[Array, Array]:
    """Concatenate the ranges. Returns the index of each number's range, and the numbers."""
    counts = ends - starts
    which = np.repeat(np.arange(len(counts)), counts)
    return which, np.arange(len(which)) + np.repeat(ends - counts.cumsum(), counts)


def first_of_each(keys: Array) -> Array:
    """The index of each key's first occurrence, in ascending order."""
    return np.sort(np.unique(keys.round(_DECIMALS), return_index=True)[1])


def group_numbers(keys: Array) -> Array:
    """Number the distinct keys from 0, and return each key's number."""
    return np.asarray(np.unique(keys.round(_DECIMALS), return_inverse=True)[1].reshape(keys.shape))


def best_within_groups(score: Array, box: Array, count: int) -> Array:
    """The indexes of the `count` best scores, each measured against the best of its own group.

    A group is the candidates with the same pieces left: only their scores are comparable.
    """
    best = np.full(box.max(initial=0) + 1, -np.inf)
    np.maximum.at(best, box, score.astype(float))
    behind = (best[box] - score).round(_DECIMALS - 2)
    some = np.arange(len(behind))
    if count < len(behind):
        some = np.flatnonzero(behind <= np.partition(behind, count)[count])
    return some[np.argsort(behind[some], kind="stable")]

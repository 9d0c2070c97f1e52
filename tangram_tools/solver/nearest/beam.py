"""The corner search for any outline at all: noisy, rounded, chipped, or with bumps.

It measures area instead of matching edges, and works like someone doing a jigsaw: of all the
pieces that could go in any corner, it follows up those that sit most snugly. It is a beam search,
so it proves nothing. What it finds is near a solution; polishing and the checker say how near.
"""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from tangram_tools.geometry.placement import TOTAL_AREA, Arrangement
from tangram_tools.pieces.classic import CLASSIC
from tangram_tools.solver.nearest import landmarks
from tangram_tools.solver.nearest.raster import CELL_AREA, HALO, Raster, Stamp
from tangram_tools.solver.search import Search

_PROBE = 0.45
"""The radius, in units, of the disc by which a corner's angle is measured."""
_CONVEX = 0.47
"""The share of that disc that is free, at most, round a convex corner."""
_WASTE_PRICE = 25.0
"""The length of snug edge, in units, that makes up for one square unit of waste."""
_MAX_WASTE_SHARE = 0.5
"""The share of one piece that may be wasted."""
_ALIKE = 0.15
"""Square units by which two layouts of the same pieces must differ for both to be followed up."""
_VARIETY = 0.4
"""The share of the beam that layouts of the same pieces may take."""

_Move = tuple[int, int]
"""The index of a stamp, and the place of its centre."""


class _Layout(NamedTuple):
    laid: tuple[_Move, ...]
    free: int
    waste: float
    """Square units of the laid pieces that are outside, or on each other."""
    raggedness: float
    """How much the laid pieces have lengthened the free ground's edge, plus the price of waste."""
    moves: list[_Move]
    """What could be laid next."""
    anchors: list[int]
    """Places that are not corners of the free ground yet, but may become so."""


class _Step(NamedTuple):
    raggedness: float
    move: _Move
    layout: _Layout


class LooseSearch:
    def __init__(self, shape: BaseGeometry, search: Search) -> None:
        self._search = search
        self._raster = raster = Raster(shape)
        self._ground = raster.ground(shape)
        self._chips = raster.ground(landmarks.mended(shape)) & ~self._ground
        self._anchors = [raster.place(anchor) for anchor in landmarks.anchors(shape)]
        self._probe = raster.mask(shapely.Point(0, 0).buffer(_PROBE))
        grids = landmarks.main_grids(shape)
        self._stamps = [
            raster.stamp(pose)
            for kind in CLASSIC.kinds
            for grid in grids
            for pose in CLASSIC.poses(kind, grid, search.flip)
        ]
        self._halves = [round(2 * stamp.pose.polygon.area) for stamp in self._stamps]

    def attempts(self, width: int, waste: float = math.inf) -> list[Arrangement]:
        """Arrangements that waste at most `waste` square units, those that cover most first.

        Only layouts of equal area are compared, and `width` of each area are followed up.
        """
        waiting: dict[int, list[_Step]] = defaultdict(list)
        beam = [_Layout((), self._ground, 0.0, 0.0, [], self._anchors)]
        for halves in range(round(2 * TOTAL_AREA)):
            for layout in beam:
                self._search.seconds_left()
                for step in self._steps(layout, waste):
                    waiting[halves + self._halves[step.move[0]]].append(step)
            steps = sorted(waiting.pop(halves + 1, []), key=lambda step: step.raggedness)
            beam = list(itertools.islice(self._varied(steps, width, waste), width))
        return [self._arrangement(end) for end in sorted(beam, key=lambda e: e.free.bit_count())]

    def _steps(self, layout: _Layout, budget: float) -> list[_Step]:
        """Each move that is still possible, at the old corners and at any new ones."""
        shares = {place: self._free_share(place, layout.free) for place in layout.anchors}
        used = self._kinds(layout.laid)
        left = {kind.name for kind in CLASSIC.kinds if used.count(kind.name) < kind.copies}
        at_hand = [index for index, stamp in enumerate(self._stamps) if stamp.pose.kind in left]
        moves = [move for move in layout.moves if self._stamps[move[0]].pose.kind in left] + [
            (index, place - corner)
            for place, share in shares.items()
            if 0 < share <= _CONVEX
            for index in at_hand
            for corner in self._stamps[index].corners
        ]
        later = [place for place, share in shares.items() if share > _CONVEX]
        layout = layout._replace(moves=[], anchors=later)
        steps = []
        for index, place in dict.fromkeys(moves):
            stamp = self._stamps[index]
            under = layout.free >> (place + stamp.offset)
            waste = _waste(stamp, under)
            is_sensible = waste <= _MAX_WASTE_SHARE * self._halves[index] / 2
            if layout.waste + waste <= budget and (is_sensible or budget == math.inf):
                exposed = (
                    (2 * (under & stamp.halo).bit_count() - stamp.halo_cells) * CELL_AREA / HALO
                )
                raggedness = layout.raggedness + exposed + _WASTE_PRICE * waste
                layout.moves.append((index, place))
                steps.append(_Step(raggedness, (index, place), layout))
        return steps

    def _varied(self, steps: Iterable[_Step], width: int, budget: float) -> Iterator[_Layout]:
        """The layouts after these steps, without near repeats and without dead ends."""
        seen: dict[tuple[str, ...], list[int]] = defaultdict(list)
        for step in steps:
            kinds = self._kinds((*step.layout.laid, step.move))
            others = seen[kinds]
            if len(others) >= width * _VARIETY and len(kinds) < len(CLASSIC.box):
                continue
            layout = self._after(step)
            if any((layout.free ^ other).bit_count() * CELL_AREA < _ALIKE for other in others):
                continue
            largest = CLASSIC.kinds[0]
            if (
                budget == math.inf
                or kinds.count(largest.name) == largest.copies
                or self._has_room(layout.free, largest.name)
            ):
                others.append(layout.free)
                yield layout

    def _after(self, step: _Step) -> _Layout:
        before, (index, place) = step.layout, step.move
        stamp = self._stamps[index]
        return _Layout(
            (*before.laid, step.move),
            before.free & ~(stamp.whole << (place + stamp.offset)),
            before.waste + _waste(stamp, before.free >> (place + stamp.offset)),
            step.raggedness,
            before.moves,
            before.anchors + [place + corner for corner in stamp.corners],
        )

    def _has_room(self, free: int, kind: str) -> bool:
        """Whether a piece, shrunk well, fits somewhere. One AND tries a point at all places."""
        free |= self._chips
        for stamp in self._stamps:
            if stamp.pose.kind == kind:
                places = free
                for step in stamp.skeleton:
                    places &= free >> step
                if places:
                    return True
        return False

    def _free_share(self, place: int, free: int) -> float:
        disc, offset = self._probe
        return (free >> max(0, place + offset) & disc).bit_count() / disc.bit_count()

    def _kinds(self, laid: Iterable[_Move]) -> tuple[str, ...]:
        return tuple(sorted(self._stamps[index].pose.kind for index, _ in laid))

    def _arrangement(self, layout: _Layout) -> Arrangement:
        return tuple(
            self._stamps[index].pose.moved(shift=self._raster.point(place))
            for index, place in layout.laid
        )


def _waste(stamp: Stamp, under: int) -> float:
    """The area of a piece's core that is not on free ground."""
    return (stamp.core_cells - (under & stamp.core).bit_count()) * CELL_AREA

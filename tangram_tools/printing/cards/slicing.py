"""Cut a rectangle into cells, so that things of different shapes fit them at one scale.

Every way to cut it with straight cuts, each across a whole part, is tried: 472 for five cells.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from heapq import nlargest
from itertools import combinations, product
from typing import NamedTuple

from tangram_tools.drawing.rect import Rect
from tangram_tools.notation.lengths import Size

_ACROSS, _DOWN = _AXES = (0, 1)
Group = tuple[int, ...]
"""Some of the things, by number."""


class Cut(NamedTuple):
    """Parts that follow one another along an axis. A single cell has none."""

    things: Group
    axis: int
    parts: tuple["Cut", ...]
    queues: tuple[tuple[Group, ...], ...]
    """For each axis, the groups whose cells must share its length between them."""


class Slicing(NamedTuple):
    field: Rect
    sizes: Sequence[Size]
    """Of the things, before they are scaled."""
    margin: float
    """What a cell needs besides its thing."""
    gutter: float

    def best(self, count: int) -> list[list[Rect]]:
        """The things' cells, for each of the ways that allow the largest scale."""
        everything = tuple(range(len(self.sizes)))
        across, down = (
            {group: self._limit(group, axis) for group in _subsets(everything)}.__getitem__
            for axis in _AXES
        )
        cuts = nlargest(
            count,
            _cuts(everything, _DOWN) + _cuts(everything, _ACROSS),
            key=lambda cut: min(*map(across, cut.queues[_ACROSS]), *map(down, cut.queues[_DOWN])),
        )
        return [self._sliced(cut) for cut in cuts]

    def _sliced(self, cut: Cut) -> list[Rect]:
        scale = min(self._limit(queue, axis) for axis in _AXES for queue in cut.queues[axis])
        return [cell for _, cell in sorted(self._cells(cut, self.field, scale))]

    def _limit(self, queue: Group, axis: int) -> float:
        """The scale at which these things fill the field along an axis."""
        spare = self.field.size[axis] - self._length(queue, axis, 0)
        return round(spare / sum(self.sizes[thing][axis] for thing in queue), 6)

    def _length(self, queue: Group, axis: int, scale: float) -> float:
        things = sum(self.sizes[thing][axis] for thing in queue)
        return scale * things + len(queue) * (self.margin + self.gutter) - self.gutter

    def _cells(self, cut: Cut, place: Rect, scale: float) -> Iterator[tuple[int, Rect]]:
        """Each part gets what it needs, and its share of the rest."""
        if not cut.parts:
            yield cut.things[0], place
            return
        needs = [
            max(self._length(queue, cut.axis, scale) for queue in part.queues[cut.axis])
            for part in cut.parts
        ]
        stretch = (place.size[cut.axis] - self.gutter * (len(needs) - 1)) / sum(needs)
        start = (place.left, place.top)[cut.axis]
        for part, need in zip(cut.parts, needs, strict=True):
            if cut.axis == _ACROSS:
                share = place._replace(left=start, width=need * stretch)
            else:
                share = place._replace(top=start, height=need * stretch)
            yield from self._cells(part, share, scale)
            start += need * stretch + self.gutter


@cache
def _cuts(things: Group, axis: int) -> tuple[Cut, ...]:
    """Each way to arrange the things in parts along an axis, the lowest number first."""
    if len(things) == 1:
        return (Cut(things, _ACROSS, (), ((things,), (things,))),)
    found = []
    for groups in _partitions(things):
        if len(groups) == 1:
            continue
        for parts in product(*(_cuts(group, 1 - axis) for group in groups)):
            in_turn = product(*(part.queues[axis] for part in parts))
            along = tuple(tuple(sorted(sum(queues, ()))) for queues in in_turn)
            abreast = tuple(queue for part in parts for queue in part.queues[1 - axis])
            queues = (along, abreast) if axis == _ACROSS else (abreast, along)
            found.append(Cut(things, axis, parts, queues))
    return tuple(found)


def _partitions(things: Group) -> Iterator[tuple[Group, ...]]:
    if not things:
        yield ()
    for group in _subsets(things):
        if group[0] == things[0]:
            rest = tuple(thing for thing in things if thing not in group)
            yield from ((group, *others) for others in _partitions(rest))


def _subsets(things: Group) -> Iterator[Group]:
    return (group for size in range(len(things)) for group in combinations(things, size + 1))

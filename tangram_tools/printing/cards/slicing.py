"""Cut a rectangle into cells, so that things of different shapes fit them at one scale.

Every guillotine layout (each cut goes right across a part) is tried: 472 for five cells.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tangram_tools.drawing.rect import Rect
from tangram_tools.notation.lengths import Size

_ACROSS, _DOWN = _AXES = (0, 1)
Group = tuple[int, ...]
"""A subset of the things to lay out, as indices into their sizes."""


class Split(NamedTuple):
    """A layout, as a tree: `parts` lie in a row along `axis`. A single cell has no parts."""

    things: Group
    axis: int
    parts: tuple["Split", ...]
    runs: tuple[tuple[Group, ...], ...]
    """For each axis, the groups whose cells lie end to end along it, and so share its length."""


class Slicing(NamedTuple):
    field: Rect
    sizes: Sequence[Size]
    """The sizes of the things to lay out, before they are scaled."""
    margin: float
    """The padding that a cell adds to its thing's width and height, both sides together."""
    gutter: float

    def best(self, count: int) -> list[list[Rect]]:
        """The `count` layouts that allow the largest scale, each as a cell for every thing."""
        cuts, runs, has_run = _every_cut(len(self.sizes))
        limits = np.array([self._limit(run, axis) for run, axis in runs])
        scales = np.where(has_run, limits, np.inf).min(axis=1)
        return [
            [cell for _, cell in sorted(self._cells(cuts[index], self.field, float(scales[index])))]
            for index in np.argsort(-scales, kind="stable")[:count]
        ]

    def _limit(self, run: Group, axis: int) -> float:
        """The scale at which these things fill the field along an axis."""
        spare = self.field.size[axis] - self._length(run, axis, 0)
        return round(spare / sum(self.sizes[thing][axis] for thing in run), 6)

    def _length(self, run: Group, axis: int, scale: float) -> float:
        things = sum(self.sizes[thing][axis] for thing in run)
        return scale * things + len(run) * (self.margin + self.gutter) - self.gutter

    def _cells(self, cut: Split, place: Rect, scale: float) -> Iterator[tuple[int, Rect]]:
        """Yield each thing's index and cell. Parts share `place` in proportion to their needs."""
        if not cut.parts:
            yield cut.things[0], place
            return
        needs = [
            max(self._length(run, cut.axis, scale) for run in part.runs[cut.axis])
            for part in cut.parts
        ]
        stretch = (place.size[cut.axis] - self.gutter * (len(needs) - 1)) / sum(needs)
        start = (place.left, place.top)[cut.axis]
        for part, need in zip(cut.parts, needs, strict=True):
            if cut.axis == _ACROSS:
                share = Rect(start, place.top, need * stretch, place.height)
            else:
                share = Rect(place.left, start, place.width, need * stretch)
            yield from self._cells(part, share, scale)
            start += need * stretch + self.gutter


@cache
def _every_cut(count: int) -> tuple[tuple[Split, ...], list[tuple[Group, int]], NDArray[np.bool_]]:
    """Every layout of `count` things, every possible run, and a table of each layout's runs.

    A run is a group of things whose cells lie end to end, paired with the axis that they lie along.
    """
    things = tuple(range(count))
    cuts = _cuts(things, _DOWN) + _cuts(things, _ACROSS)
    runs = list(product(_subsets(things), _AXES))
    columns = {run: column for column, run in enumerate(runs)}
    table = np.zeros((len(cuts), len(runs)), bool)
    for row, cut in zip(table, cuts, strict=True):
        row[[columns[run, axis] for axis in _AXES for run in cut.runs[axis]]] = True
    return cuts, runs, table


@cache
def _cuts(things: Group, axis: int) -> tuple[Split, ...]:
    """Every layout that splits the things along `axis`, with parts ordered by lowest index."""
    if len(things) == 1:
        return (Split(things, _ACROSS, (), ((things,), (things,))),)
    found = []
    for groups in _partitions(things):
        if len(groups) == 1:
            continue
        for parts in product(*(_cuts(group, 1 - axis) for group in groups)):
            in_turn = product(*(part.runs[axis] for part in parts))
            along = tuple(tuple(sorted(sum(runs, ()))) for runs in in_turn)
            abreast = tuple(run for part in parts for run in part.runs[1 - axis])
            runs = (along, abreast) if axis == _ACROSS else (abreast, along)
            found.append(Split(things, axis, parts, runs))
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

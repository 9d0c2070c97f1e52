"""The search for pieces made of equal squares or triangles, on an outline of the same grid.

Every convex corner of the bare ground is then a point of the grid, so a piece that lies flush in
it lies on the grid too. By the corner search's argument every piece does, and a dissection is an
exact cover of the cells by a finite list of places. Each place is a bit mask. The search fills the
first empty cell in every possible way, for thousands of partial covers at a time.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tangram_tools.geometry.grids import stray
from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import Arrangement, PlaceIndex, Placement
from tangram_tools.geometry.plane import Point
from tangram_tools.geometry.symmetry import Motion
from tangram_tools.pieces.lattice import Cells, Lattice, lattice_of
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.solver.search import Branch, OutOfWorkError, Search
from tangram_tools.solver.tidy import tidy_edges

Bits = NDArray[np.uint64]
Indexes = NDArray[np.intp]

_BATCH = 4096
"""How many partial covers are extended at once: enough to hide Python's overhead, and few enough to
stay in the processor's cache."""
_COVERS_A_STEP = 1000
"""How many partial covers take as long as one step of the corner search."""
_ONE = np.uint64(1)


@lru_cache(maxsize=16)
def _poses(piece_set: PieceSet, lattice: Lattice, flip: bool) -> list[tuple[Placement, Cells]]:
    """Each different way to turn each piece on the grid, with the cells that it then covers."""
    poses = (pose for kind in piece_set.kinds for pose in piece_set.poses(kind, flip=flip))
    on_grid = (pose.moved(shift=-pose.corners[0]) for pose in poses)
    return [(pose, lattice.cells_in(pose.polygon)) for pose in on_grid]


def board_of(outline: Outline, search: Search) -> "Board | None":
    """The outline as a board of cells; None if it is off the pieces' grid by over the slack."""
    own = lattice_of(search.piece_set)
    if own is None or not (edges := tidy_edges(outline, search.slack, search.piece_set)):
        return None
    start, _, direction = max(edges, key=lambda edge: abs(edge[1] - edge[0]))
    lattice = Lattice(own.fold, own.axis * direction, start)
    corners = [edge[0] for edge in edges]
    errors = corners - lattice.point(lattice.along(corners).round())
    if np.abs(errors - errors.mean()).max() > 2 * search.slack or any(
        stray(way, direction, own.fold) > search.slack for _, _, way in edges
    ):
        return None
    return Board(outline, search, own, lattice._replace(origin=start + complex(errors.mean())))


class _Covers(NamedTuple):
    """A batch of partial covers, one to a row."""

    taken: Bits
    """A bit for each covered cell, 64 to a word. The last word counts the pieces used, by kind."""
    places: NDArray[np.int32]


class _Places(dict[int, Placement]):
    """Placements by number. Each is built on first use, as few are ever needed."""

    def __init__(self) -> None:
        self.poses: list[Placement] = []
        self.shifts: list[Point] = []

    def __missing__(self, number: int) -> Placement:
        self[number] = self.poses[number].moved(shift=self.shifts[number])
        return self[number]


class Board:
    """The cells of an outline, and every place that a piece can take on them."""

    def __init__(self, outline: Outline, search: Search, own: Lattice, lattice: Lattice) -> None:
        self._search = search
        cells = lattice.cells_in(outline.shape)
        # Number the cells along the short side first, so that an unfillable gap is found early.
        long = int(np.ptp(cells, axis=0).argmax()) if len(cells) else 0
        cells = cells[np.lexsort((cells[:, long], cells[:, 1 - long], cells[:, long] // 6))]
        self._words = len(cells) // 64 + 1
        self._places, covered = _every_place(cells, search, own, lattice)
        names = list(search.piece_set.kind_named)
        self._kinds = np.array([names.index(pose.kind) for pose in self._places.poses], int)

        # Each kind has a counter that overflows into a guard bit if one piece too many is used.
        copies = np.array([kind.copies for kind in search.piece_set.kinds], np.uint64)
        widths = np.array([int(count).bit_length() + 1 for count in copies], np.uint64)
        units = _ONE << (widths.cumsum() - widths)
        guards = units << (widths - _ONE)
        self._guards = guards.sum()
        self._masks = np.column_stack([self._packed(covered), units[self._kinds]])
        beyond = self._packed(np.zeros((1, len(cells)), bool), beyond=True)
        self._empty = np.append(beyond, (guards - units * (copies + _ONE)).sum())

        # For each cell, list the places that begin there. Pad rows with a full mask, which never
        # fits.
        first = covered.argmax(axis=1) if len(covered) else np.zeros(0, int)
        self._begin_at = np.zeros((64 * self._words, np.bincount(first, minlength=1).max()), int)
        self._first_words = np.full(self._begin_at.shape, ~np.uint64(0))
        for cell in np.unique(first):
            here = np.flatnonzero(first == cell)
            self._begin_at[cell, : len(here)] = here
            self._first_words[cell, : len(here)] = self._masks[here, cell // 64]
        self._is_hopeless = not (len(cells) and covered.any(axis=0).all())
        self._neighbours = self._neighbour_shifts(cells, own, covered)

    def dissections(self, places: Sequence[int] = ()) -> Iterator[Arrangement]:
        """Every dissection, or every one that has a piece in each of these places."""
        taken = self._empty + self._masks[list(places)].sum(axis=0)
        waiting = [] if self._is_hopeless else [_Covers(taken[None], np.array([places], np.int32))]
        work = 0
        while waiting:
            self._search.seconds_left()
            covers = waiting.pop()
            if covers.places.shape[1] == self._search.piece_set.count:
                yield from (tuple(self._places[n] for n in row) for row in covers.places.tolist())
                continue
            if (work := work + len(covers.taken)) > self._search.steps * _COVERS_A_STEP:
                raise OutOfWorkError
            taken, laid = self._extended(covers)
            for start in reversed(range(0, len(taken), _BATCH)):
                waiting.append(_Covers(taken[start : start + _BATCH], laid[start : start + _BATCH]))

    def branches(self, motions: Sequence[Motion]) -> list[Branch]:
        """Split the search, with a branch for each place of the unique piece that has fewest.

        Places that are images of earlier ones under `motions` are skipped. If no piece is unique,
        there is a branch for each way to cover the first cell.
        """
        kinds = self._search.piece_set.kinds
        singles = [np.flatnonzero(self._kinds == n) for n, k in enumerate(kinds) if k.copies == 1]
        if not singles or self._is_hopeless:
            starts = self._begin_at[0][self._first_words[0] != ~np.uint64(0)]
            return [partial(self.dissections, [place]) for place in starts.tolist()]
        seen, branches = PlaceIndex(4 * self._search.slack), []
        for place in min(singles, key=len).tolist():
            if (piece := self._places[place]) not in seen:
                branches.append(partial(self.dissections, [place]))
                for motion in motions:
                    seen.number(*motion.of((piece,)))
        return list(branches)

    def as_exact_cover(self) -> list[list[str]]:
        """Each place as its kind and its cells, for another solver. Needs one copy of each kind."""
        cells = np.unpackbits(self._masks[:, :-1].copy().view(np.uint8), axis=1)
        rows = zip(self._places.poses, cells, strict=True)
        return [[pose.kind, *map(str, np.flatnonzero(row))] for pose, row in rows]

    def _extended(self, covers: _Covers) -> _Covers:
        """Extend each cover in every way that fills its first empty cell."""
        rows = np.arange(len(covers.taken))
        word = (covers.taken[:, :-1] != ~np.uint64(0)).argmax(axis=1)
        bits = covers.taken[rows, word]
        cell = 64 * word + np.bitwise_count(bits & ~(bits + _ONE))
        fits = np.flatnonzero(self._first_words[cell] & bits[:, None] == 0)
        row, column = np.divmod(fits, self._begin_at.shape[1])
        place = self._begin_at[cell[row], column]
        used = covers.taken[:, -1][row] + self._masks[:, -1][place]
        at_hand = np.flatnonzero(used & self._guards == 0)
        row, place = row[at_hand], place[at_hand]
        before, added = covers.taken[row], self._masks[place]
        taken = before + added
        good = np.flatnonzero(~(before & added)[:, :-1].any(axis=1) & ~self._has_lone_cell(taken))
        return _Covers(
            taken[good], np.column_stack([covers.places[row[good]], place[good]]).astype(np.int32)
        )

    def _has_lone_cell(self, taken: Bits) -> NDArray[np.bool_]:
        """For each cover, whether some empty cell has no empty neighbour, so cannot be filled."""
        found = np.zeros(len(taken), bool)
        for word, (exempt, shifts) in enumerate(self._neighbours):
            empty = ~taken[:, word]
            lone = empty & ~exempt
            for shift, cells in shifts:
                pairs = empty & (empty >> shift) & cells
                lone &= ~(pairs | pairs << shift)
            found |= lone != 0
        return found

    def _neighbour_shifts(
        self, cells: Cells, lattice: Lattice, covered: NDArray[np.bool_]
    ) -> list[tuple[np.uint64, list[tuple[np.uint64, np.uint64]]]]:
        """For each word, a mask of cells with a neighbour in another word, and its neighbour pairs.

        The pairs are grouped by their distance in bits, each group with a mask of its first cells.
        """
        if (covered.sum(axis=1) == 1).any():  # a piece of one cell needs no neighbour
            return []
        centres = lattice.point(cells / 6)
        apart = np.abs(centres - centres[:, None]) / abs(lattice.axis)
        first, second = np.nonzero((apart > 0) & (apart < (1.1 if lattice.fold == 4 else 0.6)))
        numbers = np.arange(len(cells))
        exempt = self._packed(np.isin(numbers, first[first // 64 != second // 64])[None])[0]
        steps = np.unique((second - first)[(second > first) & (second - first < 64)])
        masks = self._packed(
            np.array([np.isin(numbers, first[second - first == s]) for s in steps]).reshape(
                len(steps), len(cells)
            )
        )
        return [
            (exempt[word], list(zip(steps.astype(np.uint64), masks[:, word], strict=True)))
            for word in range(self._words)
        ]

    def _packed(self, cells: NDArray[np.bool_], beyond: bool = False) -> Bits:
        """Pack rows of cells into 64-bit words. Bits after the last cell are set to `beyond`."""
        whole = np.pad(
            cells, ((0, 0), (0, 64 * self._words - cells.shape[1])), constant_values=beyond
        )
        return np.packbits(whole, axis=1, bitorder="little").view("<u8")


def _every_place(
    cells: Cells, search: Search, own: Lattice, lattice: Lattice
) -> tuple[_Places, NDArray[np.bool_]]:
    """Every place of every piece within the outline, and for each a row of the cells it covers."""
    codes = cells @ (1 << 20, 1)
    order = np.argsort(codes)
    places = _Places()
    rows = [np.zeros((0, len(cells)), bool)]
    for pose, own_cells in _poses(search.piece_set, own, search.flip):
        shifts = cells - own_cells[0]
        wanted = (shifts[:, None] + own_cells) @ (1 << 20, 1)
        fits = np.isin(wanted, codes).all(axis=1) & (shifts[:, 0] % 6 == 0)
        rows.append(np.zeros((fits.sum(), len(cells)), bool))
        np.put_along_axis(
            rows[-1], order[np.searchsorted(codes[order], wanted[fits])], True, axis=1
        )
        places.poses += [pose.moved(lattice.axis / own.axis)] * len(rows[-1])
        places.shifts += lattice.point(shifts[fits] / 6).tolist()
    return places, np.concatenate(rows)

"""What the pieces can add up to: along a side, round a corner, and in area."""

import bisect
import itertools
from collections.abc import Sequence
from functools import lru_cache

from tangram_tools.geometry.plane import Ring, sides
from tangram_tools.pieces.kinds import SAME_SHAPE
from tangram_tools.pieces.piece_set import PieceSet

Box = tuple[int, ...]
"""How many pieces of each kind are still to be laid."""

STEPS = 1000
"""The resolution of the bit sets of totals: bits per unit, radian or square unit."""


class Sums:
    """Subset sums: the totals, within `give`, of at most one amount from each piece in a box."""

    def __init__(self, amounts: Sequence[Sequence[float]], give: float) -> None:
        """`amounts` lists, for each kind, the amounts that one piece of it can contribute."""
        self._shifts = [{round(amount * STEPS) for amount in own} for own in amounts]
        # The extra 3 steps allow for the rounding of each amount.
        self._give = round(give * STEPS) + 3
        self._bits = {(0,) * len(amounts): (2 << 2 * self._give) - 1}

    def bits(self, box: Box) -> int:
        """Bit `round(total * STEPS)` is set if the box can make that total."""
        return self._padded(box) >> self._give

    def _padded(self, box: Box) -> int:
        if (bits := self._bits.get(box)) is None:
            kind = next(index for index, count in enumerate(box) if count)
            bits = fewer = self._padded(less(box, kind))
            for shift in self._shifts[kind]:
                bits |= fewer << shift
            self._bits[box] = bits
        return bits


def full_box(piece_set: PieceSet) -> Box:
    return tuple(kind.copies for kind in piece_set.kinds)


def less(box: Box, kind: int) -> Box:
    return (*box[:kind], box[kind] - 1, *box[kind + 1 :])


def flush_lengths(face: Ring) -> set[float]:
    """The lengths of one straight edge that a piece can cover.

    These are its sides' lengths and, for a concave piece, the sums of sides that lie in one line.
    """
    lengths = set()
    for start, end in sides(face):
        turn = abs(end - start) / (end - start)
        seen = sides([(corner - start) * turn for corner in face])
        row = [(b - a).real for a, b in seen if max(abs(a.imag), abs(b.imag)) <= SAME_SHAPE]
        row = [length for length in row if length > 0]
        for count in range(1, len(row) + 1):
            lengths |= set(map(sum, itertools.combinations(row, count)))
    return lengths


def nearest_row(length: float, piece_set: PieceSet) -> float:
    """The sum of whole sides of pieces that is nearest to `length`."""
    rows = _rows(piece_set)
    index = bisect.bisect(rows, length)
    return min(rows[max(0, index - 1) : index + 1], key=lambda row: abs(row - length))


@lru_cache(maxsize=16)
def _rows(piece_set: PieceSet) -> list[float]:
    rows = {0: 0.0}
    for kind in piece_set.skeleton.box:
        longer = (row + more for more in flush_lengths(kind.faces[0]) for row in rows.values())
        rows = {round(row * STEPS): row for row in longer} | rows
    return sorted(rows.values())[1:]

"""Which corner the search fills next, and which regions it need not try at all.

Any convex corner would do, and only regions that cannot be filled are cut off. So these choices
change how long a search takes, and never what it finds.
"""

import itertools
from collections.abc import Iterator

from tangram_tools.geometry.placement import Arrangement, PlaceIndex
from tangram_tools.pieces.sums import STEPS, Box
from tangram_tools.solver.corner.moves import Move, rules_of
from tangram_tools.solver.corner.region import (
    OPEN,
    Corner,
    Region,
    corners,
    fitting,
    laid,
    part_areas,
)
from tangram_tools.solver.search import OutOfWorkError, Search

FEW_PIECES = 8
"""For a set of up to this many pieces, looking ahead costs more time than it saves."""
_COMPARED = 4
"""How many corners are compared to find the tightest. Those with fewest candidates are chosen."""
_MAX_REMEMBERED = 500_000


class Chooser:
    """Chooses the sharpest corner to fill next, as few pieces are likely to fit it."""

    def __init__(self, search: Search, banned: Arrangement = ()) -> None:
        self.banned = PlaceIndex(4 * search.slack)
        """Places that no piece may take."""
        for piece in banned:
            self.banned.number(piece)
        self.rules = rules_of(search.piece_set, search.slack, search.flip)
        self.solved = 0
        """The number of dissections found so far."""
        self._search, self._steps = search, 0

    def moves(self, region: Region, box: Box) -> Iterator[tuple[Corner, Move]]:
        """The moves that fit the chosen corner. Every dissection includes exactly one of them."""
        for corner in self._corners(region, box)[:1]:
            for move in self._fitting(region, corner, self._worth_trying(corner, box)):
                yield corner, move

    def _fitting(self, region: Region, corner: Corner, tried: list[Move]) -> Iterator[Move]:
        moves = fitting(region, corner, tried, self.rules)
        if not self.banned.places:
            return moves
        origin, _, direction = region[corner.edge]
        return (
            move
            for move in moves
            if not self.banned.near(move.piece.kind, origin + move.centre * direction)
            or laid(region, corner, move) not in self.banned
        )

    def _corners(self, region: Region, box: Box) -> list[Corner]:
        """The convex corners, sharpest first. Empty if some angle or side cannot be filled."""
        self._search.seconds_left()
        self._steps += 1
        if self._steps > self._search.steps:
            raise OutOfWorkError
        found = corners(region, self.rules.give)
        angles, lengths = self.rules.angles.bits(box), self.rules.lengths.bits(box)
        for _, room, angle, _ in found:
            if not angles >> int(angle * STEPS) & 1:
                return []
            if room != OPEN and not lengths >> int(room * STEPS) & 1:
                return []
        return sorted(found)

    def _worth_trying(self, corner: Corner, box: Box) -> list[Move]:
        """The unused pieces' moves after which the rest of the angle and side can be filled."""
        rules, (_, room, angle, _) = self.rules, corner
        moves = rules.moves_into(box, round(angle, 4))
        if room == OPEN:
            return moves
        longest = room + 4 * rules.slack
        # Shifting a long integer is slow, so first mask off the totals longer than the side.
        lengths = rules.lengths.bits(box) & (2 << int(longest * STEPS)) - 1
        return [
            move
            for move in moves
            if move.base <= longest and lengths >> int(abs(room - move.base) * STEPS) & 1
        ]


class FarSightedChooser(Chooser):
    """Chooses the corner that fewest pieces fit, and gives up early on hopeless regions.

    A region is hopeless if it has failed before, or if no pieces add up to the area of some part.
    """

    def __init__(self, search: Search, banned: Arrangement = ()) -> None:
        super().__init__(search, banned)
        self._failed: set[int] = set()

    def moves(self, region: Region, box: Box) -> Iterator[tuple[Corner, Move]]:
        if not (found := self._corners(region, box)):
            return
        key = hash((box, _fingerprint(region)))
        areas = self.rules.areas.bits(box)
        if key in self._failed or not all(areas >> int(a * STEPS) & 1 for a in part_areas(region)):
            return
        corner, moves = self._tightest(region, found, box)
        solved = self.solved
        yield from ((corner, move) for move in moves)
        if self.solved == solved and len(self._failed) < _MAX_REMEMBERED:
            self._failed.add(key)

    def _tightest(self, region: Region, found: list[Corner], box: Box) -> tuple[Corner, list[Move]]:
        best: tuple[Corner, list[Move]] | None = None
        options = [(corner, self._worth_trying(corner, box)) for corner in found]
        for corner, tried in sorted(options, key=lambda option: len(option[1]))[:_COMPARED]:
            fits = self._fitting(region, corner, tried)
            moves = list(itertools.islice(fits, len(best[1]) if best else None))
            if best is None or len(moves) < len(best[1]):
                best = corner, moves
            if len(moves) <= 1:
                break
        assert best
        return best


def chooser_for(search: Search, banned: Arrangement = ()) -> Chooser:
    return (Chooser if search.piece_set.count <= FEW_PIECES else FarSightedChooser)(search, banned)


def _fingerprint(region: Region) -> frozenset[tuple[int, int, int, int]]:
    """A key that two regions share if their corners agree to a thousandth of a unit."""
    return frozenset(
        (round(a.real * STEPS), round(a.imag * STEPS), round(b.real * STEPS), round(b.imag * STEPS))
        for a, b, _ in region
    )

"""The exhaustive corner search.

In any dissection, a convex corner of the uncovered ground holds a corner of some piece, with one
side flush against the edge that leaves it. So trying every piece there, by each of its corners,
misses no dissection, at any angles; and as only one piece can lie there, it finds each once.
"""

from collections.abc import Iterator

from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import Arrangement, Placement
from tangram_tools.geometry.tidy import tidy_edges
from tangram_tools.pieces.classic import CLASSIC
from tangram_tools.solver.corner.moves import SHORTEST_SIDE, Move, moves
from tangram_tools.solver.corner.region import Corner, Region, corners, fitting, without
from tangram_tools.solver.search import Search

Box = tuple[int, ...]
"""How many pieces of each kind are still to be laid."""
FULL_BOX = tuple(kind.copies for kind in CLASSIC.kinds)


def dissections(outline: Outline, search: Search) -> Iterator[Arrangement]:
    """Every way to fill the outline with the seven pieces, each once."""
    return _fill(tidy_edges(outline, search.slack), FULL_BOX, search)


def _fill(region: Region, box: Box, search: Search) -> Iterator[Arrangement]:
    search.seconds_left()
    corner = min(corners(region, search.slack), default=None)
    if corner is None:
        return
    for move in fitting(region, corner, _worth_trying(corner, box, search), search.slack):
        if sum(box) == 1:
            yield (laid(region, corner, move),)
            continue
        rest = without(region, corner, move, search.slack)
        for others in _fill(rest, less(box, move), search):
            yield (laid(region, corner, move), *others)


def _worth_trying(corner: Corner, box: Box, search: Search) -> list[Move]:
    """The moves at hand, except those that leave a stub of the side too short for any piece."""
    give = 4 * search.slack
    return [
        move
        for move in moves(search.slack, search.flip, corner.eighths)
        if box[move.kind] and not give < corner.room - move.base < SHORTEST_SIDE - give
    ]


def less(box: Box, move: Move) -> Box:
    return (*box[: move.kind], box[move.kind] - 1, *box[move.kind + 1 :])


def laid(region: Region, corner: Corner, move: Move) -> Placement:
    origin, _, direction = region[corner.edge]
    return move.piece.moved(direction, origin)

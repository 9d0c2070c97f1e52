"""The exhaustive corner search.

In any dissection, each convex corner of the uncovered region holds a convex corner of some piece,
with one side flush against the edge that leaves that corner. So trying every piece there, by each
of its corners, misses no dissection, whatever the angles. As only one piece can lie there, each
dissection is found once.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import Arrangement, Placement
from tangram_tools.geometry.symmetry import Motion
from tangram_tools.pieces.sums import Box, full_box, less
from tangram_tools.solver.corner.choice import Chooser, chooser_for
from tangram_tools.solver.corner.region import Region, laid, without
from tangram_tools.solver.search import Branch, Search
from tangram_tools.solver.tidy import tidy_edges


def dissections(outline: Outline, search: Search) -> Iterator[Arrangement]:
    """Every way to fill the outline with all the pieces, each once."""
    region = tidy_edges(outline, search.slack, search.piece_set)
    return _fill(region, full_box(search.piece_set), chooser_for(search))


def branches(outline: Outline, search: Search, motions: Sequence[Motion]) -> list[Branch]:
    """Split the search into parts, one for each way to lay the first two pieces.

    Once every dissection with a piece in some place has been found, the outline's symmetries give
    those with a piece in any image of that place. So later parts skip those images.
    """
    region, box = tidy_edges(outline, search.slack, search.piece_set), full_box(search.piece_set)
    parts: list[Branch] = []
    banned: Arrangement = ()
    for first, rest, left in _next_states(region, box, chooser_for(search)):
        if first not in (chooser := chooser_for(search, banned)).banned:
            for second, last, unused in _next_states(rest, left, chooser):
                parts.append(partial(_complete, (first, second), last, unused, search, banned))
            banned += tuple(piece for motion in motions for piece in motion.of((first,)))
    return parts


def _next_states(region: Region, box: Box, chooser: Chooser) -> list[tuple[Placement, Region, Box]]:
    return [
        (
            laid(region, corner, move),
            without(region, corner, move, chooser.rules),
            less(box, move.kind),
        )
        for corner, move in chooser.moves(region, box)
    ]


def _complete(
    pieces: Arrangement, region: Region, box: Box, search: Search, banned: Arrangement
) -> Iterator[Arrangement]:
    return ((*pieces, *others) for others in _fill(region, box, chooser_for(search, banned)))


def _fill(region: Region, box: Box, chooser: Chooser) -> Iterator[Arrangement]:
    for corner, move in chooser.moves(region, box):
        if sum(box) == 1:
            chooser.solved += 1
            yield (laid(region, corner, move),)
            continue
        rest = without(region, corner, move, chooser.rules)
        for others in _fill(rest, less(box, move.kind), chooser):
            yield (laid(region, corner, move), *others)

"""The exhaustive corner search.

In any dissection, a convex corner of the uncovered ground holds a convex corner of some piece, with
one side flush against the edge that leaves it. So trying every piece there, by each of its corners,
misses no dissection, at any angles; and as only one piece can lie there, it finds each once.
"""

from collections.abc import Iterator

from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import Arrangement
from tangram_tools.pieces.sums import Box, full_box, less
from tangram_tools.solver.corner.choice import Chooser, chooser_for
from tangram_tools.solver.corner.region import Region, laid, without
from tangram_tools.solver.search import Search
from tangram_tools.solver.tidy import tidy_edges


def dissections(outline: Outline, search: Search) -> Iterator[Arrangement]:
    """Every way to fill the outline with all the pieces, each once."""
    region = tidy_edges(outline, search.slack, search.piece_set)
    return _fill(region, full_box(search.piece_set), chooser_for(search))


def _fill(region: Region, box: Box, chooser: Chooser) -> Iterator[Arrangement]:
    for corner, move in chooser.moves(region, box):
        if sum(box) == 1:
            chooser.solved += 1
            yield (laid(region, corner, move),)
            continue
        rest = without(region, corner, move, chooser.rules)
        for others in _fill(rest, less(box, move.kind), chooser):
            yield (laid(region, corner, move), *others)

"""Judge a figure while someone is laying it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from tangram_tools.errors import TangramError
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.rating.score import Rating, rate
from tangram_tools.geometry.contacts import overlapping_pair, touching_groups
from tangram_tools.geometry.cracks import has_hairline
from tangram_tools.geometry.likeness import LOOK_ALIKE, THE_SAME, LikenessIndex, difference, views
from tangram_tools.geometry.outline import WELD
from tangram_tools.geometry.plane import Point
from tangram_tools.pieces.piece_set import SAME_SHAPE, PieceSet
from tangram_tools.solver.answer import Verdict
from tangram_tools.solver.policy import solve
from tangram_tools.storage.library import library

_COUNTING_SECONDS = 10.0
"""After this, a designer has moved on. A set of a dozen pieces can need minutes."""


@dataclass(frozen=True)
class Examined:
    rating: Rating
    look_alike: Figure | None
    """The library figure that is most like it, if one could be taken for it."""
    is_copy: bool
    """Whether a deck would count the two as one figure."""
    has_crack: bool
    """One too thin to print, which keeps a figure off the cards."""


def laid_figure(rings: Iterable[Sequence[Point]], piece_set: PieceSet) -> Figure:
    """The figure of pieces that lie side by side, each given by its corners, in units."""
    known = [piece_set.identify(ring, SAME_SHAPE) if ring else None for ring in rings]
    pieces = tuple(piece_set.trued(piece) for piece in known if piece)
    if len(pieces) < len(known) or piece_set.why_not_whole(pieces):
        raise TangramError("these are not the pieces of the set", "Start the figure again.")
    if overlapping_pair(pieces, 2 * WELD):
        raise TangramError("two pieces overlap", "Move one of them.")
    return Figure.from_pieces("", pieces, piece_set=piece_set)


def separate_parts(figure: Figure) -> int:
    return len(touching_groups(figure.solution or (), 2 * WELD))


def is_scattered(figure: Figure) -> bool:
    """Whether most of its pieces still lie apart, so that it is no figure yet."""
    return separate_parts(figure) > (figure.piece_set.count + 1) / 2


def examine(figure: Figure) -> Examined:
    alike = _likenesses(figure.piece_set).like(views(figure.outline), LOOK_ALIKE)
    differences = [difference(figure.outline, other.outline) for other in alike]
    nearest = alike[differences.index(min(differences))] if alike else None
    is_copy = min(differences, default=1) < THE_SAME
    return Examined(rate(figure), nearest, is_copy, has_hairline(figure.outline))


def count_solutions(figure: Figure) -> int | None:
    """Those that differ by more than the figure's symmetry. None if it takes too long to tell."""
    answer = solve(
        figure.outline, piece_set=figure.piece_set, all_solutions=True, time_limit=_COUNTING_SECONDS
    )
    return answer.distinct if answer.verdict is Verdict.SOLVABLE else None


@cache
def _likenesses(piece_set: PieceSet) -> LikenessIndex[Figure]:
    index: LikenessIndex[Figure] = LikenessIndex()
    for figure in library(piece_set=piece_set):
        index.add(views(figure.outline), figure)
    return index

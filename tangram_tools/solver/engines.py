"""The entry point to the engines. It picks the method that suits the set and the outline.

Each method is imported only when needed, so that solving with the classic pieces starts quickly.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import Arrangement
from tangram_tools.geometry.symmetry import Motion
from tangram_tools.solver.corner import exact
from tangram_tools.solver.corner.choice import FEW_PIECES
from tangram_tools.solver.search import Branch, Search

if TYPE_CHECKING:
    from tangram_tools.solver.grid import Board


def dissections(outline: Outline, search: Search, engine: str = "corner") -> Iterator[Arrangement]:
    """Every way to fill the outline, each once. Reaching the end proves there are no more."""
    pieces = search.piece_set
    if engine == "cpsat":
        from tangram_tools.solver.cpsat import engine as cpsat

        return cpsat.dissections(outline, search)
    if pieces.is_curved:
        from tangram_tools.solver.skeleton import skeleton_of

        skeleton = skeleton_of(outline, pieces, search.slack)
        found = exact.dissections(skeleton, replace(search, piece_set=pieces.skeleton))
        return (tuple(map(pieces.with_arcs, each)) for each in found)
    if board := _board(outline, search):
        return board.dissections()
    return exact.dissections(outline, search)


def branches(
    outline: Outline, search: Search, engine: str, motions: Sequence[Motion]
) -> list[Branch]:
    """Split the search into parts that can run in parallel. A short search stays in one part.

    Every dissection is either found by some part, or is the image of a found one under `motions`.
    """
    pieces = search.piece_set
    if engine == "cpsat" or pieces.count <= FEW_PIECES or pieces.is_curved:
        return [partial(dissections, outline, search, engine)]
    if board := _board(outline, search):
        return board.branches(motions)
    return exact.branches(outline, search, motions)


def _board(outline: Outline, search: Search) -> "Board | None":
    if search.piece_set.fold not in (4, 6):
        return None
    from tangram_tools.solver.grid import board_of

    return board_of(outline, search)

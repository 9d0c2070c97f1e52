"""The one way in to the engines, which picks the method that suits the set and the outline."""

from collections.abc import Iterator
from dataclasses import replace

from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import Arrangement
from tangram_tools.solver.corner import exact
from tangram_tools.solver.search import Search


def dissections(outline: Outline, search: Search, engine: str = "corner") -> Iterator[Arrangement]:
    """Every way to fill the outline, each once. Reaching the end proves there are no more."""
    pieces = search.piece_set
    if engine == "cpsat":
        from tangram_tools.solver.cpsat import engine as cpsat  # slower to load than most searches

        return cpsat.dissections(outline, search)
    if pieces.is_curved:
        from tangram_tools.solver.skeleton import skeleton_of

        skeleton = skeleton_of(outline, pieces, search.slack)
        found = exact.dissections(skeleton, replace(search, piece_set=pieces.skeleton))
        return (tuple(map(pieces.with_arcs, each)) for each in found)
    return exact.dissections(outline, search)

"""Draw figures."""

from collections.abc import Sequence

from tangram_tools.drawing.tiles import Tile, draw_tiles
from tangram_tools.figures.figure import Figure
from tangram_tools.geometry.placement import Arrangement
from tangram_tools.progress import tracked
from tangram_tools.solver.policy import solve


def figures_picture(
    figures: Sequence[Figure], kind: str, *, silhouette: bool = False, letters: bool = False
) -> bytes:
    """A contact sheet, as "svg" or "png". A figure that has no solution shows its silhouette."""
    tiles = [
        Tile(f.name, f.outline, () if silhouette else _pieces(f), None, letters, f.piece_set)
        for f in tracked(figures, len(figures), "drawing")
    ]
    return draw_tiles(tiles, kind)


def _pieces(figure: Figure) -> Arrangement:
    if figure.solution:
        return figure.solution
    answer = solve(figure.outline, piece_set=figure.piece_set, laid=figure.laid)
    return figure.piece_set.largest_first(figure.outline.in_units(answer.pieces))

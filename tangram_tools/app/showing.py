"""Draw figures."""

import itertools
from collections.abc import Sequence

import shapely

from tangram_tools.drawing.tiles import Tile, draw_tiles
from tangram_tools.figures.figure import Figure
from tangram_tools.geometry.contacts import touching_groups
from tangram_tools.geometry.outline import WELD, Outline
from tangram_tools.geometry.placement import Arrangement
from tangram_tools.progress import tracked
from tangram_tools.solver.policy import solve
from tangram_tools.storage.unfinished import Unfinished

_RIM = 0.08
"""Units: the width of the red line round a piece that floats."""


def figures_picture(
    figures: Sequence[Figure | Unfinished],
    kind: str,
    *,
    silhouette: bool = False,
    letters: bool = False,
) -> bytes:
    """A contact sheet, as "svg" or "png". A figure that has no solution shows its silhouette."""
    tiles = [
        _unfinished_tile(f, letters)
        if isinstance(f, Unfinished)
        else Tile(f.name, f.outline, () if silhouette else _pieces(f), None, letters, f.piece_set)
        for f in tracked(figures, len(figures), "drawing")
    ]
    return draw_tiles(tiles, kind)


def _pieces(figure: Figure) -> Arrangement:
    if figure.solution:
        return figure.solution
    answer = solve(figure.outline, piece_set=figure.piece_set, laid=figure.laid)
    return figure.piece_set.largest_first(figure.outline.in_units(answer.pieces))


def _unfinished_tile(draft: Unfinished, letters: bool) -> Tile:
    """Overlaps are red, and so is the rim of any piece that floats."""
    pieces = tuple(draft.laid.values())
    outline = Outline.from_shape(shapely.union_all([p.polygon for p in pieces], grid_size=WELD))
    polygons = [piece.polygon for piece in outline.in_units(pieces)]
    trouble = [a.intersection(b, grid_size=WELD) for a, b in itertools.combinations(polygons, 2)]
    body = max(touching_groups(pieces, WELD), key=len)
    afloat = [p for n, p in enumerate(polygons) if n not in body and not _overlaps(p, trouble)]
    trouble += [polygon.exterior.buffer(_RIM / outline.scale) for polygon in afloat]
    caption = f"{draft.name}: {len(pieces)} of {draft.piece_set.count} pieces"
    marked = shapely.union_all([area for area in trouble if area.area > WELD])
    in_view = outline.in_units(pieces)
    return Tile(caption, outline, in_view, marked, letters, draft.piece_set, tuple(draft.laid))


def _overlaps(polygon: shapely.Polygon, overlaps: Sequence[shapely.Geometry]) -> bool:
    return bool((shapely.area(shapely.intersection(polygon, overlaps)) > WELD).any())

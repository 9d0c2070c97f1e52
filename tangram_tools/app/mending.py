"""Show the true figure nearest to one that the pieces cannot make."""

from tangram_tools.drawing.tiles import Tile
from tangram_tools.errors import TangramError
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.suggest.nearest import nearest_figure
from tangram_tools.geometry.outline import silhouette
from tangram_tools.geometry.rings import repaired
from tangram_tools.solver.answer import Answer

_THIN = 0.02
"""Units. A change less than twice this wide comes of laying one shape on the other: no mark."""


def mended_tiles(figure: Figure, answer: Answer) -> list[Tile]:
    """The nearest true figure under the drawn outline, with the change marked; if any is found."""
    try:
        nearest = nearest_figure(figure, answer)
    except TangramError:
        return []
    pieces = figure.outline.in_units(nearest.pieces)
    change = repaired(silhouette(pieces)) ^ figure.outline.shape
    marked = change.buffer(-_THIN, join_style="mitre").buffer(_THIN, join_style="mitre")
    caption = f"{figure.name}: nearest true figure"
    return [Tile(caption, figure.outline, pieces, marked, piece_set=figure.piece_set)]

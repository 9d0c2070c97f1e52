"""Tiles that show what is wrong with a figure, or with the picture that it was read from."""

import io
import itertools
from collections.abc import Sequence

import shapely
from PIL import Image

from tangram_tools.drawing.tiles import Photo, Tile
from tangram_tools.errors import TangramError
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.found import Unfinished, Unreadable
from tangram_tools.figures.suggest.nearest import nearest_figure
from tangram_tools.geometry.contacts import touching_groups
from tangram_tools.geometry.outline import WELD, Outline, silhouette
from tangram_tools.geometry.rings import repaired
from tangram_tools.notation.lengths import Size
from tangram_tools.pictures import Picture
from tangram_tools.solver.answer import Answer

_THIN = 0.02
"""Half the width, in units, below which a difference is only misalignment and is not marked."""
_PHOTO_SIZE = (800, 800)
"""The size in pixels that a photo is shrunk to fit: about the size of a tile drawn alone."""
_RIM = 0.08
"""The width, in units, of the red line round a piece that touches no other."""


def mended_tiles(figure: Figure, answer: Answer) -> list[Tile]:
    """A tile of the nearest true figure under the drawn outline, with the difference marked.

    The list is empty if no such figure is found.
    """
    try:
        nearest = nearest_figure(figure, answer)
    except TangramError:
        return []
    pieces = figure.outline.in_units(nearest.pieces)
    change = repaired(silhouette(pieces)) ^ figure.outline.shape
    marked = change.buffer(-_THIN, join_style="mitre").buffer(_THIN, join_style="mitre")
    caption = f"{figure.name}: nearest true figure"
    return [Tile(caption, figure.outline, pieces, marked, piece_set=figure.piece_set)]


def photo_tiles(unread: Unreadable) -> list[Photo]:
    """A tile of the picture with what was found drawn over it; empty if the file is no picture."""
    if not unread.picture:
        return []
    image, png = Image.open(io.BytesIO(unread.picture)).convert("RGBA"), io.BytesIO()
    image.thumbnail(_PHOTO_SIZE)
    image.save(png, "PNG")
    return [Photo(f"{unread.name}: what was found", Picture(png.getvalue(), Size(*image.size)))]


def unfinished_tile(draft: Unfinished, letters: bool) -> Tile:
    """A tile of the pieces laid so far, with overlaps and the edges of detached pieces in red."""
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

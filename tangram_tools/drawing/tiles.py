"""Pictures of figures for the screen: one alone, or a contact sheet of many."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from shapely.geometry.base import BaseGeometry

from tangram_tools.drawing.canvas import CENTRE, Canvas, Pen
from tangram_tools.drawing.colours import BLACK, PIECE_COLOURS, WHITE
from tangram_tools.drawing.lettering import Font
from tangram_tools.drawing.render import png
from tangram_tools.errors import TangramError
from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import Arrangement
from tangram_tools.geometry.plane import Point, Ring, unit
from tangram_tools.geometry.rings import rings_of
from tangram_tools.notation.lengths import INCH, Size
from tangram_tools.pieces.compose import LETTERS, PIECES
from tangram_tools.storage.signed_picture import picture_format, write_picture

TILE = 50.0
_TROUBLE = "#E00000"


@dataclass(frozen=True)
class Tile:
    """One figure of a picture: its pieces if it has them, and else its silhouette."""

    caption: str
    outline: Outline
    pieces: Arrangement = ()
    trouble: BaseGeometry | None = None
    """Ground to mark in red, in units. The outline is then drawn over the pieces."""
    letters: bool = False
    """Whether to letter each piece's corners, and number the twins, which come in order."""


def draw_tiles(tiles: Sequence[Tile], path: Path) -> None:
    """Write an SVG or a PNG, by the file's ending."""
    kind = picture_format(path)
    if not tiles:
        raise TangramError("there is nothing to draw", "Give at least one figure.", str(path))
    columns = math.ceil(math.sqrt(len(tiles)))
    canvas = Canvas(Size(columns * TILE, math.ceil(len(tiles) / columns) * TILE))
    canvas.rect(canvas.area, WHITE)
    for index, tile in enumerate(tiles):
        with canvas.group(complex(index % columns, index // columns) * TILE):
            _draw(canvas, tile)
    dpi = min(2000, 500 + 250 * columns) / canvas.size.width * INCH
    page = canvas.page()
    write_picture(path, page.svg.encode() if kind == "svg" else png(page, dpi))


def _draw(canvas: Canvas, tile: Tile) -> None:
    _, _, width, height = tile.outline.shape.bounds
    scale = 38 / max(width, height)

    def on_tile(point: Point) -> Point:
        return complex(25, 23) + (point - complex(width, height) / 2).conjugate() * scale

    def rings(shape: BaseGeometry) -> list[Ring]:
        return [tuple(map(on_tile, ring)) for ring in rings_of(shape)]

    for piece in tile.pieces:
        canvas.shape(rings(piece.polygon), PIECE_COLOURS[piece.kind], Pen(WHITE, 0.25))
    if tile.trouble is not None:
        canvas.shape(rings(tile.trouble), _TROUBLE)
        canvas.shape(rings(tile.outline.shape), pen=Pen(BLACK, 0.3))
    elif not tile.pieces:
        canvas.shape(rings(tile.outline.shape), BLACK)
    for name, piece in zip(PIECES, tile.pieces if tile.letters else (), strict=False):
        if name[-1].isdigit():  # one of two alike
            canvas.text(name[-1], on_tile(piece.centre), Font(2.6), CENTRE)
        for letter, point in zip(LETTERS, piece.corners, strict=False):
            at = on_tile(point + 0.33 * unit(piece.centre - point))
            canvas.text(letter, at, Font(1.8), CENTRE)
    canvas.text(tile.caption, complex(25, 45.8), Font(3.6), CENTRE, 46)

"""Pictures of figures for the screen: one alone, or a contact sheet of many."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from shapely.geometry.base import BaseGeometry

from tangram_tools.drawing.artwork import Artwork
from tangram_tools.drawing.canvas import CENTRE, Canvas, Pen
from tangram_tools.drawing.colours import BLACK, PIECE_COLOURS, WHITE, piece_colour
from tangram_tools.drawing.lettering import Font
from tangram_tools.drawing.rect import Rect
from tangram_tools.drawing.render import picture_file
from tangram_tools.geometry.arcs import true_bends
from tangram_tools.geometry.convex import inner_point
from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import Arrangement
from tangram_tools.geometry.plane import Point, Ring, heading, inner_angle, unit
from tangram_tools.geometry.rings import rings_of
from tangram_tools.notation.lengths import INCH, Size
from tangram_tools.pictures import Picture
from tangram_tools.pieces.compose import LETTERS
from tangram_tools.pieces.piece_set import CLASSIC, PieceSet

TILE = 50.0
_TROUBLE = "#E00000"


@dataclass(frozen=True)
class Tile:
    """One figure of a picture: its pieces if it has them, and else its silhouette."""

    caption: str
    outline: Outline
    pieces: Arrangement = ()
    trouble: BaseGeometry | None = None
    """The area to mark in red, in units. If it is given, the outline is drawn over the pieces."""
    letters: bool = False
    """Whether to letter each piece's corners, and to number identical pieces in their order."""
    piece_set: PieceSet = CLASSIC
    names: Sequence[str] = ()
    """The pieces' names, needed only if the pieces are not the whole set in order."""


class Photo(NamedTuple):
    """A tile that shows a user's own picture."""

    caption: str
    picture: Picture


def draw_tiles(tiles: Sequence[Tile | Photo], kind: str) -> bytes:
    """Draw one or more tiles in a grid, as an "svg" or "png" file."""
    columns = math.ceil(math.sqrt(len(tiles)))
    canvas = Canvas(Size(columns * TILE, math.ceil(len(tiles) / columns) * TILE))
    canvas.rect(canvas.area, WHITE)
    for index, tile in enumerate(tiles):
        with canvas.group(complex(index % columns, index // columns) * TILE):
            if isinstance(tile, Photo):
                canvas.picture(tile.picture, Rect.at(1 + 1j, Size(TILE - 2, 42)))
            else:
                _draw(canvas, tile)
            canvas.text(tile.caption, complex(25, 45.8), Font(3.6), CENTRE, 46)
    dpi = min(2000, 500 + 250 * columns) / canvas.size.width * INCH
    return picture_file(canvas.drawing(), kind, dpi)


def draw_pieces(pieces: Arrangement) -> bytes:
    """Draw pieces of any set and any size as one SVG tile, with no caption."""
    canvas = Canvas(Size(TILE, TILE))
    canvas.rect(canvas.area, WHITE)
    kinds = list(dict.fromkeys(piece.kind for piece in pieces))
    rings = Artwork.of(pieces).fitted(Rect(4, 4, TILE - 8, TILE - 8)).pieces
    for piece, ring in zip(pieces, rings, strict=True):
        colour = PIECE_COLOURS[kinds.index(piece.kind) % len(PIECE_COLOURS)]
        canvas.shape([ring], colour, Pen(WHITE, 0.3))
    return picture_file(canvas.drawing(), "svg", INCH)


def _draw(canvas: Canvas, tile: Tile) -> None:
    _, _, width, height = tile.outline.shape.bounds
    scale = 38 / max(width, height)

    def on_tile(point: Point) -> Point:
        return complex(25, 23) + (point - complex(width, height) / 2).conjugate() * scale

    def rings(shape: BaseGeometry) -> list[Ring]:
        return [tuple(map(on_tile, ring)) for ring in rings_of(shape)]

    for piece in tile.pieces:
        canvas.shape(
            rings(piece.polygon), piece_colour(tile.piece_set, piece.kind), Pen(WHITE, 0.25)
        )
    if tile.trouble is not None:
        canvas.shape(rings(tile.trouble), _TROUBLE)
        canvas.shape(rings(tile.outline.shape), pen=Pen(BLACK, 0.3))
    elif not tile.pieces:
        canvas.shape(rings(tile.outline.shape), BLACK)
    for name, piece in zip(
        tile.names or tile.piece_set.piece_names, tile.pieces if tile.letters else (), strict=False
    ):
        if tile.piece_set.piece_names[name].copies > 1:  # the set has identical pieces of this kind
            canvas.text(
                name.removeprefix(piece.kind),
                on_tile(inner_point(piece.corners)),
                Font(2.6),
                CENTRE,
            )
        for letter, (before, corner, after) in zip(
            LETTERS, true_bends(piece.corners), strict=False
        ):
            inward = unit(after - corner) * heading(inner_angle(before, corner, after) / 2)
            # On a piece smaller than any classic one, the letters keep closer to the corners, to
            # leave room for the piece's number.
            depth = 0.33 if piece.area > 0.49 else 0.3 * math.sqrt(piece.area)
            at = on_tile(corner + depth * inward)
            canvas.text(letter, at, Font(1.8), CENTRE)

"""Pictures of figures for the screen: one alone, or a contact sheet of many."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import svgwrite
import typst
from shapely.geometry.base import BaseGeometry

from tangram_tools.errors import TangramError
from tangram_tools.formats.files import write_file
from tangram_tools.geometry.compose import LETTERS
from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.pieces import Arrangement
from tangram_tools.geometry.plane import Point, unit, xy
from tangram_tools.geometry.rings import rings_of
from tangram_tools.printing.lettering import label

TILE = 50.0
_PIECE_FILL = {
    "large": "#5B9BD5",
    "medium": "#F2A541",
    "parallelogram": "#9A7BC0",
    "square": "#F4D35E",
    "small": "#63B995",
}


@dataclass(frozen=True)
class Tile:
    """One figure of a picture: its pieces if it has them, and else its silhouette."""

    caption: str
    outline: Outline
    pieces: Arrangement = ()
    trouble: BaseGeometry | None = None
    """Ground to mark in red, in units. The outline is then drawn over the pieces."""
    letters: bool = False
    """Whether to letter each piece's corners, for an author."""


def draw_tiles(tiles: Sequence[Tile], path: Path) -> None:
    """Write an SVG or a PNG, by the file's ending."""
    if path.suffix.lower() not in (".svg", ".png"):
        raise TangramError("a picture is SVG or PNG", "End its name in .svg or .png.", str(path))
    columns = math.ceil(math.sqrt(len(tiles)))
    width, height = columns * TILE, math.ceil(len(tiles) / columns) * TILE
    svg = svgwrite.Drawing(size=(f"{width}mm", f"{height}mm"), debug=False)
    svg.viewbox(0, 0, width, height)
    svg.add(svg.rect((0, 0), (width, height), fill="white"))
    for index, tile in enumerate(tiles):
        _draw(svg, tile, complex(index % columns, index // columns) * TILE)
    if path.suffix.lower() == ".svg":
        write_file(path, svg.tostring())
        return
    page = b"#set page(width: auto, height: auto, margin: 0pt)\n#image(bytes(sys.inputs.svg))"
    ppi = min(2000, 500 + 250 * columns) / width * 25.4
    png = typst.compile(
        page, format="png", ppi=ppi, sys_inputs={"svg": svg.tostring()}, ignore_system_fonts=True
    )
    write_file(path, png)


def _draw(svg: svgwrite.Drawing, tile: Tile, corner: Point) -> None:
    _, _, width, height = tile.outline.shape.bounds
    scale = 38 / max(width, height)

    def on_page(point: Point) -> Point:
        return corner + complex(25, 23) + (point - complex(width, height) / 2).conjugate() * scale

    def path(shape: BaseGeometry, **style: object) -> None:
        rings = ([xy(on_page(point)) for point in ring] for ring in rings_of(shape))
        data = "".join("M" + "L".join(f"{x:.3f} {y:.3f}" for x, y in ring) + "Z" for ring in rings)
        svg.add(svg.path(data or "M0 0", **style))

    for piece in tile.pieces:
        path(piece.polygon, fill=_PIECE_FILL[piece.kind], stroke="white", stroke_width=0.25)
    if tile.trouble is not None:
        path(tile.trouble, fill="#E00000")
        path(tile.outline.shape, fill="none", stroke="black", stroke_width=0.3)
    elif not tile.pieces:
        path(tile.outline.shape, fill="black")
    for piece in tile.pieces if tile.letters else ():
        for letter, point in zip(LETTERS, piece.corners, strict=False):
            at = on_page(point + 0.33 * unit(piece.centre - point))
            svg.add(label(letter, at.real, at.imag + 0.6, 1.8, 3))
    svg.add(label(tile.caption, corner.real + 25, corner.imag + 47, 3.6, 46))

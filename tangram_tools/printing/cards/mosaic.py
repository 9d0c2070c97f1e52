"""The mosaic design: each figure has a cell sized to fit it, and a thin strip runs below them."""

import math
from collections.abc import Sequence

from tangram_tools.drawing.artwork import Artwork
from tangram_tools.drawing.canvas import Canvas
from tangram_tools.drawing.rect import Rect
from tangram_tools.game.deck import Card, Cell, Colour
from tangram_tools.notation.lengths import Size
from tangram_tools.printing.cards.caption import Caption
from tangram_tools.printing.cards.fitting import CellContents, FittedCell, fit
from tangram_tools.printing.cards.look import FRAME, Look, Side
from tangram_tools.printing.cards.strip import draw_strip

_POKER = Size(63.5, 88.9)
"""The reference card. Lettering is sized in steps: 1 mm on this card, scaled to fit others."""
_STRIP, _ABOVE_STRIP = 3.05, 0.65
_RIM = 0.8 * FRAME
"""How far a frame pushes a cell's contents inwards, in millimetres."""


class Mosaic:
    def __init__(self, look: Look) -> None:
        self._look, self._style = look, look.style
        self._step = step = math.sqrt(math.prod(look.style.card) / math.prod(_POKER))
        inner = Rect.at(0j, look.style.card).inset(look.style.border)
        self._field = inner.trimmed(bottom=(_STRIP + _ABOVE_STRIP) * step)
        self._strip = inner.trimmed(top=inner.height - _STRIP * step)
        self._rim = _RIM if look.has_frames else 0
        self._padding = max(look.style.padding, look.style.corner / 3 + 1) - self._rim / 2
        self._fitted: dict[tuple[Cell, ...], list[FittedCell]] = {}

    @property
    def room(self) -> float:
        grids = (self._field.grid(n, 6 // n, self._style.gutter) for n in (1, 2, 3, 6))
        return max(min(grid[0].inset(self._padding).size) for grid in grids)

    def places(self, cells: Sequence[Cell]) -> list[Rect]:
        return [place.inset(-self._rim) for place, _ in self._fit(cells)]

    def draw(self, canvas: Canvas, card: Card, cells: Sequence[Cell], side: Side) -> None:
        for cell, (place, artwork) in zip(cells, self._fit(cells), strict=True):
            whole = place.inset(-self._rim)
            ground = self._look.draw_ground(canvas, cell.colour, whole, self._style.corner)
            self._look.draw_figure(canvas, cell, artwork, side)
            Caption(self._look, cell, self._step).draw(canvas, place, ground)
        draw_strip(canvas, self._look, card, side, self._strip)

    def _fit(self, cells: Sequence[Cell]) -> list[FittedCell]:
        """Lay out the cells, inside their frames if any. Both sides share the cached result."""
        if (key := tuple(cells)) not in self._fitted:
            field, gutter = self._field.inset(self._rim), self._style.gutter + 2 * self._rim
            self._fitted[key] = self._arranged(cells, field, gutter)
        return self._fitted[key]

    def _arranged(self, cells: Sequence[Cell], field: Rect, gutter: float) -> list[FittedCell]:
        share = math.prod(field.size) / math.prod(self._field.inset(self._rim).size) / len(cells)
        padding = self._padding * math.sqrt(len(Colour) * share)  # large cells need more
        return fit([self._contents(cell, padding) for cell in cells], field, padding, gutter)

    def _contents(self, cell: Cell, padding: float) -> CellContents:
        artwork = Artwork.of(cell.pieces, cell.figure.outline.shape)
        return CellContents(artwork, Caption(self._look, cell, self._step).boxes, padding)

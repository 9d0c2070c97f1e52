"""The mosaic design: a cell cut to fit each figure, with its symbol and name, over a thin strip."""

import math
from collections.abc import Sequence

from tangram_tools.drawing.artwork import Artwork
from tangram_tools.drawing.canvas import Canvas, Pen
from tangram_tools.drawing.colours import WHITE
from tangram_tools.drawing.rect import Rect
from tangram_tools.game.deck import Card, Cell, Colour
from tangram_tools.notation.lengths import Size
from tangram_tools.printing.cards.caption import Caption
from tangram_tools.printing.cards.fitting import Fitted, Tenant, fit
from tangram_tools.printing.cards.look import FRAME, Look, Side
from tangram_tools.printing.cards.strip import draw_strip

_POKER = Size(63.5, 88.9)
"""Lettering is sized in steps, which are millimetres on a card of this area."""
_STRIP, _ABOVE_STRIP = 3.05, 0.65
_RIM = 0.8 * FRAME
"""Millimetres by which a frame pushes a cell's contents in."""


class Mosaic:
    def __init__(self, look: Look) -> None:
        self._look, self._style = look, look.style
        self._step = step = math.sqrt(math.prod(look.style.card) / math.prod(_POKER))
        inner = Rect.at(0j, look.style.card).inset(look.style.border)
        self._field = inner.trimmed(bottom=(_STRIP + _ABOVE_STRIP) * step)
        self._strip = inner.trimmed(top=inner.height - _STRIP * step)
        self._rim = _RIM if _is_framed(look) else 0
        self._padding = max(look.style.padding, look.style.corner / 3 + 1) - self._rim / 2
        self._fitted: dict[tuple[Cell, ...], list[Fitted]] = {}

    @property
    def room(self) -> float:
        grids = (self._field.grid(n, 6 // n, self._style.gutter) for n in (1, 2, 3, 6))
        return max(min(grid[0].inset(self._padding).size) for grid in grids)

    def places(self, cells: Sequence[Cell]) -> list[Rect]:
        return [place.inset(-self._rim) for place, _ in self._fit(cells)]

    def draw(self, canvas: Canvas, card: Card, cells: Sequence[Cell], side: Side) -> None:
        for cell, (place, artwork) in zip(cells, self._fit(cells), strict=True):
            whole = place.inset(-self._rim)
            ground = draw_ground(canvas, self._look, cell.colour, whole, self._style.corner)
            self._look.draw_figure(canvas, cell, artwork, side)
            Caption(self._look, cell, self._step).draw(canvas, place, ground)
        draw_strip(canvas, self._look, card, side, self._strip)

    def _fit(self, cells: Sequence[Cell]) -> list[Fitted]:
        """Within their frames, if they have any. It is worked out once for both sides."""
        if (key := tuple(cells)) not in self._fitted:
            padding = self._padding * math.sqrt(len(Colour) / len(cells))  # large cells need more
            tenants = [self._tenant(cell, padding) for cell in cells]
            field, gutter = self._field.inset(self._rim), self._style.gutter + 2 * self._rim
            self._fitted[key] = fit(tenants, field, padding, gutter)
        return self._fitted[key]

    def _tenant(self, cell: Cell, padding: float) -> Tenant:
        artwork = Artwork.of(cell.pieces, cell.figure.outline.shape)
        return Tenant(artwork, Caption(self._look, cell, self._step).boxes, padding)


def _is_framed(look: Look) -> bool:
    """Coloured pieces need a pale ground, so the cell's own colour becomes a frame."""
    return look.saves_ink or bool(look.style.piece_colours)


def draw_ground(canvas: Canvas, look: Look, colour: Colour, place: Rect, corner: float) -> str:
    """A cell's background. Returns the colour that its figure lies on."""
    style = look.style
    if not _is_framed(look):
        canvas.rect(place, style.palette[colour], radius=corner)
        return style.palette[colour]
    ground = WHITE if look.saves_ink else style.tints[colour]
    canvas.rect(
        place.inset(FRAME / 2),
        ground,
        Pen(style.palette[colour], FRAME),
        max(0, corner - FRAME / 2),
    )
    return ground

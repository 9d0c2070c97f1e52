"""The mosaic design: a cell cut to fit each figure, with its symbol and name, over a thin strip."""

from collections.abc import Sequence

from tangram_tools.drawing.artwork import Artwork
from tangram_tools.drawing.canvas import RIGHT, Canvas, Pen
from tangram_tools.drawing.colours import WHITE
from tangram_tools.drawing.lettering import Font, Weight
from tangram_tools.drawing.rect import Rect
from tangram_tools.game.deck import Card, Cell, Colour
from tangram_tools.notation.lengths import Size
from tangram_tools.printing.cards.fitting import Fitted, Tenant, fit
from tangram_tools.printing.cards.look import FRAME, Look, Side, mark_of

_POKER = Size(63.5, 88.9)
"""Lettering and symbols are sized in steps, which are millimetres on a card of this area."""
_STRIP = 3.9
_SYMBOL, _NAME = 3.2, 2.5
_CAPTION_AT = 3.0 - 2.75j
"""The symbol's centre, from a cell's bottom left corner."""
_NAME_AT = 5.3


class Mosaic:
    def __init__(self, look: Look) -> None:
        self._look, self._style = look, look.style
        card = look.style.card
        self._step = (card.width * card.height / (_POKER.width * _POKER.height)) ** 0.5
        inner = Rect.at(0j, card).inset(look.style.border)
        self._field = inner.trimmed(bottom=_STRIP * self._step)
        self._strip = inner.trimmed(top=self._field.height + 0.7 * self._step)
        self._padding = max(look.style.padding, look.style.corner / 3 + FRAME)
        self._font = look.font(Font(_NAME * self._step, look.style.ink, Weight.BLACK))
        self._fitted: dict[tuple[Cell, ...], list[Fitted]] = {}

    @property
    def room(self) -> float:
        grids = (self._field.grid(n, 6 // n, self._style.gutter) for n in (1, 2, 3, 6))
        return max(min(grid[0].inset(self._padding).size) for grid in grids)

    def places(self, cells: Sequence[Cell]) -> list[Rect]:
        return [place for place, _ in self._fit(cells)]

    def draw(self, canvas: Canvas, card: Card, cells: Sequence[Cell], side: Side) -> None:
        look, step = self._look, self._step
        for cell, (place, artwork) in zip(cells, self._fit(cells), strict=True):
            draw_ground(canvas, look, cell.colour, place, self._style.corner)
            look.draw_figure(canvas, cell, artwork, side)
            at = place.point(0, 1) + _CAPTION_AT * step
            look.draw_symbol(canvas, cell.colour, at, _SYMBOL * step, self._style.ink)
            start = complex(place.left + _NAME_AT * step, at.imag)
            canvas.text(
                self._name(cell), start, self._font, width=place.right - start.real - 1.5 * step
            )
        self._draw_strip(canvas, card, side)

    def _name(self, cell: Cell) -> str:
        return self._look.name_of(cell.figure) if self._style.names else ""

    def _fit(self, cells: Sequence[Cell]) -> list[Fitted]:
        """Worked out once for both sides."""
        if (key := tuple(cells)) not in self._fitted:
            tenants = [Tenant(Artwork.of(cell.pieces), self._caption(cell)) for cell in cells]
            self._fitted[key] = fit(tenants, self._field, self._padding, self._style.gutter)
        return self._fitted[key]

    def _caption(self, cell: Cell) -> Size:
        name = self._font.width(self._name(cell))
        return Size((_NAME_AT + 1.5) * self._step + name, 5.2 * self._step)

    def _draw_strip(self, canvas: Canvas, card: Card, side: Side) -> None:
        look, step, strip = self._look, self._step, self._strip
        canvas.text(look.title, strip.point(0, 0.5) + step, self._font)
        canvas.text(
            f"{look.level_name(side)} {card.number}", strip.point(1, 0.5), self._font, RIGHT
        )
        if mark := mark_of(card):
            look.draw_mark(canvas, mark, strip.centre, 4 * step)


def draw_ground(canvas: Canvas, look: Look, colour: Colour, place: Rect, corner: float) -> str:
    """A cell's background. Returns the colour that its figure lies on."""
    style = look.style
    if not (look.saves_ink or style.piece_colours):
        canvas.rect(place, style.palette[colour], radius=corner)
        return style.palette[colour]
    ground = WHITE if look.saves_ink else style.tints[colour]
    canvas.rect(place.inset(FRAME / 2), ground, Pen(style.palette[colour], FRAME), corner)
    return ground

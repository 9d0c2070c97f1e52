"""One side of one card. It knows nothing of the page that it is on."""

from dataclasses import dataclass
from functools import cached_property

from tangram_tools.drawing.artwork import Artwork
from tangram_tools.drawing.canvas import Canvas
from tangram_tools.drawing.rect import Rect
from tangram_tools.errors import TangramError
from tangram_tools.game.deck import Card, Cell, Colour, by_colour
from tangram_tools.game.style import Design
from tangram_tools.geometry.plane import Point
from tangram_tools.printing.cards.grid import Grid
from tangram_tools.printing.cards.look import Look, mark_of
from tangram_tools.printing.cards.look import MarkedCard as MarkedCard
from tangram_tools.printing.cards.look import Side as Side
from tangram_tools.printing.cards.mosaic import Mosaic, draw_ground

SMALLEST_FIGURE = 10.0
"""Millimetres across. Below this, the small triangles are specks."""


@dataclass(frozen=True)
class CardPainter(Look):
    """Draws cards of one to five figures, in the design that the style names."""

    def __post_init__(self) -> None:
        if self._design.room < SMALLEST_FIGURE:
            raise TangramError(
                f"a card of {self.style.card} leaves {max(0, self._design.room):.1f} mm for a "
                f"figure, which needs {SMALLEST_FIGURE:g} mm",
                "Use a larger card, or a style with less border, gutter and padding.",
            )

    @cached_property
    def _design(self) -> Grid | Mosaic:
        return Grid(self) if self.style.design is Design.GRID else Mosaic(self)

    def places(self, card: Card) -> dict[Colour, Rect]:
        """Where on the card each cell lies. It is the same on both sides."""
        cells = by_colour(card)
        return dict(zip((cell.colour for cell in cells), self._design.places(cells), strict=True))

    def draw(self, canvas: Canvas, card: Card, side: Side, at: Point = 0j, name: str = "") -> None:
        """The card with its top left corner at a point, as a group named `name` or its own id."""
        with canvas.group(at, id=name or card_id(card)):
            canvas.rect(Rect.at(0j, self.style.card), self.border_colour)
            self._design.draw(canvas, card, by_colour(card), side)

    def draw_swatch(self, canvas: Canvas, cell: Cell, side: Side, place: Rect) -> None:
        """One figure on its colour, to illustrate something other than a card."""
        short = min(place.size)
        draw_ground(canvas, self, cell.colour, place, min(self.style.corner, short / 8))
        self.draw_figure(canvas, cell, Artwork.of(cell.pieces).fitted(place.inset(short / 9)), side)


def card_id(card: Card) -> str:
    """Its name in an SVG file, which several tables' decks may share."""
    return f"card-{card.number}" + ("" if mark_of(card) in ("", "A") else f"-{mark_of(card)}")

"""Draw one side of one card, independently of the page that it is on."""

from dataclasses import dataclass, fields
from functools import cached_property

from tangram_tools.drawing.canvas import Canvas
from tangram_tools.drawing.rect import Rect
from tangram_tools.errors import TangramError
from tangram_tools.game.deck import Card, Colour, by_colour
from tangram_tools.game.style import Design
from tangram_tools.geometry.plane import Point
from tangram_tools.messages import msg
from tangram_tools.printing.cards.grid import GridDesign
from tangram_tools.printing.cards.look import Look, Side, mark_of
from tangram_tools.printing.cards.mosaic import Mosaic
from tangram_tools.printing.cards.spelt import MOST_UPRIGHT, SpeltDesign

SMALLEST_FIGURE = 10.0
"""The least room for a figure, in mm across. With less, the small triangles are specks."""


@dataclass(frozen=True)
class CardPainter(Look):
    """Draws cards of one to five figures, in the design that the style names."""

    def __post_init__(self) -> None:
        if self._design.room < SMALLEST_FIGURE:
            raise TangramError(
                msg(
                    "a card of {card} leaves {room:.1f} mm for a figure, which needs {needed} mm",
                    card=self.style.card,
                    room=max(0, self._design.room),
                    needed=SMALLEST_FIGURE,
                ),
                msg("Use a larger card, or a style with less border, gutter and padding."),
            )

    @cached_property
    def _design(self) -> GridDesign | Mosaic:
        return GridDesign(self) if self.style.design is Design.GRID else Mosaic(self)

    @cached_property
    def _spelt_designs(self) -> dict[bool, SpeltDesign]:
        look = Look(*(getattr(self, field.name) for field in fields(Look)))
        return {turned: SpeltDesign(look, on_its_side=turned) for turned in (False, True)}

    def _design_of(self, card: Card) -> GridDesign | Mosaic:
        letters = len(card.letters)
        return self._spelt_designs[letters > MOST_UPRIGHT] if letters else self._design

    def places(self, card: Card) -> dict[Colour, Rect]:
        """Where on the card each cell lies. It is the same on both sides."""
        cells = by_colour(card)
        return dict(
            zip((cell.colour for cell in cells), self._design_of(card).places(cells), strict=True)
        )

    def draw(self, canvas: Canvas, card: Card, side: Side, at: Point = 0j, name: str = "") -> None:
        """Draw the card with its top left corner at `at`, as a group named `name` or `card_id`."""
        with canvas.group(at, name=name or card_id(card)):
            canvas.rect(Rect.at(0j, self.style.card), self.border_colour)
            self._design_of(card).draw(canvas, card, by_colour(card), side)


def card_id(card: Card) -> str:
    """The card's id in an SVG file. Tables after A add their letter, as they may share a file."""
    return f"card-{card.number}" + ("" if mark_of(card) in ("", "A") else f"-{mark_of(card)}")

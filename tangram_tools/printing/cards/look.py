"""A style in use: the words, symbols and figures that the cards and the kit have in common."""

from dataclasses import dataclass
from enum import StrEnum

from tangram_tools.drawing.artwork import Artwork
from tangram_tools.drawing.canvas import CENTRE, Canvas, Pen
from tangram_tools.drawing.colours import (
    BLACK,
    LEAST_CONTRAST,
    WHITE,
    blend,
    contrast,
    legible_on,
    piece_colour,
)
from tangram_tools.drawing.lettering import Font, Weight
from tangram_tools.drawing.rect import Rect
from tangram_tools.drawing.symbols import draw_symbol
from tangram_tools.drawing.typeface import Typeface
from tangram_tools.figures.figure import Figure
from tangram_tools.game.deck import Card, Cell, Colour
from tangram_tools.game.style import ANY_LANGUAGE, Design, Style
from tangram_tools.geometry.plane import Point
from tangram_tools.languages.phrases import say
from tangram_tools.notation.lengths import Size
from tangram_tools.pieces.piece_set import PieceSet

FRAME = 0.9
"""Millimetres: the coloured frame that stands in for a background when ink is saved."""
_OUTLINE = {Design.GRID: 2.2, Design.MOSAIC: 1.6}
"""How much bolder a figure's outline is than the lines between its pieces."""
_NAMELESS_THEME = "generated"


class Side(StrEnum):
    WHITE = "white"
    """Beginner, and the solution."""
    BLACK = "black"
    """Advanced."""


@dataclass(frozen=True)
class MarkedCard(Card):
    """A card of one table's deck, which shows its way home when a class has mixed them up."""

    mark: str = ""


def mark_of(card: Card) -> str:
    return card.mark if isinstance(card, MarkedCard) else ""


@dataclass(frozen=True)
class Look:
    style: Style
    title: str
    lang: str = "en"
    saves_ink: bool = False

    @property
    def border_colour(self) -> str:
        return WHITE if self.saves_ink else self.style.border_colour

    @property
    def guide_colour(self) -> str:
        """For faint lines on the border."""
        return blend(self.border_colour, legible_on(self.border_colour), 0.45)

    @property
    def typeface(self) -> Typeface:
        """A style that names no font is not kerned, so that its reprints match older cards."""
        style = self.style
        return Typeface(style.font, style.headings, kerned=bool(style.font or style.headings))

    def ink_on(self, ground: str) -> str:
        """The style's ink, unless the ground hides it."""
        return (
            self.style.ink
            if contrast(self.style.ink, ground) >= LEAST_CONTRAST
            else legible_on(ground)
        )

    def font(self, font: Font) -> Font:
        return font._replace(typeface=self.typeface)

    def colour_name(self, colour: Colour) -> str:
        names = self.style.colour_names[colour]
        return names.get(self.lang) or names.get(ANY_LANGUAGE) or say(self.lang, f"colour.{colour}")

    def name_of(self, figure: Figure) -> str:
        """A generated figure has only a serial number, which means nothing to a player."""
        return "" if figure.theme == _NAMELESS_THEME else figure.name_in(self.lang)

    def level_name(self, side: Side) -> str:
        return say(self.lang, "card.beginner" if side is Side.WHITE else "card.advanced")

    def piece_colour(self, piece_set: PieceSet, kind: str) -> str | None:
        """If the style colours its pieces."""
        colours = self.style.piece_colours
        return piece_colour(piece_set, kind, colours) if colours else None

    def draw_symbol(
        self, canvas: Canvas, colour: Colour, centre: Point, size: float, fill: str
    ) -> None:
        draw_symbol(canvas, self.style.symbols[colour], centre, size, fill)

    def draw_logo(self, canvas: Canvas, frame: Rect) -> bool:
        """Returns whether the style has one."""
        if self.style.logo:
            canvas.picture(self.style.logo, frame)
        return self.style.logo is not None

    def draw_mark(self, canvas: Canvas, mark: str, centre: Point, size: float) -> None:
        """A table's badge, which shows on any ground, and in grey."""
        badge = Rect.about(centre, Size(size, size))
        canvas.rect(badge, self.style.ink, Pen(WHITE, size / 16), size / 3)
        font = self.font(Font(0.95 * size, legible_on(self.style.ink), Weight.BLACK))
        canvas.text(mark, centre, font, CENTRE, 0.8 * size)

    def draw_figure(self, canvas: Canvas, cell: Cell, artwork: Artwork, side: Side) -> None:
        """A cell's figure, where its artwork lies."""
        style, piece_set = self.style, cell.figure.piece_set
        if side is Side.BLACK:
            canvas.shape(artwork.silhouette, BLACK)
            return
        fills = [self.piece_colour(piece_set, piece.kind) or WHITE for piece in cell.pieces]
        for fill in dict.fromkeys(fills):
            rings = (ring for ring, its in zip(artwork.pieces, fills, strict=True) if its == fill)
            canvas.shape(rings, fill, Pen(style.ink, style.line))
        if self.saves_ink:  # white on white needs a bolder outline, or a hole is a piece
            canvas.shape(
                artwork.silhouette, pen=Pen(style.ink, _OUTLINE[style.design] * style.line)
            )

"""A style applied to a deck: draws the words, symbols and figures that cards and kit share."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from tangram_tools.drawing.artwork import Artwork
from tangram_tools.drawing.canvas import CENTRE, Canvas, Pen
from tangram_tools.drawing.colours import (
    BLACK,
    INK,
    LEAST_CONTRAST,
    WHITE,
    blend,
    contrast,
    legible_on,
    logo_background,
    piece_colour,
)
from tangram_tools.drawing.lettering import Font, Weight
from tangram_tools.drawing.rect import Rect
from tangram_tools.drawing.symbols import draw_symbol
from tangram_tools.drawing.typeface import Typeface
from tangram_tools.figures.figure import GENERATED, Figure
from tangram_tools.game.deck import Card, Cell, Colour
from tangram_tools.game.edition import ANY_LANGUAGE, Edition, Wording, wording_in
from tangram_tools.game.rules import Roll
from tangram_tools.game.style import Design, Style
from tangram_tools.geometry.plane import Point
from tangram_tools.messages import ENGLISH, Message, joined, msg
from tangram_tools.notation.lengths import Size
from tangram_tools.pieces.piece_set import PieceSet

FRAME = 0.9
"""The width, in mm, of the coloured frame round a cell that has a white or pale background."""
_OUTLINE = {Design.GRID: 2.2, Design.MOSAIC: 1.6}
"""How many times thicker a figure's outline is than the lines between pieces, when saving ink."""
_CREDIT = msg(
    "Played by the rules of PRESTO TANGRAM, a game by Régis Perriot. These cards were made with "
    "tangram-tools, which is not affiliated with him or with the game’s publisher."
)


class Side(StrEnum):
    WHITE = "white"
    """The side for beginners. It shows the pieces, so it is also the solution."""
    BLACK = "black"
    """The side for advanced players. It shows only each figure's black silhouette."""

    @property
    def label(self) -> Message:
        return msg("white side") if self is Side.WHITE else msg("black side")

    @property
    def level(self) -> Message:
        return msg("Beginner") if self is Side.WHITE else msg("Advanced")


@dataclass(frozen=True)
class MarkedCard(Card):
    """A card of one table's deck, with that table's letter, so that a class can sort its decks."""

    mark: str = ""


def mark_of(card: Card) -> str:
    return card.mark if isinstance(card, MarkedCard) else ""


def best_illustrations(cells: Iterable[Cell], count: int) -> list[Cell]:
    """Pick up to `count` different figures as illustrations: living things, then upright ones.

    The letters of a spelt name come last, as they would be out of order.
    """

    def rank(cell: Cell) -> tuple[bool, bool, float]:
        left, bottom, right, top = cell.figure.outline.shape.bounds
        lifeless = {"animals", "birds", "people"}.isdisjoint(cell.figure.themes)
        return bool(cell.letter), lifeless, round(abs((right - left) / (top - bottom) - 0.65), 3)

    return sorted({cell.pieces: cell for cell in cells}.values(), key=rank)[:count]


@dataclass(frozen=True)
class Look:
    style: Style
    title: str
    lang: str = ENGLISH
    saves_ink: bool = False
    edition: Edition = field(default_factory=dict)
    deck_mark: str = ""
    """The mark, such as "+1", that tells an expansion's cards from the base deck's; or empty."""

    @property
    def border_colour(self) -> str:
        return WHITE if self.saves_ink else self.style.border_colour

    @property
    def guide_colour(self) -> str:
        """The colour of faint lines, such as cutting guides, on the cards' border."""
        return blend(self.border_colour, legible_on(self.border_colour), 0.45)

    @cached_property
    def typeface(self) -> Typeface:
        return Typeface(self.style.font, self.style.headings)

    @property
    def small_print(self) -> Message:
        """The credit and the copyright line."""
        return joined(" ", [self.wording(Wording.CREDIT, _CREDIT), self.wording(Wording.COPYRIGHT)])

    def wording(self, wording: Wording, usual: str = "") -> str:
        """The edition's text for `wording`, even if that is empty, or `usual` if it sets none."""
        own = wording_in(self.edition, wording, self.lang)
        return usual if own is None else own

    def canvas(self, size: Size) -> Canvas:
        return Canvas(size, self.typeface, self.lang)

    def ink_on(self, ground: str) -> str:
        """The style's ink colour, or white or near-black if the ink would not show on `ground`."""
        return (
            self.style.ink
            if contrast(self.style.ink, ground) >= LEAST_CONTRAST
            else legible_on(ground)
        )

    def font(self, font: Font) -> Font:
        return font._replace(typeface=self.typeface)

    def colour_name(self, colour: Colour) -> str:
        names = self.style.colour_names[colour]
        own = names.get(self.lang) or names.get(ANY_LANGUAGE) or next(iter(names.values()), "")
        return own or colour.label.in_language(self.lang)

    def roll_name(self, roll: Roll) -> str:
        return self.colour_name(roll) if roll else msg("joker").in_language(self.lang)

    def name_of(self, figure: Figure) -> str:
        """The name to print; empty for a generated figure, which has only a serial number."""
        return "" if figure.theme == GENERATED else figure.name_in(self.lang)

    def level_name(self, side: Side) -> str:
        return side.level.in_language(self.lang)

    def piece_colour(self, piece_set: PieceSet, kind: str) -> str | None:
        """The style's colour for this kind of piece, or None if it does not colour pieces."""
        colours = self.style.piece_colours
        return piece_colour(piece_set, kind, colours) if colours else None

    def piece_fill(self, piece_set: PieceSet, kind: str, colour: Colour) -> str:
        """The colour that the cards give to this kind of piece, or else a tint of `colour`."""
        own = self.piece_colour(piece_set, kind)
        return own or (WHITE if self.saves_ink else self.style.tints[colour])

    def draw_symbol(
        self, canvas: Canvas, colour: Colour, centre: Point, size: float, fill: str
    ) -> None:
        draw_symbol(canvas, self.style.symbols[colour], centre, size, fill)

    def draw_logo(self, canvas: Canvas, frame: Rect, ground: str) -> None:
        """Draw the style's logo, if any, on a contrasting panel if `ground` would hide it."""
        if not (logo := self.style.logo):
            return
        if (plate := logo_background(logo, ground)) != ground:
            rim = 0.09 * min(frame.size)
            scale = Rect.at(0j, logo.size).scale_to_fit(frame.inset(rim))
            frame = Rect.about(frame.centre, Size(*(scale * length for length in logo.size)))
            canvas.rect(frame.inset(-rim), plate, radius=2 * rim)
        canvas.picture(logo, frame, plate)

    def draw_badges(
        self, canvas: Canvas, table_mark: str, at: Point, size: float, align: float = CENTRE
    ) -> float:
        """Draw a badge, visible on any background, with the expansion's mark and the table's.

        Return its width, which is 0 if there is neither mark.
        """
        if not (marks := " ".join(filter(None, (self.deck_mark, table_mark)))):
            return 0
        high = (0.95 if len(marks) == 1 else 0.75) * size
        font = self.font(Font(high, legible_on(self.style.ink), Weight.BLACK))
        width = min(max(size, font.width(marks) + 0.3 * size), 3 * size)
        badge = Rect.about(at + (CENTRE - align) * width, Size(width, size))
        canvas.rect(badge, self.style.ink, Pen(WHITE, size / 16), size / 3)
        canvas.text(marks, badge.centre, font, CENTRE, width - 0.2 * size)
        return width

    @property
    def has_frames(self) -> bool:
        """Whether cells are pale with a coloured frame, to save ink or for coloured pieces."""
        return self.saves_ink or bool(self.style.piece_colours)

    def draw_ground(self, canvas: Canvas, colour: Colour, place: Rect, corner: float) -> str:
        """Draw a cell's background, and return the colour that its figure will lie on."""
        full = self.style.palette[colour]
        if not self.has_frames:
            canvas.rect(place, full, radius=corner)
            return full
        ground = WHITE if self.saves_ink else self.style.tints[colour]
        canvas.rect(place.inset(FRAME / 2), ground, Pen(full, FRAME), max(0, corner - FRAME / 2))
        return ground

    def draw_swatch(self, canvas: Canvas, cell: Cell, side: Side, place: Rect) -> None:
        """Draw one figure on its colour, as an illustration outside a card."""
        short = min(place.size)
        self.draw_ground(canvas, cell.colour, place, min(self.style.corner, short / 8))
        self.draw_figure(canvas, cell, Artwork.of(cell.pieces).fitted(place.inset(short / 9)), side)

    def draw_solution(self, canvas: Canvas, cell: Cell, artwork: Artwork) -> None:
        """Draw a cell's pieces on white paper, in the style's piece colours or the cell's tint."""
        for piece, ring in zip(cell.pieces, artwork.pieces, strict=True):
            fill = self.piece_fill(cell.figure.piece_set, piece.kind, cell.colour)
            canvas.shape([ring], fill, Pen(INK, 0.18))

    def draw_figure(self, canvas: Canvas, cell: Cell, artwork: Artwork, side: Side) -> None:
        """Draw a cell's figure: a silhouette on the black side, or its pieces on the white side."""
        style, piece_set = self.style, cell.figure.piece_set
        if side is Side.BLACK:
            canvas.shape(artwork.silhouette, BLACK)
            return
        fills = [self.piece_colour(piece_set, piece.kind) or WHITE for piece in cell.pieces]
        for fill in dict.fromkeys(fills):
            rings = (ring for ring, its in zip(artwork.pieces, fills, strict=True) if its == fill)
            canvas.shape(rings, fill, Pen(style.ink, style.line))
        if self.saves_ink:  # white on white needs a bolder outline, or a hole looks like a piece
            canvas.shape(
                artwork.silhouette, pen=Pen(style.ink, _OUTLINE[style.design] * style.line)
            )

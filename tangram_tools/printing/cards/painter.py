"""One side of one card. It knows nothing of the page that it is on."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from tangram_tools.drawing.artwork import Artwork
from tangram_tools.drawing.canvas import CENTRE, RIGHT, Canvas, Pen
from tangram_tools.drawing.colours import BLACK, GREY, INK, WHITE, blend, legible_on
from tangram_tools.drawing.lettering import Font, Weight
from tangram_tools.drawing.rect import Rect
from tangram_tools.drawing.symbols import draw_symbol
from tangram_tools.errors import TangramError
from tangram_tools.game.deck import Card, Cell, Colour
from tangram_tools.geometry.placement import Arrangement
from tangram_tools.geometry.plane import Point
from tangram_tools.languages.phrases import say
from tangram_tools.storage.style_toml import Style

SMALLEST_FIGURE = 10.0
"""Millimetres across. Below this, the small triangles are specks."""
_NOTCH = 0.165
"""The corner that a cell gives up to its symbol, as a share of its shorter side."""
_FRAME = 0.9
"""Millimetres: the coloured frame that stands in for a background when ink is saved."""


class Side(StrEnum):
    WHITE = "white"
    """Beginner, and the solution."""
    BLACK = "black"
    """Advanced."""


@dataclass(frozen=True)
class CardPainter:
    """Draws cards in one style: the number and names first, then a cell for each colour."""

    style: Style
    title: str
    lang: str = "en"
    saves_ink: bool = False
    _artworks: dict[Arrangement, Artwork] = field(default_factory=dict, init=False, repr=False)

    def __post_init__(self) -> None:
        if min(self._frame.size) < SMALLEST_FIGURE:
            raise TangramError(
                f"a card of {self.style.card} leaves {max(0, min(self._frame.size)):.1f} mm for a "
                f"figure, which needs {SMALLEST_FIGURE:g} mm",
                "Use a larger card, or a style with less border, gutter and padding.",
            )

    @property
    def border_colour(self) -> str:
        return WHITE if self.saves_ink else self.style.border_colour

    @property
    def guide_colour(self) -> str:
        """For faint lines on the border."""
        return blend(self.border_colour, legible_on(self.border_colour), 0.45)

    @cached_property
    def cells(self) -> list[Rect]:
        """Six places, in whichever grid makes them most nearly square."""
        inner = Rect.at(0j, self.style.card).inset(self.style.border)
        grids = [inner.grid(columns, 6 // columns, self.style.gutter) for columns in (2, 3, 1, 6)]
        return max(grids, key=lambda grid: round(min(grid[0].size), 6))

    def draw(self, canvas: Canvas, card: Card, side: Side, at: Point = 0j, name: str = "") -> None:
        """The card with its top left corner at a point, as a group named `card-N` or `name`."""
        with canvas.group(at, id=name or f"card-{card.number}"):
            canvas.rect(Rect.at(0j, self.style.card), self.border_colour)
            by_colour = {cell.colour: cell for cell in card.cells}
            cells = [by_colour[colour] for colour in Colour]
            self._draw_label(canvas, card.number, cells, side)
            for cell, place in zip(cells, self.cells[1:], strict=True):
                self.draw_cell(canvas, cell, side, place.corner)

    def draw_cell(self, canvas: Canvas, cell: Cell, side: Side, at: Point) -> None:
        colour = self.style.palette[cell.colour]
        with canvas.group(at):
            self._draw_background(canvas, colour)
            on_dark = legible_on(self.border_colour) == WHITE
            notch = self._notch - self._frame_width / 2
            centre, size = notch * (0.42 + 0.42j), 0.76 * notch
            draw_symbol(canvas, cell.colour, centre, size, WHITE if on_dark else colour)
            artwork = self._artwork(cell.pieces)
            if side is Side.BLACK:
                canvas.shape(artwork.silhouette, BLACK)
            else:
                canvas.shape(artwork.pieces, WHITE, Pen(INK, self.style.line))
                if self.saves_ink:  # white on white needs a bolder outline, or a hole is a piece
                    canvas.shape(artwork.silhouette, pen=Pen(INK, 2.2 * self.style.line))

    @property
    def _cell(self) -> Rect:
        return Rect.at(0j, self.cells[0].size)

    @property
    def _frame_width(self) -> float:
        return _FRAME if self.saves_ink else 0

    @property
    def _padding(self) -> float:
        """Enough to clear a rounded corner and a frame too."""
        return max(self.style.padding, self.style.corner / 3 + 1.1 * self._frame_width)

    @property
    def _frame(self) -> Rect:
        """Where in its cell a figure may lie."""
        return self._cell.inset(self._padding)

    @property
    def _notch(self) -> float:
        return _NOTCH * min(self._cell.size)

    def _artwork(self, pieces: Arrangement) -> Artwork:
        """Worked out once, so both sides have the figure in the very same place."""
        if pieces not in self._artworks:
            clear = self._notch + 0.75 * self._padding
            obstacle = Rect(0, 0, clear, clear)
            self._artworks[pieces] = Artwork.of(pieces).fitted_beside(self._frame, obstacle)
        return self._artworks[pieces]

    def _draw_background(self, canvas: Canvas, colour: str) -> None:
        corner, *others = self._cell.inset(self._frame_width / 2).ring
        notch = self._notch - self._frame_width / 2
        ring = (corner + notch * 1j, corner + notch * (1 + 1j), corner + notch, *others)
        if self.saves_ink:
            canvas.shape([ring], WHITE, Pen(colour, _FRAME), self.style.corner)
        else:
            canvas.shape([ring], colour, radius=self.style.corner)

    def _draw_label(self, canvas: Canvas, number: int, cells: list[Cell], side: Side) -> None:
        """The sixth cell, which is as white or as black as the side's figures."""
        dark = side is Side.BLACK and not self.saves_ink
        paper, ink = (BLACK, WHITE) if dark else (WHITE, INK)
        quiet = blend(WHITE, BLACK, 0.25) if dark else GREY
        panel = self.cells[0]
        edge = Pen(self.guide_colour, 0.2)
        canvas.rect(panel.inset(edge.width / 2), paper, edge, self.style.corner)

        step = min(panel.width / 28, panel.height / 25)  # about a millimetre, on a poker card
        body = panel.inset(1.7 * step)
        level = say(self.lang, "card.beginner" if side is Side.WHITE else "card.advanced").upper()
        level_font = Font(2.5 * step, ink, Weight.BLACK)
        title_font = Font(2.1 * step, quiet)
        if not self.style.names:
            big = Font(13 * step, ink, Weight.BLACK)
            canvas.text(self.title, body.point(0.5, 0.08), title_font, CENTRE, body.width)
            canvas.text(str(number), body.centre, big, CENTRE, body.width)
            canvas.text(level, body.point(0.5, 0.92), level_font, CENTRE, body.width)
            return

        big = Font(7 * step, ink, Weight.BLACK)
        taken = min(big.width(str(number)), 0.4 * body.width)
        canvas.text(str(number), body.corner + 2.4j * step, big, width=taken)
        right, room = body.point(1, 0), body.width - taken - step
        canvas.text(level, right + 1j * step, level_font, RIGHT, room)
        canvas.text(self.title, right + 3.9j * step, title_font, RIGHT, room)
        rule = body.trimmed(top=6.1 * step)
        canvas.lines([rule.ring[:2]], Pen(quiet, 0.12))
        for cell, row in zip(cells, rule.trimmed(top=0.7 * step).grid(1, 5), strict=True):
            start = row.point(0, 0.55)
            colour = blend(self.style.palette[cell.colour], WHITE, 0.25 if dark else 0)
            draw_symbol(canvas, cell.colour, start + 1.2 * step, 2.4 * step, colour)
            name = cell.figure.name_in(self.lang)
            font = Font(2.6 * step, ink)
            canvas.text(name, start + 3.4 * step, font, width=row.width - 3.4 * step)

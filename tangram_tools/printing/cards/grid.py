"""The grid design: six equal cells, the first of which has the card's number and figure names."""

from collections.abc import Sequence

from tangram_tools.drawing.artwork import Artwork
from tangram_tools.drawing.canvas import CENTRE, RIGHT, Canvas, Pen
from tangram_tools.drawing.colours import BLACK, GREY, WHITE, blend, legible_on
from tangram_tools.drawing.lettering import Font, Weight
from tangram_tools.drawing.rect import Rect
from tangram_tools.game.deck import Card, Cell, Colour
from tangram_tools.geometry.placement import Arrangement
from tangram_tools.notation.lengths import Size
from tangram_tools.printing.cards.look import FRAME, Look, Side, mark_of

_NOTCH = 0.165
"""The size of the corner cut from a cell for its symbol, as a share of the cell's shorter side."""


class GridDesign:
    def __init__(self, look: Look) -> None:
        self._look, self._style = look, look.style
        inner = Rect.at(0j, look.style.card).inset(look.style.border)
        grids = [inner.grid(columns, 6 // columns, look.style.gutter) for columns in (2, 3, 1, 6)]
        self._panel, *places = max(grids, key=lambda grid: round(min(grid[0].size), 6))
        self._places = dict(zip(Colour, places, strict=True))
        self._cell = Rect.at(0j, self._panel.size)
        self._frame_width = FRAME if look.saves_ink else 0
        # The padding must also clear a rounded corner and the frame.
        self._padding = max(look.style.padding, look.style.corner / 3 + 1.1 * self._frame_width)
        self._notch = _NOTCH * min(self._cell.size)
        self._artworks: dict[Arrangement, Artwork] = {}

    @property
    def room(self) -> float:
        return min(self._cell.inset(self._padding).size)

    def places(self, cells: Sequence[Cell]) -> list[Rect]:
        return [self._places[cell.colour] for cell in cells]

    def draw(self, canvas: Canvas, card: Card, cells: Sequence[Cell], side: Side) -> None:
        self._draw_label(canvas, card, cells, side)
        on_dark = legible_on(self._look.border_colour) == WHITE
        notch = self._notch - self._frame_width / 2
        for cell, place in zip(cells, self.places(cells), strict=True):
            colour = self._style.palette[cell.colour]
            with canvas.group(place.corner):
                self._draw_background(canvas, colour, notch)
                centre, fill = notch * (0.42 + 0.42j), WHITE if on_dark else colour
                self._look.draw_symbol(canvas, cell.colour, centre, 0.76 * notch, fill)
                self._look.draw_figure(canvas, cell, self._artwork(cell), side)

    def _artwork(self, cell: Cell) -> Artwork:
        """The cell's figure fitted beside its symbol, cached so that both sides share it."""
        if (pieces := cell.pieces) not in self._artworks:
            clear = self._notch + 0.75 * self._padding
            frame, obstacle = self._cell.inset(self._padding), Rect(0, 0, clear, clear)
            artwork = Artwork.of(pieces, cell.figure.outline.shape)
            self._artworks[pieces] = artwork.fitted_beside(frame, obstacle)
        return self._artworks[pieces]

    def _draw_background(self, canvas: Canvas, colour: str, notch: float) -> None:
        corner, *others = self._cell.inset(self._frame_width / 2).ring
        ring = (corner + notch * 1j, corner + notch * (1 + 1j), corner + notch, *others)
        if self._look.saves_ink:
            canvas.shape([ring], WHITE, Pen(colour, FRAME), self._style.corner)
        else:
            canvas.shape([ring], colour, radius=self._style.corner)

    def _draw_label(self, canvas: Canvas, card: Card, cells: Sequence[Cell], side: Side) -> None:
        """Draw the label cell: number, level, title and names, on white or black like the side."""
        look, panel = self._look, self._panel
        dark = side is Side.BLACK and not look.saves_ink
        paper, ink = (BLACK, WHITE) if dark else (WHITE, self._style.ink)
        quiet = blend(WHITE, BLACK, 0.25) if dark else GREY
        edge = Pen(look.guide_colour, 0.2)
        canvas.rect(panel.inset(edge.width / 2), paper, edge, self._style.corner)

        step = min(panel.width / 28, panel.height / 25)  # about a millimetre, on a poker card
        body = panel.inset(1.7 * step)
        number, level = str(card.number or ""), look.level_name(side).upper()
        level_font = look.font(Font(2.5 * step, ink, Weight.BLACK))
        title_font = look.font(Font(2.1 * step, quiet))
        badges = self._draw_badges(canvas, mark_of(card), body, step, paper)
        if not self._style.names:
            big = look.font(Font(13 * step, ink, Weight.BLACK))
            canvas.text(look.title, body.point(0.5, 0.08), title_font, CENTRE, body.width)
            for text, down, font in ((number, 0.5, big), (level, 0.92, level_font)):
                canvas.text(text, body.point(0.5, down), font, CENTRE, body.width - 2 * badges)
            return

        big = look.font(Font(7 * step, ink, Weight.BLACK))
        taken = min(big.width(number), 0.4 * body.width)
        canvas.text(number, body.corner + 2.4j * step, big, width=taken)
        right, room = body.point(1, 0), body.width - taken - step
        canvas.text(level, right + 1j * step, level_font, RIGHT, room)
        canvas.text(look.title, right + 3.9j * step, title_font, RIGHT, room)
        rule = body.trimmed(top=6.1 * step)
        canvas.lines([rule.ring[:2]], Pen(quiet, 0.12))
        rows = rule.trimmed(top=0.7 * step, right=badges).grid(1, len(Colour))
        for cell, row in zip(cells, rows, strict=False):
            start, font = row.point(0, 0.55), look.font(Font(2.6 * step, ink))
            colour = blend(self._style.palette[cell.colour], WHITE, 0.25 if dark else 0)
            look.draw_symbol(canvas, cell.colour, start + 1.2 * step, 2.4 * step, colour)
            name = look.name_of(cell.figure)
            canvas.text(name, start + 3.4 * step, font, width=row.width - 3.4 * step)

    def _draw_badges(self, canvas: Canvas, mark: str, body: Rect, step: float, paper: str) -> float:
        """Draw the deck and table marks and the logo at the bottom right; return the width used."""
        size = 6 * step
        corner = Rect.at(body.point(1, 1) - size * (1 + 1j), Size(size, size))
        marks = self._look.draw_badges(canvas, mark, corner.point(1, 0.5), size, RIGHT)
        self._look.draw_logo(canvas, corner.moved(-(size + step) * 1j * bool(marks)), paper)
        return max(marks, size) + step / 2 if marks or self._style.logo else 0

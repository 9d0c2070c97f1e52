"""The symbol and the name in the bottom left corner of a mosaic's cell."""

from tangram_tools.drawing.canvas import Canvas
from tangram_tools.drawing.colours import WHITE
from tangram_tools.drawing.lettering import CAPITAL, Font, Weight, plain
from tangram_tools.drawing.rect import Rect
from tangram_tools.game.deck import Cell
from tangram_tools.notation.lengths import Size
from tangram_tools.printing.cards.look import Look

# Lengths are in steps. A step is 1 mm on a poker card, and scales with the card's size.
_BADGE, _SYMBOL = 4.2, 3.0
_CENTRE = 2.9
"""The distance of the badge's centre from the cell's left and bottom edges."""
_NAME_AT = 5.85
_ONE_LINE, _TWO_LINES = 2.5, 2.1
"""The font size of a name on one line, and on two."""
_LONGEST_LINE = 18.5
_CLEARANCE = 1.4
"""The space kept clear to the right of the name, and above its capitals."""


class Caption:
    def __init__(self, look: Look, cell: Cell, step: float) -> None:
        self._look, self._colour, self._step = look, cell.colour, step
        name = look.name_of(cell.figure) if look.style.names and not cell.letter else ""
        self._font, self._lines = look.font(Font(_ONE_LINE * step, weight=Weight.BLACK)), [name]
        if " " in name and self._font.width(name) > _LONGEST_LINE * step:
            spaces = (index for index, letter in enumerate(name) if letter == " ")
            middle = min(spaces, key=lambda index: abs(2 * index + 1 - len(name)))
            self._font = self._font._replace(size=_TWO_LINES * step)
            self._lines = [name[:middle], name[middle + 1 :]]

    @property
    def boxes(self) -> tuple[Size, Size]:
        """The boxes that the name and the badge take up, from the cell's bottom left corner."""
        step, size = self._step, self._font.size
        width = (_NAME_AT + _CLEARANCE) * step + max(map(self._font.width, self._lines))
        above_middle = (CAPITAL + len(self._lines) - 1) * size / 2
        name = Size(width, (_CENTRE + _CLEARANCE) * step + above_middle)
        return name, Size((_CENTRE + _BADGE / 2) * step, _NAME_AT * step)

    def draw(self, canvas: Canvas, place: Rect, ground: str) -> None:
        look, step, colour = self._look, self._step, self._look.style.palette[self._colour]
        centre = place.point(0, 1) + _CENTRE * step * (1 - 1j)
        if look.saves_ink:  # the printer is probably greyscale, so only the symbol shows the colour
            look.draw_symbol(canvas, self._colour, centre, _BADGE * step, look.ink_on(ground))
        else:
            badge = WHITE if ground == colour else colour
            canvas.disc(centre, _BADGE * step / 2, badge)
            look.draw_symbol(canvas, self._colour, centre, _SYMBOL * step, look.ink_on(badge))
        font = self._font._replace(colour=look.ink_on(ground))
        room = place.width - (_NAME_AT + _CLEARANCE) * step
        at = complex(place.left + _NAME_AT * step, centre.imag)
        if len(self._lines) == 1:
            canvas.text(self._lines[0], at, font, width=room)
            return
        with canvas.group(label=plain(" ".join(self._lines))):
            for line, down in zip(self._lines, (-0.5j, 0.5j), strict=True):
                canvas.text(line, at + down * font.size, font, width=room)
